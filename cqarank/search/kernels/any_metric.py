"""Any ranking metric, for members that may each have retrieved different pairs.

A hit is a relevant pair in the ranking. A query's value is the sum, over its hits, of
gain x factor x discount[rank]. The factor is the number of hits so far for AP, whether this hit is
the first for RR, and 1 for the other metrics.

A hit's rank is found by counting the pairs that beat it. A deep run has thousands of pairs for a
query, so the pairs below a *floor*, which can beat no hit that matters, are dropped first.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from cqarank.arrays import Floats, Ints
from cqarank.search.kernels.compiling import inlined, kernel
from cqarank.search.kernels.lanes import (
    LANES,
    Lanes,
    as_lanes,
    empty_rows,
    in_any_lane,
    load,
    store,
    where,
)
from cqarank.search.kernels.ranking import (
    MAXIMUM,
    SUM_TIMES_COUNT,
    count_ahead,
    count_members,
    floor_of_top,
    join_sum,
    score_heads,
    tail_maximum,
)

ONE, _HITS_SO_FAR, _HITS_SO_FAR_OVER_FOUND, _IS_FIRST = range(4)
FACTORS = {"AP": _HITS_SO_FAR, "map": _HITS_SO_FAR_OVER_FOUND, "RR": _IS_FIRST}

# Each value is multiplied by this and rounded to a whole number, so sums are exact in any order.
VALUE_SCALE = 2520**2 * 2**17
# Floats this large have no fraction, so adding it and taking it away rounds a number.
_ROUNDER = 2.0**52

# Dropping rows costs about as much as ranking two hits, so it waits until this many are ranked.
_HITS_BETWEEN_DROPS = 4


class Scratch(NamedTuple):
    """The kernel's working memory, which it reuses for every query."""

    head_scores: Floats
    scores: Floats
    """A row for each relevant pair, and then for each irrelevant one that has not been dropped."""
    pairs: Ints
    """For each row of `scores`, which of the query's pairs it is."""
    worst_first: Ints
    """The relevant rows, in the order in which they are ranked."""
    lowest: Floats
    """For each relevant row, its lowest score in any lane in which it matters."""
    floors: Floats
    """For each place in `worst_first`, the lowest score that matters from that hit on."""
    ahead: Floats
    """For each relevant row, how many irrelevant ones beat it."""
    values: Floats
    """A row for each part of the metric."""

    @staticmethod
    def sized(pairs: int, relevant: int, parts: int, precision: DTypeLike) -> "Scratch":
        """Room for a query of this many pairs. Scores are compared at `precision`."""
        return Scratch(
            head_scores=empty_rows(pairs),
            scores=empty_rows(pairs, dtype=precision),
            pairs=np.empty(pairs, np.int64),
            worst_first=np.empty(relevant, np.int64),
            lowest=np.empty(relevant),
            floors=empty_rows(relevant + 1, dtype=precision),
            ahead=empty_rows(relevant),
            values=empty_rows(parts),
        )


@kernel
def sum_values(
    layout: tuple[Floats, Ints, Ints, Ints, Floats],
    subsets: tuple[Ints, int, Ints],
    method: int,
    metric: tuple[int, Floats],
    scratch: Scratch,
    sums: Floats,
) -> None:
    """Add each query's value, times VALUE_SCALE, to sums[part, fold, tail, head].

    `layout` and `subsets` are as for `sum_precisions`, with `Packed`'s `retrievers` and `gains`
    added. `metric` has the factor, and `Packed`'s `discounts`.
    """
    all_points, queries, irrelevant_before, retrievers, gains = layout
    heads, head_members, tails = subsets
    factor, discounts = metric
    groups, cutoff = len(heads) // LANES, discounts.shape[1] - 2
    for query in range(len(queries)):
        rows = slice(queries[query, 0], queries[query, 0] + queries[query, 1])
        points, relevant, fold = all_points[rows], queries[query, 2], queries[query, 3]
        for pair in range(relevant):
            scratch.worst_first[pair] = pair
        for group in range(groups):
            score_heads(points, load(heads, group), head_members, method, scratch.head_scores)
            for place in range(len(tails)):
                fusion = (load(heads, group), tails[place], method)
                _score(points, retrievers[rows], fusion, scratch)
                floor = _lowest_hit(scratch.scores, relevant, factor)
                if 2 * cutoff <= len(points):
                    floor = max(floor, floor_of_top(scratch.scores, len(points), cutoff))
                _sort_hits(floor, relevant, scratch)
                _rank_hits(irrelevant_before[rows], relevant, len(points), scratch)
                divisor = _add_hits(gains[rows], floor, relevant, metric, scratch)
                for part in range(len(discounts)):
                    row = ((part * sums.shape[1] + fold) * len(tails) + place) * groups + group
                    value = load(scratch.values, part) * VALUE_SCALE / divisor
                    store(sums, row, load(sums, row) + (value + _ROUNDER - _ROUNDER))


