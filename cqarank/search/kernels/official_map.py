"""The official AP, where every member retrieved every pair: the quickest case, and the usual."""

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.evaluation.metric_names import CUTOFF
from cqarank.search.kernels.compiling import inlined, kernel
from cqarank.search.kernels.lanes import LANES, Lanes, in_any_lane, load, spread, store
from cqarank.search.kernels.ranking import (
    MAXIMUM,
    bar_of,
    count_ahead,
    count_members,
    join_maximum,
    join_sum,
    score_heads,
)

# Every rank up to the cutoff divides this, so an AP is a whole number of AP_PARTS. Sums of APs are
# then exact in any order, and combinations that tie really do.
_PARTS = 2520
AP_PARTS = _PARTS * _PARTS

_LONG_THREAD = 4 * CUTOFF


@kernel
def sum_precisions(
    points: Floats,
    queries: Ints,
    irrelevant_before: Ints,
    heads: Floats,
    tails: Ints,
    method: int,
    sums: Floats,
) -> None:
    """Add each query's AP to sums[fold, tail, head]. `Packed` describes the first three arrays.

    `tails` are masks. `heads` is members x heads, of 0 and 1, and fills whole groups of LANES.
    """
    groups = heads.shape[1] // LANES
    for query in range(len(queries)):
        start, size = queries[query, 0], queries[query, 1]
        relevant, fold = queries[query, 2], queries[query, 3]
        own, before = points[start : start + size], irrelevant_before[start:]
        shared, scores = np.empty((size, LANES)), np.empty((size, LANES))
        for group in range(groups):
            in_head = score_heads(own, heads, group, method, shared)
            for tail in range(len(tails)):
                mask, members = tails[tail], count_members(in_head, tails[tail])
                if method == MAXIMUM:
                    for pair in range(size):
                        store(scores, pair, join_maximum(own, pair, mask, shared))
                else:
                    for pair in range(size):
                        store(scores, pair, join_sum(own, pair, mask, shared, members, method))
                row = (fold * len(tails) + tail) * groups + group
                store(sums, row, load(sums, row) + _average_precision(scores, relevant, before))


@inlined
def _average_precision(scores: Floats, relevant: int, irrelevant_before: Ints) -> Lanes:
    """The relevant pairs come first. Only they are ranked, by counting the pairs that beat them."""
    long = len(scores) >= _LONG_THREAD
    bar = bar_of(scores, CUTOFF) if long else spread(0)
    precisions = found = spread(0)
    for pair in range(relevant):
        own = load(scores, pair)
        if long and not in_any_lane(own >= bar):
            continue
        later = relevant + irrelevant_before[pair]
        hits = count_ahead(scores, own, (0, pair), (pair + 1, relevant), spread(1))
        rank = count_ahead(scores, own, (relevant, later), (later, len(scores)), hits)
        in_top = spread(CUTOFF) >= rank
        precisions += in_top * hits * spread(_PARTS) / rank
        found += in_top
    return precisions * spread(_PARTS) / max(found, spread(1))
