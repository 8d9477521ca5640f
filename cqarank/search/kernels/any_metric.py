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
    SUM_TIMES_COUNT,
    bar_of,
    count_ahead,
    count_members,
    join_maximum,
    join_sum,
    score_heads,
)

ONE, _SO_FAR, _SO_FAR_OVER_FOUND, _FIRST = range(4)
FACTORS = {"AP": _SO_FAR, "map": _SO_FAR_OVER_FOUND, "RR": _FIRST}

# Each value is rounded to a whole number of these, so that sums are exact in any order.
PARTS = 2520**2 * 2**17

# Dropping rows costs about as much as ranking two hits, so it waits until so many are ranked.
_HITS_BETWEEN_DROPS = 4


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
    table, rows_kept = np.empty((longest, LANES)), np.empty(longest, np.int64)
    values, cutoff = np.empty((len(discounts), LANES)), discounts.shape[1] - 2
    for query in range(len(queries)):
        rows = slice(queries[query, 0], queries[query, 0] + queries[query, 1])
        relevant, fold = queries[query, 2], queries[query, 3]
        own, hits, before = points[rows], table[:relevant], irrelevant_before[rows][:relevant]
        ahead, bars = np.empty((relevant, LANES)), np.empty((relevant + 1, LANES))
        worst_first, lowest = np.arange(relevant), np.empty(relevant)
        for group in range(groups):
            in_head = score_heads(own, heads, group, method, shared)
            _count_holders(holders[rows], heads, group, held)
            for tail in range(len(tails)):
                members = count_members(in_head, tails[tail])
                subset = (tails[tail], members, method, official)
                tables = (own, holders[rows], shared, held)
                bar, kept = _score_rows(tables, subset, relevant, factor, table, rows_kept)
                if 2 * cutoff <= kept:
                    bar = max(bar, bar_of(table[:kept], cutoff))
                    kept = _drop_below(bar, table[:kept], rows_kept, relevant)
                _sort_hits(hits, bar, worst_first, lowest, bars)
                _rank_hits(table[:kept], rows_kept, before, worst_first, bars, ahead)
                divisor = _add_hits((hits, ahead, gains[rows]), bar, factor, discounts, values)
                for part in range(len(values)):
                    row = ((part * sums.shape[1] + fold) * len(tails) + tail) * groups + group
                    value = load(values, part) * spread(PARTS) / divisor
                    store(sums, row, load(sums, row) + (value + spread(2.0**52) - spread(2.0**52)))


@inlined
def _count_holders(holders: Ints, heads: Floats, group: int, held: Floats) -> None:
    """For each pair, how many of each head's members retrieved it."""
    groups = heads.shape[1] // LANES
    for pair in range(len(holders)):
        count = spread(0)
        for member in range(len(heads)):
            count += load(heads, member * groups + group) * spread(holders[pair] >> member & 1)
        store(held, pair, count)


@inlined
def _score_rows(
    tables: tuple[Floats, Ints, Floats, Floats],
    subset: tuple[int, Lanes, int, bool],
    relevant: int,
    factor: int,
    scores: Floats,
    rows_kept: Ints,
) -> tuple[Lanes, int]:
    """Score the relevant rows, and then the irrelevant ones that could be ahead of a hit.

    It gives the lowest score that counts, and how many rows are kept. `rows_kept` gets each one's
    place among the query's irrelevant rows.
    """
    points, holders, shared, held = tables
    tail, members, method, official = subset
    bar, kept = spread(-np.inf), 0
    for pair in range(len(points)):
        count = load(held, pair) + spread(count_ones(holders[pair] & tail))
        if method == MAXIMUM:
            score = join_maximum(points, pair, tail, shared)
        else:
            counted = count if method == SUM_TIMES_COUNT else members
            score = join_sum(points, pair, tail, shared, counted, method)
        score = where(count, score if official else in_single_precision(score), spread(-np.inf))
        store(scores, kept, score)
        rows_kept[kept] = pair - relevant
        kept += in_any_lane(score >= bar)
        if pair == relevant - 1:
            bar = _lowest_hit(scores[:relevant], factor)
    return bar, kept


