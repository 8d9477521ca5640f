"""Prediction-powered inference: a model labels many queries, and people a random few of them.

    estimate = people's figure on the few + weight x (model's figure on all - model's on the few)

The model's bias is in both of its figures, and cancels. The weight is the one that gives the
narrowest interval. It is 0 for a model that knows nothing, which then costs nothing.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from cqarank.arrays import Floats, Ints, ratio
from cqarank.errors import plural, warn
from cqarank.evaluation.agreement import Agreement
from cqarank.evaluation.metrics import Fractions, QueryResults
from cqarank.evaluation.significance import CONFIDENCE_LEVEL
from cqarank.formats.alignment import locate, locate_queries
from cqarank.threads import Gold

FEWEST_QUERIES = 10
"""With fewer queries labelled by people, neither the weight nor the interval can be trusted."""


@dataclass(frozen=True, eq=False)
class Estimate:
    value: float
    deviations: Floats
    """For each query that people judged, how far it pulls their figure from its mean."""
    residuals: Floats
    """The part of those deviations that the model's labels do not explain."""
    queries: int
    """The number of queries that the model labelled."""

    @staticmethod
    def of(human: Fractions, predicted: Fractions, sampled: Ints) -> Estimate:
        """Estimate a metric. `sampled` has the index of each `human` query in `predicted`."""
        few = predicted.take(sampled)
        truth, guess = _deviations(human), _deviations(few)
        weight = float(ratio(truth @ guess, guess @ guess).clip(0, 1))
        value = float(np.clip(human.value + weight * (predicted.value - few.value), 0, 1))
        return Estimate(value, truth, truth - weight * guess, len(predicted.top))

    @staticmethod
    def unaided(human: Fractions, queries: int) -> Estimate:
        """The estimate from people's labels alone."""
        return Estimate(human.value, _deviations(human), _deviations(human), queries)

    def __sub__(self, other: Estimate) -> Estimate:
        deviations, residuals = self.deviations - other.deviations, self.residuals - other.residuals
        return Estimate(self.value - other.value, deviations, residuals, self.queries)

    @property
    def standard_error(self) -> float:
        """The standard error.

        All the queries are a sample of what users ask, and people's queries are a sample of those.
        """
        few, many = len(self.residuals), self.queries
        unlabelled = (1 / few - 1 / many) * self.residuals.var(ddof=1)
        return float(np.sqrt(self.deviations.var(ddof=1) / many + unlabelled))

    def interval(self, alone: tuple[float, float]) -> tuple[float, float]:
        """Student's t interval, but no wider than `alone`, the interval from people's labels.

        The estimate varies no more than people's own figure does, so that width is valid too.
        """
        from scipy.special import stdtrit

        margin = (
            float(stdtrit(len(self.residuals) - 1, (1 + CONFIDENCE_LEVEL) / 2))
            * self.standard_error
        )
        margin = min(margin, (alone[1] - alone[0]) / 2)
        return max(self.value - margin, 0.0), min(self.value + margin, 1.0)

    @property
    def p(self) -> float:
        """For a difference of two estimates, the p-value of a two-sided t-test against 0."""
        from scipy.special import stdtr

        if not self.standard_error:
            return 0.0 if self.value else 1.0
        return float(2 * stdtr(len(self.residuals) - 1, -abs(self.value) / self.standard_error))


@dataclass(frozen=True, eq=False)
class HumanSample:
    """The queries that people judged whole, among those that a model labelled."""

    human: Gold
    predicted: Gold
    sampled: Ints
    """Where the queries of `human` stand in `predicted`."""
    left_out: int
    """How many of people's queries are unused: partly judged, chosen by runs, or not the model's.
    """

    @staticmethod
    def of(gold: Gold) -> HumanSample | None:
        """The sample in a gold file, or None if it has no model labels or too few of people's."""
        if (predicted := gold.predicted) is None:
            return None
        places = locate_queries(gold.pairs, predicted.pairs)
        # Qrels count as fully judged, because any pair that they lack is irrelevant.
        unjudged = (locate(predicted.pairs, gold.pairs) < 0) & (not gold.pooled)
        whole = np.append(predicted.pairs.total(unjudged) == 0, False)[places]
        random = [query not in gold.targeted for query in gold.pairs.query_ids]
        kept = np.flatnonzero(whole & random)
        if len(kept) < FEWEST_QUERIES:
            warn(
                f"people judged {plural(len(kept), 'whole thread')} of the model's at random, and "
                f"{FEWEST_QUERIES} are needed to correct its labels, so those are not used; label "
                "more with `judge` and no --run"
            )
            return None
        # Each of the two files may lack pairs that the runs have.
        human = replace(gold.take(kept), predicted=None, partial=not gold.pooled)
        predicted = replace(predicted, partial=not predicted.pooled)
        return HumanSample(human, predicted, places[kept], len(places) - len(kept))

    def estimates(self, human: QueryResults, predicted: QueryResults | None) -> dict[str, Estimate]:
        """An estimate for each metric. Without `predicted`, it rests on people's labels alone."""
        if predicted is None:
            queries = len(self.predicted.pairs.sizes)
            return {name: Estimate.unaided(terms, queries) for name, terms in human.terms.items()}
        return {
            name: Estimate.of(terms, predicted.terms[name], self.sampled)
            for name, terms in human.terms.items()
        }

    @property
    def agreement(self) -> Agreement | None:
        """How far the model agrees with people, or None if no pair has a label from both."""
        rows = locate(self.human.pairs, self.predicted.pairs)
        if not (shared := rows >= 0).any():
            return None
        grades = self.human.labels.grades[shared], self.predicted.labels.grades[rows[shared]]
        return Agreement.of("people", f"{self.predicted.model} (model)", *grades)


def _deviations(terms: Fractions) -> Floats:
    """Each query's deviation from the metric.

    For a ratio such as F1, this is a first-order approximation.
    """
    value = ratio(terms.top.sum(axis=0), terms.bottom.sum(axis=0))
    return np.asarray(
        ratio(terms.top - value * terms.bottom, terms.bottom.mean(axis=0)).mean(axis=1)
    )
