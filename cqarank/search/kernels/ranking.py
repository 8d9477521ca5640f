"""Steps that score and rank every union of a head and a tail (see `subsets.Block`), unsorted.

Heads lie side by side in the vector lanes, so threads may have any shape and none is padded. What
the heads contribute is worked out once a query, and shared by all the tails. A head's members come
before a tail's, so every sum runs in member order, as `Fusion`'s does.
"""

import numpy as np

from cqarank.arrays import Floats
from cqarank.search.kernels.compiling import count_ones, inlined, lowest_one
from cqarank.search.kernels.lanes import LANES, Lanes, load, next_where, spread, store, where

MAXIMUM, MEAN, SUM, SUM_TIMES_COUNT = range(4)
METHODS = {"max": MAXIMUM, "ave": MEAN, "rrf": SUM, "borda": SUM, "mnz": SUM_TIMES_COUNT}

# From here up, each float is 1 more than the last, so `next_where` counts.
_BASE = 2.0**52


@inlined
def score_heads(points: Floats, heads: Floats, group: int, method: int, shared: Floats) -> Lanes:
    """Returns how many members each head has."""
    groups = heads.shape[1] // LANES
    for pair in range(len(points)):
        so_far = spread(-np.inf if method == MAXIMUM else 0.0)
        for member in range(len(heads)):
            point = spread(points[pair, member])
            joined = max(so_far, point) if method == MAXIMUM else so_far + point
            so_far = where(load(heads, member * groups + group), joined, so_far)
        store(shared, pair, so_far)
    members = spread(0)
    for member in range(len(heads)):
        members += load(heads, member * groups + group)
    return members


@inlined
def join_maximum(points: Floats, pair: int, tail: int, shared: Floats) -> Lanes:
    best, rest = -np.inf, tail
    while rest:
        best = max(best, points[pair, lowest_one(rest)])
        rest &= rest - 1
    return max(load(shared, pair), spread(best))


@inlined
def join_sum(
    points: Floats, pair: int, tail: int, shared: Floats, members: Lanes, method: int
) -> Lanes:
    """The sum, divided or multiplied by `members` as the method says."""
    total, rest = load(shared, pair), tail
    while rest:
        total += spread(points[pair, lowest_one(rest)])
        rest &= rest - 1
    # Rounding here makes some ties, which `Fusion` has too.
    if method != SUM:
        total = total / members if method == MEAN else total * members
    return total


@inlined
def count_members(in_head: Lanes, tail: int) -> Lanes:
    """At least 1, so that the empty set divides safely."""
    return max(in_head + spread(count_ones(tail)), spread(1))


@inlined
def count_ahead(
    scores: Floats, own: Lanes, earlier: tuple[int, int], later: tuple[int, int], so_far: Lanes
) -> Lanes:
    """Over two ranges of rows. The earlier range wins a tie."""
    count = so_far + spread(_BASE)
    for row in range(*earlier):
        count = next_where(load(scores, row) >= own, count)
    for row in range(*later):
        count = next_where(load(scores, row) > own, count)
    return count - spread(_BASE)


@inlined
def bar_of(scores: Floats, depth: int) -> Lanes:
    """A score that all the top `depth` reach: the lowest of so many groups' peaks."""
    bar = spread(np.inf)
    for group in range(depth):
        peak = spread(-np.inf)
        for row in range(group, len(scores), depth):
            peak = max(peak, load(scores, row))
        bar = min(bar, peak)
    return bar
