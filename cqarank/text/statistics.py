"""Numbers attached to words, which outlive the vocabulary that they were counted in."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import compress, repeat

import numpy as np

from cqarank.arrays import Floats, Ints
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
        """All that tells it from another, for a key."""
        return " ".join(self.words), self.values.tobytes()

    @cached_property
    def _places(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def places(self, vocabulary: list[str]) -> Ints:
        """Where each word stands in `words`, or -1."""
        return np.fromiter(map(self._places.get, vocabulary, repeat(-1)), np.int64, len(vocabulary))

    def of(self, vocabulary: list[str], unknown: float = 0.0) -> Floats:
        places = self.places(vocabulary)
        values = np.full(len(places), unknown, dtype=float)
        values[places >= 0] = self.values[places[places >= 0]]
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
        """Lucene's: log(1 + (N - df + 0.5) / (df + 0.5)), which is never negative."""
        return np.log((self.documents + 1) / (self.frequencies.of(vocabulary) + 0.5))
