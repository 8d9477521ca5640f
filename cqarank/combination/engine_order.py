"""How far to trust the search engine's order, judged without labels."""

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.threads import Threads

_VALIDITY = 0.7
"""How well an order that carries signal foretells relevance, where the content does so by 1."""
_TRUSTED_CORRELATION = 0.2


def earliness(threads: Threads) -> Floats:
    """Each pair's place, as a z-score in its thread. The first places differ most."""
    return threads.pairs.z_scores(-np.log(np.maximum(threads.positions, 0.5)))


def trusted_weight(correlation: float = 0.3) -> float:
    """The order's say, where the content's is 1: the less, the more it repeats the content.

    This is the least-squares weight of the weaker of two correlated predictors.
    """
    correlation = min(max(correlation, 0), 0.5)
    return (_VALIDITY - correlation) / (1 - _VALIDITY * correlation)


def earned_weight(threads: Threads, content: Floats) -> float:
    """An order that carries signal agrees with the content, and noise does not.

    Two standard errors come off their correlation, so that chance earns no trust.
    """
    agreement = earliness(threads) * threads.pairs.z_scores(content)
    compared = int(np.count_nonzero(agreement))
    correlation = float(ratio(agreement.sum(), compared))
    assured = correlation - 2 / np.sqrt(max(compared - len(threads), 1))
    return float(np.clip(assured / _TRUSTED_CORRELATION, 0, 1)) * trusted_weight(correlation)
