"""Values and statistics keyed by word, so that they can be applied to another vocabulary."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import compress, repeat

import numpy as np

from cqarank.arrays import Floats, Ints, look_up
from cqarank.text.hashing import hash_words
from cqarank.text.tokens import Tokens


@dataclass(frozen=True, eq=False)
class WordValues:
    words: list[str]
    values: Floats

    @staticmethod
    def of_nonzero(vocabulary: list[str], values: Floats | Ints) -> WordValues:
        kept = values != 0
        return WordValues(list(compress(vocabulary, kept.tolist())), values[kept].astype(float))

    @property
    def content(self) -> tuple[str | bytes, bytes]:
        """The words and the values, in a form from which a cache key can be made."""
        return " ".join(self.words), self.values.tobytes()

    @cached_property
    def _places(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def places(self, vocabulary: list[str]) -> Ints:
        """Where each word stands in `words`, or -1."""
        return np.fromiter(map(self._places.get, vocabulary, repeat(-1)), np.int64, len(vocabulary))

    def of(self, vocabulary: list[str]) -> Floats:
        """The value of each word, or 0 for a word that is not listed."""
        places = self.places(vocabulary)
        return (
            np.where(places >= 0, self.values[places], 0) if self.words else np.zeros(len(places))
        )

    @cached_property
    def hashed(self) -> HashedValues:
        order = np.argsort(hashes := hash_words(self.words))
        return HashedValues([], self.values[order], hashes[order])


@dataclass(frozen=True, eq=False)
class HashedValues(WordValues):
    """The values of words, or of n-grams, that are known only by their hashes."""

    kind = "hashed"

    hashes: Ints
    """The sorted hashes. They replace `words`, which is empty."""
    left_out: float = 0.0
    """The value of any other word."""

    @staticmethod
    def of_sorted(hashes: Ints, values: Floats) -> HashedValues:
        kept = values != 0
        return HashedValues([], values[kept], hashes[kept])

    @property
    def content(self) -> tuple[str | bytes, bytes]:
        return self.hashes.tobytes(), self.values.tobytes()

    @property
    def hashed(self) -> HashedValues:
        return self

    def of(self, vocabulary: list[str]) -> Floats:
        return self.of_hashes(hash_words(vocabulary))

    def of_hashes(self, hashes: Ints) -> Floats:
        values = np.full(len(hashes), self.left_out, dtype=float)
        found, places = look_up(self.hashes, hashes)
        values[found] = self.values[places]
        return values


@dataclass(frozen=True, eq=False)
class WordStatistics:
    documents: int
    mean_length: float
    frequencies: WordValues
    """The number of documents that hold each word."""

    @staticmethod
    def count(documents: Tokens) -> WordStatistics:
        counts = np.bincount(documents.bags.words, minlength=len(documents.vocabulary))
        frequencies = WordValues.of_nonzero(documents.vocabulary, counts)
        mean_length = len(documents.ids) / max(len(documents), 1)
        return WordStatistics(len(documents), mean_length, frequencies)

    def idf(self, vocabulary: list[str]) -> Floats:
        """Lucene's IDF, log(1 + (N - df + 0.5) / (df + 0.5)), which is never negative."""
        return self.idf_at(self.frequencies.of(vocabulary))

    def idf_of_hashes(self, hashes: Ints) -> Floats:
        return self.idf_at(self.frequencies.hashed.of_hashes(hashes))

    def idf_at(self, frequencies: Floats) -> Floats:
        return np.log((self.documents + 1) / (frequencies + 0.5))
