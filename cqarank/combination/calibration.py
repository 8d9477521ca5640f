"""What the expected share of relevant pairs does to probabilities and decisions, but no ranking."""

from statistics import NormalDist

import numpy as np

from cqarank.arrays import Floats, logit, sigmoid
from cqarank.threads import Pairs

_SHORTEST, _LONGEST = 9, 30
_MOST_DOWN, _MOST_UP = -3.0, 1.0
_STEPS = 200
_NORMAL_QUANTILES = np.array([NormalDist().inv_cdf(1 - (i + 0.5) / _STEPS) for i in range(_STEPS)])


def size_shifts(pairs: Pairs) -> Floats:
    """In log odds. A short list is the top of a long one, with nearly as many relevant pairs."""
    return np.log(_LONGEST / np.clip(pairs.sizes[pairs.thread_of], _SHORTEST, _LONGEST))


def prior_shifts(pairs: Pairs, prior: float | None, share: float, spread: float) -> Floats:
    """However high a prior is, it does not make unrelated pairs relevant."""
    usual = size_shifts(pairs)
    if prior is None:
        return usual
    wanted = stretch(spread) * (logit(prior) - logit(share))
    return np.asarray(usual + np.clip(wanted - usual, _MOST_DOWN, _MOST_UP))


def f1_thresholds(centres: Floats, spread: float) -> Floats:
    """For calibrated probabilities, F1 peaks at a threshold of half its own best value.

    The pairs' log odds are taken to be normal, with these means and this standard deviation.
    """
    distinct, which = np.unique(centres, return_inverse=True)
    found = sigmoid(distinct[:, None] + spread * _NORMAL_QUANTILES).cumsum(axis=1)
    f1 = 2 * found / (np.arange(1, _STEPS + 1) + found[:, -1:])
    return np.asarray(f1.max(axis=1)[which] / 2)


def stretch(spread: float) -> float:
    """Spread-out log odds must move further than a single one to change their mean chance."""
    return float(np.sqrt(1 + np.pi * spread**2 / 8))
