"""Any ranking metric, over members that may each have retrieved other pairs.

A query's value is a sum over its hits of gain x factor x discount[rank]. The factor is 1, or the
hits so far (AP), or whether this is the first (RR).
"""

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.search.kernels.compiling import count_ones, inlined, kernel
from cqarank.search.kernels.lanes import (
    LANES,
    Lanes,
    in_any_lane,
    in_single_precision,
    load,
    spread,
    store,
    where,
)
from cqarank.search.kernels.ranking import (
    MAXIMUM,
    SUM,
    SUM_TIMES_COUNT,
    bar_of,
    count_ahead,
    join_maxima,
    join_sums,
    score_heads,
)

ONE, _SO_FAR, _SO_FAR_OVER_FOUND, _FIRST = range(4)
FACTORS = {"AP": _SO_FAR, "map": _SO_FAR_OVER_FOUND, "RR": _FIRST}

# Each value is rounded to a whole number of these, so that sums are exact in any order.
PARTS = 2520**2 * 2**17


@kernel
def sum_values(
    layout: tuple[Floats, Ints, Ints, Ints, Floats],
    heads: Floats,
    tails: Ints,
    method: int,
    metric: tuple[int, bool, Floats],
    sums: Floats,
) -> None:
    """Add each query's value to sums[part, fold, tail, head]. `Packed` describes the layout.

    `metric` is the factor, whether it is official, and discounts of parts x ranks, ending in 0.
    """
    points, queries, irrelevant_before, holders, gains = layout
    factor, official, discounts = metric
    groups, longest = heads.shape[1] // LANES, 0
    for query in range(len(queries)):
        longest = max(longest, queries[query, 1])
    shared, held = np.empty((longest, LANES)), np.empty((longest, LANES))
    table, places = np.empty((longest, LANES)), np.empty(longest + 1, np.int64)
    values, ranks = np.empty((len(discounts), LANES)), np.empty(LANES)
    joining = SUM if method == SUM_TIMES_COUNT else method
    for query in range(len(queries)):
        rows = slice(queries[query, 0], queries[query, 0] + queries[query, 1])
        relevant, fold = queries[query, 2], queries[query, 3]
        own, scores = points[rows], table[: queries[query, 1]]
        for group in range(groups):
            in_head = score_heads(own, heads, group, joining, shared)
            _count_holders(holders[rows], heads, group, held)
            for tail in range(len(tails)):
                if method == MAXIMUM:
                    join_maxima(own, tails[tail], shared, scores)
                else:
                    join_sums(own, tails[tail], shared, in_head, joining, scores)
                _finish(scores, held, holders[rows], tails[tail], joining != method, official)
                bar = _lowest_that_counts(scores, relevant, factor, discounts.shape[1] - 2)
                kept = scores[: _keep_from(bar, scores, relevant, places)]
                hits = (irrelevant_before[rows][:relevant], places, gains[rows])
                divisor = _add_hits(kept, bar, hits, factor, discounts, values, ranks)
                for part in range(len(values)):
                    row = ((part * sums.shape[1] + fold) * len(tails) + tail) * groups + group
                    value = load(values, part) * spread(PARTS) / divisor
                    store(sums, row, load(sums, row) + (value + spread(2.0**52) - spread(2.0**52)))


@inlined
def _count_holders(holders: Ints, heads: Floats, group: int, held: Floats) -> None:
    """For each pair, how many of each head's members retrieved it."""
    for pair in range(len(holders)):
        count = spread(0)
        for member in range(len(heads)):
            count += load(heads[member], group) * spread(holders[pair] >> member & 1)
        store(held, pair, count)


@inlined
def _finish(
    scores: Floats, held: Floats, holders: Ints, tail: int, times_count: bool, official: bool
) -> None:
    for pair in range(len(scores)):
        count = load(held, pair) + spread(count_ones(holders[pair] & tail))
        score = load(scores, pair) * count if times_count else load(scores, pair)
        score = score if official else in_single_precision(score)
        store(scores, pair, where(count, score, spread(-np.inf)))


@inlined
def _lowest_that_counts(scores: Floats, relevant: int, factor: int, cutoff: int) -> Lanes:
    """No lower score can be a hit that counts, or be ahead of one. It is above -inf."""
    worst, best = spread(np.inf), spread(-np.inf)
    for pair in range(relevant):
        score = load(scores, pair)
        worst = where(score > spread(-np.inf), min(worst, score), worst)
        best = max(best, score)
    bar = max(worst, best) if factor == _FIRST else worst
    return max(bar, bar_of(scores, cutoff)) if 2 * cutoff <= len(scores) else bar


@inlined
def _keep_from(bar: Lanes, scores: Floats, relevant: int, places: Ints) -> int:
    """Close up the irrelevant rows that reach the bar. `places` gets where each row then starts."""
    kept = relevant
    for row in range(relevant, len(scores)):
        places[row], score = kept, load(scores, row)
        store(scores, kept, score)
        kept += in_any_lane(score >= bar)
    places[len(scores)] = kept
    return kept


@inlined
def _add_hits(
    scores: Floats,
    bar: Lanes,
    hits: tuple[Ints, Ints, Floats],
    factor: int,
    discounts: Floats,
    values: Floats,
    ranks: Floats,
) -> Lanes:
    """Fill `values`, and give what they are still to be divided by."""
    irrelevant_before, places, gains = hits
    relevant, uncounted = len(irrelevant_before), spread(discounts.shape[1] - 1)
    found = spread(0)
    for part in range(len(values)):
        store(values, part, spread(0))
    for pair in range(relevant):
        own = load(scores, pair)
        if not in_any_lane(own >= bar):
            continue
        later = places[relevant + irrelevant_before[pair]]
        so_far = count_ahead(scores, own, (0, pair), (pair + 1, relevant), spread(1))
        rank = count_ahead(scores, own, (relevant, later), (later, len(scores)), so_far)
        rank = where(own >= bar, min(rank, uncounted), uncounted)
        found += uncounted > rank
        weight = spread(1) if factor == ONE else spread(1) >= so_far if factor == _FIRST else so_far
        for part in range(len(values)):
            store(ranks, 0, rank)
            for lane in range(LANES):
                ranks[lane] = discounts[part, int(ranks[lane])]
            store(values, part, load(values, part) + load(ranks, 0) * weight * spread(gains[pair]))
    return max(found, spread(1)) if factor == _SO_FAR_OVER_FOUND else spread(1)
