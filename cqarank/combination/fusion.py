"""The combiner of the UPC-USMBA paper, and the classic fusion methods as its options.

ave, max  The mean, or the maximum, of the members' scaled scores.
mnz       CombMNZ: their sum, times the number of members that retrieved the pair.
rrf       The sum of 1 / (60 + rank).
borda     The sum of n + 1 - rank, where the member retrieved n pairs.

A member's score of -inf is a pair that it did not retrieve.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from cqarank.arrays import Bools, Floats, Ints
from cqarank.combination.ensemble import Ensemble
from cqarank.combination.scaling import (
    SCALINGS,
    Scaling,
    borda_points,
    local_scores,
    min_max,
    over_retrieved,
    reciprocal_ranks,
)
from cqarank.combination.tuning import learn_fusion_weights
from cqarank.errors import InputError
from cqarank.evaluation.thresholds import Goal, best_threshold
from cqarank.rankers.base import Ranker, fitted
from cqarank.rankers.options import option
from cqarank.threads import Labels, Run, Threads

Scoring = Literal["ave", "max", "mnz", "rrf", "borda"]
Threshold = Literal["none", "global", "local", "combined", "tuned"]
Result = Literal["max", "voting", "coincidence"]
Weighting = Literal["fixed", "learned"]

_BY_RANK = {"rrf": reciprocal_ranks, "borda": borda_points}


@dataclass(eq=False, kw_only=True)
class Fusion(Ensemble):
    """Scores are the mean or maximum of the members' scaled scores; decisions are their vote."""

    kind = "fusion"

    scoring: Scoring = option("ave", "How the members' scores combine")
    threshold: Threshold = option("none", "How scores are cut into true and false")
    level: float = option(0.6, "The scaled score at which a member votes true", 0, 1)
    result: Result = option("voting", "True on any vote, on more than half, or on all")
    scaling: Scaling = option("minmax", "How scores are scaled within a query")
    weights: tuple[float, ...] = option((), "A weight for each member's score", 0, 1e6)
    weighting: Weighting = option("fixed", "Whether the weights are learned from labels")
    goal: Goal = option("accuracy", "The metric that a tuned threshold maximises")

    bounds_: Floats = fitted()
    weights_: Floats = fitted()
    cut_: float = fitted()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.weights and (len(self.weights) != len(self.members) or not any(self.weights)):
            raise InputError(
                f"give {len(self.members)} 'weights', one a member, and not all 0", key="weights"
            )
        if self.weights and self.weighting == "learned":
            raise InputError(
                "'weights' are either given or learned; drop one of the two settings", key="weights"
            )

    @property
    def learns(self) -> bool:
        """Whether the fusion itself reads labels, whatever its members do."""
        return self.weighting == "learned" or self.threshold == "tuned"

    @property
    def supervised(self) -> bool:
        return self.learns or super().supervised

    @property
    def needs_labels(self) -> bool:
        return self.learns or super().needs_labels

    def adding(self, member: Ranker) -> Self:
        """A clone with one more member. If the others have weights, it gets their mean."""
        twin = super().adding(member)
        twin.weights = (*self.weights, float(np.mean(self.weights))) if self.weights else ()
        return twin

    def removing(self, place: int) -> Self:
        twin, rest = super().removing(place), self.weights[:place] + self.weights[place + 1 :]
        twin.weights = rest if any(rest) else ()
        return twin

    def fuse(self, runs: Sequence[Run], labels: Labels) -> Run:
        """Fit on runs of the members that are already made, and combine them."""
        self._fit_on(runs)
        self._learn_on(runs, labels)
        scores = self._combined(runs)
        decided = self.threshold != "none" or all(run.decided for run in runs)
        return Run(runs[0].pairs, scores, self._decisions(runs, scores) & decided, decided=decided)

    def _contributions(self, threads: Threads) -> dict[str, Floats]:
        """Split each score by member. A maximum is credited to the first member that reaches it."""
        runs = self.member_runs(threads)
        points = self.weights_[:, None] * self._points(runs)
        if self.scoring == "max":
            parts = points * (np.arange(len(points))[:, None] == points.argmax(axis=0))
        else:
            parts = self._from_sum(points, runs)
        return dict(zip(map(str, self.members), parts, strict=True))

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        if not self.needs_labels:
            self._fit_on(self.member_runs(threads))

    def _learn(self, threads: Threads, labels: Labels) -> None:
        unseen = self._unseen_runs(threads, labels) if self.learns else []
        super()._learn(threads, labels)
        self._fit_on(self.member_runs(threads))
        self._learn_on(unseen, labels)

    def _score(self, threads: Threads) -> Floats:
        return self._combined(self.member_runs(threads))

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return self._decisions(self.member_runs(threads), scores)

    def _fit_on(self, runs: Sequence[Run]) -> None:
        self.bounds_ = np.array([bounds_of(run) for run in runs])
        self.weights_ = np.array(self.weights or [1.0] * len(runs))
        self.cut_ = self.level

    def _learn_on(self, runs: Sequence[Run], labels: Labels) -> None:
        if self.learns:
            labels = labels.hiding(_retrievers(runs) == 0)
        if self.weighting == "learned":
            self.weights_ = learn_fusion_weights(runs[0].pairs, self._points(runs), labels)
        if self.threshold == "tuned":
            scores, relevant = self._combined(runs)[labels.known], labels.relevant[labels.known]
            self.cut_ = best_threshold(scores, relevant, self.goal)

    def _points(self, runs: Sequence[Run]) -> Floats:
        return np.array([points_of(run, self.scoring, self.scaling) for run in runs])

    def _combined(self, runs: Sequence[Run]) -> Floats:
        points = self.weights_[:, None] * self._points(runs)
        # Row by row: NumPy's own sum may regroup the terms, which would move ties.
        maximum = self.scoring == "max"
        scores = points.max(axis=0) if maximum else self._from_sum(np.asarray(sum(points)), runs)
        return np.where(_retrievers(runs) > 0, scores, -np.inf)

    def _from_sum(self, total: Floats, runs: Sequence[Run]) -> Floats:
        if self.scoring == "ave":
            return np.asarray(total / self.weights_.sum())
        return total * _retrievers(runs) if self.scoring == "mnz" else total

    def _decisions(self, runs: Sequence[Run], scores: Floats) -> Bools:
        if self.threshold in ("combined", "tuned"):
            return scores >= self.cut_
        votes = [
            votes_of(run, self.threshold, self.level, bounds)
            for run, bounds in zip(runs, self.bounds_, strict=True)
        ]
        needed = {"max": 1, "voting": len(runs) // 2 + 1, "coincidence": len(runs)}[self.result]
        return np.asarray(np.sum(votes, axis=0) >= needed)


def points_of(run: Run, scoring: Scoring, scaling: Scaling) -> Floats:
    """What a member adds to each pair's score."""
    if scoring in _BY_RANK:
        return over_retrieved(_BY_RANK[scoring], run)
    return over_retrieved(SCALINGS[scaling], run, lowest=scaling != "minmax")


def bounds_of(run: Run) -> Floats:
    scores = run.scores[run.retrieved]
    return np.array((scores.min(), scores.max()) if len(scores) else (0.0, 0.0))


def votes_of(run: Run, threshold: Threshold, level: float, bounds: Floats) -> Bools:
    if threshold == "none":
        return run.decisions
    local = threshold == "local"
    scaled = over_retrieved(local_scores, run) if local else min_max(run.scores, *bounds)
    return (scaled >= level) & run.retrieved


def _retrievers(runs: Sequence[Run]) -> Ints:
    """How many members retrieved each pair."""
    return np.asarray(sum(run.retrieved for run in runs))
