from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.text import ABOUT_FIELD, TextRanker
from cqarank.rankers.options import option
from cqarank.text.similarity import shared_entries
from cqarank.text.statistics import WordStatistics
from cqarank.text.tokens import Tokens
from cqarank.threads import Field, Threads


@dataclass(eq=False, kw_only=True)
class Bm25(TextRanker):
    """Okapi BM25, in Lucene's form.

    The sum, over the query's tokens, of idf x tf / (tf + k1 x (1 - b + b x length / mean length)).
    """

    kind = "bm25"

    field: Field = option("both", ABOUT_FIELD)
    k1: float = option(1.5, "How slowly a word's repeats stop counting", 0, 100)
    b: float = option(0.75, "How much a long text is marked down", 0, 1)

    statistics_: WordStatistics = fitted()

    def _fit(self, threads: Threads) -> None:
        self.statistics_ = WordStatistics.count(self._tokens(threads)[1])

    def _score(self, threads: Threads) -> Floats:
        return self._match(*self._tokens(threads), threads.pairs.thread_of)

    def _match(self, queries: Tokens, candidates: Tokens, thread_of: Ints) -> Floats:
        in_query, in_candidate = shared_entries(queries, candidates, thread_of)
        rows, words, counts = (column[in_candidate] for column in candidates.bags)
        length = candidates.sizes[rows] / (self.statistics_.mean_length or 1)
        weights = self.statistics_.idf(queries.vocabulary)[words] * queries.bags.counts[in_query]
        parts = weights * saturation(counts, length, self.k1, self.b)
        return np.bincount(rows, parts, len(candidates)).astype(float)


def saturation(counts: Floats | Ints, lengths: Floats, k1: float, b: float) -> Floats:
    """BM25's term-frequency part, from 0 to 1. The `lengths` are relative to the mean length."""
    return np.asarray(counts / (counts + k1 * (1 - b + b * lengths)))
