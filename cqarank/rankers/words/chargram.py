from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.memo import per_input
from cqarank.rankers.bases.text import ABOUT_ANALYSER
from cqarank.rankers.options import option
from cqarank.rankers.words.tfidf import TfIdf
from cqarank.text.analysers import AnalysedThreads, Analyser, analysed, words_of
from cqarank.text.grams import Grams, character_grams
from cqarank.text.linguistic.unspaced import spaced
from cqarank.text.sparse import dot_with_own_thread, row_range, unit_values, with_values
from cqarank.text.statistics import HashedValues, WordStatistics
from cqarank.text.tokens import Tokens
from cqarank.threads import Field, Threads

# Texts are ten times larger as n-grams, so they are processed in blocks.
_PAIRS_AT_ONCE = 1_000


@dataclass(eq=False, kw_only=True)
class CharGram(TfIdf):
    """The cosine of TF-IDF character n-grams, which forgives clitics and misspellings."""

    kind = "chargram"

    analyser: Analyser = option("word", ABOUT_ANALYSER)
    shortest: int = option(3, "Letters in the shortest n-gram", 1, 8)
    longest: int = option(4, "Letters in the longest n-gram", 1, 8)
    verbatim: bool = option(False, "Whether to keep every word as written, even stop words")

    def _fit(self, threads: Threads) -> None:
        grams, posts = self._word_ngrams(threads)[0], len(threads.pairs)
        frequencies, length = np.zeros(len(grams)), 0.0
        for _, counts in self._blocks(threads):
            frequencies += np.bincount(counts.indices, minlength=len(grams))
            length += counts.data.sum() / posts
        self.statistics_ = WordStatistics(posts, length, HashedValues.of_sorted(grams, frequencies))

    def _score(self, threads: Threads) -> Floats:
        (grams, spelling), offsets = self._word_ngrams(threads), threads.pairs.offsets
        idf = self.statistics_.idf_of_hashes(grams)

        def weighted(counts: Any) -> Any:
            weights = (1 + np.log(counts.data)) * idf.take(counts.indices)
            return with_values(counts, unit_values(counts, weights))

        queries, cosines = weighted(self._tokens(threads)[0].matrix() @ spelling), []
        for rows, counts in self._blocks(threads):
            first, last = threads.pairs.thread_of[rows][[0, -1]]
            bounds = np.clip(offsets[first : last + 2] - rows.start, 0, counts.shape[0])
            asked = row_range(queries, first, last + 1)
            cosines.append(dot_with_own_thread(asked, weighted(counts), bounds))
        return np.concatenate(cosines)

    def _tokens(self, threads: Threads) -> tuple[Tokens, Tokens]:
        text = _words(threads, None if self.verbatim else self.analyser)
        return text.queries, text.candidates(self.field)

    def _blocks(self, threads: Threads) -> Iterator[tuple[slice, Any]]:
        """Yield blocks of the pairs, each with its candidates' counts of every n-gram."""
        candidates, spelling = self._tokens(threads)[1].matrix(), self._word_ngrams(threads)[1]
        for start in range(0, len(threads.pairs), _PAIRS_AT_ONCE):
            rows = slice(start, start + _PAIRS_AT_ONCE)
            yield rows, row_range(candidates, rows.start, rows.stop) @ spelling

    def _word_ngrams(self, threads: Threads) -> tuple[Ints, Any]:
        lengths = tuple(range(self.shortest, max(self.shortest, self.longest) + 1))
        return _count_ngrams(threads, None if self.verbatim else self.analyser, self.field, lengths)


def _words(threads: Threads, analyser: Analyser | None) -> AnalysedThreads:
    return analysed(threads, analyser) if analyser else words_of(threads)


@per_input
def _count_ngrams(
    threads: Threads, analyser: Analyser | None, part: Field, lengths: tuple[int, ...]
) -> tuple[Ints, Any]:
    """Return the n-grams' hashes and a words x n-grams matrix. Unused words get empty rows."""
    text = _words(threads, analyser)
    used = np.zeros(len(text.vocabulary), dtype=bool)
    used[text.queries.ids] = used[text.candidates(part).ids] = True
    words = list(compress(text.vocabulary if analyser else text.tokens.folded, used.tolist()))
    grams, sizes = character_grams(words if analyser else spaced(words), lengths), used * 0
    sizes[used] = grams.sizes
    return Grams(grams.hashes, sizes).counted
