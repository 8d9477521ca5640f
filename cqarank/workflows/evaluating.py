"""Scoring runs against gold labels, beside the baselines and each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, Literal, get_args

import numpy as np

from cqarank.errors import InputError, some, suggest, warn
from cqarank.evaluation.baselines import baselines
from cqarank.evaluation.metrics import QueryResults, judge
from cqarank.evaluation.significance import holm, intervals, paired_p_value
from cqarank.formats.alignment import locate, locate_all, refuse_extra_pairs
from cqarank.threads import Gold, Run

Missing = Literal["error", "skip", "zero"]


@dataclass(frozen=True)
class Comparison:
    """A paired test of two runs' MAP, on the queries that both were scored on."""

    run: str
    other: str
    difference: float
    p: float
    corrected_p: float = 1.0


@dataclass(frozen=True)
class Scored:
    name: str
    query_ids: list[str]
    results: QueryResults
    intervals: dict[str, tuple[float, float]]

    def per_query(self) -> list[dict[str, Any]]:
        results = self.results
        correct = results.confusion[:, [0, 3]].sum(axis=1) / results.confusion.sum(axis=1)
        columns = {
            "ap": results.ap,
            "rr": results.rr,
            "full_ap": results.full_ap,
            "ndcg": results.ndcg,
            "accuracy": correct,
        }
        return [
            {"query_id": query} | {name: float(values[row]) for name, values in columns.items()}
            for row, query in enumerate(self.query_ids)
        ]


@dataclass(frozen=True)
class Evaluation:
    runs: list[Scored]
    baselines: list[Scored]
    comparisons: list[Comparison]

    def record(self, scored: Scored, *, per_query: bool = False) -> dict[str, Any]:
        """All that is known of one run, as plain values."""
        record = {
            "run": scored.name,
            **scored.results.metrics(),
            "queries": len(scored.query_ids),
            "intervals": scored.intervals,
            "comparisons": [vars(each) for each in self.comparisons if each.run == scored.name],
        }
        return record | {"per_query": scored.per_query()} if per_query else record


def evaluate(
    gold: Gold, runs: Sequence[Run], missing: Missing = "error", seed: int = 0
) -> Evaluation:
    def scored(name: str, judged: Gold, results: QueryResults) -> Scored:
        return Scored(name, judged.pairs.query_ids, results, intervals(results, seed))

    if missing not in get_args(Missing):
        raise InputError(f"missing cannot be {missing!r}; {suggest(missing, get_args(Missing))}")
    if not runs:
        raise InputError("there is no run to evaluate; give one")
    systems = [scored(run.name, *judge_run(gold, run, missing)) for run in runs]
    floors = [scored(name, gold, results) for name, results in baselines(gold, seed).items()]
    tests = [_compare(first, second, seed) for first, second in combinations(systems, 2)]
    corrected = holm([test.p for test in tests])
    comparisons = [replace(t, corrected_p=p) for t, p in zip(tests, corrected, strict=True)]
    return Evaluation(systems, floors, comparisons)


def judge_run(gold: Gold, run: Run, missing: Missing = "error") -> tuple[Gold, QueryResults]:
    """The part of the gold that the run is judged on, and its results there."""
    refuse_extra_pairs(run, gold.pairs, gold.source)
    if missing == "error":
        remedy = "add them, or choose --missing skip or --missing zero"
        rows = locate_all(gold.pairs, run.pairs, run.name, remedy)
    else:
        rows = locate(gold.pairs, run.pairs)
    incomplete = gold.pairs.total(rows < 0) > 0
    if missing == "skip" and incomplete.any():
        if incomplete.all():
            raise InputError("it has no whole query to score; try --missing zero", run.name)
        skipped = [gold.pairs.query_ids[query] for query in np.flatnonzero(incomplete)]
        warn(f"{run.name}: incomplete queries left out: {some(skipped)}")
        gold, rows = gold.take(np.flatnonzero(~incomplete)), rows[~incomplete[gold.pairs.thread_of]]
    # Row -1, a missing pair, picks the value that is appended.
    scores, decisions = np.append(run.scores, -np.inf), np.append(run.decisions, False)
    return gold, judge(gold, scores[rows], decisions[rows])


def _compare(first: Scored, second: Scored, seed: int) -> Comparison:
    mine = first.results.ap[np.isin(first.query_ids, second.query_ids)]
    theirs = second.results.ap[np.isin(second.query_ids, first.query_ids)]
    difference = float((mine - theirs).sum() / max(len(mine), 1))
    return Comparison(first.name, second.name, difference, paired_p_value(mine, theirs, seed))
