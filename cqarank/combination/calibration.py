"""The calibrator: from a pair's evidence to the probability that it is relevant.

    log odds = (slope + slope per length x log of the query's words) x evidence
             + lead x (the pair's score - its thread's mean score)
             + shortness x log(30 / the number of candidates) + intercept

The calibrator keeps the ranker's order. Where a thread's scores and evidence disagree, the
candidate that is ranked first takes the highest evidence, the second takes the next, and so on.
"""

from __future__ import annotations

from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Floats, Ints, logit, sigmoid
from cqarank.threads import Pairs, Threads

COEFFICIENTS = ("slope", "slope_per_length", "lead", "shortness", "intercept")

_SHORTEST_LIST, _USUAL_LIST = 3, 30
# No smaller archive was fitted on. A handful of posts is also less likely to hold any answer.
_SMALLEST_ARCHIVE = 100
_LETTERS_A_WORD, _LONGEST_QUERY = 6, 100
# The most that a prior may move the log odds, down and up.
_MOST_DOWN, _MOST_UP = -3.0, 1.0
_STEPS = 200
_NORMAL_QUANTILES = np.array([NormalDist().inv_cdf(1 - (i + 0.5) / _STEPS) for i in range(_STEPS)])


class Context(NamedTuple):
    """What the calibrator knows of each pair's thread, without labels."""

    pairs: Pairs
    query_lengths: Floats
    """The log of the query's length. A long query is never matched whole, so evidence says more."""
    shortness: Floats
    """log(30 / candidates). A short list is the top of a long one, so more of it is relevant."""

    @staticmethod
    def of(threads: Threads, archive_size: int | None) -> Context:
        """Describe the threads. In an archive every post is a candidate, retrieved or not."""
        pairs = threads.pairs
        words = np.array(list(map(len, threads.queries))) / _LETTERS_A_WORD
        lengths = np.log1p(np.minimum(words, _LONGEST_QUERY))
        sizes = np.clip(pairs.sizes, _SHORTEST_LIST, _USUAL_LIST)
        if archive_size:
            sizes = np.full(len(words), max(archive_size, _SMALLEST_ARCHIVE))
        shortness = np.log(_USUAL_LIST / sizes)
        return Context(pairs, lengths[pairs.thread_of], shortness[pairs.thread_of])

    def calibrator_inputs(self, evidence: Floats, scores: Floats) -> Floats:
        """Return the calibrator's features: a row for each pair, a column for each coefficient."""
        evidence = _in_order_of(scores, evidence, self.pairs.thread_of)
        leads, ones = scores - self.pairs.mean(scores), np.ones(len(scores))
        return np.column_stack(
            [evidence, evidence * self.query_lengths, leads, self.shortness, ones]
        )


@dataclass(frozen=True)
class Calibrator:
    slope: float = 0.0
    slope_per_length: float = 0.0
    lead: float = 0.0
    shortness: float = 1.0
    intercept: float = 0.0
    share: float = 0.2
    """The share of pairs that are relevant, in a list of the usual length."""
    spread: float = 1.0
    """The standard deviation of the pairs' log odds."""

    @property
    def coefficients(self) -> Floats:
        return np.array([getattr(self, name) for name in COEFFICIENTS])

    def slopes(self, context: Context) -> Floats:
        return self.slope + self.slope_per_length * context.query_lengths

    def prior_shifts(self, context: Context, prior: float | None) -> Floats:
        """What the expected share of relevant pairs adds to the log odds.

        However high a prior is, it does not make unrelated pairs relevant.
        """
        if prior is None:
            return np.zeros(len(context.pairs))
        wanted = probit_factor(self.spread) * (logit(prior) - logit(self.share))
        return np.asarray(
            np.clip(wanted - self.shortness * context.shortness, _MOST_DOWN, _MOST_UP)
        )

    def f1_thresholds(self, context: Context, prior: float | None) -> Floats:
        """Estimate the threshold with the best F1 for each pair's thread.

        For calibrated probabilities, that threshold is half the best F1. The pairs' log odds are
        taken to follow a normal distribution.
        """
        shifts = self.shortness * context.shortness + self.prior_shifts(context, prior)
        centres, which = np.unique(
            probit_factor(self.spread) * logit(self.share) + shifts, return_inverse=True
        )
        found = sigmoid(centres[:, None] + self.spread * _NORMAL_QUANTILES).cumsum(axis=1)
        f1 = 2 * found / (np.arange(1, _STEPS + 1) + found[:, -1:])
        return np.asarray(f1.max(axis=1)[which] / 2)


def probit_factor(spread: float) -> float:
    """How much further normal log odds must shift, to move their mean probability as one's would.

    This is the probit approximation: the mean of sigmoid(x) is about sigmoid(mean / this factor).
    """
    return float(np.sqrt(1 + np.pi * spread**2 / 8))


def _in_order_of(scores: Floats, evidence: Floats, thread_of: Ints) -> Floats:
    """Reassign each thread's evidence in the order of the scores. Tied pairs get their mean."""
    ranked = np.lexsort((scores, thread_of))
    ascending = evidence[np.lexsort((evidence, thread_of))]
    differs = (np.diff(scores[ranked]) != 0) | (np.diff(thread_of) != 0)
    ties = np.cumsum(np.append(0, differs))
    handed_out = np.empty(len(scores))
    handed_out[ranked] = (np.bincount(ties, ascending) / np.bincount(ties))[ties]
    return handed_out