@inlined
def _score(
    points: Floats, retrievers: Ints, fusion: tuple[Lanes, int, int], scratch: Scratch
) -> None:
    """Fill `scores` and `pairs`. A pair scores -inf in a subset where no member retrieved it."""
    heads, tail, method = fusion
    members = count_members(heads | tail)
    for pair in range(len(points)):
        retrieved_by = (heads | tail) & retrievers[pair]
        if method == MAXIMUM:
            score = max(load(scratch.head_scores, pair), tail_maximum(points, pair, tail))
        else:
            count = count_members(retrieved_by) if method == SUM_TIMES_COUNT else members
            score = join_sum(points, pair, tail, scratch.head_scores, count, method)
        store(scratch.scores, pair, where(retrieved_by != 0, score, -np.inf))
        scratch.pairs[pair] = pair


@inlined
def _lowest_hit(scores: Floats, relevant: int, factor: int) -> Lanes:
    """The score of the worst hit that matters, or inf where there is no hit."""
    worst, best = as_lanes(np.inf, scores.dtype), as_lanes(-np.inf, scores.dtype)
    for pair in range(relevant):
        score = load(scores, pair)
        worst = where(score > -np.inf, min(worst, score), worst)
        best = max(best, score)
    return max(worst, best) if factor == _IS_FIRST else worst


@inlined
def _drop_below(floor: Lanes, relevant: int, rows: int, scratch: Scratch) -> int:
    """Keep the irrelevant rows that reach the floor in any lane. Returns the new number of rows."""
    kept = relevant
    for row in range(relevant, rows):
        score = load(scratch.scores, row)
        store(scratch.scores, kept, score)
        scratch.pairs[kept] = scratch.pairs[row]
        kept += in_any_lane(score >= floor)
    return kept


@inlined
def _sort_hits(floor: Lanes, relevant: int, scratch: Scratch) -> None:
    """Fill `lowest`, `worst_first` and `floors`."""
    order, lowest, floors = scratch.worst_first, scratch.lowest, scratch.floors
    for pair in range(relevant):
        score = load(scratch.scores, pair)
        store(floors, 0, where(score >= floor, score, np.inf))
        lowest[pair] = np.inf
        for lane in range(LANES):
            lowest[pair] = min(lowest[pair], floors[0, lane])
    # An insertion sort is quick here, since the previous subsets left the order nearly right.
    for place in range(1, relevant):
        while place and lowest[order[place - 1]] > lowest[order[place]]:
            order[place - 1], order[place] = order[place], order[place - 1]
            place -= 1
    store(floors, relevant, np.inf)
    for place in range(relevant - 1, -1, -1):
        score, later = load(scratch.scores, order[place]), load(floors, place + 1)
        store(floors, place, where(score >= floor, min(score, later), later))


@inlined
def _rank_hits(irrelevant_before: Ints, relevant: int, kept: int, scratch: Scratch) -> None:
    """Fill `ahead`. The worst hit comes first, so the floor rises and fewer rows are left."""
    next_drop = 0
    for place in range(relevant):
        floor = load(scratch.floors, place)
        if not in_any_lane(floor < np.inf):
            break
        if place == next_drop:
            kept = _drop_below(floor, relevant, kept, scratch)
            next_drop += max(_HITS_BETWEEN_DROPS, place // 3)
        # A binary search finds the first row that would lose a tie with this hit.
        pair, later, end = scratch.worst_first[place], relevant, kept
        while later < end:
            middle = (later + end) // 2
            if scratch.pairs[middle] < relevant + irrelevant_before[pair]:
                later = middle + 1
            else:
                end = middle
        ahead = count_ahead(scratch.scores, pair, (relevant, later), (later, kept))
        store(scratch.ahead, pair, ahead)


@inlined
def _add_hits(
    gains: Floats, floor: Lanes, relevant: int, metric: tuple[int, Floats], scratch: Scratch
) -> Lanes:
    """Fill `values`. Returns what they must still be divided by."""
    factor, discounts = metric
    ahead, values = scratch.ahead, scratch.values
    past_cutoff, found = discounts.shape[1] - 1, as_lanes(0, np.float32)
    for part in range(len(values)):
        store(values, part, 0)
    for pair in range(relevant):
        matters = load(scratch.scores, pair) >= floor
        if not in_any_lane(matters):
            continue
        hits = count_ahead(scratch.scores, pair, (0, pair), (pair + 1, relevant)) + 1
        rank = where(matters, min(hits + load(ahead, pair), past_cutoff), past_cutoff)
        found = where(rank < past_cutoff, found + 1, found)
        weight = hits
        if factor == ONE:
            weight = as_lanes(1, np.float32)
        elif factor == _IS_FIRST:
            weight = where(hits <= 1, hits, 0)
        for part in range(len(values)):
            # The lanes can be indexed only in memory, so the discounts are looked up there.
            store(ahead, pair, rank)
            for lane in range(LANES):
                ahead[pair, lane] = discounts[part, int(ahead[pair, lane])]
            store(values, part, load(values, part) + load(ahead, pair) * weight * gains[pair])
    return max(found, 1) if factor == _HITS_SO_FAR_OVER_FOUND else as_lanes(1, np.float32)
