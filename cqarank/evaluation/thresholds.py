"""Choosing the score from which a pair is called relevant."""

from typing import Literal

import numpy as np

from cqarank.arrays import Bools, Floats, ratio

Goal = Literal["accuracy", "f1"]


def best_threshold(
    scores: Floats, relevant: Bools, goal: Goal = "f1", weights: Floats | None = None
) -> float:
    """The lowest score to accept, so that accuracy or F1 is highest on these labelled pairs.

    If it is best to accept no pair, the result lies just above the highest score.
    """
    weights = np.ones(len(scores)) if weights is None else weights
    negated, level = np.unique(-scores, return_inverse=True)
    hits = np.append(0, np.bincount(level, weights * relevant).cumsum())
    accepted = np.append(0, np.bincount(level, weights).cumsum())
    # Each of these rises and falls with its metric, and so peaks at the same threshold.
    quality = 2 * hits - accepted if goal == "accuracy" else ratio(hits, accepted + hits[-1])
    thresholds = np.append(np.nextafter(-negated[0], np.inf), -negated)
    return float(thresholds[quality.argmax()])
