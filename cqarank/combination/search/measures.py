"""Every setting of a block of subsets, measured fold by fold."""

from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, ratio
from cqarank.combination.search.grid import BALLOTS, DECISIONS, Objective
from cqarank.combination.search.packing import Packed
from cqarank.combination.search.subsets import Block, members_of, membership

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
    from cqarank.combination.search.rank_kernel import AP_PARTS, LANES

    folds, scorings = len(packed.fold_queries), len(packed.grid.scorings)
    shape = (folds, len(block.tails), len(block.heads))
    precisions = np.empty((scorings, *shape))
    answered = np.empty((len(DECISIONS), 2, *shape), dtype=np.int32)
    for start in range(0, len(block.heads), LANES):
        lanes = slice(start, start + LANES)
        heads = block.heads[lanes]
        # The kernel's width is fixed, so spare lanes repeat the heads.
        full = Block(np.resize(heads, LANES), block.tails)
        precisions[..., lanes] = _rank(packed, full)[..., : len(heads)]
        answered[..., lanes] = _vote(packed, Block(heads, block.tails))
    return Measures(
        packed,
        block.masks(),
        precisions.reshape(scorings, folds, -1),
        AP_PARTS,
        answered.reshape(len(DECISIONS), 2, folds, -1),
    )


def _rank(packed: Packed, block: Block) -> Floats:
    from cqarank.combination.search.rank_kernel import sum_precisions

    sizes = np.bitwise_count(block.masks()).clip(1).astype(float).reshape(len(block.tails), -1)
    ones = np.ones_like(sizes)
    heads, tails = _columns(block.heads), _lists(block.tails)
    sums = np.zeros((len(packed.points), len(packed.fold_queries), *sizes.shape))
    for scoring, points, total in zip(packed.grid.scorings, packed.points, sums, strict=True):
        layout = (points, packed.queries, packed.irrelevant_before)
        scale = (sizes if scoring == "ave" else ones, sizes if scoring == "mnz" else ones)
        sum_precisions(*layout, heads, tails, scoring == "max", *scale, total)
    return sums


def _vote(packed: Packed, block: Block) -> Ints:
    from cqarank.combination.search.vote_kernel import count_votes

    groups = (len(BALLOTS), *packed.fold_pairs.shape)
    counts = np.zeros((*groups, len(block.tails), 3, len(block.heads)), dtype=np.int32)
    flat = counts.reshape(-1, *counts.shape[3:])
    count_votes(packed.words, packed.groups, _columns(block.heads), _columns(block.tails), flat)
    return np.moveaxis(counts, 4, 1).reshape(len(DECISIONS), *counts.shape[1:4], -1)


def _columns(masks: Ints) -> Bools:
    """Members x subsets, as far as the last member that any of them has."""
    return np.ascontiguousarray(membership(masks, int(masks.max()).bit_length()).T)


def _lists(masks: Ints) -> Ints:
    """Each subset's members, padded with -1 to a multiple of the four that the kernel adds."""
    lists = np.full((len(masks), 4 * -(-max(int(np.bitwise_count(masks).max()), 1) // 4)), -1)
    for row, members in zip(lists, map(members_of, masks.tolist()), strict=True):
        row[: len(members)] = members
    return lists
