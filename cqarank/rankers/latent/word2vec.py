from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.errors import InputError
from cqarank.formats.word_vectors import read_word_vectors
from cqarank.rankers.bases.latent import ABOUT_EPOCHS, ABOUT_SIZE, LatentRanker
from cqarank.rankers.latent.documents import Passes
from cqarank.rankers.options import option
from cqarank.text.analysers import analyse
from cqarank.text.similarity import tfidf_weights
from cqarank.text.statistics import WordStatistics, WordValues
from cqarank.text.tokens import Tokens
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class Word2Vec(LatentRanker):
    """The cosine of TF-IDF-weighted sums of word vectors, trained here or read from a file."""

    kind = "word2vec"

    vectors: Path | None = option(None, "word2vec, GloVe or fastText text vectors to use instead")
    method: Literal["skipgram", "cbow"] = option("cbow", "How to train")
    size: int = option(100, ABOUT_SIZE, 1, 2_000)
    window: int = option(20, "Words of context on each side", 1, 1_000)
    epochs: int = option(10, ABOUT_EPOCHS, 1, 1_000)

    def _fit(self, threads: Threads) -> None:
        if self.vectors is None:
            super()._fit(threads)
            return
        spellings, vectors = read_word_vectors(self.vectors, self.words, self.encodings)
        # The spellings that the analyser reduces to one word share the mean of their vectors.
        reduced = analyse(spellings, self.analyser, threads.language)
        reduced = reduced.keep((reduced.sizes == 1)[reduced.rows])
        counts = np.bincount(reduced.ids, minlength=len(reduced.vocabulary))
        used = np.flatnonzero(counts)
        words = [reduced.vocabulary[word] for word in used]
        statistics = WordStatistics.count(self._documents(threads))
        if not statistics.frequencies.of(words).any() and statistics.documents:
            raise InputError("none of the input's words is in it; check its language", self.vectors)
        sums = reduced.matrix().T.tocsr()[used].astype(np.float32) @ vectors
        self.idf_ = WordValues(words, statistics.idf(words))
        self.vectors_ = _directions(sums / counts[used, None].astype(np.float32))

    def _train(self, documents: Tokens) -> Floats:
        import gensim.models

        model = gensim.models.Word2Vec(
            vector_size=self.size,
            window=self.window,
            sg=int(self.method == "skipgram"),
            alpha=0.025 if self.method == "skipgram" else 0.05,
            min_count=1,
            sorted_vocab=0,
            seed=self.seed,
            workers=1,  # More would make training unrepeatable.
        )
        counts = np.bincount(documents.ids).tolist()
        model.build_vocab_from_freq(dict(zip(documents.vocabulary, counts, strict=True)))
        passes = Passes(documents.lists(), self.epochs, "Training word2vec")
        model.train(passes, total_examples=len(passes), epochs=self.epochs)
        return _directions(model.wv.vectors)

    def _embed(self, texts: Tokens) -> Floats:
        return self._weighted_sum(texts, tfidf_weights(texts, self.idf_.values))


def _directions(vectors: Floats) -> Floats:
    """Centre and normalise the vectors. Their shared mean would make all texts look alike."""
    centred = vectors - vectors.mean(axis=0)
    return ratio(centred, np.linalg.norm(centred, axis=1, keepdims=True)).astype(np.float32)
