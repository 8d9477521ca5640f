"""SemEval's AP, for members that each retrieved every pair. This is the usual case."""

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.evaluation.metric_names import CUTOFF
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
    count_ahead,
    count_members,
    floor_of_top,
    join_sum,
    score_heads,
    tail_maximum,
)

# Every rank up to the cutoff divides 2520, so an AP times AP_SCALE is a whole number. Sums of APs
# are then exact in any order, and equal combinations tie exactly.
_MULTIPLE_OF_RANKS = 2520
AP_SCALE = _MULTIPLE_OF_RANKS**2

# From this many pairs, it pays to pass over the relevant ones that cannot be in the top.
_LONG_THREAD = 4 * CUTOFF


def empty_scratch(pairs: int, tails: int, method: int) -> tuple[Floats, Floats, Floats]:
    """The kernel's working memory, for queries of up to this many pairs."""
    # The points of a maximum are small whole numbers here (see `Packed`), which float32 holds.
    precision = np.float32 if method == MAXIMUM else np.float64
    head_scores, scores = (empty_rows(pairs, dtype=precision) for _ in range(2))
    return head_scores, scores, np.empty((tails, pairs), precision)


@kernel
def sum_precisions(
    layout: tuple[Floats, Ints, Ints],
    subsets: tuple[Ints, int, Ints],
    method: int,
    scratch: tuple[Floats, Floats, Floats],
    sums: Floats,
) -> None:
    """Add each query's AP, times AP_SCALE, to sums[fold, tail, head].

    `layout` has one scoring's `points`, the `queries` and `irrelevant_before` of a `Packed`.
    `subsets` has the heads, which fill whole groups of LANES, the number of members that they
    draw on, and the tails. `scratch` is from `empty_scratch`.
    """
    all_points, queries, irrelevant_before = layout
    heads, head_members, tails = subsets
    head_scores, scores, tail_maxima = scratch
    groups = len(heads) // LANES
    for query in range(len(queries)):
        start, size = queries[query, 0], queries[query, 1]
        relevant, fold = queries[query, 2], queries[query, 3]
        points, before = all_points[start : start + size], irrelevant_before[start:]
        if method == MAXIMUM:
            for place in range(len(tails)):
                for pair in range(size):
                    tail_maxima[place, pair] = tail_maximum(points, pair, tails[place])
        for group in range(groups):
            score_heads(points, load(heads, group), head_members, method, head_scores)
            for place in range(len(tails)):
                tail = tails[place]
                if method == MAXIMUM:
                    for pair in range(size):
                        store(scores, pair, max(load(head_scores, pair), tail_maxima[place, pair]))
                else:
                    members = count_members(load(heads, group) | tail)
                    for pair in range(size):
                        score = join_sum(points, pair, tail, head_scores, members, method)
                        store(scores, pair, score)
                precision = _average_precision(scores, size, relevant, before)
                row = (fold * len(tails) + place) * groups + group
                store(sums, row, load(sums, row) + precision)


@inlined
def _average_precision(scores: Floats, size: int, relevant: int, irrelevant_before: Ints) -> Lanes:
    """The relevant pairs come first. Only they are ranked, by counting the pairs that beat them."""
    long = size >= _LONG_THREAD
    floor = floor_of_top(scores, size, CUTOFF) if long else load(scores, 0)
    precisions = found = as_lanes(0, np.float32)
    for pair in range(relevant):
        if long and not in_any_lane(load(scores, pair) >= floor):
            continue
        later = relevant + irrelevant_before[pair]
        hits = count_ahead(scores, pair, (0, pair), (pair + 1, relevant)) + 1
        rank = count_ahead(scores, pair, (relevant, later), (later, size)) + hits
        in_top = rank <= CUTOFF
        precisions = where(in_top, precisions + hits * _MULTIPLE_OF_RANKS / rank, precisions)
        found = where(in_top, found + 1, found)
    # Each term is a small whole number, and so is exact in float32. The product is less than 2**23.
    return precisions * (as_lanes(_MULTIPLE_OF_RANKS, np.float32) / max(found, 1))
