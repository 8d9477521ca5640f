"""Every setting of a block of subsets, measured fold by fold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, ratio
from cqarank.search.grid import BALLOTS, DECISIONS
from cqarank.search.packing import Packed
from cqarank.search.subsets import Block, membership

Rows = Ints | slice


@dataclass(frozen=True, eq=False)
class Measures:
    """Sums by fold, which give the metrics on any *view*: a true or false for each fold."""

    packed: Packed
    masks: Ints
    tops: Floats
    """Scorings x parts x folds x subsets: the ranking metric's sums, in units of 1 / `scale`."""
    scale: int
    answered: Ints | None
    """Decisions x (irrelevant, relevant) x folds x subsets: the pairs answered true."""

    def ranked(self, view: Bools, rows: Rows = slice(None)) -> Floats:
        """Scorings x subsets: the ranking metric."""
        bottoms = self.packed.fold_bottoms[:, view].sum(axis=1, keepdims=True).clip(1)
        values = self.tops[..., rows][:, :, view].sum(axis=2) / (self.scale * bottoms)
        return np.asarray(values.mean(axis=1))

    def decided(self, metric: str, view: Bools, rows: Rows = slice(None)) -> Floats:
        """Decisions x subsets: that metric if it is one of decisions, and else accuracy."""
        if self.answered is None:
            return np.zeros((1, len(self.masks[rows])))
        answered = self._answered_in_all[..., rows]
        for fold in np.flatnonzero(~view):
            answered = answered - self.answered[:, :, fold, rows]
        wrong, right = answered[:, 0], answered[:, 1]
        irrelevant, relevant = self.packed.fold_pairs[:, view].sum(axis=1)
        if metric == "f1":
            return ratio(2 * right, right + wrong + relevant)
        if metric in ("precision", "recall"):
            return ratio(right, right + wrong if metric == "precision" else relevant)
        return np.asarray((right - wrong + irrelevant) / (irrelevant + relevant))

    @cached_property
    def _answered_in_all(self) -> Ints:
        """A view lacks at most one fold, so it is quicker to take that one away."""
        assert self.answered is not None
        return np.asarray(self.answered.sum(axis=2, dtype=np.int32))


def measure(packed: Packed, block: Block) -> Measures:
    answered = _vote(packed, block) if packed.grid.votes else None
    return Measures(packed, block.masks(), *_rank(packed, block), answered)


def _rank(packed: Packed, block: Block) -> tuple[Floats, int]:
    from cqarank.search.kernels.any_metric import FACTORS, ONE, PARTS, sum_values
    from cqarank.search.kernels.lanes import LANES
    from cqarank.search.kernels.official_map import AP_PARTS, sum_precisions
    from cqarank.search.kernels.ranking import METHODS

    # Spare lanes hold empty heads.
    heads = _columns(np.pad(block.heads, (0, -len(block.heads) % LANES))).astype(float)
    groups = (len(packed.points), *packed.fold_bottoms.shape)
    sums = np.zeros((*groups, len(block.tails), heads.shape[1]))
    usual = packed.metric.family == "map" and packed.all_retrieved
    metric = (FACTORS.get(packed.metric.family, ONE), packed.metric.official, packed.discounts)
    for scoring, points, total in zip(packed.grid.scorings, packed.points, sums, strict=True):
        layout = (points, packed.queries, packed.irrelevant_before)
        subsets = (heads, block.tails, METHODS[scoring])
        if usual:
            sum_precisions(*layout, *subsets, total[0])
        else:
            sum_values((*layout, packed.holders, packed.gains), *subsets, metric, total)
    return sums[..., : len(block.heads)].reshape(*groups, -1), AP_PARTS if usual else PARTS


def _vote(packed: Packed, block: Block) -> Ints:
    from cqarank.search.kernels.votes import count_votes

    groups = (len(BALLOTS), *packed.fold_pairs.shape)
    counts = np.zeros((*groups, len(block.tails), 3, len(block.heads)), dtype=np.int32)
    flat = counts.reshape(-1, *counts.shape[3:])
    count_votes(packed.words, packed.groups, _columns(block.heads), _columns(block.tails), flat)
    return np.moveaxis(counts, 4, 1).reshape(len(DECISIONS), *packed.fold_pairs.shape, -1)


def _columns(masks: Ints) -> Bools:
    """Members x subsets, as far as the last member that any of them has."""
    return np.ascontiguousarray(membership(masks, int(masks.max()).bit_length()).T)
