from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Floats
from cqarank.rankers.bases.text import ABOUT_ANALYSER
from cqarank.rankers.options import option
from cqarank.rankers.words.tfidf import TfIdf
from cqarank.text.analysers import Analyser
from cqarank.text.similarity import tfidf_cosine
from cqarank.text.spelling import spelled_vocabulary
from cqarank.text.statistics import WordStatistics
from cqarank.text.tokens import Tokens
from cqarank.threads import Threads

# Spelled out in n-grams, texts are ten times larger, so they are taken in blocks.
_PAIRS_AT_ONCE = 2_000


@dataclass(eq=False, kw_only=True)
class CharGram(TfIdf):
    """The cosine of TF-IDF character n-grams, which forgives clitics and misspellings."""

    kind = "chargram"

    analyser: Analyser = option("word", ABOUT_ANALYSER)
    shortest: int = option(3, "Letters in the shortest n-gram", 1, 8)
    longest: int = option(4, "Letters in the longest n-gram", 1, 8)

    def _fit(self, threads: Threads) -> None:
        self.statistics_ = WordStatistics.count_blocks(block for _, block in self._blocks(threads))

    def _score(self, threads: Threads) -> Floats:
        grams, thread_of = self._grams(threads), threads.pairs.thread_of
        queries, idf = self._tokens(threads)[0], self.statistics_.idf(grams.vocabulary)
        cosines = []
        for rows, candidates in self._blocks(threads):
            asked, own = np.unique(thread_of[rows], return_inverse=True)
            cosines.append(tfidf_cosine(queries.take(asked).expand(grams), candidates, own, idf))
        return np.concatenate(cosines)

    def _blocks(self, threads: Threads) -> Iterator[tuple[slice, Tokens]]:
        """One or more stretches of the pairs, with their candidates' n-grams."""
        candidates, grams = self._tokens(threads)[1], self._grams(threads)
        numbers = np.arange(len(candidates))
        for start in range(0, len(numbers) or 1, _PAIRS_AT_ONCE):
            rows = slice(start, start + _PAIRS_AT_ONCE)
            yield rows, candidates.take(numbers[rows]).expand(grams)

    def _grams(self, threads: Threads) -> Tokens:
        """A text for each word of the vocabulary."""
        lengths = range(self.shortest, max(self.shortest, self.longest) + 1)
        return spelled_vocabulary(threads, self.analyser, tuple(lengths))
