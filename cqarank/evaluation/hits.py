"""The metrics of a ranking. Each depends only on its hits: the ranks of the relevant pairs.

AP       The sum of the precisions at the hits, over the query's relevant pairs.
nDCG     The sum of grade / log2(rank + 1), over that of the ideal ranking.
P, R     The hits, over the cut-off or over the query's relevant pairs.
RR       1 / the rank of the first hit.
map      As AP@10, but over the hits in the top 10. It is SemEval's, and none of trec_eval's.
avg_rec  The mean over k = 1..10 of (all queries' hits in the top k) / (the most there could be).
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, ratio
from cqarank.evaluation.metric_names import CUTOFF, Metric
from cqarank.threads import Pairs


@dataclass(frozen=True, eq=False)
class Hits:
    """The retrieved pairs that have a positive grade, in rank order within each query."""

    query_count: int
    queries: Ints
    ranks: Ints
    grades: Ints

    @staticmethod
    def of(pairs: Pairs, grades: Ints | Bools, scores: Floats, *, official: bool) -> Hits:
        """Find the hits of a ranking. A score of -inf marks a pair that was not retrieved."""
        retrieved = scores > -np.inf
        if not retrieved.all():
            pairs, grades, scores = pairs.where(retrieved), grades[retrieved], scores[retrieved]
        if not official:
            pairs, scores = tied_by_id(pairs), in_single_precision(scores)
        ranked = grades[pairs.best_first(scores, grades > 0)].astype(np.int64, copy=False)
        places = np.flatnonzero(ranked > 0)
        queries = pairs.thread_of[places]
        return Hits(len(pairs.sizes), queries, places - pairs.offsets[queries] + 1, ranked[places])

    @staticmethod
    def ideal(pairs: Pairs, grades: Ints) -> Hits:
        rows = np.flatnonzero(grades > 0)
        queries = pairs.thread_of[rows]
        best_first = rows[np.lexsort((-grades[rows], queries))]
        return Hits(len(pairs.sizes), queries, _number_within_query(queries), grades[best_first])

    def within(self, cutoff: float, level: int = 1) -> Hits:
        kept = (self.ranks <= cutoff) & (self.grades >= level)
        return Hits(self.query_count, self.queries[kept], self.ranks[kept], self.grades[kept])

    def total(self, values: Floats | None = None) -> Floats:
        """For each query, the sum of its hits' values, or else their number."""
        return np.bincount(self.queries, values, self.query_count).astype(float)

    def gain(self) -> Floats:
        return self.total(self.grades * discount(self.ranks))


def query_values(metric: Metric, hits: Hits, ideal: Hits) -> Floats:
    """The metric's value for each query."""
    top = hits.within(metric.cutoff, metric.level)
    if metric.family == "nDCG":
        earned = top.gain()
    elif metric.family in ("P", "R"):
        earned = top.total()
    else:
        so_far = _number_within_query(top.queries)
        earned = top.total((so_far == 1 if metric.family == "RR" else so_far) / top.ranks)
    return ratio(earned, top.total() if metric.family == "map" else divisors(metric, ideal))


def divisors(metric: Metric, ideal: Hits) -> Floats:
    """What each query's sum over its hits is divided by, whatever the ranking."""
    if metric.family == "nDCG":
        return ideal.within(metric.cutoff).gain()
    if metric.family in ("AP", "R"):
        return ideal.within(np.inf, metric.level).total()
    return np.full(ideal.query_count, metric.cutoff if metric.family == "P" else 1.0)


def hits_at_each_depth(hits: Hits) -> Floats:
    """An array of queries x depths, with the number of hits in the top 1, 2, ... 10."""
    return np.column_stack([hits.within(depth).total() for depth in range(1, CUTOFF + 1)])


def discount(ranks: Ints) -> Floats:
    return np.asarray(1 / np.log2(ranks + 1))


def tied_by_id(pairs: Pairs) -> Pairs:
    return replace(pairs, semeval=False) if pairs.semeval else pairs


def in_single_precision(scores: Floats) -> Floats:
    """Round scores as trec_eval does, so that those which agree to seven digits tie."""
    with np.errstate(over="ignore"):
        return scores.astype(np.float32)


def _number_within_query(queries: Ints) -> Ints:
    """Number the entries of each query from 1."""
    places = np.arange(len(queries))
    starts = places * (np.diff(queries, prepend=-1) != 0)
    return np.asarray(places - np.maximum.accumulate(starts) + 1)
