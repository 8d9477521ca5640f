"""The official AP of every union of a head and a tail (see `subsets.Block`), without sorting.

The heads lie side by side in the vector lanes, so threads may have any shape and none is padded.
What the heads contribute is worked out once a query, and shared by all the tails. A head's members
come before a tail's, so every sum runs in member order, as `Fusion`'s does.
"""

import numpy as np

from cqarank.arrays import Bools, Floats, Ints
from cqarank.combination.search.compiling import inlined, kernel
from cqarank.evaluation.metrics import CUTOFF

LANES = 128
# Every rank up to the cutoff divides this, so an AP is a whole number of AP_PARTS. Sums of APs are
# then exact in any order, and combinations that tie really do.
_PARTS = 2520
AP_PARTS = _PARTS * _PARTS

_AT_ONCE = 4
_LONG_THREAD = 4 * CUTOFF


@kernel
def sum_precisions(
    points: Floats,
    queries: Ints,
    irrelevant_before: Ints,
    heads: Bools,
    tails: Ints,
    maximum: bool,
    divisors: Floats,
    factors: Floats,
    sums: Floats,
) -> None:
    """Add each query's AP to sums[fold, tail, head]. `Packed` describes the first three arrays.

    `heads` is members x LANES. A row of `tails` lists its members, padded with -1, which is a
    column of `points` that changes nothing. A pair scores the maximum of its members' points, or
    their sum / divisors[tail, head] x factors[tail, head].
    """
    longest = 0
    for query in range(len(queries)):
        longest = max(longest, queries[query, 1])
    shared, scores = np.empty((longest, LANES)), np.empty((longest, LANES))
    work = np.empty((5, LANES))
    for query in range(len(queries)):
        start, size, relevant = queries[query, 0], queries[query, 1], queries[query, 2]
        own = points[start : start + size]
        _score_heads(own, heads, maximum, shared)
        for tail in range(len(tails)):
            if maximum:
                _join_maxima(own, tails[tail], shared, scores)
            else:
                _join_sums(own, tails[tail], shared, divisors[tail], factors[tail], scores)
            total = sums[queries[query, 3], tail]
            _add_ap(scores, size, relevant, irrelevant_before[start:], work, total)


@inlined
def _score_heads(points: Floats, heads: Bools, maximum: bool, shared: Floats) -> None:
    for pair in range(len(points)):
        for lane in range(LANES):
            shared[pair, lane] = points[pair, -1]
        for member in range(len(heads)):
            point = points[pair, member]
            for lane in range(LANES):
                so_far = shared[pair, lane]
                joined = max(so_far, point) if maximum else so_far + point
                shared[pair, lane] = joined if heads[member, lane] else so_far


@inlined
def _join_maxima(points: Floats, tail: Ints, shared: Floats, scores: Floats) -> None:
    for pair in range(len(points)):
        best = -np.inf
        for place in range(len(tail)):
            best = max(best, points[pair, tail[place]])
        for lane in range(LANES):
            scores[pair, lane] = max(shared[pair, lane], best)


@inlined
def _join_sums(
    points: Floats, tail: Ints, shared: Floats, divisors: Floats, factors: Floats, scores: Floats
) -> None:
    for pair in range(len(points)):
        for at in range(0, len(tail), _AT_ONCE):
            a, b = points[pair, tail[at]], points[pair, tail[at + 1]]
            c, d = points[pair, tail[at + 2]], points[pair, tail[at + 3]]
            if at == 0:
                for lane in range(LANES):
                    scores[pair, lane] = shared[pair, lane] + a + b + c + d
            elif tail[at] >= 0:
                for lane in range(LANES):
                    scores[pair, lane] = scores[pair, lane] + a + b + c + d
        for lane in range(LANES):
            scores[pair, lane] = scores[pair, lane] / divisors[lane] * factors[lane]


@inlined
def _add_ap(
    scores: Floats, size: int, relevant: int, irrelevant_before: Ints, work: Floats, total: Floats
) -> None:
    """The relevant pairs come first. Only they are ranked, by counting the pairs that beat them."""
    rank, hits, precisions, found, bar = work[0], work[1], work[2], work[3], work[4]
    if size >= _LONG_THREAD:
        _set_bar(scores, size, rank, bar)
    for lane in range(LANES):
        precisions[lane] = found[lane] = 0
    for pair in range(relevant):
        if size >= _LONG_THREAD and not _reaches(scores[pair], bar):
            continue
        for lane in range(LANES):
            rank[lane] = 1
        # An earlier line wins a tie.
        _count_ahead(scores, pair, 0, pair, True, rank)
        _count_ahead(scores, pair, pair + 1, relevant, False, rank)
        for lane in range(LANES):
            hits[lane] = rank[lane]
        later = relevant + irrelevant_before[pair]
        _count_ahead(scores, pair, relevant, later, True, rank)
        _count_ahead(scores, pair, later, size, False, rank)
        for lane in range(LANES):
            in_top = rank[lane] <= CUTOFF
            precisions[lane] += in_top * hits[lane] * _PARTS / rank[lane]
            found[lane] += in_top
    for lane in range(LANES):
        total[lane] += precisions[lane] * _PARTS / max(found[lane], 1.0)


@inlined
def _set_bar(scores: Floats, size: int, peak: Floats, bar: Floats) -> None:
    """A score that ten pairs reach, and so all the top ten: the lowest of ten groups' peaks."""
    for lane in range(LANES):
        bar[lane] = np.inf
    for group in range(CUTOFF):
        for lane in range(LANES):
            peak[lane] = -np.inf
        for row in range(group, size, CUTOFF):
            for lane in range(LANES):
                peak[lane] = max(peak[lane], scores[row, lane])
        for lane in range(LANES):
            bar[lane] = min(bar[lane], peak[lane])


@inlined
def _reaches(scores: Floats, bar: Floats) -> bool:
    lanes = 0
    for lane in range(LANES):
        lanes += scores[lane] >= bar[lane]
    return lanes > 0


@inlined
def _count_ahead(
    scores: Floats, pair: int, start: int, stop: int, ties: bool, rank: Floats
) -> None:
    row = start
    while row + _AT_ONCE <= stop:
        for lane in range(LANES):
            count = rank[lane]
            for step in range(_AT_ONCE):
                count += _beats(scores[row + step, lane], scores[pair, lane], ties)
            rank[lane] = count
        row += _AT_ONCE
    for last in range(row, stop):
        for lane in range(LANES):
            rank[lane] += _beats(scores[last, lane], scores[pair, lane], ties)


@inlined
def _beats(other: float, own: float, ties: bool) -> bool:
    return other >= own if ties else other > own
