"""Shapley values: each member's gain, averaged over every order of adding the members."""

from math import comb

import numpy as np

from cqarank.arrays import Floats


def shapley_values(value_sums: Floats, empty: float) -> Floats:
    """From `SweepSummary.value_sums` of a whole powerset, and the empty set's value."""
    holding, members = value_sums[:-1], len(value_sums) - 1
    lacking = value_sums[-1] - holding
    lacking[:, 0] = empty
    subsets = np.array([comb(members - 1, size) for size in range(members)], dtype=float)
    return np.asarray(((holding[:, 1:] - lacking[:, :-1]) / subsets).mean(axis=1))
