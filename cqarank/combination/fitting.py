"""Learning the combiner's weights: labels move them from a start as far as their number earns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cqarank.arrays import Bools, Floats, offsets_of, sigmoid
from cqarank.combination.calibration import size_shifts
from cqarank.combination.objectives import Loss, fit_weights, logistic_loss, shifted_loss
from cqarank.combination.weights import Signals, SignalWeights, Weights
from cqarank.threads import Labels

_PAIRS_A_THREAD = 4
"""A thread's pairs are alike, so that together they tell as much as this many."""
_BOUND_SPREADS = 2.5
"""How far the thread may move a pair, in standard deviations of how far it would."""


@dataclass(frozen=True)
class Decoys:
    signals: Signals
    relevant: Bools
    share: float
    """What they count, where the labelled threads count 1."""


@dataclass(frozen=True)
class Examples:
    """One labelled set."""

    signals: Signals
    labels: Labels
    ranking_loss: Loss
    decoys: Decoys | None = None
    importance: float = 1.0

    @property
    def threads(self) -> float:
        return self.importance * np.count_nonzero(self.signals.pairs.total(self.labels.known))

    @property
    def pair_weights(self) -> Floats:
        pairs, labels = self.signals.pairs, self.labels
        judged = np.maximum(pairs.total(labels.known), 1)[pairs.thread_of]
        each = self.importance * np.minimum(_PAIRS_A_THREAD / judged, 1)
        return np.asarray(labels.weights * labels.known * each)


def learn_weights(
    sets: Sequence[Examples], start: Weights, penalty: float, trust: float
) -> Weights:
    """`penalty` holds the ranking weights near `start`'s, and `trust` its calibration.

    Each is worth about that many threads.
    """
    weights = _learn_standings(sets, start, penalty)
    weights = _learn_evidence(sets, weights, trust)
    return _learn_verdicts(sets, weights, trust)


def _learn_standings(sets: Sequence[Examples], start: Weights, penalty: float) -> Weights:
    features = np.vstack([each.signals.z_scores for each in sets])
    bounds = offsets_of([len(each.signals.pairs) for each in sets])[1:-1]

    def loss(scores: Floats) -> tuple[float, Floats]:
        parts = zip(sets, np.split(scores, bounds), strict=True)
        found = [(each.importance, *each.ranking_loss(own)) for each, own in parts]
        return sum(w * value for w, value, _ in found), np.concatenate([w * g for w, _, g in found])

    standings = fit_weights(features, loss, penalty, start.standings)
    signals = [
        replace(s, standing=w) for s, w in zip(start.signals, standings.tolist(), strict=True)
    ]
    return replace(start, signals=signals)


def _learn_evidence(sets: Sequence[Examples], start: Weights, trust: float) -> Weights:
    """Logistic regression, in which no higher score can lower a pair's chance."""
    terms, targets, weights, shifts = map(np.concatenate, zip(*_evidence_rows(sets), strict=True))
    terms = terms.reshape(len(terms), -1)
    means = np.average(terms, axis=0, weights=weights)
    scales = np.sqrt(np.average((terms - means) ** 2, axis=0, weights=weights))
    scales = np.where(scales > 1e-9, scales, 1)
    before = start.evidences.ravel()
    found = fit_weights(
        np.column_stack([(terms - means) / scales, np.ones(len(terms))]),
        shifted_loss(logistic_loss(targets * 1.0, weights), shifts),
        trust,
        np.append(before * scales, start.intercept + before @ means),
        lowest=np.append(np.zeros(len(before)), -np.inf),
    )
    evidences: Floats = (found[:-1] / scales).reshape(start.evidences.shape)
    signals = [
        SignalWeights(signal.standing, tuple(own))
        for signal, own in zip(start.signals, evidences.tolist(), strict=True)
    ]
    return replace(start, signals=signals, intercept=float(found[-1] - evidences.ravel() @ means))


def _evidence_rows(sets: Sequence[Examples]) -> Iterator[tuple[Floats, Bools, Floats, Floats]]:
    """Each pair's terms, label, weight and prior. A decoy stands in a thread like the real ones."""
    for each in sets:
        shifts = size_shifts(each.signals.pairs)
        yield each.signals.terms, each.labels.relevant, each.pair_weights, shifts
        if decoys := each.decoys:
            ones = np.ones(len(decoys.relevant))
            weights = ones * decoys.share * each.pair_weights.sum() / len(ones)
            yield decoys.signals.terms, decoys.relevant, weights, ones * shifts.mean()


def _learn_verdicts(sets: Sequence[Examples], start: Weights, trust: float) -> Weights:
    """The slope and the bound, and what a prior needs to know of the training pairs."""

    def joined(values: Callable[[Examples], Floats]) -> Floats:
        return np.concatenate([values(each) for each in sets])

    weights, threads = joined(lambda each: each.pair_weights), sum(each.threads for each in sets)

    def spread_of(values: Floats) -> float:
        return float(np.sqrt(np.cov(values, aweights=weights, bias=True)))

    def moved(before: float, seen: float) -> float:
        return (trust * before + threads * seen) / (trust + threads)

    totals = [(each.signals.pairs, start.evidence(each.signals).sum(axis=0)) for each in sets]
    evidence = np.concatenate([own for _, own in totals])
    usual = np.concatenate([pairs.mean(own) for pairs, own in totals])
    standing = joined(lambda each: each.signals.z_scores @ start.standings)
    shifts = joined(lambda each: size_shifts(each.signals.pairs))
    loss = logistic_loss(joined(lambda each: each.labels.relevant * 1.0), weights)
    level = start.intercept + usual + shifts
    slope = fit_weights(
        standing[:, None], shifted_loss(loss, level), trust, np.array([start.slope])
    )
    learned = replace(start, slope=max(float(slope[0]), 0.1))
    wanted = _BOUND_SPREADS * spread_of(usual - evidence + learned.slope * standing)
    learned = replace(learned, bound=moved(start.bound, max(wanted, 0.5)))
    log_odds = start.intercept + joined(lambda each: learned.parts(each.signals).sum(axis=0))
    share = float(np.average(sigmoid(log_odds), weights=weights))
    content = joined(lambda each: each.signals.z_scores[:, :-1] @ start.standings[:-1])
    return replace(
        learned,
        spread=moved(start.spread, spread_of(content)),
        share=moved(start.share, share),
        log_odds_spread=moved(start.log_odds_spread, spread_of(log_odds)),
    )
