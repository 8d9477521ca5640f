"""Learning the weights and the calibrator from labels.

Each step starts from given values, and an L2 penalty holds it near them. A penalty of n counts
about as much as n labelled threads.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, offsets_of, sigmoid
from cqarank.combination.calibration import COEFFICIENTS, Calibrator
from cqarank.combination.objectives import (
    Loss,
    Objective,
    fit_weights,
    logistic_loss,
    ranking_loss,
    shifted_loss,
)
from cqarank.combination.weights import Signals, Weights
from cqarank.threads import Labels, Pairs

# A thread's pairs are correlated, so together they count as at most this many independent ones.
_PAIRS_A_THREAD = 4
# The lead's coefficient stays above 0, so that pairs with equal evidence keep the ranker's order.
_LEAST_LEAD = 0.02
_VARIED_SHORTNESS = 0.3
_UNANSWERABLE = 0.1


@dataclass(frozen=True)
class Decoys:
    signals: Signals
    relevant: Bools
    threads: Ints
    """For each decoy pair, the number of the real thread whose query it has."""
    share: float
    """The decoys' total weight, relative to that of the labelled threads."""


@dataclass(frozen=True)
class Examples:
    """One labelled set."""

    signals: Signals
    labels: Labels
    objective: Objective = "listwise"
    graded: bool = True
    decoys: Decoys | None = None
    importance: float = 1.0

    @property
    def pairs(self) -> Pairs:
        return self.signals.context.pairs

    @property
    def threads(self) -> float:
        return self.importance * np.count_nonzero(self.pairs.total(self.labels.known))

    @property
    def pair_weights(self) -> Floats:
        judged = np.maximum(self.pairs.total(self.labels.known), 1)[self.pairs.thread_of]
        each = self.importance * np.minimum(_PAIRS_A_THREAD / judged, 1)
        return np.asarray(self.labels.weights * self.labels.known * each)

    def hiding(self, hidden: Bools) -> "Examples":
        return replace(self, labels=self.labels.hiding(hidden))


def learn_evidence(sets: Sequence[Examples], start: Weights, penalty: float) -> Weights:
    """Fit the weights of the evidence. None is negative, so a higher score never lowers it."""
    tables, lists, losses = [], [], []
    for terms, pairs, loss in map(_with_negatives, sets):
        # Long queries have flatter evidence, so each thread is rescaled to count equally.
        before = terms @ start.evidences.ravel()
        spreads = np.sqrt(pairs.mean((before - pairs.mean(before)) ** 2) + 0.01)
        tables.append(terms / spreads[:, None] if start.evidences.any() else terms)
        lists.append(pairs)
        losses.append(loss)
    scales = _spreads_within_threads(tables, lists)
    centre = start.evidences.ravel() * scales
    found = fit_weights(
        np.vstack(tables) / scales, _joined(sets, losses, tables), penalty, centre, 0 * centre
    )
    evidences: Any = (found / scales).reshape(start.evidences.shape).tolist()
    signals = [replace(s, evidence=tuple(e)) for s, e in zip(start.signals, evidences, strict=True)]
    return replace(start, signals=signals)


def learn_z_score_weights(
    sets: Sequence[Examples], start: Weights, penalty: float, non_negative: Bools
) -> Weights:
    """Fit the weights of the z-scores, and the evidence's share.

    The signals that `non_negative` marks, such as similarities, get no negative weight.
    """
    lists = [each.pairs for each in sets]
    evidence = [start.evidence_parts(each.signals).sum(axis=1, keepdims=True) for each in sets]
    [scale] = _spreads_within_threads(evidence, lists)
    tables = [
        np.column_stack([each.signals.z_scores, (own[:, 0] - each.pairs.mean(own[:, 0])) / scale])
        for each, own in zip(sets, evidence, strict=True)
    ]
    losses = [ranking_loss(each.objective, each.pairs, each.labels, each.graded) for each in sets]
    *z_score_weights, share = fit_weights(
        np.vstack(tables),
        _joined(sets, losses, tables),
        penalty,
        np.append(start.z_score_weights, start.evidence_share * scale),
        np.where(np.append(non_negative, True), 0, -np.inf),
    ).tolist()
    signals = [
        replace(s, z_score_weight=w) for s, w in zip(start.signals, z_score_weights, strict=True)
    ]
    learned = replace(start, signals=signals, evidence_share=share / scale)
    content = [learned.with_order(0).scores(each.signals)[:, None] for each in sets]
    [spread] = _spreads_within_threads(content, lists)
    return replace(learned, spread=_smoothed(start.spread, spread, penalty, sets))