@inlined
def _lowest_hit(relevant: Floats, factor: int) -> Lanes:
    """No lower score can be a hit that counts, or be ahead of one. It is above -inf."""
    worst, best = spread(np.inf), spread(-np.inf)
    for pair in range(len(relevant)):
        score = load(relevant, pair)
        worst = where(score > spread(-np.inf), min(worst, score), worst)
        best = max(best, score)
    return max(worst, best) if factor == _FIRST else worst


@inlined
def _drop_below(bar: Lanes, scores: Floats, rows_kept: Ints, relevant: int) -> int:
    """Close up the irrelevant rows that reach the bar in any lane, and give the new length."""
    kept = relevant
    for row in range(relevant, len(scores)):
        score = load(scores, row)
        store(scores, kept, score)
        rows_kept[kept] = rows_kept[row]
        kept += in_any_lane(score >= bar)
    return kept


@inlined
def _sort_hits(relevant: Floats, bar: Lanes, order: Ints, lowest: Floats, bars: Floats) -> None:
    """Put the hits in `order` of their lowest score that counts, in any lane.

    `bars` gets, for each place in that order, each lane's lowest such score from there on.
    """
    for pair in range(len(relevant)):
        score = load(relevant, pair)
        store(bars, 0, where(score >= bar, score, spread(np.inf)))
        lowest[pair] = np.inf
        for lane in range(LANES):
            lowest[pair] = min(lowest[pair], bars[0, lane])
    # An insertion sort, since the last subset's order is nearly right.
    for place in range(1, len(order)):
        while place and lowest[order[place - 1]] > lowest[order[place]]:
            order[place - 1], order[place] = order[place], order[place - 1]
            place -= 1
    store(bars, len(order), spread(np.inf))
    for place in range(len(order) - 1, -1, -1):
        score, later = load(relevant, order[place]), load(bars, place + 1)
        store(bars, place, where(score >= bar, min(score, later), later))


@inlined
def _rank_hits(
    scores: Floats,
    rows_kept: Ints,
    irrelevant_before: Ints,
    order: Ints,
    bars: Floats,
    ahead: Floats,
) -> None:
    """Fill `ahead` with the irrelevant rows that beat each hit.

    The worst hit comes first, so that fewer and fewer rows are left that could beat another.
    """
    relevant, kept, next_drop = len(order), len(scores), _HITS_BETWEEN_DROPS
    for place in range(relevant):
        if not in_any_lane(spread(np.inf) > load(bars, place)):
            break
        if place == next_drop:
            kept = _drop_below(load(bars, place), scores[:kept], rows_kept, relevant)
            next_drop += max(_HITS_BETWEEN_DROPS, place // 3)
        pair, later, end = order[place], relevant, kept
        while later < end:
            middle = (later + end) // 2
            if rows_kept[middle] < irrelevant_before[pair]:
                later = middle + 1
            else:
                end = middle
        own = load(scores, pair)
        store(ahead, pair, count_ahead(scores, own, (relevant, later), (later, kept), spread(0)))


@inlined
def _add_hits(
    hits: tuple[Floats, Floats, Floats], bar: Lanes, factor: int, discounts: Floats, values: Floats
) -> Lanes:
    """Fill `values`, and give what they are still to be divided by."""
    scores, ahead, gains = hits
    relevant, uncounted = len(scores), spread(discounts.shape[1] - 1)
    found = spread(0)
    for part in range(len(values)):
        store(values, part, spread(0))
    for pair in range(relevant):
        own = load(scores, pair)
        if not in_any_lane(own >= bar):
            continue
        so_far = count_ahead(scores, own, (0, pair), (pair + 1, relevant), spread(1))
        rank = where(own >= bar, min(so_far + load(ahead, pair), uncounted), uncounted)
        found += uncounted > rank
        weight = spread(1) if factor == ONE else spread(1) >= so_far if factor == _FIRST else so_far
        for part in range(len(values)):
            store(ahead, pair, rank)
            for lane in range(LANES):
                ahead[pair, lane] = discounts[part, int(ahead[pair, lane])]
            gained = load(ahead, pair) * weight * spread(gains[pair])
            store(values, part, load(values, part) + gained)
    return max(found, spread(1)) if factor == _SO_FAR_OVER_FOUND else spread(1)
