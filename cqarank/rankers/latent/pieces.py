"""A word's pieces are itself and its character n-grams. Each is known by a hash of its letters."""

from typing import Any, NamedTuple

import numpy as np

from cqarank.arrays import Ints, offsets_of
from cqarank.text.grams import character_grams
from cqarank.text.hashing import hash_words, scrambled
from cqarank.text.sparse import sparse_rows, unit_values


class WordPieces(NamedTuple):
    pieces: Ints
    """The pieces' hashes. They are sorted, so a word's sum does not depend on the other words."""
    shares: Any
    """A sparse words x pieces matrix. A word itself weighs as much as all its n-grams."""


def split_into_pieces(words: list[str]) -> WordPieces:
    grams, own = character_grams(words), whole_words(words)
    hashes = np.insert(grams.hashes, offsets_of(grams.sizes)[:-1], own)
    pieces, columns = np.unique(hashes, return_inverse=True)
    offsets = offsets_of(grams.sizes + 1)
    counts = np.ones(len(columns))
    counts[offsets[:-1]] = 0
    shares = sparse_rows(counts, columns, offsets, len(pieces))
    shares.sum_duplicates()
    # The entries that are still 0 are the words themselves.
    shares.data = np.where(shares.data, unit_values(shares, shares.data), 1).astype(np.float32)
    return WordPieces(pieces, shares)


def whole_words(words: list[str]) -> Ints:
    """Hash the piece that stands for each whole word."""
    return hash_words([f"<{word}>" for word in words])


def random_signs(pieces: Ints, size: int, seed: int) -> Ints:
    """Give each piece a random row of +1 and -1. Its hash sets the row, so none is stored."""
    streams = scrambled(np.arange(1, 1 - (-size // 64), dtype=np.uint64) + np.uint64(seed << 32))
    bits = scrambled(pieces.view(np.uint64)[:, None] ^ streams).astype("<u8", copy=False)
    signs = np.unpackbits(bits.view(np.uint8), axis=1, count=size).view(np.int8)
    signs += signs
    signs -= 1
    return signs
