"""Trying a ranker's options. For an honest figure, the choice is made again without each fold."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from cqarank.arrays import Ints
from cqarank.combination.fusion import Fusion
from cqarank.errors import InputError, plural
from cqarank.evaluation.basis import Basis
from cqarank.evaluation.comparing import ScoredRun, Verdict, verdict_of
from cqarank.evaluation.coverage import Missing
from cqarank.evaluation.folds import assign_folds
from cqarank.evaluation.metrics import DEFAULT_METRICS, Fractions
from cqarank.evaluation.significance import gains_by_query, held_out_p_value
from cqarank.formats.alignment import locate_queries
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.order import uses_row_order
from cqarank.rankers.options import format_value, option_name
from cqarank.rankers.setting import parts_with, with_options
from cqarank.storage.atomic import write_text
from cqarank.storage.encodings import Encodings, bind_to_inputs, encodings_for
from cqarank.storage.inputs import note_input
from cqarank.storage.reading import PathLike
from cqarank.systems.recipe_writing import recipe_text
from cqarank.threads import Dataset, Gold, Run
from cqarank.workflows.variant_scoring import as_ensemble, fused_members, variant_scorer

if TYPE_CHECKING:
    import pandas as pd

Options = dict[str, Any]
OptionGrid = Mapping[str, Any]
"""Each option's values to try."""


@dataclass(frozen=True, eq=False, repr=False)
class Tuning:
    """The result of `tune`. `cqarank.Tuning` explains its fields."""

    basis: Basis
    ranker: Ranker
    objective: str
    trials: list[tuple[Options, float]]
    by_fold: list[Options]
    given: ScoredRun
    best: ScoredRun
    held_out: ScoredRun
    p: float

    @property
    def options(self) -> Options:
        """The best setting, as a dict of each option's value. Of equals, it is the first tried."""
        return self.trials[0][0]

    @property
    def gain(self) -> float:
        """The held-out figure, less that of the ranker as it was given."""
        held_out, given = self.held_out.results, self.given.results
        return held_out.metric(self.objective) - given.metric(self.objective)

    @property
    def verdict(self) -> Verdict:
        """Whether that gain is significantly better, significantly worse, or unclear."""
        return verdict_of(self.gain, self.p)

    def system(self) -> Ranker:
        """The ranker with the best options, for `rerank`, `train` or any list of members."""
        return with_options(self.ranker, self.options)

    def record(self) -> dict[str, Any]:
        """All the results as a plain dict, which is what `cqarank tune --json` prints."""
        tested = {name: getattr(self, name) for name in ("gain", "p", "verdict")}
        tested["intervals"] = self.held_out.intervals
        return {
            "ranker": self.ranker.label,
            **self.basis.record(),
            "objective": self.objective,
            "searched": len(self.trials),
            "folds": len(self.by_fold),
            "given": self.given.results.metrics(),
            "best": {"options": _plain(self.options)} | self.best.results.metrics(),
            "held_out": self.held_out.results.metrics() | tested,
            "by_fold": list(map(_plain, self.by_fold)),
            "trials": [{"options": _plain(o), self.objective: v} for o, v in self.trials],
        }

    def frame(self) -> pd.DataFrame:
        """A DataFrame with a row for each setting, the best first."""
        import pandas as pd

        frame = pd.DataFrame([options for options, _ in self.trials])
        figures = {self.objective: [value for _, value in self.trials]}
        return frame.assign(**figures, **self.basis.model_mark)


def parse_grid(arguments: Sequence[str]) -> OptionGrid:
    """Read the values of --try, each of which is written OPTION=V1,V2."""
    grid: dict[str, list[str]] = {}
    for argument in arguments:
        name, _, listed = argument.partition("=")
        values = next(csv.reader([" ".join(listed.splitlines())], skipinitialspace=True), [])
        if not values:
            raise InputError(f"cannot read --try {argument!r}; write it like k1=0.6,1.2")
        grid.setdefault(option_name(name), []).extend(value.strip() for value in values)
    return grid


