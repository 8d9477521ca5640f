"""Steps that both ranking kernels share: scoring many subsets at once, and ranking without a sort.

Each subset is the union of a head and a tail (see `subsets.Block`). The heads lie side by side in
the vector lanes, so a query may have any number of pairs and none is padded. The heads' share of
each score is computed once for a query, and reused for every tail. A head's members come before a
tail's, so every sum runs in member order and rounds exactly as it does in `Fusion`.
"""

import numpy as np

from cqarank.arrays import Floats
from cqarank.search.kernels.compiling import inlined, lowest_one
from cqarank.search.kernels.lanes import Lanes, as_lanes, count_ones, load, sign_bit, store, where

MAXIMUM, MEAN, SUM, SUM_TIMES_COUNT = range(4)
METHODS = {"max": MAXIMUM, "ave": MEAN, "rrf": SUM, "borda": SUM, "mnz": SUM_TIMES_COUNT}


@inlined
def score_heads(
    points: Floats, heads: Lanes, members: int, method: int, head_scores: Floats
) -> None:
    """Fill `head_scores` with each pair's sum or maximum over the first `members` members."""
    for pair in range(len(points)):
        so_far = as_lanes(-np.inf if method == MAXIMUM else 0.0, head_scores.dtype)
        for member in range(members):
            point = points[pair, member]
            joined = max(so_far, point) if method == MAXIMUM else so_far + point
            so_far = where(heads & (1 << member) != 0, joined, so_far)
        store(head_scores, pair, so_far)


@inlined
def tail_maximum(points: Floats, pair: int, tail: int) -> float:
    """The pair's highest points among the tail's members."""
    best, rest = -np.inf, tail
    while rest:
        best = max(best, points[pair, lowest_one(rest)])
        rest &= rest - 1
    return best


@inlined
def join_sum(
    points: Floats, pair: int, tail: int, head_scores: Floats, members: Lanes, method: int
) -> Lanes:
    """The sum of the pair's points, divided or multiplied by `members` as the method says."""
    total, rest = load(head_scores, pair), tail
    while rest:
        total += points[pair, lowest_one(rest)]
        rest &= rest - 1
    # This step keeps the order, but its rounding makes some ties, which `Fusion` has too.
    if method != SUM:
        total = total / members if method == MEAN else total * members
    return total


@inlined
def count_members(masks: Lanes) -> Lanes:
    """The size of each subset. The empty one counts as 1, so that dividing by it is safe."""
    # Most processors have no instruction that converts int64 straight to a float.
    return max(as_lanes(as_lanes(count_ones(masks), np.int32), np.float64), 1)


@inlined
def count_ahead(
    scores: Floats, pair: int, win_ties: tuple[int, int], lose_ties: tuple[int, int]
) -> Lanes:
    """How many rows rank ahead of the pair's row, among two ranges of rows.

    Adding up the signs of differences is quicker than comparing, and just as exact. The result is
    in float32, which holds counts of up to 16 million.
    """
    zero = as_lanes(0, scores.dtype)
    # Both of these turn -0.0 into 0.0, so that equal scores never have a negative difference.
    own, negated = zero + load(scores, pair), zero - load(scores, pair)
    # Every row that wins ties is counted at first, and the lower ones are then taken away.
    count = sign_bit(zero) + (win_ties[1] - win_ties[0])
    for row in range(*win_ties):
        count = count - sign_bit(load(scores, row) + negated)
    for row in range(*lose_ties):
        count = count + sign_bit(own - load(scores, row))
    return as_lanes(as_lanes(count, np.int32), np.float32)


@inlined
def floor_of_top(scores: Floats, rows: int, depth: int) -> Lanes:
    """A score that each of the best `depth` rows reaches.

    The rows are dealt into `depth` groups. Each group has a row that reaches the lowest of the
    groups' maxima, so a row below that cannot be in the top.
    """
    floor = as_lanes(np.inf, scores.dtype)
    for group in range(depth):
        highest = as_lanes(-np.inf, scores.dtype)
        for row in range(group, rows, depth):
            highest = max(highest, load(scores, row))
        floor = min(floor, highest)
    return floor
