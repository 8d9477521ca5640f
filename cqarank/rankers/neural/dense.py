from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cqarank.arrays import Floats
from cqarank.neural.networks import Embedder, NetworkInput
from cqarank.neural.running import import_torch
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.neural import NeuralRanker
from cqarank.rankers.bases.text import ABOUT_FIELD
from cqarank.rankers.options import option
from cqarank.text.analysers import is_english
from cqarank.text.similarity import cosine
from cqarank.threads import Field, Threads

# Cosines differ by tenths, and a softmax needs them to differ by units.
_SHARPNESS = 10


@dataclass(eq=False, kw_only=True)
class Dense(NeuralRanker):
    """The cosine of sentence embeddings (the `neural` extra)."""

    kind = "dense"
    network = Embedder
    arabic_model = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    english_model = "sentence-transformers/all-MiniLM-L6-v2"

    field: Field = option("question", ABOUT_FIELD)
    english_only: bool = option(False, "Whether to score 0, at no cost, unless fitted on English")

    silent_: bool = fitted()

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        self.silent_ = self.english_only and not is_english(threads)

    def _score(self, threads: Threads) -> Floats:
        if self.silent_:
            return np.zeros(len(threads.pairs))
        queries, candidates = self._texts(threads)
        vectors = self._outputs([(text,) for text in (*queries, *candidates)])
        return cosine(vectors[threads.pairs.thread_of], vectors[len(threads) :])

    def _training_logits(
        self, forward: Callable[[Sequence[NetworkInput]], Any], query: str, candidates: list[str]
    ) -> Any:
        vectors = forward([(text,) for text in (query, *candidates)])
        return _SHARPNESS * import_torch().cosine_similarity(vectors[:1], vectors[1:])
