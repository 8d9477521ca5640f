"""Putting members' scores on one scale.

Rounding decides which pairs tie, so reordering this arithmetic could change rankings.
"""

from collections.abc import Callable
from typing import Literal

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.threads import Pairs, Run

Scaling = Literal["minmax", "zscore", "rank"]


def min_max(scores: Floats, low: Floats | float, high: Floats | float) -> Floats:
    """(x - low) / (high - low), clipped to [0, 1]. A constant scales to 0."""
    return np.clip(ratio(scores - low, high - low), 0, 1)


def local_scores(pairs: Pairs, scores: Floats) -> Floats:
    return min_max(scores, pairs.lowest(scores), pairs.highest(scores))


def rank_scores(pairs: Pairs, scores: Floats) -> Floats:
    """1 for the query's best pair, and 1/n less for each place below."""
    return 1 - (pairs.ranks(scores) - 1) / pairs.sizes[pairs.thread_of]


def reciprocal_ranks(pairs: Pairs, scores: Floats) -> Floats:
    """1 / (60 + rank), with the constant of Cormack, Clarke and Buettcher."""
    return 1 / (60.0 + pairs.ranks(scores))


def borda_points(pairs: Pairs, scores: Floats) -> Floats:
    """n for the best of the query's n pairs, and 1 for the worst."""
    return pairs.sizes[pairs.thread_of] + 1.0 - pairs.ranks(scores)


def over_retrieved(
    scale: Callable[[Pairs, Floats], Floats], run: Run, *, lowest: bool = False
) -> Floats:
    """Scale only the retrieved pairs. The rest get 0, or with `lowest` their query's lowest."""
    retrieved = run.retrieved
    if retrieved.all():
        return scale(run.pairs, run.scores)
    points = np.full(len(retrieved), np.inf)
    points[retrieved] = scale(run.pairs.where(retrieved), run.scores[retrieved])
    if lowest:
        points = np.where(retrieved, points, run.pairs.lowest(points))
    return np.where(points < np.inf, points, 0)


SCALINGS: dict[Scaling, Callable[[Pairs, Floats], Floats]] = {
    "minmax": local_scores,
    "zscore": Pairs.z_scores,
    "rank": rank_scores,
}
