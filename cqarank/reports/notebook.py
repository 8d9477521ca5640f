"""Results as the Python API returns them: they show the commands' tables in a notebook."""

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
    def _repr_html_(self) -> str:
        return _html(search_tables(self))


class Tuning(tuning.Tuning):
    def __repr__(self) -> str:
        return "\n".join(table.text() for table in tuning_tables(self))

    def _repr_html_(self) -> str:
        return _html(tuning_tables(self))


class Ablation(ablating.Ablation):
    def __repr__(self) -> str:
        return "\n".join(table.text() for table in ablation_tables(self))

    def _repr_html_(self) -> str:
        return _html(ablation_tables(self))


class EvaluationFrame(pd.DataFrame):
    """A row a run. Once it is changed, and in all that is made from it, it is a plain frame."""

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
