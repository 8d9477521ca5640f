import copy
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.latent import ABOUT_EPOCHS, ABOUT_SIZE, LatentRanker
from cqarank.rankers.latent.documents import Passes
from cqarank.rankers.options import option
from cqarank.text.statistics import WordValues
from cqarank.text.tokens import Tokens

_REBUILT: WeakKeyDictionary[WordValues, Any] = WeakKeyDictionary()
"""Gensim's model for each fitted vocabulary: building it takes far longer than scoring a thread."""


@dataclass(eq=False, kw_only=True)
class Doc2Vec(LatentRanker):
    """The cosine of paragraph vectors (distributed bag of words)."""

    kind = "doc2vec"

    size: int = option(100, ABOUT_SIZE, 1, 2_000)
    epochs: int = option(10, ABOUT_EPOCHS, 1, 1_000)

    counts_: Ints = fitted()
    """How often each word occurs. Gensim's sampling needs it."""

    def _train(self, documents: Tokens) -> Floats:
        from gensim.models.doc2vec import TaggedDocument

        self.counts_ = np.bincount(documents.ids)
        model = self._new_model(len(documents))
        tagged = [TaggedDocument(words, [row]) for row, words in enumerate(documents.lists())]
        passes = Passes(tagged, self.epochs, "Training doc2vec")
        model.train(passes, total_examples=len(passes), epochs=self.epochs)
        return np.asarray(model.syn1neg)

    def _embed(self, texts: Tokens) -> Floats:
        """Like gensim's `infer_vector`, but repeatable: each text starts from zero and one seed."""
        from gensim.models.doc2vec_inner import train_document_dbow

        model = self._trained_model()
        vectors = np.zeros((len(texts), self.size), np.float32)
        work, unlocked = np.zeros(self.size, np.float32), np.ones(1, np.float32)
        rates = np.linspace(model.alpha, model.min_alpha, self.epochs).tolist()
        for row, words in enumerate(texts.lists()):
            model.random.seed(self.seed)
            for rate in rates:
                train_document_dbow(
                    model,
                    words,
                    [row],
                    rate,
                    work,
                    learn_words=False,
                    learn_hidden=False,
                    doctag_vectors=vectors,
                    doctags_lockf=unlocked,
                )
        return vectors.astype(float)

    def _trained_model(self) -> Any:
        """Return gensim's model with its own random generator, so threads may infer at once."""
        if self.idf_ not in _REBUILT:
            rebuilt = self._new_model(1)
            rebuilt.syn1neg[:] = self.vectors_
            _REBUILT[self.idf_] = rebuilt
        model = copy.copy(_REBUILT[self.idf_])
        model.random = np.random.RandomState(self.seed)
        return model

    def _new_model(self, documents: int) -> Any:
        import gensim.models

        model = gensim.models.Doc2Vec(
            dm=0,
            vector_size=self.size,
            alpha=0.05,
            min_count=1,
            sorted_vocab=0,
            seed=self.seed,
            workers=1,  # More would make training unrepeatable.
        )
        model.dv.index_to_key = list(range(documents))
        model.build_vocab_from_freq(dict(zip(self.idf_.words, self.counts_.tolist(), strict=True)))
        return model
