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
"""Of each score. A little overlap is much more than none, and near identity settles the matter."""


class Signals(NamedTuple):
    """What the ranker reads of some pairs. A signal is a member, a fact, or the engine's order."""

    context: Context
    reliabilities: Floats
    """Of each signal, from 0 to 1. The terms are multiplied by them already."""
    z_scores: Floats
    """Pairs x signals."""
    terms: Floats
    """Pairs x signals x POWERS. They are 0 for a signal that depends on the other candidates."""


@dataclass(frozen=True)
class SignalWeights:
    standing: float = 0.0
    """The weight of its z-score."""
    evidence: tuple[float, ...] = (0.0,) * len(POWERS)
    share: float = 0.0
    """Its usual share of the evidence, which the others make up as far as it is unreliable."""


@dataclass(frozen=True)
class Weights:
    signals: list[SignalWeights]
    """The engine's order is the last."""
    evidence_share: float = 1.0
    spread: float = 1.0
    """The usual standard deviation of a thread's scores, without the order."""
    calibrator: Calibrator = field(default_factory=Calibrator)

    @property
    def standings(self) -> Floats:
        return np.array([signal.standing for signal in self.signals])

    @property
    def evidences(self) -> Floats:
        return np.array([signal.evidence for signal in self.signals])

    def adding(self, *signals: SignalWeights) -> Weights:
        return replace(self, signals=[*self.signals[:-1], *signals, self.signals[-1]])

    def with_order(self, standing: float) -> Weights:
        return replace(self, signals=[*self.signals[:-1], SignalWeights(standing)])

    def evidence_parts(self, signals: Signals) -> Floats:
        """Pairs x signals."""
        missing = (1 - signals.reliabilities) @ [signal.share for signal in self.signals]
        return np.asarray((signals.terms * self.evidences).sum(axis=2) / (1 - missing))

    def score_parts(self, signals: Signals) -> Floats:
        """Pairs x signals."""
        evidence = self.evidence_share * self.evidence_parts(signals)
        return np.asarray(evidence + signals.z_scores * self.standings)

    def scores(self, signals: Signals) -> Floats:
        return np.asarray(self.score_parts(signals).sum(axis=1))

    def calibrator_inputs(self, signals: Signals) -> Floats:
        evidence = self.evidence_parts(signals).sum(axis=1)
        return signals.context.calibrator_inputs(evidence, self.scores(signals))

    def log_odds(self, signals: Signals) -> Floats:
        return np.asarray((self.calibrator_inputs(signals) * self.calibrator.coefficients).sum(1))

    def log_odds_parts(self, signals: Signals) -> Floats:
        """Signals x pairs: what each adds to the log odds. The calibrator adds the rest."""
        context, calibrator = signals.context, self.calibrator
        leads = [part - context.pairs.mean(part) for part in self.score_parts(signals).T]
        evidence = self.evidence_parts(signals).T * calibrator.slopes(context)
        return np.asarray(evidence + calibrator.lead * np.array(leads))


def evidence_terms(scores: Floats) -> Floats:
    """From pairs x signals to pairs x signals x POWERS. Each term rises with its score."""
    return np.asarray(np.sign(scores)[:, :, None] * np.abs(scores)[:, :, None] ** np.array(POWERS))
