"""How far to trust a figure. Queries are the unit of sampling throughout."""

from collections.abc import Iterator

import numpy as np

from cqarank.arrays import Floats
from cqarank.evaluation.metrics import QueryResults

LEVEL = 0.95
RESAMPLES = 2_000
PERMUTATIONS = 10_000


def intervals(results: QueryResults, seed: int = 0) -> dict[str, tuple[float, float]]:
    """Percentile bootstrap intervals of every metric."""
    random, queries = np.random.default_rng(seed), len(results.ap)
    batches = []
    for size in _batch_sizes(RESAMPLES, queries):
        drawn = random.integers(queries, size=(size, queries)) + queries * np.arange(size)[:, None]
        counts = np.bincount(drawn.ravel(), minlength=size * queries).reshape(size, queries)
        batches.append(results.weighted(counts.astype(float)))
    bounds = {}
    for name in batches[0]:
        values = np.concatenate([batch[name] for batch in batches])
        low, high = np.quantile(values, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
        bounds[name] = (float(low), float(high))
    return bounds


def paired_p_value(first: Floats, second: Floats, seed: int = 0) -> float:
    """Two-sided randomisation test of the mean difference between two values a query."""
    random, differences = np.random.default_rng(seed), first - second
    observed = abs(differences.sum()) - 1e-9
    as_large = 0
    for size in _batch_sizes(PERMUTATIONS, len(differences)):
        kept = random.integers(2, size=(size, len(differences)), dtype=np.bool_)
        as_large += int((np.abs(2 * (kept @ differences) - differences.sum()) >= observed).sum())
    return (as_large + 1) / (PERMUTATIONS + 1)


def holm(p_values: list[float]) -> list[float]:
    """Holm's correction for making several comparisons."""
    order = np.argsort(p_values)
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    corrected = np.empty(len(order))
    corrected[order] = np.minimum(np.maximum.accumulate(scaled), 1)
    return [float(value) for value in corrected]


def _batch_sizes(total: int, queries: int) -> Iterator[int]:
    step = max(1, 1_000_000 // max(queries, 1))
    return (min(step, total - start) for start in range(0, total, step))
