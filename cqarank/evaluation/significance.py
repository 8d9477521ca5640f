"""Confidence intervals and significance tests. All of them sample whole queries."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.errors import warn
from cqarank.evaluation.metrics import Fractions, QueryResults

CONFIDENCE_LEVEL = 0.95
SIGNIFICANCE = 0.05
RESAMPLES = 2_000
PERMUTATIONS = 10_000
_PERMUTATIONS_A_TEST, _MOST_PERMUTATIONS = 100, 200_000
# Each fold tests a choice made on the other folds, and also helps to make their choices. Luck that
# two folds share thus counts twice, which can double the variance of a held-out gain.
_VARIANCE_INFLATION = 2


def intervals(results: QueryResults, seed: int = 0) -> dict[str, tuple[float, float]]:
    """Percentile bootstrap intervals of every metric."""
    queries = len(results)
    batches = [
        [
            terms.weighted(_resamples(queries, size, seed, number))
            for terms in results.terms.values()
        ]
        for number, size in enumerate(_batch_sizes(RESAMPLES, queries))
    ]
    beyond = round(RESAMPLES * (1 - CONFIDENCE_LEVEL) / 2)
    bounds = np.sort(np.hstack(batches))[:, [beyond, -1 - beyond]]
    return dict(zip(results.terms, map(tuple, bounds.tolist()), strict=True))


def gains_by_query(first: Fractions, second: Fractions) -> Floats:
    """Each query's share of the first system's gain.

    For a ratio such as F1, this is a first-order approximation.
    """
    top, bottom = (first.top + second.top) / 2, (first.bottom + second.bottom) / 2
    value = ratio(top.sum(axis=0), bottom.sum(axis=0))
    change = first.top - second.top - value * (first.bottom - second.bottom)
    return np.asarray(ratio(change, bottom.mean(axis=0)).mean(axis=1))


def paired_p_value(first: Floats, second: Floats, seed: int = 0) -> float:
    """A two-sided paired randomisation test of two systems' values for each query."""
    return p_values(np.array([first - second]), seed)[0]


def held_out_p_value(gains: Floats, seed: int = 0) -> float:
    """The randomisation test for cross-validated gains, with their variance inflated."""
    discounted = gains - gains.mean() * (1 - _VARIANCE_INFLATION**-0.5)
    return p_values(np.array([discounted]), seed)[0]


def permutations_for(tests: int) -> int:
    """How many permutations so many tests need.

    A p-value is at least 1 / permutations, and Holm's correction multiplies it by the number of
    tests.
    """
    if tests / _MOST_PERMUTATIONS > SIGNIFICANCE:
        warn(f"among {tests:,} tests none can be significant; give --baseline, or fewer runs")
        return PERMUTATIONS
    return min(max(PERMUTATIONS, _PERMUTATIONS_A_TEST * tests), _MOST_PERMUTATIONS)


def p_values(differences: Floats, seed: int = 0, permutations: int = PERMUTATIONS) -> list[float]:
    """The randomisation test for each row of tests x queries.

    The tests share their random signs, since drawing those takes most of the time.
    """
    random, (tests, queries) = np.random.default_rng(seed), differences.shape
    observed = abs(differences.sum(axis=1, keepdims=True)) - 1e-9
    as_large = np.zeros(tests)
    for size in _batch_sizes(permutations, max(queries, tests)):
        signs = 2.0 * random.integers(2, size=(size, queries), dtype=np.bool_) - 1
        as_large += (np.abs(differences @ signs.T) >= observed).sum(axis=1)
    return [float(count + 1) / (permutations + 1) for count in as_large]


def holm(uncorrected: list[float]) -> list[float]:
    """Holm's correction for making several comparisons."""
    order = np.argsort(uncorrected)
    scaled = np.array(uncorrected)[order] * np.arange(len(order), 0, -1)
    corrected = np.empty(len(order))
    corrected[order] = np.minimum(np.maximum.accumulate(scaled), 1)
    return [float(value) for value in corrected]


@lru_cache(maxsize=1)
def _resamples(queries: int, size: int, seed: int, batch: int) -> Floats:
    """How often each resample draws each query. The cache shares them among metrics and runs."""
    drawn = np.random.default_rng([seed, batch]).integers(queries, size=(size, queries))
    drawn += queries * np.arange(size)[:, None]
    return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)


def _batch_sizes(total: int, queries: int) -> Iterator[int]:
    step = max(1, 1_000_000 // max(queries, 1))
    return (min(step, total - start) for start in range(0, total, step))
