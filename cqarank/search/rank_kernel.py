"""The official AP of every union of a head and a tail (see `subsets.Block`), without sorting.

Heads lie side by side in the vector lanes, so threads may have any shape and none is padded. What
the heads contribute is worked out once a query, and shared by all the tails. A head's members come
before a tail's, so every sum runs in member order, as `Fusion`'s does.
"""

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.evaluation.metrics import CUTOFF
from cqarank.search.compiling import count_ones, inlined, kernel, lowest_one
from cqarank.search.lanes import (
    LANES,
    Lanes,
    in_any_lane,
    load,
    next_where,
    spread,
    store,
    where,
)

_MAXIMUM, _MEAN, _SUM, _SUM_TIMES_COUNT = range(4)
METHODS = {"max": _MAXIMUM, "ave": _MEAN, "rrf": _SUM, "borda": _SUM, "mnz": _SUM_TIMES_COUNT}

# Every rank up to the cutoff divides this, so an AP is a whole number of AP_PARTS. Sums of APs are
# then exact in any order, and combinations that tie really do.
_PARTS = 2520
AP_PARTS = _PARTS * _PARTS

# From here up, each float is 1 more than the last, so `next_where` counts.
_BASE = 2.0**52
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
            in_head = _score_heads(own, heads, group, method, shared)
            for tail in range(len(tails)):
                if method == _MAXIMUM:
                    _join_maxima(own, tails[tail], shared, scores)
                else:
                    _join_sums(own, tails[tail], shared, in_head, method, scores)
                row = (fold * len(tails) + tail) * groups + group
                store(sums, row, load(sums, row) + _average_precision(scores, relevant, before))


@inlined
def _score_heads(points: Floats, heads: Floats, group: int, method: int, shared: Floats) -> Lanes:
    """Returns how many members each head has."""
    for pair in range(len(points)):
        store(shared, pair, spread(-np.inf if method == _MAXIMUM else 0.0))
    members = spread(0)
    for member in range(len(heads)):
        present = load(heads[member], group)
        members += present
        for pair in range(len(points)):
            so_far, point = load(shared, pair), spread(points[pair, member])
            joined = max(so_far, point) if method == _MAXIMUM else so_far + point
            store(shared, pair, where(present, joined, so_far))
    return members


@inlined
def _join_maxima(points: Floats, tail: int, shared: Floats, scores: Floats) -> None:
    for pair in range(len(points)):
        best, rest = -np.inf, tail
        while rest:
            best = max(best, points[pair, lowest_one(rest)])
            rest &= rest - 1
        store(scores, pair, max(load(shared, pair), spread(best)))


@inlined
def _join_sums(
    points: Floats, tail: int, shared: Floats, in_head: Lanes, method: int, scores: Floats
) -> None:
    members = max(in_head + spread(count_ones(tail)), spread(1))
    for pair in range(len(points)):
        total, rest = load(shared, pair), tail
        while rest:
            total += spread(points[pair, lowest_one(rest)])
            rest &= rest - 1
        # Rounding here makes some ties, which `Fusion` has too.
        if method != _SUM:
            total = total / members if method == _MEAN else total * members
        store(scores, pair, total)


@inlined
def _average_precision(scores: Floats, relevant: int, irrelevant_before: Ints) -> Lanes:
    """The relevant pairs come first. Only they are ranked, by counting the pairs that beat them."""
    long = len(scores) >= _LONG_THREAD
    bar = _bar(scores) if long else spread(0)
    precisions = found = spread(0)
    for pair in range(relevant):
        own = load(scores, pair)
        if long and not in_any_lane(own >= bar):
            continue
        later = relevant + irrelevant_before[pair]
        hits = _count_ahead(scores, own, (0, pair), (pair + 1, relevant), spread(1))
        rank = _count_ahead(scores, own, (relevant, later), (later, len(scores)), hits)
        in_top = spread(CUTOFF) >= rank
        precisions += in_top * hits * spread(_PARTS) / rank
        found += in_top
    return precisions * spread(_PARTS) / max(found, spread(1))


@inlined
def _count_ahead(
    scores: Floats, own: Lanes, earlier: tuple[int, int], later: tuple[int, int], so_far: Lanes
) -> Lanes:
    """Over two ranges of rows. An earlier line wins a tie."""
    count = so_far + spread(_BASE)
    for row in range(*earlier):
        count = next_where(load(scores, row) >= own, count)
    for row in range(*later):
        count = next_where(load(scores, row) > own, count)
    return count - spread(_BASE)


@inlined
def _bar(scores: Floats) -> Lanes:
    """A score that ten pairs reach, and so all the top ten: the lowest of ten groups' peaks."""
    bar = spread(np.inf)
    for group in range(CUTOFF):
        peak = spread(-np.inf)
        for row in range(group, len(scores), CUTOFF):
            peak = max(peak, load(scores, row))
        bar = min(bar, peak)
    return bar
