"""How far to trust the search engine's order, judged without labels."""

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.rankers.words.bm25 import Bm25
from cqarank.rankers.words.tfidf import TfIdf
from cqarank.threads import Threads

_VALIDITY = 0.7
"""How well a useful engine's order predicts relevance, relative to the content's score."""
_TRUSTED_CORRELATION = 0.2
_INDEPENDENT, _REDUNDANT = 0.3, 0.5
"""An order's weight fades between these shares of its variance that word matching explains."""


def position_z_scores(threads: Threads, *, rows: bool = False) -> Floats:
    """Turn each pair's position into a z-score in its thread. The first places differ most.

    It is 0 where the input states no position, unless `rows` says to use the order of the rows.
    """
    places = threads.pairs.z_scores(-np.log(np.maximum(threads.positions, 0.5)))
    return places if rows else places * threads.has_positions


def trusted_weight(correlation: float = 0.3) -> float:
    """The weight of a trusted order, relative to the content's. It falls as the two correlate.

    This is the least-squares weight of the weaker of two correlated predictors.
    """
    correlation = min(max(correlation, 0), 0.5)
    return (_VALIDITY - correlation) / (1 - _VALIDITY * correlation)


def estimated_weight(threads: Threads, content: Floats) -> float:
    """Estimate the order's weight from how well it agrees with the `content` scores.

    A useful order agrees with them, and noise does not. Two standard errors are taken off the
    correlation, so that chance gets no weight. An engine that only matches the query's words gets
    none either, since the members do that better.
    """
    agreement = position_z_scores(threads) * threads.pairs.z_scores(content)
    compared = int(np.count_nonzero(agreement))
    correlation = float(ratio(agreement.sum(), compared))
    assured = correlation - 2 / np.sqrt(max(compared - len(threads), 1))
    if assured <= 0:
        return 0.0
    novelty = np.interp(_explained_by_words(threads), [_INDEPENDENT, _REDUNDANT], [1, 0])
    return float(min(assured / _TRUSTED_CORRELATION, 1) * novelty * trusted_weight(correlation))


def _explained_by_words(threads: Threads) -> float:
    """How far BM25 and TF-IDF explain the engine's order: the adjusted R squared of their ranks."""
    pairs, stated = threads.pairs, threads.has_positions
    engines = [cls(field=part) for cls in (Bm25, TfIdf) for part in ("both", "question", "answer")]

    def ranks(scores: Floats) -> Floats:
        # Ties follow the engine's order, so that its way of breaking them does not look new.
        order = np.lexsort((threads.positions, -scores, pairs.thread_of))
        told_apart = pairs.highest(scores) > pairs.lowest(scores)
        return (pairs.z_scores(np.argsort(order).astype(float)) * told_apart)[stated]

    target = ranks(-threads.positions.astype(float))
    known = np.column_stack([ranks(each.fit(threads).score(threads).scores) for each in engines])
    residuals = target - known @ np.linalg.lstsq(known, target)[0]
    freedom = len(target) / max(len(target) - len(engines), 1)
    return float(1 - freedom * ratio(residuals @ residuals, target @ target))
