from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cqarank.arrays import Floats
from cqarank.rankers.neural import ABOUT_TOKENS, NeuralRanker
from cqarank.rankers.options import option
from cqarank.rankers.textual import ABOUT_FIELD
from cqarank.text.networks import Embedder, Passage
from cqarank.text.neural import import_torch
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
    tokens: int = option(96, ABOUT_TOKENS, 16, 8192)

    def _score(self, threads: Threads) -> Floats:
        queries, candidates = self._texts(threads)
        vectors = self._outputs([*((query, "") for query in queries), *candidates])
        return cosine(vectors[threads.pairs.thread_of], vectors[len(threads) :])

    def _training_logits(
        self, forward: Callable[[Sequence[Passage]], Any], query: str, candidates: list[Passage]
    ) -> Any:
        vectors = forward([(query, ""), *candidates])
        return _SHARPNESS * import_torch().cosine_similarity(vectors[:1], vectors[1:])
