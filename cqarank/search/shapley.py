"""What each member gains by joining a subset, from `SweepSummary.value_sums` of a powerset."""

from math import comb

import numpy as np

from cqarank.arrays import Floats


def gains_by_size(value_sums: Floats, empty: float) -> Floats:
    """Members x sizes: the mean gain when the member joins a subset of 0, 1, 2... others.

    `empty` is the value of the empty set. A row's mean is that member's Shapley value.
    """
    holding, members = value_sums[:-1], len(value_sums) - 1
    lacking = value_sums[-1] - holding
    lacking[:, 0] = empty
    subsets = np.array([comb(members - 1, size) for size in range(members)], dtype=float)
    return np.asarray((holding[:, 1:] - lacking[:, :-1]) / subsets)
