"""The sweep: a pure function from a range of subsets to a summary of bounded size.

Summaries merge in any order, so the ranges may be swept by any map, on any machines.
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
    + [(name, np.float64) for name in ("ranked", "decided", "accuracy", "f1")]
)
"""`scoring` and `decision` are places in the grid, and `Measures` names the metrics."""

SAMPLE_SIZE = 2_000


@dataclass(frozen=True, eq=False)
class SweepSummary:
    """All but the leaders describe the first view."""

    subsets: int
    leaders: list[Combinations]
    """For each view, its best subsets, each with its best settings, best first."""
    by_size: Combinations
    sample: Combinations
    """Subsets drawn evenly from the space, each with settings drawn evenly from the grid."""
    value_sums: Floats
    """(Members + 1) x sizes: the summed ranking metric, on the first scoring, of the subsets of
    each size that hold each member. The last row counts every subset."""


@dataclass(frozen=True, eq=False)
class Sweep:
    packed: Packed
    space: Space
    views: Bools
    """Views x folds. Each view chooses its own leaders, on its folds' queries alone."""
    objective: Metric
    keep: int

    def __call__(self, chunk: range) -> SweepSummary:
        return self.summarise(self.space.block(chunk), 2 * SAMPLE_SIZE / self.space.count)

    def only(self, view: int) -> "Sweep":
        return replace(self, views=self.views[[view]])

    def summarise(self, block: Block, sampled: float = 1) -> SweepSummary:
        """`sampled` is the share of the subsets that may enter the sample."""
        measures = measure(self.packed, block)
        rows = np.flatnonzero(self.space.holds(measures.masks))
        values = [self._values(measures, view)[rows] for view in self.views]
        leaders = [
            self._best_first(self._best_settings(measures, view, rows[_highest(each, self.keep)]))
            for view, each in zip(self.views, values, strict=True)
        ]
        sizes = np.bitwise_count(measures.masks[rows])
        peaks = np.zeros(MAX_MEMBERS + 1)
        np.maximum.at(peaks, sizes, values[0])
        by_size = self._best_settings(measures, self.views[0], rows[values[0] == peaks[sizes]])
        return SweepSummary(
            len(rows),
            [each[: self.keep] for each in leaders],
            self._best_of_each_size(by_size),
            self._sample(measures, rows[_scrambled(measures.masks[rows]) <= sampled * 2.0**63]),
            self._value_sums(measures, rows),
        )

    def merge(self, first: SweepSummary, second: SweepSummary) -> SweepSummary:
        leaders = map(np.concatenate, zip(first.leaders, second.leaders, strict=True))
        sample = np.concatenate([first.sample, second.sample])
        return SweepSummary(
            first.subsets + second.subsets,
            [self._best_first(each)[: self.keep] for each in leaders],
            self._best_of_each_size(np.concatenate([first.by_size, second.by_size])),
            sample[np.argsort(_scrambled(sample["mask"]))[:SAMPLE_SIZE]],
            first.value_sums + second.value_sums,
        )

    def _values(self, measures: Measures, view: Bools) -> Floats:
        """The most that each subset reaches on the objective."""
        if self.objective.decides:
            return np.asarray(measures.decided(self.objective.name, view).max(axis=0))
        return np.asarray(measures.ranked(view).max(axis=0))

    def _best_settings(self, measures: Measures, view: Bools, rows: Ints) -> Combinations:
        scorings = measures.ranked(view, rows).argmax(axis=0)
        decisions = measures.decided(self.objective.name, view, rows).argmax(axis=0)
        return self._describe(measures, view, rows, scorings, decisions)

    def _best_first(self, records: Combinations) -> Combinations:
        """By the objective, the other metric, fewer members, and then member order."""
        masks, members = records["mask"], self.space.members
        earliness = membership(masks, members) @ (1 << np.arange(members, dtype=np.int64))[::-1]
        first, second = ("decided", "ranked") if self.objective.decides else ("ranked", "decided")
        keys = (-earliness, np.bitwise_count(masks), -records[second], -records[first])
        return records[np.lexsort(keys)]

    def _best_of_each_size(self, records: Combinations) -> Combinations:
        ranked = self._best_first(records)
        return ranked[np.unique(np.bitwise_count(ranked["mask"]), return_index=True)[1]]

    def _sample(self, measures: Measures, rows: Ints) -> Combinations:
        draws = _scrambled(measures.masks[rows])
        chosen = np.argsort(draws)[:SAMPLE_SIZE]
        grid = self.packed.grid
        settings = divmod(draws[chosen] % len(grid), grid.decisions)
        return self._describe(measures, self.views[0], rows[chosen], *settings)

    def _value_sums(self, measures: Measures, rows: Ints) -> Floats:
        masks, members = measures.masks[rows], self.space.members
        values, sizes = measures.ranked(self.views[0])[0, rows], np.bitwise_count(masks)
        holding = [*membership(masks, members).T, True]
        return np.array([np.bincount(sizes, values * held, members + 1) for held in holding])

    def _describe(
        self, measures: Measures, view: Bools, rows: Ints, scorings: Ints, decisions: Ints
    ) -> Combinations:
        records, each = np.empty(len(rows), COMBINATION), np.arange(len(rows))
        records["mask"] = measures.masks[rows]
        records["scoring"], records["decision"] = scorings, decisions
        records["ranked"] = measures.ranked(view, rows)[scorings, each]
        for metric in ("accuracy", "f1"):
            records[metric] = measures.decided(metric, view, rows)[decisions, each]
        records["decided"] = records["accuracy"]
        if self.objective.decides:
            records["decided"] = measures.decided(self.objective.name, view, rows)[decisions, each]
        return records


def _highest(values: Floats, count: int) -> Bools:
    """The highest values, with all that tie with the last of them."""
    bar = np.partition(values, -count)[-count] if len(values) > count else -np.inf
    return np.asarray(values >= bar)


def _scrambled(masks: Ints) -> Ints:
    """A fixed random number for each subset, so that the sample is the same however it is split."""
    mixed = masks.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray(mixed >> np.uint64(1), dtype=np.int64)
