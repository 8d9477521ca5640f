"""What the gensim rankers share: they learn a space from text, and compare by cosine in it."""

from abc import abstractmethod
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cqarank.arrays import Floats
from cqarank.progress import track
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.text import TextRanker
from cqarank.rankers.latent.documents import training_documents
from cqarank.rankers.options import option
from cqarank.text.similarity import cosine
from cqarank.text.statistics import WordStatistics, WordValues
from cqarank.text.tokens import Tokens
from cqarank.threads import Threads

ABOUT_SIZE = "The number of dimensions in a vector"
ABOUT_EPOCHS = "Passes over the training text"

_BATCH = 4_000


@dataclass(eq=False, kw_only=True)
class LatentRanker(TextRanker):
    """Training reads each query, each question with its answer, and the corpus's paragraphs."""

    corpus: tuple[Path, ...] = option((), "Background text to learn from too; repeat for more")
    paragraphs: int = option(200_000, "The most corpus paragraphs to use; more are sampled", 1)
    words: int = option(100_000, "The most words to keep, commonest first", 1)
    min_documents: int = option(2, "Words in fewer documents are ignored", 1)
    seed: int = option(0, "Seeds the training", 0, 2**31 - 1)

    idf_: WordValues = fitted()
    """The IDF of each word that the model knows."""
    vectors_: Floats = fitted()
    """A vector for each word of `idf_`, in the same order."""

    @abstractmethod
    def _train(self, documents: Tokens) -> Floats:
        """Train the model, and return a vector for each word."""

    @abstractmethod
    def _embed(self, texts: Tokens) -> Floats:
        """Return a vector for each text. It must depend on that text alone."""

    def _fit(self, threads: Threads) -> None:
        from threadpoolctl import threadpool_limits

        documents = self._documents(threads)
        statistics = WordStatistics.count(documents)
        counted = statistics.frequencies
        commonest = np.argsort(-counted.values, kind="stable")[: self.words]
        kept = [counted.words[i] for i in commonest if counted.values[i] >= self.min_documents]
        self.idf_, self.vectors_ = WordValues(kept, statistics.idf(kept)), np.zeros((0, 0))
        if kept:
            # BLAS's threads would change the low bits. The limit applies only to libraries that are
            # loaded, so gensim is imported first.
            import gensim  # noqa: F401

            with threadpool_limits(1, "blas"):
                self.vectors_ = self._train(self._known(documents))

    def _score(self, threads: Threads) -> Floats:
        scores = np.zeros(len(threads.pairs))
        if self.idf_.words:
            queries, candidates = map(self._known, self._tokens(threads))
            asked = self._embed(queries)
            for start in track(range(0, len(scores), _BATCH), f"Scoring with {self.kind}"):
                rows = np.arange(start, min(start + _BATCH, len(scores)))
                offered = self._embed(candidates.take(rows))
                scores[rows] = cosine(asked[threads.pairs.thread_of[rows]], offered)
        return scores

    def _documents(self, threads: Threads) -> Tokens:
        return training_documents(
            threads, self.corpus, self.analyser, self.paragraphs, self.encodings
        )

    def _known(self, texts: Tokens) -> Tokens:
        """Number the texts' words by the model's vocabulary, and drop those that it lacks."""
        ids = self.idf_.places(texts.vocabulary).astype(np.int32)[texts.ids]
        return Tokens(self.idf_.words, ids, texts.offsets).keep(ids >= 0)

    def _weighted_sum(self, texts: Tokens, weights: Floats) -> Floats:
        """Sum each text's word vectors. `weights` has a value for each entry of `texts.bags`."""
        return np.asarray(texts.matrix(weights.astype(np.float32)) @ self.vectors_, dtype=float)
