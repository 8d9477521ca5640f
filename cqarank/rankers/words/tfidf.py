from dataclasses import dataclass

from cqarank.arrays import Floats
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.text import TextRanker
from cqarank.text.similarity import tfidf_cosine
from cqarank.text.statistics import WordStatistics
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class TfIdf(TextRanker):
    """The cosine of TF-IDF vectors of words.

    A word weighs (1 + log tf) x idf.
    """

    kind = "tfidf"

    statistics_: WordStatistics = fitted()

    def _fit(self, threads: Threads) -> None:
        self.statistics_ = WordStatistics.count(self._tokens(threads)[1])

    def _score(self, threads: Threads) -> Floats:
        queries, candidates = self._tokens(threads)
        idf = self.statistics_.idf(queries.vocabulary)
        return tfidf_cosine(queries, candidates, threads.pairs.thread_of, idf)
