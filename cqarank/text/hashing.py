"""63-bit hashes of words and other sequences. Changing them would void every saved model.

A sequence's hash is the sum of a scrambled number for each item at its place, so NumPy can hash
many sequences at once.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cqarank.arrays import Ints, offsets_of

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_ROUNDS = np.array([[30, 0xBF58476D1CE4E5B9], [27, 0x94D049BB133111EB]], np.uint64)


def hash_words(words: Sequence[str]) -> Ints:
    return hash_rows(code_points("".join(words)), offsets_of(list(map(len, words))))


def hash_rows(values: Ints, offsets: Ints) -> Ints:
    """A hash of each row of `values`, where `offsets` marks the rows."""
    starts, ends = offsets[:-1], offsets[1:]
    places = np.arange(1, len(values) + 1) - starts.repeat(ends - starts)
    totals = np.zeros(len(values) + 1, np.uint64)
    summands(values, places).cumsum(out=totals[1:])
    return as_hashes(totals[ends] - totals[starts])


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")


def summands(values: Ints, places: Ints) -> Any:
    """What each value adds to a hash when it stands at that place, which counts from 1."""
    return scrambled(values.astype(np.uint64) + places.view(np.uint64) * _GOLDEN)


def as_hashes(sums: Any) -> Ints:
    """Turn 64-bit sums into hashes.

    One bit is dropped, so that they fit SQLite's signed integers.
    """
    hashes: Ints = (sums >> 1).view(np.int64)
    return hashes


def scrambled(numbers: Any) -> Any:
    """SplitMix64's finaliser. It overwrites the unsigned 64-bit numbers that it is given."""
    for shift, factor in _ROUNDS:
        numbers ^= numbers >> shift
        numbers *= factor
    numbers ^= numbers >> 31
    return numbers
