"""The results that the Python API returns. In a notebook, they show as the commands' tables."""

from collections.abc import Iterable
from html import escape
from typing import Any

import pandas as pd

from cqarank.reports.evaluation import evaluation_tables
from cqarank.reports.search import search_tables
from cqarank.reports.tables import Figure, Table, printable
from cqarank.reports.variants import ablation_tables, tuning_tables
from cqarank.search import findings
from cqarank.workflows import ablating, tuning
from cqarank.workflows.evaluating import Evaluation


class Findings(findings.Findings):
    """What `search` found. Most programs need only `system()`, `record()` and `frame()`.

    Attributes:
        basis: The labels and the queries that the figures rest on.
        plan: The settings of the search.
        pool: The rankers and runs that were combined.
        members: For each of those, its `name`, its `metrics` alone, and what it `adds` to others.
        chance: The figure that a random order would get.
        outcomes: The "best", the "recommended" and the best "single" choice. Each has its figures
            `in_sample` and `held_out`.
        sweep: The packed scores, from which `frame()` measures every combination.
        summary: The leading combinations, from which `top` and `by_size` are read.
        searched: How many combinations were tried.
        objective: The name of the metric that was raised.
        by_size: The best combination of each number of members.

    Example:
        >>> found = cqarank.search("examples/arabic.xml", ["bm25", "terms"], folds=3)
        >>> found.objective, len(found.frame()) == found.searched
        ('map', True)
    """

    def _repr_html_(self) -> str:
        return _html(search_tables(self))


class Tuning(tuning.Tuning):
    """What `tune` found. Most programs need only `system()`, `record()` and `frame()`.

    Attributes:
        basis: The labels and the queries that the figures rest on.
        ranker: The ranker as it was given.
        objective: The name of the metric that was raised.
        trials: Each setting with its figure on all the threads, the best first.
        by_fold: For each fold, the setting that was chosen without it.
        given: The figures of the ranker as it was given.
        best: The figures of the best setting. They are too high, since the same threads chose it.
        held_out: The figures when each fold is ranked with the setting chosen without it.
        p: The p-value of `gain`.

    Example:
        >>> tuned = cqarank.tune("examples/arabic.xml", "bm25", {"b": [0.3, 0.75]}, folds=3)
        >>> list(tuned.frame().columns), list(tuned.options)
        (['b', 'map'], ['b'])
    """

    def __repr__(self) -> str:
        return "\n".join(table.text() for table in tuning_tables(self))

    def _repr_html_(self) -> str:
        return _html(tuning_tables(self))


class Ablation(ablating.Ablation):
    """What `ablate` found. Most programs need only `record()` and `frame()`.

    Attributes:
        basis: The labels and the queries that the figures rest on.
        system: The name of the whole system.
        members: The names of its members.
        unused: The names of a preset's members that do not serve this kind of input.
        metrics: The names of the metrics that were compared.
        folds: The number of folds. It is None if nothing learns from labels.
        whole: The figures of the whole system.
        variants: The system without each member, and with each addition. Each variant has its
            figures, and its `tests` against the whole system.

    Example:
        >>> ablation = cqarank.ablate("examples/arabic.xml", ["bm25", "terms"], folds=3)
        >>> list(ablation.frame().index)
        ['the whole system', 'without bm25', 'without terms']
    """

    def __repr__(self) -> str:
        return "\n".join(table.text() for table in ablation_tables(self))

    def _repr_html_(self) -> str:
        return _html(ablation_tables(self))


class EvaluationFrame(pd.DataFrame):
    """The DataFrame that `evaluate` returns, which a notebook shows as the command's tables.

    Once it is changed it shows as a plain DataFrame, and so does any frame that is made from it.
    """

    _metadata = ["_shown"]  # noqa: RUF012
    _shown: tuple[pd.DataFrame, str] | None = None

    @staticmethod
    def of(frame: pd.DataFrame, evaluation: Evaluation) -> pd.DataFrame:
        shown: Any = EvaluationFrame(frame.copy())
        shown._shown = (frame, _html(evaluation_tables(evaluation)))
        return shown  # type: ignore[no-any-return]

    def _repr_html_(self) -> str | None:
        if self._shown and self._shown[0].equals(self):
            return self._shown[1]
        return super()._repr_html_()  # type: ignore[misc,no-any-return]


def _html(tables: Iterable[Table]) -> str:
    # These classes keep a notebook from typesetting a name that has dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_table, tables))}</div>'


def _table(table: Table) -> str:
    sides = ["right" if table.numeric(n) else "left" for n in range(len(table.header))]

    def row(cells: Iterable[str], tag: str) -> str:
        shown = (
            f'<{tag} style="text-align: {side}">{_cell(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(shown)}</tr>"

    body = "".join(row(cells, "td") for cells in table.rows)
    return (
        f"<h4>{_cell(table.title)}</h4>"
        f"<table><thead>{row(table.header, 'th')}</thead><tbody>{body}</tbody></table>"
        + "".join(f"<p>{_cell(line)}</p>" for line in table.note.splitlines())
    )


def _cell(cell: str) -> str:
    tag = "b" if isinstance(cell, Figure) and cell.best else "bdi"
    return f"<{tag}>{escape(printable(cell))}</{tag}>"
