"""What each member is worth: its gain in MAP, averaged over every order of adding the members."""

from functools import cache
from math import comb

import numpy as np

from cqarank.arrays import Floats
from cqarank.evaluation.metrics import CUTOFF
from cqarank.threads import Gold


def shapley_values(worth: Floats, empty: float) -> Floats:
    """From `Summary.worth` of a whole powerset, and the empty set's value."""
    holding, members = worth[:-1], len(worth) - 1
    lacking = worth[-1] - holding
    lacking[:, 0] = empty
    subsets = np.array([comb(members - 1, size) for size in range(members)], dtype=float)
    return np.asarray(((holding[:, 1:] - lacking[:, :-1]) / subsets).mean(axis=1))


def chance_map(gold: Gold) -> float:
    """The exact expectation of a random order's MAP."""
    relevant = gold.pairs.total(gold.labels.relevant).astype(int)
    return float(np.mean(list(map(_chance_ap, gold.pairs.sizes.tolist(), relevant.tolist()))))


@cache
def _chance_ap(size: int, relevant: int) -> float:
    top = min(size, CUTOFF)
    expected = 0.0
    for hits in range(1, top + 1):
        chance = comb(relevant, hits) * comb(size - relevant, top - hits) / comb(size, top)
        # A hit is at any rank alike, and each place above it holds another hit this often.
        density = (hits - 1) / max(top - 1, 1)
        expected += chance * sum((1 + above * density) / (above + 1) for above in range(top)) / top
    return expected
