"""Finding, among very many texts, those that BM25 puts nearest to a query."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.errors import InputError
from cqarank.storage.strings import Strings
from cqarank.text.analysers import Analyser, analyse

_BATCH = 40_000


@dataclass(frozen=True, eq=False)
class InvertedIndex:
    """bm25s's matrix of weights: for each word, the texts that hold it and what it adds to each."""

    analyser: Analyser
    size: int
    vocabulary: Strings
    """Sorted."""
    offsets: Ints
    rows: Ints
    weights: Floats

    @staticmethod
    def build(texts: Iterable[str], analyser: Analyser) -> InvertedIndex:
        import bm25s

        vocabulary, documents = _numbered(iter(texts), analyser)
        if not any(documents):
            raise InputError("there is no word to index but stop words; check the archive's text")
        matrix = bm25s.BM25(csc_backend="scipy").build_index_from_ids(
            list(range(len(vocabulary))), documents, show_progress=False
        )
        columns = (matrix[name] for name in ("indptr", "indices", "data"))
        return InvertedIndex(analyser, len(documents), Strings.pack(vocabulary), *columns)

    def scores(self, query: str) -> Floats:
        """As bm25s's `get_scores`, whose import alone takes longer than an answer."""
        tokens = analyse([query], self.analyser)
        scores = np.zeros(self.size, dtype=self.weights.dtype)
        for word, count in zip(tokens.bags.words, tokens.bags.counts.tolist(), strict=True):
            entries = self._entries(tokens.vocabulary[word])
            np.add.at(scores, self.rows[entries], count * self.weights[entries])
        return scores

    def best(self, query: str, count: int) -> Ints:
        """The nearest texts that share a word with the query. Ties go to the earlier text."""
        scores = self.scores(query)
        rows = np.flatnonzero(scores > 0)
        if len(rows) > count:
            found = scores[rows]
            rows = rows[found >= np.partition(found, -count)[-count]]
        return rows[np.argsort(-scores[rows], kind="stable")[:count]]

    def _entries(self, word: str) -> slice:
        place = bisect_left(self.vocabulary, word)
        known = place < len(self.vocabulary) and self.vocabulary[place] == word
        return slice(self.offsets[place], self.offsets[place + known])


def _numbered(texts: Iterator[str], analyser: Analyser) -> tuple[list[str], list[memoryview]]:
    """The sorted vocabulary, and each text as places in it. Batches keep the memory low."""
    parts = []
    while batch := list(islice(texts, _BATCH)):
        parts.append(analyse(batch, analyser))
    vocabulary = sorted({word for part in parts for word in part.vocabulary})
    places = {word: place for place, word in enumerate(vocabulary)}
    documents = []
    for part in parts:
        # Views give bm25s the plain integers that it counts, without a list for each text.
        ids = np.array([places[word] for word in part.vocabulary], np.int32)[part.ids].data
        documents += [ids[start:end] for start, end in pairwise(part.offsets.tolist())]
    return vocabulary, documents
