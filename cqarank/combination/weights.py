"""The linear ranker: a weighted sum of a pair's features.

    evidence = the sum, over members, of weights x powers of the member's score
    score    = evidence share x evidence + the sum, over signals, of weight x z-score in the thread

The evidence rests on the pair alone, so it means the same in a thread and in an archive. Z-scores
order a thread's candidates better, but they always produce a winner. An archive's weights have
none, and calibration.py takes every probability from the evidence.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Floats
from cqarank.combination.calibration import Calibrator, Context

POWERS = (0.5, 2.0)
"""Each score enters as these powers. The root rewards a little overlap, the square a near match."""


class Signals(NamedTuple):
    """The ranker's features for some pairs. A signal is a member, a fact or the engine's order."""

    context: Context
    reliabilities: Floats
    """Each signal's reliability, from 0 to 1. `terms` are already multiplied by it."""
    z_scores: Floats
    """Each signal's z-score within its thread, as a pairs x signals matrix."""
    terms: Floats
    """The powers of each signal, as pairs x signals x POWERS.

    They are 0 for a signal that depends on the other candidates.
    """


@dataclass(frozen=True)
class SignalWeights:
    z_score_weight: float = 0.0
    """The weight of the signal's z-score. `evidence` has a weight for each of `POWERS`."""
    evidence: tuple[float, ...] = (0.0,) * len(POWERS)
    share: float = 0.0
    """The signal's usual share of the evidence. If it is unreliable, the others are scaled up."""


@dataclass(frozen=True)
class Weights:
    signals: list[SignalWeights]
    """The weights of each signal. The engine's order comes last."""
    evidence_share: float = 1.0
    spread: float = 1.0
    """The usual standard deviation of a thread's scores, without the order."""
    calibrator: Calibrator = field(default_factory=Calibrator)

    @property
    def z_score_weights(self) -> Floats:
        return np.array([signal.z_score_weight for signal in self.signals])

    @property
    def evidences(self) -> Floats:
        return np.array([signal.evidence for signal in self.signals])

    def adding(self, *signals: SignalWeights) -> Weights:
        return replace(self, signals=[*self.signals[:-1], *signals, self.signals[-1]])

    def with_order(self, z_score_weight: float) -> Weights:
        return replace(self, signals=[*self.signals[:-1], SignalWeights(z_score_weight)])

    def evidence_parts(self, signals: Signals) -> Floats:
        """Each signal's part of the evidence, as a pairs x signals matrix."""
        missing = (1 - signals.reliabilities) @ [signal.share for signal in self.signals]
        return np.asarray((signals.terms * self.evidences).sum(axis=2) / (1 - missing))

    def score_parts(self, signals: Signals) -> Floats:
        """Each signal's part of the score, as a pairs x signals matrix."""
        evidence = self.evidence_share * self.evidence_parts(signals)
        return np.asarray(evidence + signals.z_scores * self.z_score_weights)

    def scores(self, signals: Signals) -> Floats:
        return np.asarray(self.score_parts(signals).sum(axis=1))

    def calibrator_inputs(self, signals: Signals) -> Floats:
        evidence = self.evidence_parts(signals).sum(axis=1)
        return signals.context.calibrator_inputs(evidence, self.scores(signals))

    def log_odds(self, signals: Signals) -> Floats:
        return np.asarray((self.calibrator_inputs(signals) * self.calibrator.coefficients).sum(1))

    def log_odds_parts(self, signals: Signals) -> Floats:
        """Each signal's part of the log odds, as signals x pairs. The calibrator adds the rest."""
        context, calibrator = signals.context, self.calibrator
        leads = [part - context.pairs.mean(part) for part in self.score_parts(signals).T]
        evidence = self.evidence_parts(signals).T * calibrator.slopes(context)
        return np.asarray(evidence + calibrator.lead * np.array(leads))


def evidence_terms(scores: Floats) -> Floats:
    """Raise pairs x signals to each of `POWERS`, keeping the signs so that each term rises."""
    return np.asarray(np.sign(scores)[:, :, None] * np.abs(scores)[:, :, None] ** np.array(POWERS))
