"""Array types, and the few operations that NumPy lacks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]


def offsets_of(sizes: Sequence[int] | Ints) -> Ints:
    """The start of each row, and the end of the last, when rows of these sizes are concatenated."""
    offsets = np.zeros(len(sizes) + 1, dtype=np.int64)
    np.add.accumulate(sizes, out=offsets[1:], dtype=np.int64)
    return offsets


def blocks(count: int, size: int) -> list[slice]:
    """Slices that cover `count` rows, `size` at a time."""
    return [slice(start, start + size) for start in range(0, count, size)]


def spans(starts: Ints, sizes: Ints) -> Ints:
    """The concatenation of the ranges [start, start + size)."""
    offsets = offsets_of(sizes)
    places: Ints = (starts - offsets[:-1]).repeat(sizes)
    return places + np.arange(offsets[-1])


def look_up(sorted_keys: Ints, keys: Ints) -> tuple[Bools, Ints]:
    """Which keys are present, and where those are in `sorted_keys`."""
    places = sorted_keys.searchsorted(keys)
    found = sorted_keys.take(places, mode="clip") == keys if len(sorted_keys) else places > 0
    return found, places[found]


def distinct(*arrays: Ints) -> Ints:
    """The sorted distinct values of all the arrays. This is many times quicker than `np.unique`."""
    values = np.sort(np.concatenate(arrays))
    is_first = np.ones(len(values), dtype=bool)
    is_first[1:] = values[1:] != values[:-1]
    return values[is_first]


def renumbered(ids: Ints, count: int) -> tuple[Ints, Ints]:
    """The distinct `ids`, which are all below `count`, and the place of each id among them."""
    is_used, places = np.zeros(count, dtype=bool), np.empty(count, np.int32)
    is_used[ids] = True
    used = is_used.nonzero()[0]
    places[used] = np.arange(len(used))
    return used, places.take(ids)


def sums_of_rows(values: Floats | Ints | Bools, offsets: Ints) -> Floats:
    """The sum of each row of `values`, where `offsets` marks the rows.

    Rows are summed separately, so rounding in one never depends on the others.
    """
    sums, filled = np.zeros(len(offsets) - 1), offsets[1:] > offsets[:-1]
    sums[filled] = np.add.reduceat(values, offsets[:-1][filled])
    return sums


def ratio(top: Floats | Ints | float, bottom: Floats | Ints | float) -> Floats:
    """top / bottom, and 0 where that is undefined."""
    result = np.zeros(np.broadcast(top, bottom).shape)
    return np.divide(top, bottom, out=result, where=np.not_equal(bottom, 0))


def sigmoid(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds))


def logit(share: Floats | float) -> Floats:
    return np.asarray(np.log(share) - np.log1p(-share))
