"""The learned combiner's model: from members' scores to the log odds that a pair is relevant.

    evidence = intercept + the sum, over members, of weights x powers of the score
    standing = the sum, over members and the engine's order, of weight x z-score in the thread
    verdict  = the thread's mean evidence + slope x standing
    log odds = evidence + bound x tanh((verdict - evidence) / bound) + the prior's shift

Z-scores rank well, but always produce a winner. So they move a pair's own evidence only so far.
They also flatten a thread whose pairs lie far apart, and one good pair would lift the poor ones. So
a thread's slope is at least that of its own evidence on its standings.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Floats
from cqarank.combination.evidence import POWERS
from cqarank.threads import Pairs

_THROUGH_BOUND = 1.25
_RIDGE = 0.01


class Signals(NamedTuple):
    """What the model reads of some pairs. A signal is a member, a fact, or the engine's order."""

    pairs: Pairs
    z_scores: Floats
    """Pairs x signals."""
    terms: Floats
    """Pairs x signals x POWERS; 0 for a signal that is no absolute evidence."""


@dataclass(frozen=True)
class SignalWeights:
    standing: float = 0.0
    evidence: tuple[float, ...] = (0.0,) * len(POWERS)


@dataclass(frozen=True)
class Weights:
    signals: list[SignalWeights]
    intercept: float = 0.0
    slope: float = 1.0
    bound: float = 1.0
    spread: float = 1.0
    """The standard deviation of the standing, without the order."""
    share: float = 0.2
    """Of pairs that are relevant, in a long thread."""
    log_odds_spread: float = 1.0

    @property
    def content_say(self) -> float:
        """A standing's weight equal to all the members', whose evidence no bound damps."""
        return _THROUGH_BOUND * self.spread

    @property
    def standings(self) -> Floats:
        return np.array([signal.standing for signal in self.signals])

    @property
    def evidences(self) -> Floats:
        return np.array([signal.evidence for signal in self.signals])

    def adding(self, *signals: SignalWeights) -> Weights:
        """The engine's order stays the last signal."""
        return replace(self, signals=[*self.signals[:-1], *signals, self.signals[-1]])

    def with_order(self, standing: float) -> Weights:
        return replace(self, signals=[*self.signals[:-1], SignalWeights(standing)])

    def parts(self, signals: Signals) -> Floats:
        """Signals x pairs. With the intercept and the prior's shift, these sum to the log odds."""
        evidence, pull = self.evidence_and_pull(signals)
        wanted = pull.sum(axis=0) / self.bound
        granted = np.divide(np.tanh(wanted), wanted, out=np.ones(len(wanted)), where=wanted != 0)
        return np.asarray(evidence + granted * pull)

    def evidence(self, signals: Signals) -> Floats:
        """Signals x pairs."""
        return np.asarray((signals.terms * self.evidences).sum(axis=2).T)

    def evidence_and_pull(self, signals: Signals) -> tuple[Floats, Floats]:
        """Signals x pairs: each one's share of the evidence, and of verdict - evidence."""
        evidence = self.evidence(signals)
        usual = np.array([signals.pairs.mean(row) for row in evidence])
        standing = (signals.z_scores * self.standings).T
        own = _slopes(signals.pairs, standing.sum(axis=0), (evidence - usual).sum(axis=0))
        return evidence, usual - evidence + np.maximum(self.slope, own) * standing


def _slopes(pairs: Pairs, standing: Floats, evidence: Floats) -> Floats:
    """In each pair's thread, by ridge regression. Both have a mean of 0 there."""
    return pairs.mean(standing * evidence) / (pairs.mean(standing**2) + _RIDGE)
