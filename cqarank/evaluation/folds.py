"""Splitting queries for cross-validation."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from cqarank.arrays import Ints
from cqarank.errors import InputError, plural
from cqarank.progress import track
from cqarank.threads import Labels, Pairs, Run


def usable_folds(pairs: Pairs, labels: Labels, wanted: int) -> int:
    """The number of folds to use, which cannot exceed the number of labelled queries."""
    return min(wanted, int(np.count_nonzero(pairs.total(labels.known))))


def assign_folds(pairs: Pairs, labels: Labels, folds: int, seed: int = 0) -> Ints:
    """A fold for each labelled query, and -1 for the others.

    Every held-out figure uses this one split, because a search must score its members and test its
    choice on the same folds.
    """
    eligible = pairs.total(labels.known) > 0
    count = int(eligible.sum())
    if folds < 2:
        raise InputError(f"cross-validation needs 2 folds or more, not {folds}; raise --folds")
    if count < folds:
        remedy = "add queries or lower --folds" if count > 1 else "add queries"
        few = plural(count, "labelled query is", "labelled queries are")
        raise InputError(f"{few} too few for {folds} folds; {remedy}")
    assigned = np.full(len(eligible), -1)
    order = pairs.query_order
    assigned[order[eligible[order]]] = np.random.default_rng(seed).permutation(count) % folds
    return assigned


def out_of_fold(
    predict: Callable[[Labels], Run], pairs: Pairs, labels: Labels, folds: int, seed: int = 0
) -> Run:
    """Call `predict` with each fold's labels hidden in turn, and keep what it says of that fold."""
    fold_of = assign_folds(pairs, labels, folds, seed)[pairs.thread_of]
    # Unlabelled threads can go in any fold.
    fold_of = np.maximum(fold_of, 0)
    scores, decisions = np.zeros(len(pairs)), np.zeros(len(pairs), dtype=bool)
    for fold in track(range(folds), "Folds"):
        held_out = fold_of == fold
        run = predict(labels.hiding(held_out))
        scores[held_out], decisions[held_out] = run.scores[held_out], run.decisions[held_out]
    return Run(pairs, scores, decisions, run.name, run.decided)


def nested_runs(
    cross_validate: Callable[[Labels, int], Run], run: Run, labels: Labels, folds: int, seed: int
) -> list[Run]:
    """Nested cross-validation: for each fold, a run that never saw that fold's labels.

    The fold's own scores come from `run`, which is out of fold. The other scores come from
    `cross_validate`, which is given the remaining labels and a number of folds.
    """
    pairs = run.pairs
    fold_of = assign_folds(pairs, labels, folds, seed)
    nested = []
    for fold in range(folds):
        held_out = fold_of[pairs.thread_of] == fold
        visible = labels.hiding(held_out)
        inner = cross_validate(visible, usable_folds(pairs, visible, folds))
        scores = np.where(held_out, run.scores, inner.scores)
        decisions = np.where(held_out, run.decisions, inner.decisions)
        nested.append(replace(run, scores=scores, decisions=decisions))
    return nested
