"""How far to trust the search engine's order, judged without labels."""

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.rankers.words.bm25 import Bm25
from cqarank.rankers.words.tfidf import TfIdf
from cqarank.threads import Threads

_VALIDITY = 0.7
"""How well an order that carries signal foretells relevance, where the content does so by 1."""
_TRUSTED_CORRELATION = 0.2
_INDEPENDENT, _REDUNDANT = 0.3, 0.5
"""Shares of an order's variance that matching words explains."""


def earliness(threads: Threads, *, rows: bool = False) -> Floats:
    """Each pair's place, as a z-score in its thread. The first places differ most.

    It is 0 where no position is stated, unless the order of the `rows` is to count.
    """
    places = threads.pairs.z_scores(-np.log(np.maximum(threads.positions, 0.5)))
    return places if rows else places * threads.has_positions


def trusted_weight(correlation: float = 0.3) -> float:
    """The order's say, where the content's is 1: the less, the more it repeats the content.

    This is the least-squares weight of the weaker of two correlated predictors.
    """
    correlation = min(max(correlation, 0), 0.5)
    return (_VALIDITY - correlation) / (1 - _VALIDITY * correlation)


def earned_weight(threads: Threads, content: Floats) -> float:
    """An order that carries signal agrees with the content, and noise does not.

    Two standard errors come off their correlation, so that chance earns no trust. Nor does an
    engine that only matches the query's words, which the members do better.
    """
    agreement = earliness(threads) * threads.pairs.z_scores(content)
    compared = int(np.count_nonzero(agreement))
    correlation = float(ratio(agreement.sum(), compared))
    assured = correlation - 2 / np.sqrt(max(compared - len(threads), 1))
    if assured <= 0:
        return 0.0
    novelty = np.interp(_explained_by_words(threads), [_INDEPENDENT, _REDUNDANT], [1, 0])
    return float(min(assured / _TRUSTED_CORRELATION, 1) * novelty * trusted_weight(correlation))


def _explained_by_words(threads: Threads) -> float:
    """The adjusted R squared of the positions' ranks, on those of the usual lexical engines."""
    pairs, stated = threads.pairs, threads.has_positions
    engines = [cls(field=part) for cls in (Bm25, TfIdf) for part in ("both", "question", "answer")]

    def ranks(scores: Floats) -> Floats:
        # An engine leaves what it scores alike in some order, which is thus no news either.
        order = np.lexsort((threads.positions, -scores, pairs.thread_of))
        told_apart = pairs.highest(scores) > pairs.lowest(scores)
        return (pairs.z_scores(np.argsort(order).astype(float)) * told_apart)[stated]

    target = ranks(-threads.positions.astype(float))
    known = np.column_stack([ranks(each.fit(threads).score(threads).scores) for each in engines])
    residuals = target - known @ np.linalg.lstsq(known, target)[0]
    freedom = len(target) / max(len(target) - len(engines), 1)
    return float(1 - freedom * ratio(residuals @ residuals, target @ target))
