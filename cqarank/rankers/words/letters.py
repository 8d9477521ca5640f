from dataclasses import dataclass
from typing import Any

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.topical import TopicalRanker, mentions, topical_vectors
from cqarank.rankers.options import option
from cqarank.rankers.words.bm25 import saturation
from cqarank.text.sparse import dot_with_own_thread, row_totals, used_columns, with_values
from cqarank.text.spelling import spelled_vocabulary
from cqarank.text.statistics import WordStatistics, WordValues
from cqarank.text.tokens import Tokens
from cqarank.threads import Threads

_K1, _B = 1.0, 0.75
# Only the n-grams of these queries are counted in their candidates, which keeps the matrices small.
_THREADS_AT_ONCE = 32


@dataclass(eq=False, kw_only=True)
class Letters(TopicalRanker):
    """BM25 over character 3- and 4-grams, which finds a word inside another form of it.

    Each of the query's words shares its topical weight among its n-grams, and the rare n-grams get
    more. The score is about 1 for a candidate of the usual length that holds them all once.
    """

    kind = "letters"

    lead: float = option(30.0, "A candidate's word at this place counts half; 0: all alike", 0)
    focus: float = option(20.0, "The same for the query's words", 0)

    statistics_: WordStatistics = fitted()
    """Of the n-grams."""

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        grams, candidates = self._grams(threads), self._tokens(threads)[1]
        # Counting would spell out every text. Taking the words to be independent is close enough.
        posts = len(candidates)
        shares = np.bincount(candidates.bags.words, minlength=len(grams)) / (posts + 1)
        lacking = np.bincount(grams.ids, np.log1p(-shares)[grams.rows], len(grams.vocabulary))
        frequencies = WordValues.of_nonzero(grams.vocabulary, (posts + 1) * -np.expm1(lacking))
        lengths = mentions(candidates, self.lead) @ grams.sizes
        self.statistics_ = WordStatistics(posts, float(lengths.sum() / max(posts, 1)), frequencies)

    def _score(self, threads: Threads) -> Floats:
        grams, offsets = self._grams(threads), threads.pairs.offsets
        spelling = grams.matrix()
        queries = self._weighted_grams(threads, grams, spelling)
        candidates, words_with = mentions(self._tokens(threads)[1], self.lead), spelling.tocsc()
        lengths = ratio(candidates @ grams.sizes, self.statistics_.mean_length)
        scores = []
        for first in range(0, len(threads), _THREADS_AT_ONCE):
            bounds = offsets[first : first + _THREADS_AT_ONCE + 1]
            rows = slice(bounds[0], bounds[-1])
            wanted, asked = used_columns(queries[first : first + _THREADS_AT_ONCE])
            counts = candidates[rows] @ words_with[:, wanted]
            own_lengths = np.repeat(lengths[rows], np.diff(counts.indptr))
            counts.data = (_K1 + 1) * saturation(counts.data, own_lengths, _K1, _B)
            scores.append(dot_with_own_thread(asked, counts, bounds - bounds[0]))
        return np.concatenate(scores)

    def _weighted_grams(self, threads: Threads, grams: Tokens, spelling: Any) -> Any:
        """Queries x n-grams. Each row sums to 1."""
        words = topical_vectors(threads, self.weights_, "query", self.focus)
        queries = with_values(words, words.data / grams.sizes[words.indices]) @ spelling
        idf = self.statistics_.idf([grams.vocabulary[gram] for gram in queries.indices.tolist()])
        # Within one thread the topic's n-grams are the commonest, so there idf is not believed.
        weights = queries.data * idf**self.weights_.trust
        totals = np.repeat(row_totals(queries, weights), np.diff(queries.indptr))
        return with_values(queries, ratio(weights, totals))

    def _grams(self, threads: Threads) -> Tokens:
        return spelled_vocabulary(threads, self.analyser, (3, 4))
