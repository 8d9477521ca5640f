"""Written words with their counts, to be searched by spelling."""

from bisect import bisect_left
from functools import cached_property

import numpy as np

from cqarank.arrays import Ints, offsets_of
from cqarank.text.normalise import fold_all

_AFTER_EVERY_LETTER = "\U0010ffff"
_ARABIC_BLOCK = "\u0600", "\u0700"


class Vocabulary:
    """Words are looked up in their folded form, and shown in their commonest spelling."""

    def __init__(self, words: list[str], counts: Ints) -> None:
        """`words` are cleaned. One that is listed several times has the sum of its `counts`."""
        order = np.argsort(counts, kind="stable")  # so the commonest spelling is numbered last
        self._spellings: list[str] = np.array(words, dtype=object)[order].tolist()
        folded = fold_all(self._spellings)
        self._numbers = dict(zip(folded, range(len(folded)), strict=True))
        numbers = np.fromiter(map(self._numbers.__getitem__, folded), np.int64, len(folded))
        self._counts = np.bincount(numbers, counts[order]).astype(np.int64)
        self.total = int(counts.sum())

    def __contains__(self, word: str) -> bool:
        return word in self._numbers

    def count(self, word: str) -> int:
        number = self._numbers.get(word)
        return 0 if number is None else int(self._counts[number])

    def spelling(self, word: str) -> str:
        number = self._numbers.get(word)
        return word if number is None else self._spellings[number]

    @cached_property
    def arabic_share(self) -> float:
        """The share of all the counts that words in Arabic letters have."""
        first, last = _ARABIC_BLOCK
        arabic = [number for word, number in self._numbers.items() if first <= word < last]
        return float(self._counts[arabic].sum() / max(self.total, 1))

    @cached_property
    def _sorted(self) -> list[str]:
        return [*sorted(self._numbers), _AFTER_EVERY_LETTER]

    @cached_property
    def _sorted_counts(self) -> Ints:
        return self._counts[list(map(self._numbers.__getitem__, self._sorted[:-1]))]

    def has_prefix(self, prefix: str) -> bool:
        words = self._sorted
        return words[bisect_left(words, prefix)].startswith(prefix)

    def completions(self, prefix: str, most: int) -> list[str]:
        """The `most` commonest words that begin with `prefix`."""
        first = bisect_left(self._sorted, prefix)
        end = bisect_left(self._sorted, prefix + _AFTER_EVERY_LETTER)
        commonest = np.argsort(-self._sorted_counts[first:end], kind="stable")[:most]
        return [self._sorted[first + place] for place in commonest.tolist()]

    def near(self, word: str, edits: int) -> list[str]:
        """The words within so many insertions, deletions, substitutions or swaps of letters."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        words, lengths, letters = self._by_length
        first, end = lengths.searchsorted([len(word) - edits, len(word) + edits + 1])
        # An edit adds at most one letter to a word's set, and removes at most one. That test is
        # far quicker than the distance, and leaves few words.
        own = np.uint64(sum({1 << ord(letter) % 64 for letter in word}))
        others = letters[first:end]
        close = np.flatnonzero(np.bitwise_count(others & ~own) <= edits)
        close = close[np.bitwise_count(own & ~others[close]) <= edits]
        choices = words[first + close].tolist()
        found = extract(word, choices, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return [each[0] for each in found]

    @cached_property
    def _by_length(self) -> tuple[np.ndarray, Ints, np.ndarray]:
        """The words from short to long, their lengths, and each one's letters as a set of bits."""
        words = sorted(filter(None, self._numbers), key=len)
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        letters = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
        bits = np.uint64(1) << (letters % 64).astype(np.uint64)
        sets = np.bitwise_or.reduceat(bits, offsets_of(lengths)[:-1])
        return np.array(words, dtype=object), lengths, sets
