"""The official SemEval Task 3 metrics, and the standard ones under other names.

map       Mean, over all queries, of the precisions at the relevant ranks within the top 10,
          divided by their number. It is neither full-list MAP nor trec_eval's MAP@10.
mrr       Cut at rank 10 too.
avg_rec   Mean over k = 1..10 of (relevant pairs in the top k) / (the most there could be).
full_map, trec_map10, ndcg, ndcg10
          As in trec_eval. nDCG's gain is 1 for every relevant pair, so that a gold file and the
          XML that it came from agree.
"""

from dataclasses import dataclass, fields

import numpy as np

from cqarank.arrays import Bools, Floats, ratio
from cqarank.threads import Gold, Labels, Pairs

CUTOFF = 10
OFFICIAL = ("map", "avg_rec", "mrr", "accuracy", "precision", "recall", "f1")
STANDARD = ("full_map", "trec_map10", "ndcg", "ndcg10")


@dataclass(frozen=True)
class QueryResults:
    """A row a query, of quantities whose sums give every metric."""

    ap: Floats
    rr: Floats
    full_ap: Floats
    trec_ap10: Floats
    ndcg: Floats
    ndcg10: Floats
    found: Floats
    """Relevant pairs in the top 1, 2, ... 10."""
    findable: Floats
    confusion: Floats
    """True positives, false positives, false negatives, true negatives."""

    def metrics(self) -> dict[str, float]:
        return {name: float(value) for name, value in self.weighted(np.ones(len(self.ap))).items()}

    def weighted(self, counts: Floats) -> dict[str, Floats]:
        """The metrics when each query counts so many times. Rows of counts give rows of metrics."""
        queries = counts.sum(axis=-1)
        tp, fp, fn, tn = (counts @ self.confusion).T
        return {
            "map": counts @ self.ap / queries,
            "avg_rec": ratio(counts @ self.found, counts @ self.findable).mean(axis=-1),
            "mrr": counts @ self.rr / queries,
            "accuracy": ratio(tp + tn, tp + fp + fn + tn),
            "precision": ratio(tp, tp + fp),
            "recall": ratio(tp, tp + fn),
            "f1": ratio(2 * tp, 2 * tp + fp + fn),
            "full_map": counts @ self.full_ap / queries,
            "trec_map10": counts @ self.trec_ap10 / queries,
            "ndcg": counts @ self.ndcg / queries,
            "ndcg10": counts @ self.ndcg10 / queries,
        }

    @staticmethod
    def average(results: list["QueryResults"]) -> "QueryResults":
        names = [field.name for field in fields(QueryResults)]
        return QueryResults(*(np.mean([getattr(r, n) for r in results], axis=0) for n in names))


def judge(gold: Gold, scores: Floats, decisions: Bools) -> QueryResults:
    """Results for arrays in the gold's order. A score of -inf is a pair that was not retrieved."""
    pairs, relevant = gold.pairs, gold.labels.relevant
    rank, hit, precision = _ranked_hits(pairs, relevant, scores)
    top = hit & (rank <= CUTOFF)
    wanted = pairs.total(relevant)
    ideal = rank <= wanted[pairs.thread_of]
    gain = 1 / np.log2(rank + 1)
    depths = np.arange(1, CUTOFF + 1)
    outcomes = (relevant & decisions, ~relevant & decisions, relevant & ~decisions)
    return QueryResults(
        ap=average_precisions(pairs, relevant, scores),
        rr=pairs.highest(top / rank)[pairs.offsets[:-1]],
        full_ap=ratio(pairs.total(precision * hit), wanted),
        trec_ap10=ratio(pairs.total(precision * top), wanted),
        ndcg=ratio(pairs.total(gain * hit), pairs.total(gain * ideal)),
        ndcg10=ratio(pairs.total(gain * top), pairs.total(gain * (ideal & (rank <= CUTOFF)))),
        found=np.column_stack([pairs.total(hit & (rank <= depth)) for depth in depths]),
        findable=np.minimum(wanted[:, None], depths),
        confusion=np.column_stack([*map(pairs.total, (*outcomes, ~relevant & ~decisions))]),
    )


def average_precisions(pairs: Pairs, relevant: Bools, scores: Floats) -> Floats:
    """The official AP of each query."""
    rank, hit, precision = _ranked_hits(pairs, relevant, scores)
    top = hit & (rank <= CUTOFF)
    return ratio(pairs.total(precision * top), pairs.total(top))


def labelled_precisions(pairs: Pairs, labels: Labels, scores: Floats) -> Floats:
    """Each query's AP over its labelled pairs; NaN where it has none."""
    each = average_precisions(pairs, labels.relevant, np.where(labels.known, scores, -np.inf))
    return np.where(pairs.total(labels.known) > 0, each, np.nan)


def mean_of(precisions: Floats) -> float | None:
    """The MAP of some `labelled_precisions`, or None where no query has a label."""
    return None if np.isnan(precisions).all() else float(np.nanmean(precisions))


def _ranked_hits(pairs: Pairs, relevant: Bools, scores: Floats) -> tuple[Floats, Bools, Floats]:
    """Down each query's ranking: the rank, whether the pair is relevant, and the precision."""
    hit = (relevant & (scores > -np.inf))[pairs.best_first(scores)]
    first = pairs.offsets[pairs.thread_of]
    rank = np.arange(1.0, len(pairs) + 1) - first
    so_far = np.cumsum(hit)
    return rank, hit, (so_far - (so_far - hit)[first]) / rank
