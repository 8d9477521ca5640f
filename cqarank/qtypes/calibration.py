"""Turning a learner's scores into probabilities, with one slope and intercept for all classes."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Bools, Floats, sigmoid

_USUAL_SLOPE = 4.0


def to_probabilities(logits: Floats, several: bool) -> Floats:
    """Apply a sigmoid to each class if a text may have `several`, and otherwise a softmax."""
    if several:
        return sigmoid(logits)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class Calibration:
    several: bool
    slope: float = _USUAL_SLOPE
    intercept: float = 0.0

    @staticmethod
    def fit(scores: Floats, targets: Bools, several: bool) -> Calibration:
        """Fit by maximum likelihood on held-out scores.

        A weak prior steadies a fit on few scores.
        """
        from scipy.optimize import minimize
        from scipy.special import logsumexp

        def at(point: Floats) -> Calibration:
            return Calibration(several, _USUAL_SLOPE * float(np.exp(point[0])), float(point[1]))

        def loss(point: Floats) -> float:
            logits = at(point)._logits(scores)
            totals = np.logaddexp(0, logits) if several else logsumexp(logits, axis=1)
            return float(totals.sum() - logits[targets].sum() + 2 * point @ point)

        return at(minimize(loss, np.zeros(2), bounds=[(-6, 3), (-10, 10)], tol=1e-6).x)

    def probabilities(self, scores: Floats) -> Floats:
        return to_probabilities(self._logits(scores), self.several)

    def _logits(self, scores: Floats) -> Floats:
        return self.slope * scores + self.intercept
