from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from cqarank.arrays import Floats
from cqarank.progress import track
from cqarank.rankers.base import Ranker, fitted, per_fit
from cqarank.rankers.bases.text import ABOUT_ANALYSER, ABOUT_FIELD
from cqarank.rankers.options import option
from cqarank.rankers.words.lucene_index import JAVA, LuceneIndex, lucene
from cqarank.text.analysers import Analyser, analysed, language_of
from cqarank.text.statistics import WordValues
from cqarank.threads import Field, Threads


@dataclass(eq=False, kw_only=True)
class Lucene(Ranker):
    """Lucene's own analyser, index and BM25, through pyserini. It needs Java 21.

    Lucene's searcher would take its statistics from the texts being scored. This ranker uses those
    of the fitted texts instead, so that a model scores each thread by itself.
    """

    kind = "lucene"

    field: Field = option("both", ABOUT_FIELD)
    analyser: Literal["lucene", Analyser] = option("lucene", ABOUT_ANALYSER)
    k1: float = option(0.9, "BM25's k1, as for bm25", 0, 100)
    b: float = option(0.4, "BM25's b, as for bm25", 0, 1)

    language_: str = fitted()
    documents_: int = fitted()
    tokens_: int = fitted()
    frequencies_: WordValues = fitted()

    @property
    def analysers(self) -> list[Analyser]:
        return [] if self.analyser == "lucene" else [self.analyser]

    def _fit(self, threads: Threads) -> None:
        self.language_ = language_of(threads).code
        with JAVA:
            index = self._index(threads)
            counts = index.document_frequencies()
            self.frequencies_ = WordValues(list(counts), np.fromiter(counts.values(), float))
            self.documents_, self.tokens_ = max(index.documents, 1), max(index.tokens, 1)

    def _score(self, threads: Threads) -> Floats:
        with JAVA:
            return self._search(self._index(threads), threads)

    def _search(self, index: LuceneIndex, threads: Threads) -> Floats:
        norms, scores = index.norms(), np.zeros(len(threads.pairs))
        queries = (
            list(map(index.analyse, threads.queries))
            if self.analyser == "lucene"
            else analysed(threads, self.analyser).queries.lists()
        )
        similarity = lucene("search.similarities.BM25Similarity")(self.k1, self.b)
        documents = self.documents_
        collection = lucene("search.CollectionStatistics")(
            "", documents, documents, self.tokens_, documents
        )
        for words, rows in zip(track(queries, "Searching"), threads.pairs.slices(), strict=True):
            for word, repeats in Counter(words).items():
                if matches := list(index.matches(word, rows.start, rows.stop)):
                    scorer = similarity.scorer(float(repeats), collection, self._statistics(word))
                    for row, count in matches:
                        scores[row] += scorer.score(float(count), norms[row])
        return scores

    def _statistics(self, word: str) -> Any:
        """Lucene refuses a document frequency of 0, so an unseen word gets 1."""
        documents = int(self.frequencies_.of([word])[0]) or 1
        return lucene("search.TermStatistics")(lucene("util.BytesRef")(), documents, documents)

    @per_fit
    def _index(self, threads: Threads) -> LuceneIndex:
        if self.analyser == "lucene":
            return LuceneIndex(threads.texts(self.field), self.language_)
        candidates = analysed(threads, self.analyser).candidates(self.field)
        return LuceneIndex(list(map(" ".join, candidates.lists())), None)
