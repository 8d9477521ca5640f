"""A sweep measures a range of subsets, and keeps only a small summary of them.

Summaries can be merged in any order, so the ranges may be shared among threads or machines.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cqarank.arrays import Bools, Floats, Ints
from cqarank.evaluation.metric_names import Metric
from cqarank.search.measures import Measures, measure
from cqarank.search.packing import Packed
from cqarank.search.subsets import MAX_MEMBERS, Block, Space, membership

Combinations = NDArray[np.void]
COMBINATION = np.dtype(
    [(name, np.int64) for name in ("mask", "scoring", "decision")]
    + [(name, np.float64) for name in ("ranking_value", "decision_value", "accuracy", "f1")]
)
"""A subset with its settings and figures. `scoring` and `decision` are places in the grid.

`decision_value` is the objective where that is a metric of decisions, and otherwise the accuracy.
"""

SAMPLE_SIZE = 2_000


@dataclass(frozen=True, eq=False)
class SweepSummary:
    """What a sweep found. Every field but `leaders` is on the sweep's first set of folds."""

    subsets: int
    """How many were measured."""
    leaders: list[Combinations]
    """For each set of folds, the best subsets in order, each with its best settings."""
    by_size: Combinations
    """The best subset of each size."""
    sample: Combinations
    """Subsets drawn evenly from the space, each with settings drawn evenly from the grid."""
    value_sums: Floats
    """(Members + 1) x sizes, for Shapley values: sums of the first scoring's ranking metric.

    Row m sums over the subsets that hold member m, and the last row over all the subsets.
    """


@dataclass(frozen=True, eq=False)
class Sweep:
    """Call it with a chunk of the space to get that chunk's summary."""

    packed: Packed
    space: Space
    fold_sets: Bools
    """Sets x folds. Each set of folds gets its own leaders, chosen on its queries alone."""
    objective: Metric
    keep: int
    """How many leaders each set of folds keeps."""

    def __call__(self, chunk: range) -> SweepSummary:
        return self.summarise(self.space.block(chunk), 2 * SAMPLE_SIZE / self.space.count)

    def only(self, place: int) -> "Sweep":
        """The same sweep, with only one of its sets of folds."""
        return replace(self, fold_sets=self.fold_sets[[place]])

    def summarise(self, block: Block, sampled: float = 1) -> SweepSummary:
        """Measure a block. `sampled` is the share of the subsets that may enter the sample."""
        measures = measure(self.packed, block)
        rows = np.flatnonzero(self.space.contains(measures.masks))
        values = [self._best_values(measures, folds)[rows] for folds in self.fold_sets]
        leaders = [
            self._best_first(self._best_settings(measures, folds, rows[_highest(each, self.keep)]))
            for folds, each in zip(self.fold_sets, values, strict=True)
        ]
        sizes = np.bitwise_count(measures.masks[rows])
        peaks = np.zeros(MAX_MEMBERS + 1)
        np.maximum.at(peaks, sizes, values[0])
        by_size = self._best_settings(measures, self.fold_sets[0], rows[values[0] == peaks[sizes]])
        return SweepSummary(
            len(rows),
            [each[: self.keep] for each in leaders],
            self._best_of_each_size(by_size),
            self._sample(measures, rows[_hashed(measures.masks[rows]) <= sampled * 2.0**63]),
            self._value_sums(measures, rows),
        )

    def merge(self, first: SweepSummary, second: SweepSummary) -> SweepSummary:
        leaders = map(np.concatenate, zip(first.leaders, second.leaders, strict=True))
        sample = np.concatenate([first.sample, second.sample])
        return SweepSummary(
            first.subsets + second.subsets,
            [self._best_first(each)[: self.keep] for each in leaders],
            self._best_of_each_size(np.concatenate([first.by_size, second.by_size])),
            sample[np.argsort(_hashed(sample["mask"]))[:SAMPLE_SIZE]],
            first.value_sums + second.value_sums,
        )

    def _best_values(self, measures: Measures, folds: Bools) -> Floats:
        """Each subset's value on the objective, with its best settings."""
        if self.objective.decides:
            return np.asarray(measures.decision_values(self.objective.name, folds).max(axis=0))
        return np.asarray(measures.ranking_values(folds).max(axis=0))

    def _best_settings(self, measures: Measures, folds: Bools, rows: Ints) -> Combinations:
        scorings = measures.ranking_values(folds, rows).argmax(axis=0)
        decisions = measures.decision_values(self.objective.name, folds, rows).argmax(axis=0)
        return self._records(measures, folds, rows, scorings, decisions)

    def _best_first(self, records: Combinations) -> Combinations:
        """Sort by the objective. Ties go to the other metric, to fewer members, then to earlier."""
        masks, members = records["mask"], self.space.members
        earliness = membership(masks, members) @ (1 << np.arange(members, dtype=np.int64))[::-1]
        first, second = "ranking_value", "decision_value"
        if self.objective.decides:
            first, second = second, first
        keys = (-earliness, np.bitwise_count(masks), -records[second], -records[first])
        return records[np.lexsort(keys)]

    def _best_of_each_size(self, records: Combinations) -> Combinations:
        ranked = self._best_first(records)
        return ranked[np.unique(np.bitwise_count(ranked["mask"]), return_index=True)[1]]

    def _sample(self, measures: Measures, rows: Ints) -> Combinations:
        draws = _hashed(measures.masks[rows])
        chosen = np.argsort(draws)[:SAMPLE_SIZE]
        grid = self.packed.grid
        settings = divmod(draws[chosen] % len(grid), grid.decisions)
        return self._records(measures, self.fold_sets[0], rows[chosen], *settings)

    def _value_sums(self, measures: Measures, rows: Ints) -> Floats:
        masks, members = measures.masks[rows], self.space.members
        values, sizes = measures.ranking_values(self.fold_sets[0])[0, rows], np.bitwise_count(masks)
        holding = [*membership(masks, members).T, True]
        return np.array([np.bincount(sizes, values * held, members + 1) for held in holding])

    def _records(
        self, measures: Measures, folds: Bools, rows: Ints, scorings: Ints, decisions: Ints
    ) -> Combinations:
        records, each = np.empty(len(rows), COMBINATION), np.arange(len(rows))
        records["mask"] = measures.masks[rows]
        records["scoring"], records["decision"] = scorings, decisions
        records["ranking_value"] = measures.ranking_values(folds, rows)[scorings, each]
        for metric in ("accuracy", "f1"):
            records[metric] = measures.decision_values(metric, folds, rows)[decisions, each]
        records["decision_value"] = records["accuracy"]
        if self.objective.decides:
            records["decision_value"] = measures.decision_values(self.objective.name, folds, rows)[
                decisions, each
            ]
        return records


def _highest(values: Floats, count: int) -> Bools:
    """Which are the `count` highest values, or tie with the last of those."""
    lowest = np.partition(values, -count)[-count] if len(values) > count else -np.inf
    return np.asarray(values >= lowest)


def _hashed(masks: Ints) -> Ints:
    """A hash of each subset. Sampling by it gives the same sample however the work is split."""
    mixed = masks.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray(mixed >> np.uint64(1), dtype=np.int64)
