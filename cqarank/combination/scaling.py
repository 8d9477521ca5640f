"""Putting members' scores on one scale. Ties decide rankings, so the arithmetic is fixed."""

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.threads import Pairs


def min_max(scores: Floats, low: Floats | float, high: Floats | float) -> Floats:
    """(x - low) / (high - low), clipped to [0, 1]. A constant scales to 0."""
    return np.clip(ratio(scores - low, high - low), 0, 1)


def local_scores(pairs: Pairs, scores: Floats) -> Floats:
    return min_max(scores, pairs.lowest(scores), pairs.highest(scores))


def z_scores(pairs: Pairs, scores: Floats) -> Floats:
    """Standard deviations from the query's mean. A constant scales to 0."""
    # Measuring from the lowest score first keeps a constant's deviations exactly 0.
    raised = scores - pairs.lowest(scores)
    deviations = raised - pairs.mean(raised)
    return ratio(deviations, np.sqrt(pairs.mean(deviations**2)))
