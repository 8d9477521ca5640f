"""Array types, and the few operations that NumPy lacks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]


def offsets_of(sizes: Sequence[int] | Ints) -> Ints:
    """Where each row starts when rows of these sizes lie end to end, and where the last ends."""
    offsets = np.zeros(len(sizes) + 1, dtype=np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def spans(starts: Ints, sizes: Ints) -> Ints:
    """The ranges [start, start + size), end to end."""
    offsets = offsets_of(sizes)
    return np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])


def look_up(sorted_keys: Ints, keys: Ints) -> tuple[Bools, Ints]:
    """Which keys are present, and where those are in `sorted_keys`."""
    places = np.searchsorted(sorted_keys, keys)
    found = np.append(sorted_keys, -1)[places] == keys
    return found, places[found]


def ratio(top: Floats | Ints | float, bottom: Floats | Ints | float) -> Floats:
    """top / bottom, and 0 where that is undefined."""
    result = np.zeros(np.broadcast(top, bottom).shape)
    return np.divide(top, bottom, out=result, where=np.not_equal(bottom, 0))


def sigmoid(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds))


def logit(share: Floats | float) -> Floats:
    return np.asarray(np.log(share) - np.log1p(-share))
