"""Shapley values: what each member gains, on average, by joining a subset of the others."""

from math import comb

import numpy as np

from cqarank.arrays import Floats


def gains_by_size(value_sums: Floats, empty: float) -> Floats:
    """Members x sizes: the mean gain when the member joins a subset of 0, 1, 2... others.

    `value_sums` is that of a `SweepSummary` over every subset, and `empty` is the value of the
    empty set. The mean of a row is that member's Shapley value.
    """
    with_member, members = value_sums[:-1], len(value_sums) - 1
    without_member = value_sums[-1] - with_member
    without_member[:, 0] = empty
    subsets = np.array([comb(members - 1, size) for size in range(members)], dtype=float)
    return np.asarray((with_member[:, 1:] - without_member[:, :-1]) / subsets)
