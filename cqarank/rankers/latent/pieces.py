"""A word's pieces are itself and its character n-grams. Each is known by a hash of its letters."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cqarank.arrays import Ints, offsets_of
from cqarank.text.sparse import unit_rows
from cqarank.text.spelling import character_grams

_GRAM_LENGTHS = (3, 4)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Spelling(NamedTuple):
    pieces: Ints
    """Sorted, so that a word's sum over its pieces does not depend on the other words."""
    shares: Any
    """A sparse words x pieces matrix. A word itself weighs as much as all its n-grams."""


def spell(words: list[str]) -> Spelling:
    from scipy.sparse import csr_array, hstack, identity

    grams = character_grams(words, _GRAM_LENGTHS)
    hashes = np.append(whole_words(words), hash_words(grams.vocabulary))
    pieces, columns = np.unique(hashes, return_inverse=True)
    parts = hstack([identity(len(words), format="csr"), unit_rows(grams.matrix())], "csr")
    entries = parts.data.astype(np.float32), columns[parts.indices].astype(np.int32), parts.indptr
    shares = csr_array(entries, (len(words), len(pieces)))
    shares.sum_duplicates()
    return Spelling(pieces, shares)


def whole_words(words: list[str]) -> Ints:
    """Each word's own piece."""
    return hash_words([f"<{word}>" for word in words])


def random_signs(pieces: Ints, size: int, seed: int) -> Ints:
    """A row of +1 and -1 a piece, set by its hash, so that it need not be stored."""
    streams = _mixed(np.arange(1, 1 - (-size // 64), dtype=np.uint64) + np.uint64(seed << 32))
    bits = _mixed(pieces.view(np.uint64)[:, None] ^ streams).astype("<u8", copy=False)
    signs = np.unpackbits(bits.view(np.uint8), axis=1, count=size).view(np.int8)
    signs += signs
    signs -= 1
    return signs


def hash_words(words: Sequence[str]) -> Ints:
    letters = np.frombuffer("".join(words).encode("utf-32-le", "replace"), "<u4")
    return hash_rows(letters, offsets_of(list(map(len, words))))


def hash_rows(values: Ints, offsets: Ints) -> Ints:
    """63 bits for each stretch of `values`. Changing them would void every saved model."""
    places = np.arange(1, len(values) + 1) - np.repeat(offsets[:-1], np.diff(offsets))
    totals = np.zeros(len(values) + 1, np.uint64)
    np.cumsum(_mixed(values.astype(np.uint64) + places.view(np.uint64) * _GOLDEN), out=totals[1:])
    return (np.diff(totals[offsets]) >> np.uint64(1)).view(np.int64)


def _mixed(numbers: Any) -> Any:
    """SplitMix64's finaliser."""
    numbers = (numbers ^ numbers >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ numbers >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return numbers ^ numbers >> np.uint64(31)
