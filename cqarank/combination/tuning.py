"""What a fusion can learn from labels: its members' weights, and where to cut its score."""

from typing import Literal

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.threads import Labels, Pairs

Goal = Literal["accuracy", "f1"]

_RIDGE = 0.1


def learn_fusion_weights(pairs: Pairs, points: Floats, labels: Labels) -> Floats:
    """Non-negative weights, with mean 1, that best predict relevance within each query.

    Ridge regression on differences from the query's mean, since only those move a ranking.
    """
    from scipy.optimize import nnls

    trust = labels.known * labels.weights

    def centred(values: Floats) -> Floats:
        means = ratio(pairs.total(values * trust), pairs.total(trust))
        return np.asarray((values - means[pairs.thread_of]) * np.sqrt(trust))

    features = np.array([centred(row) for row in points])
    penalty = np.sqrt(_RIDGE * (features**2).sum(axis=1).mean()) * np.eye(len(points))
    target = np.append(centred(labels.relevant.astype(float)), np.zeros(len(points)))
    weights: Floats = nnls(np.vstack([features.T, penalty]), target)[0]
    # Where no member predicts anything, none deserves more weight than another.
    return weights / weights.mean() if weights.any() else np.ones(len(points))


def tune_cut(scores: Floats, labels: Labels, goal: Goal) -> float:
    """The score from which answering true serves the goal best on the labelled pairs."""
    values, level = np.unique(-scores[labels.known], return_inverse=True)
    relevant = labels.relevant[labels.known]
    hits = np.append(0, np.bincount(level, relevant).cumsum())
    answered = np.append(0, np.bincount(level).cumsum())
    quality = 2 * hits - answered if goal == "accuracy" else ratio(hits, answered + relevant.sum())
    cuts = np.append(np.nextafter(-values[0], np.inf), -values)
    return float(cuts[quality.argmax()])