def learn_calibrator(
    sets: Sequence[Examples], weights: Weights, penalty: float, *, archives: bool = False
) -> Weights:
    """Fit the calibrator by logistic regression. With `archives`, it reads each pair alone."""
    rows = []
    for each in sets:
        inputs, own = weights.calibrator_inputs(each.signals), each.pair_weights
        if archives:
            own = _weights_by_rank(each, weights.scores(each.signals))
        rows.append((inputs, each.labels.relevant, own, np.ones(len(own), dtype=bool)))
        if decoys := each.decoys:
            made_up = np.zeros(len(decoys.relevant), dtype=bool)
            equal = ~made_up * decoys.share * own.sum() / len(made_up)
            rows.append(
                (weights.calibrator_inputs(decoys.signals), decoys.relevant, equal, made_up)
            )
    inputs, relevant, pair_weights, real = map(np.concatenate, zip(*rows, strict=True))
    lead, shortness = map(COEFFICIENTS.index, ("lead", "shortness"))
    inputs[:, lead] *= not archives
    start = weights.calibrator
    lowest = np.array([0, 0, 0 if archives else _LEAST_LEAD, 0, -np.inf])
    penalties = np.full(len(lowest), penalty)
    if len(sets) == 1 or np.std(inputs[real, shortness]) < _VARIED_SHORTNESS:
        # The weight of shortness is frozen, unless several sets with lists of different lengths can
        # tell it from the intercept.
        penalties[shortness] = 1e6
    loss = logistic_loss(relevant * 1.0, pair_weights)
    found = fit_weights(inputs, loss, penalties, start.coefficients, lowest)
    log_odds = (inputs @ found - inputs[:, shortness] * found[shortness])[real]
    share = np.average(sigmoid(log_odds), weights=pair_weights[real])
    spread = np.sqrt(np.cov(log_odds, aweights=pair_weights[real], bias=True))
    calibrator = Calibrator(
        **dict(zip(COEFFICIENTS, found.tolist(), strict=True)),
        share=_smoothed(start.share, float(share), penalty, sets),
        spread=_smoothed(start.spread, float(spread), penalty, sets),
    )
    return replace(weights, calibrator=calibrator)


def _weights_by_rank(examples: Examples, scores: Floats) -> Floats:
    """Weigh each pair by 1 / rank, since people read the first posts and not the far ones.

    Every labelled question has a right post, but many real ones have none. So each question also
    counts a little as if its right posts were not in the archive.
    """
    pairs, labels = examples.pairs, examples.labels
    wrong = labels.known & ~labels.relevant
    as_it_is = labels.known / pairs.ranks(np.where(labels.known, scores, -np.inf))
    without_right = wrong / pairs.ranks(np.where(wrong, scores, -np.inf))
    return np.asarray(examples.importance * (as_it_is + _UNANSWERABLE * without_right))


def _with_negatives(examples: Examples) -> tuple[Floats, Pairs, Loss]:
    """Return the terms and their ranking loss, with the unrelated decoys added as negatives.

    Every real comment is about its thread's query, so only decoys show that the query matters.
    """
    terms, pairs, labels = examples.signals.terms, examples.pairs, examples.labels
    shifts = np.zeros(len(pairs))
    if (decoys := examples.decoys) and not decoys.relevant.all():
        negatives = ~decoys.relevant
        threads = np.append(pairs.thread_of, decoys.threads[negatives])
        order, added = np.argsort(threads, kind="stable"), int(negatives.sum())
        terms = np.vstack([terms, decoys.signals.terms[negatives]])[order]
        # Raising a negative's score by log(n) makes it count as n negatives.
        copies = max(decoys.share * len(pairs) / added, 1)
        shifts = np.pad(shifts, (0, added), constant_values=np.log(copies))[order]
        sizes = np.bincount(threads, minlength=len(pairs.sizes))
        pairs = Pairs(pairs.query_ids, [""] * len(order), sizes)
        weights = np.pad(labels.weights, (0, added), constant_values=1)
        labels = Labels(np.pad(labels.grades, (0, added)), weights).take(order)
    loss = ranking_loss(examples.objective, pairs, labels, examples.graded)
    return terms.reshape(len(terms), -1), pairs, shifted_loss(loss, shifts)


def _joined(sets: Sequence[Examples], losses: list[Loss], tables: list[Floats]) -> Loss:
    """One loss for the rows of all the tables, in which each set counts by its importance."""
    bounds = offsets_of(list(map(len, tables)))[1:-1]

    def loss(scores: Floats) -> tuple[float, Floats]:
        parts = zip(sets, losses, np.split(scores, bounds), strict=True)
        found = [(each.importance, *own(part)) for each, own, part in parts]
        return sum(w * value for w, value, _ in found), np.concatenate([w * g for w, _, g in found])

    return loss


def _spreads_within_threads(tables: list[Floats], lists: list[Pairs]) -> Floats:
    """Each column's standard deviation about its thread's mean, or 1 where it is constant."""
    variances = [
        [np.mean((column - pairs.mean(column)) ** 2) for column in table.T]
        for table, pairs in zip(tables, lists, strict=True)
    ]
    spreads = np.sqrt(np.mean(variances, axis=0))
    return np.where(spreads > 1e-9, spreads, 1)


def _smoothed(before: float, seen: float, penalty: float, sets: Sequence[Examples]) -> float:
    """Average a starting value with an observed one, weighted by the penalty and the threads."""
    threads = sum(each.threads for each in sets)
    return float((penalty * before + threads * seen) / (penalty + threads))
