"""Learning the weights and the calibrator. Each step starts from given values.

A penalty holds them near that start, and is worth about so many labelled threads.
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

# A thread's pairs are alike, so that together they tell as much as this many.
_PAIRS_A_THREAD = 4
# So that candidates with equal evidence still keep the ranker's order.
_LEAST_LEAD = 0.02
_VARIED_FEWNESS = 0.3
_UNANSWERABLE = 0.1


@dataclass(frozen=True)
class Decoys:
    signals: Signals
    relevant: Bools
    threads: Ints
    """For each decoy, the real thread whose query it has."""
    share: float
    """What they count, where the labelled threads count 1."""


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
    """No higher score of a member can lower a pair's evidence."""
    tables, lists, losses = [], [], []
    for terms, pairs, loss in map(_with_strangers, sets):
        # Long queries have flatter evidence. On a scale of its own, each thread teaches as much.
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


def learn_standings(
    sets: Sequence[Examples], start: Weights, penalty: float, likenesses: Bools
) -> Weights:
    """The weights of the z-scores, and the evidence's share. No likeness gets a negative one."""
    lists = [each.pairs for each in sets]
    evidence = [start.evidence_parts(each.signals).sum(axis=1, keepdims=True) for each in sets]
    [scale] = _spreads_within_threads(evidence, lists)
    tables = [
        np.column_stack([each.signals.z_scores, (own[:, 0] - each.pairs.mean(own[:, 0])) / scale])
        for each, own in zip(sets, evidence, strict=True)
    ]
    losses = [ranking_loss(each.objective, each.pairs, each.labels, each.graded) for each in sets]
    *standings, share = fit_weights(
        np.vstack(tables),
        _joined(sets, losses, tables),
        penalty,
        np.append(start.standings, start.evidence_share * scale),
        np.where(np.append(likenesses, True), 0, -np.inf),
    ).tolist()
    signals = [replace(s, standing=w) for s, w in zip(start.signals, standings, strict=True)]
    learned = replace(start, signals=signals, evidence_share=share / scale)
    content = [learned.with_order(0).scores(each.signals)[:, None] for each in sets]
    [spread] = _spreads_within_threads(content, lists)
    return replace(learned, spread=_moved(start.spread, spread, penalty, sets))


def learn_calibrator(
    sets: Sequence[Examples], weights: Weights, penalty: float, *, archives: bool = False
) -> Weights:
    """Logistic regression. In `archives`, a probability rests on its own pair alone."""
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
    lead, fewness = map(COEFFICIENTS.index, ("lead", "fewness"))
    inputs[:, lead] *= not archives
    start = weights.calibrator
    lowest = np.array([0, 0, 0 if archives else _LEAST_LEAD, 0, -np.inf])
    penalties = np.full(len(lowest), penalty)
    if len(sets) == 1 or np.std(inputs[real, fewness]) < _VARIED_FEWNESS:
        # Only sets with lists of different lengths can tell fewness from the intercept.
        penalties[fewness] = 1e6
    loss = logistic_loss(relevant * 1.0, pair_weights)
    found = fit_weights(inputs, loss, penalties, start.coefficients, lowest)
    log_odds = (inputs @ found - inputs[:, fewness] * found[fewness])[real]
    share = np.average(sigmoid(log_odds), weights=pair_weights[real])
    spread = np.sqrt(np.cov(log_odds, aweights=pair_weights[real], bias=True))
    calibrator = Calibrator(
        **dict(zip(COEFFICIENTS, found.tolist(), strict=True)),
        share=_moved(start.share, float(share), penalty, sets),
        spread=_moved(start.spread, float(spread), penalty, sets),
    )
    return replace(weights, calibrator=calibrator)


def _weights_by_rank(examples: Examples, scores: Floats) -> Floats:
    """People read the first posts, and hundreds of far ones would outweigh those.

    Every labelled question has a right post, but many real ones have none. So each question also
    counts a little as if its right posts were not in the archive.
    """
    pairs, labels = examples.pairs, examples.labels
    wrong = labels.known & ~labels.relevant
    as_it_is = labels.known / pairs.ranks(np.where(labels.known, scores, -np.inf))
    without_right = wrong / pairs.ranks(np.where(wrong, scores, -np.inf))
    return np.asarray(examples.importance * (as_it_is + _UNANSWERABLE * without_right))


def _with_strangers(examples: Examples) -> tuple[Floats, Pairs, Loss]:
    """The terms and their ranking loss, with other queries' candidates added as irrelevant.

    Every real comment is about its thread's query, so only strangers show that the query matters.
    """
    terms, pairs, labels = examples.signals.terms, examples.pairs, examples.labels
    shifts = np.zeros(len(pairs))
    if (decoys := examples.decoys) and not decoys.relevant.all():
        strangers = ~decoys.relevant
        threads = np.append(pairs.thread_of, decoys.threads[strangers])
        order, added = np.argsort(threads, kind="stable"), int(strangers.sum())
        terms = np.vstack([terms, decoys.signals.terms[strangers]])[order]
        # Raising a stranger's score by log(n) makes it count as n of them.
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


def _moved(before: float, seen: float, penalty: float, sets: Sequence[Examples]) -> float:
    threads = sum(each.threads for each in sets)
    return float((penalty * before + threads * seen) / (penalty + threads))
