"""The combiner of the UPC-USMBA paper."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from cqarank.arrays import Bools, Floats
from cqarank.combination.ensemble import Ensemble, score_table
from cqarank.combination.scaling import local_scores, min_max
from cqarank.rankers.base import fitted
from cqarank.rankers.options import option
from cqarank.threads import Labels, Threads

Scoring = Literal["ave", "max"]
Threshold = Literal["none", "global", "local"]
Result = Literal["max", "voting", "coincidence"]


@dataclass(eq=False, kw_only=True)
class Fusion(Ensemble):
    """Scores are the mean or maximum of the members' scaled scores; decisions are their vote."""

    kind = "fusion"

    scoring: Scoring = option("ave", "How the members' local scores combine")
    threshold: Threshold = option("none", "What a member's vote rests on")
    level: float = option(0.6, "The scaled score at which a member votes true", 0, 1)
    result: Result = option("voting", "True on any vote, on more than half, or on all")

    bounds_: Floats = fitted()

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        if not self.needs_labels:
            self._fit_bounds(threads)

    def _learn(self, threads: Threads, labels: Labels) -> None:
        super()._learn(threads, labels)
        self._fit_bounds(threads)

    def _fit_bounds(self, threads: Threads) -> None:
        table = score_table(self.member_runs(threads))
        self.bounds_ = np.array([(row.min(), row.max()) if len(row) else (0, 0) for row in table])

    def _score(self, threads: Threads) -> Floats:
        local = [local_scores(run.pairs, run.scores) for run in self.member_runs(threads)]
        return np.asarray(np.max(local, 0) if self.scoring == "max" else sum(local) / len(local))

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        runs = self.member_runs(threads)
        if self.threshold == "none":
            votes = [run.decisions for run in runs]
        elif self.threshold == "local":
            votes = [local_scores(run.pairs, run.scores) >= self.level for run in runs]
        else:
            votes = [
                min_max(run.scores, low, high) >= self.level
                for run, (low, high) in zip(runs, self.bounds_, strict=True)
            ]
        needed = {"max": 1, "voting": len(runs) // 2 + 1, "coincidence": len(runs)}[self.result]
        return np.asarray(np.sum(votes, axis=0) >= needed)
