"""Computing each metric of a run, query by query. hits.py defines the metrics of a ranking."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, ratio
from cqarank.evaluation.hits import Hits, hits_at_each_depth, query_values
from cqarank.evaluation.metric_names import OFFICIAL, STANDARD, parse_metric
from cqarank.threads import Gold, Labels, Pairs

DEFAULT_METRICS = (*OFFICIAL, *STANDARD)


class Fractions(NamedTuple):
    """Each query's numerator (`top`) and denominator (`bottom`) in one metric.

    Both are arrays of queries x parts, and the metric is the mean over the parts of sum(top) /
    sum(bottom). Most metrics have one part, and avg_rec has one for each depth.
    """

    top: Floats
    bottom: Floats

    @staticmethod
    def of(top: Floats, bottom: Floats | None = None) -> Fractions:
        """With no bottom, the metric is a plain mean over the queries."""
        top = top.reshape(len(top), -1)
        return Fractions(top, np.ones_like(top) if bottom is None else bottom.reshape(top.shape))

    @property
    def value(self) -> float:
        return float(ratio(self.top.sum(axis=0), self.bottom.sum(axis=0)).mean())

    def take(self, queries: Ints) -> Fractions:
        return Fractions(self.top[queries], self.bottom[queries])

    def weighted(self, counts: Floats) -> Floats:
        """The metric if each query is counted so many times.

        Each row of `counts` gives one value.
        """
        # einsum avoids BLAS, whose idle threads would spin and slow the threads that are reading
        # the next runs.
        top, bottom = (np.einsum("...q,pq->...p", counts, each.T.copy()) for each in self)
        return np.asarray(ratio(top, bottom).mean(axis=-1))


@dataclass(frozen=True)
class QueryResults:
    terms: dict[str, Fractions]
    """Each metric's fractions, by its name."""

    def __len__(self) -> int:
        return len(next(iter(self.terms.values())).top)

    @property
    def ap(self) -> Floats:
        """The official average precision of each query."""
        return self.by_query("map")

    def by_query(self, metric: str) -> Floats:
        return np.asarray(ratio(*self.terms[metric]).mean(axis=1))

    def metric(self, name: str) -> float:
        return self.terms[name].value

    def metrics(self) -> dict[str, float]:
        return {name: self.metric(name) for name in self.terms}

    def take(self, queries: Ints) -> QueryResults:
        return QueryResults({name: terms.take(queries) for name, terms in self.terms.items()})

    @staticmethod
    def average(results: list[QueryResults]) -> QueryResults:
        means = {n: np.mean([r.terms[n] for r in results], axis=0) for n in results[0].terms}
        return QueryResults({name: Fractions(*mean) for name, mean in means.items()})


def compute_metrics(
    gold: Gold, scores: Floats, decisions: Bools | None, metrics: Iterable[str] = DEFAULT_METRICS
) -> QueryResults:
    """Compute the metrics of scores and decisions that are in the gold's order.

    A score of -inf marks a pair that was not retrieved. If `decisions` is None, the metrics of
    decisions are left out.
    """
    names, grades = list(metrics), gold.labels.grades
    terms = ranking_terms(gold.pairs, grades, scores, Hits.ideal(gold.pairs, grades), names)
    if decisions is not None:
        terms |= decision_terms(gold, decisions)
    return QueryResults({name: terms[name] for name in names if name in terms})


def ranking_terms(
    pairs: Pairs, grades: Ints, scores: Floats, ideal: Hits, metrics: Iterable[str]
) -> dict[str, Fractions]:
    """The fractions of the ranking metrics.

    `ideal` is the best possible ranking of the same queries, and may have relevant pairs that
    `pairs` lacks.
    """

    @cache
    def hits(official: bool) -> Hits:
        return Hits.of(pairs, grades, scores, official=official)

    terms = {}
    for name in metrics:
        metric = parse_metric(name)
        if metric.family == "avg_rec":
            terms[name] = Fractions(hits_at_each_depth(hits(True)), hits_at_each_depth(ideal))
        elif not metric.decides:
            terms[name] = Fractions.of(query_values(metric, hits(metric.official), ideal))
    return terms


def decision_terms(gold: Gold, decisions: Bools) -> dict[str, Fractions]:
    total, relevant = gold.pairs.total, gold.labels.relevant
    right, answered, wanted = total(relevant & decisions), total(decisions), total(relevant)
    return {
        "accuracy": Fractions.of(total(relevant == decisions), gold.pairs.sizes.astype(float)),
        "precision": Fractions.of(right, answered),
        "recall": Fractions.of(right, wanted),
        "f1": Fractions.of(2 * right, answered + wanted),
    }


def average_precisions(pairs: Pairs, relevant: Bools, scores: Floats) -> Floats:
    """The official AP of each query."""
    hits = Hits.of(pairs, relevant, scores, official=True)
    return query_values(parse_metric("map"), hits, hits)


def labelled_precisions(pairs: Pairs, labels: Labels, scores: Floats) -> Floats:
    """Each query's average precision over its labelled pairs, or NaN if it has none."""
    each = average_precisions(pairs, labels.relevant, np.where(labels.known, scores, -np.inf))
    return np.where(pairs.total(labels.known) > 0, each, np.nan)


def mean_average_precision(precisions: Floats) -> float | None:
    """The MAP of some `labelled_precisions`, or None where no query has a label."""
    return None if np.isnan(precisions).all() else float(np.nanmean(precisions))
