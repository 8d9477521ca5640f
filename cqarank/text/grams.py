"""Words as their character n-grams, which forgives clitics, inflections and misspellings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cqarank.arrays import Ints, look_up, offsets_of
from cqarank.memo import per_input
from cqarank.text.analysers import Analyser, analysed
from cqarank.text.hashing import as_hashes, code_points, summands
from cqarank.text.sparse import sparse_rows
from cqarank.threads import Threads

_SIEVE = 1 << 16


@dataclass(frozen=True, eq=False)
class Grams:
    """The n-grams of some words. Each is known only by the `hash_words` of its letters."""

    hashes: Ints
    """The hashes of all the words' n-grams, concatenated."""
    sizes: Ints
    """The number of n-grams of each word."""

    @cached_property
    def counted(self) -> tuple[Ints, Any]:
        """The distinct n-grams in ascending order, and a words x n-grams matrix of counts."""
        distinct, columns = np.unique(self.hashes, return_inverse=True)
        return distinct, _counts(columns, offsets_of(self.sizes), len(distinct))

    def counts_of(self, wanted: Ints) -> Any:
        """A sparse words x `wanted` matrix of counts. `wanted` is in ascending order."""
        # Few n-grams are wanted, and their last bits rule out most of the others without a search.
        sieve = np.zeros(_SIEVE, dtype=bool)
        sieve[wanted & _SIEVE - 1] = True
        entries = sieve[self.hashes & _SIEVE - 1].nonzero()[0]
        found, columns = look_up(wanted, self.hashes[entries])
        return _counts(columns, entries[found].searchsorted(offsets_of(self.sizes)), len(wanted))


@per_input
def vocabulary_grams(threads: Threads, analyser: Analyser) -> Grams:
    return character_grams(analysed(threads, analyser).vocabulary)


def character_grams(words: Sequence[str], lengths: Sequence[int] = (3, 4)) -> Grams:
    """The n-grams of each word, padded with a space at each end. `lengths` must be ascending."""
    sizes, longest = np.fromiter(map(len, words), np.int64, len(words)) + 2, lengths[-1]
    count, letters = sizes.sum(), code_points(f" {'  '.join(words)} " + " " * longest)
    # The hash of the n-gram at each letter is that of the shorter one, plus one more summand.
    sums, total = np.empty((count, len(lengths)), np.uint64), np.zeros(count, np.uint64)
    for length in range(1, longest + 1):
        total += summands(letters[length - 1 :][:count], np.array([length]))
        if length in lengths:
            sums[:, lengths.index(length)] = total
    room = sizes.cumsum().repeat(sizes) - np.arange(count)
    fitting = np.column_stack([room >= length for length in lengths])
    totals = sum(np.maximum(sizes - length + 1, 0) for length in lengths)
    return Grams(as_hashes(sums.ravel()[fitting.ravel()]), np.asarray(totals))


def _counts(columns: Ints, offsets: Ints, width: int) -> Any:
    counts = sparse_rows(np.ones(len(columns)), columns, offsets, width)
    counts.sum_duplicates()
    return counts
