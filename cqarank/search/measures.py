"""Every setting of a block of subsets, measured fold by fold."""

from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, ratio
from cqarank.search.grid import BALLOTS, DECISIONS, Objective
from cqarank.search.packing import Packed
from cqarank.search.subsets import Block, membership

Rows = Ints | slice


@dataclass(frozen=True, eq=False)
class Measures:
    """Sums by fold, which give the metrics on any *view*: a true or false for each fold."""

    packed: Packed
    masks: Ints
    precisions: Floats
    """Scorings x folds x subsets: the sum of the queries' APs, in `parts` of 1."""
    parts: int
    answered: Ints
    """Decisions x (irrelevant, relevant) x folds x subsets: the pairs answered true."""

    def maps(self, view: Bools) -> Floats:
        """Scorings x subsets."""
        queries = self.packed.fold_queries[view].sum()
        return np.asarray(self.precisions[:, view].sum(axis=1) / (self.parts * queries))

    def decided(self, metric: Objective, view: Bools, rows: Rows = slice(None)) -> Floats:
        """Decisions x subsets: F1 if that is the metric, and else accuracy."""
        answered = self.answered[..., rows][:, :, view].sum(axis=2, dtype=np.int32)
        wrong, right = answered[:, 0], answered[:, 1]
        irrelevant, relevant = self.packed.fold_pairs[:, view].sum(axis=1)
        if metric == "f1":
            return ratio(2 * right, right + wrong + relevant)
        return np.asarray((right - wrong + irrelevant) / (irrelevant + relevant))


def measure(packed: Packed, block: Block) -> Measures:
    from cqarank.search.rank_kernel import AP_PARTS

    return Measures(packed, block.masks(), _rank(packed, block), AP_PARTS, _vote(packed, block))


def _rank(packed: Packed, block: Block) -> Floats:
    from cqarank.search.lanes import LANES
    from cqarank.search.rank_kernel import METHODS, sum_precisions

    # Spare lanes hold empty heads.
    heads = _columns(np.pad(block.heads, (0, -len(block.heads) % LANES))).astype(float)
    groups = (len(packed.points), len(packed.fold_queries))
    sums = np.zeros((*groups, len(block.tails), heads.shape[1]))
    for scoring, points, total in zip(packed.grid.scorings, packed.points, sums, strict=True):
        layout = (points, packed.queries, packed.irrelevant_before)
        sum_precisions(*layout, heads, block.tails, METHODS[scoring], total)
    return sums[..., : len(block.heads)].reshape(*groups, -1)


def _vote(packed: Packed, block: Block) -> Ints:
    from cqarank.search.vote_kernel import count_votes

    groups = (len(BALLOTS), *packed.fold_pairs.shape)
    counts = np.zeros((*groups, len(block.tails), 3, len(block.heads)), dtype=np.int32)
    flat = counts.reshape(-1, *counts.shape[3:])
    count_votes(packed.words, packed.groups, _columns(block.heads), _columns(block.tails), flat)
    return np.moveaxis(counts, 4, 1).reshape(len(DECISIONS), *packed.fold_pairs.shape, -1)


def _columns(masks: Ints) -> Bools:
    """Members x subsets, as far as the last member that any of them has."""
    return np.ascontiguousarray(membership(masks, int(masks.max()).bit_length()).T)
