"""Measuring every setting of a block of subsets, fold by fold, with the compiled kernels.

The kernels are imported where they are called, because importing numba is slow.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, ratio
from cqarank.search.grid import DECISIONS, THRESHOLDS
from cqarank.search.packing import Packed
from cqarank.search.subsets import Block

Rows = Ints | slice


@dataclass(frozen=True, eq=False)
class Measures:
    """Sums for each fold, from which a metric on any set of folds follows.

    The methods take `folds`, which is true for each fold to count, and the `rows` of `masks` to
    give values for.
    """

    packed: Packed
    masks: Ints
    ranking_sums: Floats
    """Scorings x parts x folds x subsets: the sum of the queries' values, times `scale`."""
    scale: int
    answered_true: Ints | None
    """Decisions x (irrelevant, relevant) x folds x subsets: the number of pairs answered true."""

    def ranking_values(self, folds: Bools, rows: Rows = slice(None)) -> Floats:
        """The ranking metric, as scorings x subsets."""
        denominators = self.packed.denominators[:, folds].sum(axis=1, keepdims=True).clip(1)
        values = self.ranking_sums[..., rows][:, :, folds].sum(axis=2) / (self.scale * denominators)
        return np.asarray(values.mean(axis=1))

    def decision_values(self, metric: str, folds: Bools, rows: Rows = slice(None)) -> Floats:
        """A metric of the decisions, as decisions x subsets. A ranking metric gives accuracy."""
        if self.answered_true is None:
            return np.zeros((1, len(self.masks[rows])))
        # At most one fold is ever left out, so taking it from the total is quicker than adding up.
        answered = self._answered_true_in_all_folds[..., rows]
        for fold in np.flatnonzero(~folds):
            answered = answered - self.answered_true[:, :, fold, rows]
        wrong, right = answered[:, 0], answered[:, 1]
        irrelevant, relevant = self.packed.fold_pairs[:, folds].sum(axis=1)
        if metric == "f1":
            return ratio(2 * right, right + wrong + relevant)
        if metric in ("precision", "recall"):
            return ratio(right, right + wrong if metric == "precision" else relevant)
        return np.asarray((right - wrong + irrelevant) / (irrelevant + relevant))

    @cached_property
    def _answered_true_in_all_folds(self) -> Ints:
        assert self.answered_true is not None
        return np.asarray(self.answered_true.sum(axis=2, dtype=np.int32))


def measure(packed: Packed, block: Block) -> Measures:
    answered_true = _vote(packed, block) if packed.grid.votes else None
    return Measures(packed, block.masks(), *_rank(packed, block), answered_true)


def _rank(packed: Packed, block: Block) -> tuple[Floats, int]:
    """Returns `Measures.ranking_sums` and their scale."""
    from cqarank.search.kernels import any_metric, official_map
    from cqarank.search.kernels.ranking import METHODS

    heads = _filling_lanes(block.heads)
    subsets = (heads, int(heads.max()).bit_length(), block.tails)
    shape = (len(packed.points), *packed.denominators.shape)
    sums = np.zeros((*shape, len(block.tails), len(heads)))
    pairs, relevant = packed.queries[:, 1:3].max(axis=0, initial=0)
    usual = packed.metric.family == "map" and packed.all_retrieved
    for scoring, points, total in zip(packed.grid.scorings, packed.points, sums, strict=True):
        layout, method = (points, packed.queries, packed.irrelevant_before), METHODS[scoring]
        if usual:
            scratch = official_map.empty_scratch(pairs, len(block.tails), method)
            official_map.sum_precisions(layout, subsets, method, scratch, total[0])
        else:
            # trec_eval holds scores in single precision, which makes more of them tie.
            precision = np.float64 if packed.metric.official else np.float32
            any_metric.sum_values(
                (*layout, packed.retrievers, packed.gains),
                subsets,
                method,
                (any_metric.FACTORS.get(packed.metric.family, any_metric.ONE), packed.discounts),
                any_metric.Scratch.sized(pairs, relevant, len(packed.discounts), precision),
                total,
            )
    scale = official_map.AP_SCALE if usual else any_metric.VALUE_SCALE
    return sums[..., : len(block.heads)].reshape(*shape, -1), scale


def _vote(packed: Packed, block: Block) -> Ints:
    """Returns `Measures.answered_true`."""
    from cqarank.search.kernels.votes import count_votes, empty_tallies

    heads, tails = map(_filling_lanes, block)
    tallies = empty_tallies(heads, tails)
    shape = (len(DECISIONS), packed.fold_pairs.size, len(block.tails), len(heads))
    counts = np.zeros(shape, dtype=np.int32)
    for words, by_rule in zip(packed.words, np.split(counts, len(THRESHOLDS)), strict=True):
        count_votes(words, packed.strata, heads, tails, tallies, by_rule)
    return counts[..., : len(block.heads)].reshape(len(DECISIONS), *packed.fold_pairs.shape, -1)


def _filling_lanes(masks: Ints) -> Ints:
    """The masks, and then as many empty subsets as fill the kernels' last group of lanes."""
    from cqarank.search.kernels.lanes import LANES

    return np.append(masks, np.zeros(-len(masks) % LANES, dtype=np.int64))
