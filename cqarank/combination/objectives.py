"""Fitting linear weights to labels. Every loss here is convex, and gives its own gradient."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from cqarank.arrays import Floats, Ints, logit, ratio, sigmoid
from cqarank.threads import Labels, Pairs

Objective = Literal["listwise", "pairwise", "logistic"]
Loss = Callable[[Floats], tuple[float, Floats]]
"""A function from the pairs' scores to the loss and its gradient with respect to them."""

_COMPARISONS_PER_THREAD = 5_000


def fit_weights(
    features: Floats,
    loss: Loss,
    penalties: Floats | float,
    start: Floats | None = None,
    lowest: Floats | None = None,
) -> Floats:
    """Minimise loss(features @ weights) + sum(penalties x (weights - start)^2) / 2."""
    from scipy.optimize import Bounds, minimize

    centre = np.zeros(features.shape[1]) if start is None else start

    def penalised(weights: Floats) -> tuple[float, Floats]:
        value, gradient = loss(features @ weights)
        pull = penalties * (weights - centre)
        return value + float(pull @ (weights - centre)) / 2, features.T @ gradient + pull

    settings = {"method": "L-BFGS-B", "options": {"ftol": 1e-15, "gtol": 1e-8}}
    bounds = None if lowest is None else Bounds(lowest)
    weights: Floats = minimize(penalised, centre, jac=True, bounds=bounds, **settings).x
    return weights


def ranking_loss(objective: Objective, pairs: Pairs, labels: Labels, graded: bool) -> Loss:
    """Make a loss in which a thread weighs about 1. With `graded`, Direct outranks Related."""
    gains = np.maximum(labels.grades, 0) if graded else labels.relevant.astype(np.int64)
    if objective == "listwise":
        return _listwise(pairs, labels, gains)
    if objective == "pairwise":
        return _pairwise(pairs, labels, gains)
    # Features are centred in their thread, so the intercept is the base rate's log odds.
    share = np.average(labels.relevant, weights=labels.weights * labels.known)
    offset = logit(np.clip(share, 0.001, 0.999))
    weights = labels.weights * labels.known * np.maximum(gains, 1)
    loss = logistic_loss(labels.relevant * 1.0, weights * 5 / pairs.sizes[pairs.thread_of])
    return shifted_loss(loss, offset)


def shifted_loss(loss: Loss, shifts: Floats) -> Loss:
    """Make a loss that adds fixed shifts to the scores first."""
    return lambda scores: loss(scores + shifts)


def logistic_loss(targets: Floats, weights: Floats) -> Loss:
    def loss(scores: Floats) -> tuple[float, Floats]:
        value = weights @ (np.logaddexp(0, scores) - targets * scores)
        return float(value), weights * (sigmoid(scores) - targets)

    return loss


def _listwise(pairs: Pairs, labels: Labels, gains: Ints) -> Loss:
    """Cross-entropy between a softmax over each thread and its relevant pairs (ListNet)."""
    worth = gains * labels.weights
    targets = ratio(worth, pairs.total(worth)[pairs.thread_of])
    judged = labels.known & (pairs.total(targets)[pairs.thread_of] > 0)

    def loss(scores: Floats) -> tuple[float, Floats]:
        shifted = scores - pairs.highest(scores)
        odds = np.exp(shifted) * judged
        totals = pairs.total(odds)[pairs.thread_of]
        value = targets @ (np.log(totals + ~judged) - shifted)
        return float(value), ratio(odds, totals) - targets

    return loss


def _pairwise(pairs: Pairs, labels: Labels, gains: Ints) -> Loss:
    """Logistic loss on the score gap of every two candidates that should be ordered (RankNet)."""
    found = []
    for part in pairs.slices():
        known = part.start + np.flatnonzero(labels.known[part])
        ordered = known[np.argwhere(gains[known, None] > gains[known])]
        found.append(ordered[:: 1 + len(ordered) // _COMPARISONS_PER_THREAD])
    better, worse = np.concatenate(found).T
    thread = pairs.thread_of[better]
    weights = labels.weights[better] * labels.weights[worse] * 2 / np.bincount(thread)[thread]
    of_gaps = logistic_loss(np.ones(len(better)), weights)

    def loss(scores: Floats) -> tuple[float, Floats]:
        value, pull = of_gaps(scores[better] - scores[worse])
        up, down = (np.bincount(rows, pull, len(pairs)).astype(float) for rows in (better, worse))
        return value, up - down

    return loss
