"""Runs' results with their intervals, and paired tests between them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, product
from typing import Literal

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.evaluation.metrics import QueryResults
from cqarank.evaluation.prediction_powered import Estimate
from cqarank.evaluation.significance import (
    SIGNIFICANCE,
    gains_by_query,
    holm,
    intervals,
    p_values,
    permutations_for,
)
from cqarank.threads import Pairs

Verdict = Literal["better", "worse", "unclear"]


@dataclass(frozen=True, eq=False)
class ScoredRun:
    """One run's results for each query, and their confidence intervals."""

    name: str
    query_ids: list[str]
    results: QueryResults
    intervals: dict[str, tuple[float, float]]
    order: Ints
    """The order in which queries are sampled, as given by `Pairs.query_order`."""
    dropped: Sequence[str] = ()
    """The gold's queries that `--missing skip` left out."""
    estimates: dict[str, Estimate] = field(default_factory=dict)
    """Prediction-powered estimates by metric, if a model's labels supplement people's.

    `results` always rest on people's labels alone.
    """
    uncorrected: dict[str, tuple[float, float]] = field(default_factory=dict)
    """If there are `estimates`, these are the intervals of `results`."""

    @staticmethod
    def of(
        name: str, pairs: Pairs, results: QueryResults, seed: int, dropped: Sequence[str] = ()
    ) -> ScoredRun:
        order = pairs.query_order
        bounds = intervals(results.take(order), seed)
        return ScoredRun(name, pairs.query_ids, results, bounds, order, list(dropped))

    def corrected(self, estimates: dict[str, Estimate]) -> ScoredRun:
        """A copy whose figures and intervals come from these estimates."""
        bounds = {name: each.interval(self.intervals[name]) for name, each in estimates.items()}
        return replace(self, intervals=bounds, estimates=estimates, uncorrected=self.intervals)

    @cached_property
    def figures(self) -> dict[str, float]:
        """The value to report for each metric."""
        return self.results.metrics() | {m: each.value for m, each in self.estimates.items()}


@dataclass(frozen=True)
class Comparison:
    """A paired test of two runs, on the queries that both were scored on."""

    run: str
    other: str
    metric: str
    difference: float
    p: float = 1.0
    corrected_p: float = 1.0
    """The p-value after Holm's correction over all the tests of this metric."""

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.difference, self.corrected_p)


def verdict_of(gain: float, p: float) -> Verdict:
    """The outcome of a two-sided test: significantly better, significantly worse, or unclear."""
    return "unclear" if p >= SIGNIFICANCE or not gain else "better" if gain > 0 else "worse"


def compare(
    runs: Sequence[ScoredRun], baseline: ScoredRun | None, metrics: Sequence[str], seed: int = 0
) -> list[Comparison]:
    """Test each run against the baseline. Without a baseline, test every two runs."""
    others = [run for run in runs if run is not baseline]
    tests: list[Comparison] = []
    by_length: dict[int, dict[int, Floats]] = defaultdict(dict)
    found: dict[int, float] = {}
    for first, second in product(others, [baseline]) if baseline else combinations(runs, 2):
        shared = _shared_queries(first, second), _shared_queries(second, first)
        for metric in metrics:
            if metric in first.estimates and metric in second.estimates:
                gain = first.estimates[metric] - second.estimates[metric]
                found[len(tests)] = gain.p
                tests.append(Comparison(first.name, second.name, metric, gain.value))
            elif len(shared[0]) and metric in first.figures and metric in second.figures:
                mine = first.results.terms[metric].take(shared[0])
                theirs = second.results.terms[metric].take(shared[1])
                by_length[len(shared[0])][len(tests)] = gains_by_query(mine, theirs)
                tests.append(Comparison(first.name, second.name, metric, mine.value - theirs.value))
    permutations = permutations_for(len({(test.run, test.other) for test in tests}))
    for gains in by_length.values():
        differences = np.array(list(gains.values()))
        found.update(zip(gains, p_values(differences, seed, permutations), strict=True))
    for metric in metrics:
        family = [number for number, test in enumerate(tests) if test.metric == metric]
        for number, corrected in zip(family, holm([found[n] for n in family]), strict=True):
            tests[number] = replace(tests[number], p=found[number], corrected_p=corrected)
    return tests


def _shared_queries(run: ScoredRun, other: ScoredRun) -> Ints:
    dropped = set(other.dropped)
    return run.order[[run.query_ids[query] not in dropped for query in run.order.tolist()]]
