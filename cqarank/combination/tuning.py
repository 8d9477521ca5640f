"""Learning the weights of a fusion's members from labels."""

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.threads import Labels, Pairs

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
