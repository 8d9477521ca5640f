from dataclasses import dataclass
from typing import Any

import numpy as np

from cqarank.arrays import Floats, Ints, distinct, offsets_of, ratio, spans
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.topical import (
    ABOUT_FOCUS,
    ABOUT_LEAD,
    TopicalRanker,
    mentions,
    prominences,
    topical_vectors,
)
from cqarank.rankers.options import option
from cqarank.rankers.words.bm25 import saturation
from cqarank.text.grams import Grams, vocabulary_grams
from cqarank.text.sparse import dot_with_own_thread, row_range, row_sizes, row_totals, with_values
from cqarank.text.statistics import HashedValues, WordStatistics
from cqarank.threads import Threads

_K1, _B = 1.0, 0.75
# Queries are taken in blocks, and only a block's own n-grams are counted, to keep matrices small.
_THREADS_AT_ONCE = 32


@dataclass(eq=False, kw_only=True)
class Letters(TopicalRanker):
    """BM25 over character 3- and 4-grams, which finds a word inside another form of it.

    Each of the query's words shares its topical weight among its n-grams, and the rare n-grams get
    more. The score is about 1 for a candidate of the usual length that holds them all once.
    """

    kind = "letters"

    lead: float = option(30.0, ABOUT_LEAD, 0)
    focus: float = option(20.0, ABOUT_FOCUS, 0)

    statistics_: WordStatistics = fitted()
    """The document frequencies of the n-grams, and a candidate's mean length in n-grams."""

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        grams, candidates = vocabulary_grams(threads, self.analyser), self._tokens(threads)[1]
        (hashes, spelling), posts = grams.counted, len(threads.pairs)
        # Exact counts would need every text's n-grams. Treating the words as independent gives a
        # close estimate.
        shares = np.bincount(candidates.bags.words, minlength=len(grams.sizes)) / (posts + 1)
        holding = np.minimum((posts + 1) * -np.expm1(np.log1p(-shares) @ spelling), posts)
        lengths = prominences(candidates, self.lead) * grams.sizes[candidates.ids]
        mean_length = float(lengths.sum() / max(posts, 1))
        frequencies = HashedValues.of_sorted(hashes, holding)
        self.statistics_ = WordStatistics(posts, mean_length, frequencies)

    def _score(self, threads: Threads) -> Floats:
        grams, offsets = vocabulary_grams(threads, self.analyser), threads.pairs.offsets
        queries = topical_vectors(threads, self.weights_, "query", self.focus)
        queries = with_values(queries, queries.data / grams.sizes[queries.indices])
        candidates, scores = mentions(self._tokens(threads)[1], self.lead), []
        lengths = ratio(candidates @ grams.sizes, self.statistics_.mean_length)
        for first in range(0, len(threads), _THREADS_AT_ONCE):
            bounds = offsets[first : first + _THREADS_AT_ONCE + 1]
            words = row_range(queries, first, first + _THREADS_AT_ONCE)
            wanted = _grams_of(words.indices, grams)
            spelling = grams.counts_of(wanted)
            counts = row_range(candidates, bounds[0], bounds[-1]) @ spelling
            own_lengths = lengths[bounds[0] : bounds[-1]].repeat(row_sizes(counts))
            counts.data = (_K1 + 1) * saturation(counts.data, own_lengths, _K1, _B)
            asked = self._weighted(words @ spelling, wanted)
            scores.append(dot_with_own_thread(asked, counts, bounds - bounds[0]))
        return np.concatenate(scores)

    def _weighted(self, queries: Any, hashes: Ints) -> Any:
        """The queries x n-grams matrix, weighted by idf so that each row sums to 1."""
        # In a single thread the topic's n-grams are the commonest, so `trust` flattens the IDF.
        idf = self.statistics_.idf_of_hashes(hashes) ** self.weights_.trust
        weights = queries.data * idf[queries.indices]
        totals = row_totals(queries, weights).repeat(row_sizes(queries))
        return with_values(queries, ratio(weights, totals))


def _grams_of(words: Ints, grams: Grams) -> Ints:
    """The distinct n-grams of those words, in ascending order."""
    return distinct(grams.hashes[spans(offsets_of(grams.sizes)[words], grams.sizes[words])])
