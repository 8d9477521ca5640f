"""From a ranking score to a probability, and from that to a decision."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from cqarank.arrays import Floats, logit, sigmoid
from cqarank.combination.objectives import fit_weights, logistic_loss
from cqarank.threads import Labels, Pairs

_LEVEL_PENALTY = 5.0
_STEPS = 200
_NORMAL_QUANTILES = np.array([NormalDist().inv_cdf(1 - (i + 0.5) / _STEPS) for i in range(_STEPS)])


@dataclass(frozen=True)
class Calibration:
    """log odds = slope x score + a shift for the thread + a shift for the share of relevant pairs.

    A thread's shift comes from its `levels`: a thread whose candidates all resemble the query has
    more relevant ones. No shift alters a ranking.
    """

    slope: float
    level_weights: list[float]
    intercept: float
    spread: float
    """The standard deviation of the training pairs' log odds."""
    share: float
    """Of training pairs that were relevant."""
    thread_size: float

    @staticmethod
    def learn(pairs: Pairs, scores: Floats, levels: Floats, labels: Labels) -> Calibration:
        known, sizes = labels.known, pairs.sizes[pairs.thread_of]
        features = np.column_stack([scores, np.ones(len(pairs)), levels])
        weights = labels.weights * known
        # A thread's pairs share their levels, so together they are one piece of evidence of them.
        penalties = np.r_[1, 1e-3, np.full(levels.shape[1], _LEVEL_PENALTY * sizes[known].mean())]
        fitted = fit_weights(features, logistic_loss(labels.relevant * 1.0, weights), penalties)
        return Calibration(
            slope=max(float(fitted[0]), 0.1),
            level_weights=fitted[2:].tolist(),
            intercept=float(fitted[1]),
            spread=float((features @ fitted)[known].std()),
            share=float(np.average(labels.relevant, weights=weights)),
            thread_size=float(np.exp(np.log(sizes[known]).mean())),
        )

    def expected_shares(self, pairs: Pairs) -> Floats:
        """A short list is the top of a long one, so relevant pairs grow only as its root."""
        shares = self.share * np.sqrt(self.thread_size / pairs.sizes[pairs.thread_of])
        return np.minimum(shares, max(self.share, 0.45))

    def shifts(self, levels: Floats, shares: Floats) -> Floats:
        change = self._stretch * (logit(shares) - logit(self.share))
        return np.asarray(self.intercept + levels @ np.array(self.level_weights) + change)

    def f1_thresholds(self, shares: Floats) -> Floats:
        """For calibrated probabilities, F1 peaks at a threshold of half its own best value."""
        distinct, which = np.unique(shares, return_inverse=True)
        typical = sigmoid(
            self._stretch * logit(distinct)[:, None] + self.spread * _NORMAL_QUANTILES
        )
        found = typical.cumsum(axis=1)
        f1 = 2 * found / (np.arange(1, _STEPS + 1) + found[:, -1:])
        return np.asarray(f1.max(axis=1)[which] / 2)

    @property
    def _stretch(self) -> float:
        """Spread-out log odds must move further than a single one to change their mean chance."""
        return float(np.sqrt(1 + np.pi * self.spread**2 / 8))
