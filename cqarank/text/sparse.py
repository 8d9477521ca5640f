"""Texts as rows of SciPy sparse matrices."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cqarank.arrays import Floats, Ints, offsets_of, ratio
from cqarank.text.tokens import Tokens

_HASH_FACTOR = 0x9E3779B97F4A7C15


def unit_rows(matrix: Any) -> Any:
    lengths = np.sqrt(row_totals(matrix, matrix.data**2))
    return with_values(matrix, matrix.data * np.repeat(ratio(1, lengths), np.diff(matrix.indptr)))


def with_values(matrix: Any, values: Floats) -> Any:
    return type(matrix)((values, matrix.indices, matrix.indptr), matrix.shape)


def row_totals(matrix: Any, values: Floats) -> Floats:
    """Each row's sum of a value for each stored entry."""
    totals: Floats = with_values(matrix, values) @ np.ones(matrix.shape[1])
    return totals


def values_in_own_thread(by_thread: Any, by_pair: Any, offsets: Ints) -> Floats:
    """For each entry of `by_pair`, what its thread's row of `by_thread` has in that column."""
    values, row = np.empty(by_pair.nnz), np.zeros(by_thread.shape[1])
    bounds = by_pair.indptr[offsets].tolist()
    for thread, (start, end) in enumerate(pairwise(bounds)):
        entries = slice(*by_thread.indptr[thread : thread + 2])
        row[by_thread.indices[entries]] = by_thread.data[entries]
        values[start:end] = row[by_pair.indices[start:end]]
        row[by_thread.indices[entries]] = 0
    return values


def dot_with_own_thread(by_thread: Any, by_pair: Any, offsets: Ints) -> Floats:
    return row_totals(by_pair, by_pair.data * values_in_own_thread(by_thread, by_pair, offsets))


def character_grams(words: Iterable[str], lengths: Sequence[int]) -> Tokens:
    """A text for each word: its n-grams, with its edges marked."""
    marked, longest = [f" {word} " if word else "" for word in words], max(lengths)
    sizes = np.fromiter(map(len, marked), np.int64, len(marked))
    offsets = offsets_of(sizes)
    letters = np.frombuffer(("".join(marked) + "\0" * longest).encode("utf-32-le"), "<u4")
    room = np.repeat(offsets[1:], sizes) - np.arange(offsets[-1])
    starts, kinds = np.nonzero(room[:, None] >= np.array(lengths))
    within = np.arange(longest) < np.array(lengths)[:, None]
    grams = sliding_window_view(letters, longest)[starts] * within[kinds]
    # Integers sort far faster than strings, so n-grams are told apart by a 64-bit hash.
    hashes = grams @ np.cumprod(np.full(longest, _HASH_FACTOR, np.uint64))
    distinct, ids = np.unique(hashes, return_inverse=True)
    examples = np.empty(len(distinct), np.int64)
    examples[ids] = np.arange(len(ids))
    vocabulary = grams[examples].view(f"U{longest}").ravel().tolist()
    return Tokens(vocabulary, ids.astype(np.int32), np.searchsorted(starts, offsets))
