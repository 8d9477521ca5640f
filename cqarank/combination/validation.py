"""Checking by cross-validation whether learning from labels beats the starting weights."""

from collections.abc import Callable, Sequence

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.combination.fitting import Examples
from cqarank.combination.weights import Weights
from cqarank.evaluation.folds import assign_folds

Learner = Callable[[Sequence[Examples], Weights], Weights]
Measure = Callable[[Examples, Weights], Floats]
"""A figure for each thread. Higher is better."""

_FOLDS = 3


def improves(examples: Examples, start: Weights, learn: Learner, measure: Measure) -> bool:
    """Whether held-out threads gain by more than one standard error of their mean gain."""
    pairs, labels = examples.pairs, examples.labels
    if np.count_nonzero(pairs.total(labels.known)) < _FOLDS:
        return False
    if len(np.unique(labels.relevant[labels.known])) < 2:
        return False
    folds, before = assign_folds(pairs, labels, _FOLDS), measure(examples, start)
    gains = []
    for fold in range(_FOLDS):
        learned = learn([examples.hiding((folds == fold)[pairs.thread_of])], start)
        gains.append((measure(examples, learned) - before)[folds == fold])
    gain = np.concatenate(gains)
    return bool(gain.mean() > gain.std(ddof=1) / np.sqrt(len(gain)))


def average_precisions(examples: Examples, weights: Weights) -> Floats:
    """Each thread's average precision, among judged pairs only: others may well be relevant."""
    known = examples.labels.known
    pairs, scores = examples.pairs.where(known), weights.scores(examples.signals)[known]
    relevant = examples.labels.relevant[known][pairs.best_first(scores)]
    starts, found = pairs.offsets[pairs.thread_of], np.append(0, relevant.cumsum())
    precisions = (found[1:] - found[starts]) / (np.arange(len(pairs)) - starts + 1)
    return ratio(pairs.total(precisions * relevant), pairs.total(relevant))


def log_likelihoods(examples: Examples, weights: Weights) -> Floats:
    log_odds = weights.log_odds(examples.signals)
    of_pairs = -np.logaddexp(0, np.where(examples.labels.relevant, -log_odds, log_odds))
    return examples.pairs.total(examples.pair_weights * of_pairs)
