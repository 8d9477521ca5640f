"""The exact expectation of a ranking metric, when the retrieved pairs come in a random order."""

from functools import cache
from math import comb

import numpy as np

from cqarank.arrays import Bools, Floats, ratio
from cqarank.evaluation.hits import Hits, discount, divisors, hits_at_each_depth
from cqarank.evaluation.metric_names import CUTOFF, Metric
from cqarank.threads import Gold


def expected_at_random(gold: Gold, retrieved: Bools, metric: Metric) -> float:
    pairs, grades = gold.pairs, gold.labels.grades
    ideal, sizes = Hits.ideal(pairs, grades), pairs.total(retrieved).astype(int)
    gains = grades.clip(0) if metric.family == "nDCG" else grades >= metric.level
    totals = pairs.total(gains * retrieved).astype(int)
    if metric.family == "avg_rec":
        found = ratio(totals, sizes) @ np.minimum(sizes[:, None], np.arange(1, CUTOFF + 1))
        return float(ratio(found, hits_at_each_depth(ideal).sum(axis=0)).mean())
    queries = zip(sizes.tolist(), totals.tolist(), strict=True)
    earned = np.array(
        [_expected_sum(metric, size, total) if total else 0 for size, total in queries]
    )
    return float(ratio(earned, divisors(metric, ideal)).mean())


@cache
def _expected_sum(metric: Metric, size: int, relevant: int) -> float:
    """The expected sum over one query's hits. For nDCG, `relevant` is the sum of the grades."""
    top, share = min(size, metric.cutoff), relevant / size
    above = np.arange(top)
    if metric.family == "map":
        return sum(
            comb(relevant, hits) * comb(size - relevant, top - hits) * _precision(top, top, hits)
            for hits in range(1, top + 1)
        ) / (comb(size, top) * top)
    if metric.family == "AP":
        return _precision(top, size, relevant) * relevant / size
    if metric.family == "RR":
        first_here: Floats = np.minimum(relevant / (size - above), 1)
        none_above = np.cumprod(np.append(1, 1 - first_here[:-1]))
        return float((none_above * first_here / (above + 1)).sum())
    return float(share * (discount(above + 1).sum() if metric.family == "nDCG" else top))


def _precision(top: int, size: int, relevant: int) -> float:
    """The expected precision at a rank, given a hit there, summed over the `top` ranks."""
    above, density = np.arange(top), (relevant - 1) / max(size - 1, 1)
    return float(((1 + above * density) / (above + 1)).sum())