def tune(
    ranker: Ranker,
    labelled: Dataset | Gold,
    grid: OptionGrid,
    objective: str | None = None,
    folds: int = 5,
    seed: int = 0,
    *,
    cache: bool = True,
    encoding: Encodings = None,
    missing: Missing = "error",
) -> Tuning:
    """Score every setting of the grid. Only the leading settings' runs are kept in memory.

    `labelled` may be labels with no text, if the ranker is a fusion of run files. `missing` then
    says what to do where a run lacks a query.
    """
    if not (grid and isinstance(grid, Mapping)):
        raise InputError('there is nothing to try; give options with values, as {"k1": [0.6, 1.2]}')
    ranker = as_ensemble(ranker) if ranker.given_run else ranker
    values = {key: _checked_values(ranker, key, listed) for key, listed in grid.items()}
    ranker = _with_encodings(ranker, values, encoding)
    rows = uses_row_order(ranker) or "use" in values.get("order", ())
    scorer = variant_scorer(
        labelled, fused_members(ranker), folds, seed, missing, uses_row_order=rows
    )
    [metric] = scorer.metrics([objective] if objective else [])
    fold_of = assign_folds(scorer.pairs, scorer.labels, folds, seed)
    judged_fold = fold_of[locate_queries(scorer.gold.pairs, scorer.pairs)]
    base = scorer.sharing(
        ranker if cache else ranker.uncached(),
        lambda member: any(parts_with(member, key) for key in values),
    )

    def terms(run: Run) -> Fractions:
        return scorer.judge(run, [metric]).terms[metric]

    def figures(run: Run, nested: list[Run]) -> list[float]:
        """The figure without each fold in turn, and last the figure on all the threads."""
        whole = terms(run)
        blind = enumerate(list(map(terms, nested)) or [whole] * folds)
        return [*(t.take(np.flatnonzero(judged_fold != f)).value for f, t in blind), whole.value]

    def scored(name: str, run: Run) -> ScoredRun:
        return scorer.scored(name, run, [*DEFAULT_METRICS, metric])

    trials: list[tuple[Options, float]] = []
    # For each of the figures, the best value so far, with its setting and its run.
    leaders: dict[int, tuple[float, Options, Run]] = {}
    for setting in track(product(*values.values()), "Settings", prod(map(len, values.values()))):
        options = dict(zip(values, setting, strict=True))
        variant = scorer.fitted(with_options(base, options))
        run = scorer.run(variant)
        found = figures(run, scorer.nested_runs(variant, run))
        trials.append((options, found[-1]))
        for place, figure in enumerate(found):
            if place not in leaders or figure > leaders[place][0]:
                leaders[place] = (figure, options, run)
    _, chosen, (*runs, best) = zip(*leaders.values(), strict=True)
    given = scored("as given", scorer.run(scorer.fitted(base)))
    held_out = scored("held out", _by_fold(runs, np.maximum(fold_of, 0)))
    gains = gains_by_query(held_out.results.terms[metric], given.results.terms[metric])
    return Tuning(
        scorer.basis,
        ranker,
        metric,
        sorted(trials, key=lambda trial: -trial[1]),
        list(chosen[:-1]),
        given,
        scored("in sample", best),
        held_out,
        held_out_p_value(gains[given.order], seed),
    )


def write_recipe(tuning: Tuning, path: PathLike) -> None:
    objective = tuning.objective
    best, held_out = (each.results.metric(objective) for each in (tuning.best, tuning.held_out))
    comment = (
        f"The best of {plural(len(tuning.trials), 'setting')}.\n"
        f"{objective}: {best:.4f} in sample, {held_out:.4f} held out."
    )
    comment += "\nThese figures are model-labelled." if tuning.basis.model else ""
    system = tuning.system()
    # A preset is written as the recipe's one member, so that it keeps its name and its weights.
    recipe = Fusion(members=[system]) if system.alias_ else as_ensemble(system)
    write_text(path, recipe_text(recipe, comment))


def _checked_values(ranker: Ranker, key: str, listed: Any) -> list[Any]:
    """The option's distinct values, in its own type. A wrong one is refused before any work."""
    values: list[Any] = []
    for value in (
        listed if isinstance(listed, Iterable) and not isinstance(listed, str) else [listed]
    ):
        value = value.item() if isinstance(value, np.generic) else value
        variant = with_options(ranker, {key: value})
        note_input(*(file for part in variant.parts() for file in part.input_files()))
        part = parts_with(variant, key)[0]
        if key in vars(part).get("keywords", ()):
            values.append(value)
        elif (typed := getattr(part, option_name(key))) not in values:
            values.append(typed)
    if not values:
        raise InputError(f"there are no values to try for {key}; list some")
    return values


def _with_encodings(ranker: Ranker, values: OptionGrid, encoding: Encodings) -> Ranker:
    """Where the values to try are files, give their encodings to the parts that will read them."""
    for key, listed in values.items():
        parts = (part for each in listed for part in with_options(ranker, {key: each}).parts())
        files = [file for part in parts for file in part.input_files()]
        if named := encodings_for(files, bind_to_inputs(encoding)):
            ranker = ranker.clone()
            for part in parts_with(ranker, key):
                part.encoding = tuple(dict.fromkeys(part.encoding + named))
    return ranker


def _by_fold(runs: Sequence[Run], fold_of: Ints) -> Run:
    """One run, which takes each fold's queries from the run that was chosen for that fold."""
    places = fold_of[runs[0].pairs.thread_of], np.arange(len(runs[0].pairs))
    scores, decisions = [run.scores for run in runs], [run.decisions for run in runs]
    return replace(runs[0], scores=np.array(scores)[places], decisions=np.array(decisions)[places])


def _plain(options: Options) -> Options:
    def plain(value: object) -> object:
        if isinstance(value, tuple):
            return list(map(plain, value))
        return value if isinstance(value, int | float | None) else format_value(value)

    return {key: plain(value) for key, value in options.items()}
