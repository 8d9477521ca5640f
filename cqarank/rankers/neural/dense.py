from collections.abc import Callable, Sequence
from dataclasses import dataclass
from dataclasses import field as state
from typing import Any, Literal

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.neural.embedder import Embedder
from cqarank.neural.networks import NetworkInput
from cqarank.neural.running import import_torch
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.neural import PROBES, NeuralRanker
from cqarank.rankers.bases.text import ABOUT_FIELD
from cqarank.rankers.options import option
from cqarank.text.analysers import is_english
from cqarank.text.linguistic.filler import without_formulas
from cqarank.text.similarity import cosine
from cqarank.threads import Field, Threads

# Fine-tuning multiplies cosines by this. They differ by tenths, which is too little for a softmax.
_COSINE_SCALE = 10


@dataclass(eq=False, kw_only=True)
class Dense(NeuralRanker):
    """The cosine of sentence embeddings (the `neural` extra)."""

    kind = "dense"
    network = Embedder
    arabic_model = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    english_model = "sentence-transformers/all-MiniLM-L6-v2"
    probes = tuple(
        probe for query, post in PROBES for probe in ((query, "query"), (post, "document"))
    )

    field: Field = option("question", ABOUT_FIELD)
    english_only: bool = option(False, "Whether to score 0, at no cost, unless fitted on English")
    query_prefix: str | None = option(None, "Goes before a query, in place of the model's prompt")
    document_prefix: str | None = option(None, "The same for a candidate, as E5's passage:")

    silent_: bool = fitted()
    """Whether every pair scores 0, because `english_only` is set and the text is not English."""
    reliability_: float = state(default=1.0, init=False, repr=False)
    """How far the embeddings suit an archive's posts, from 0 to 1. Building an index sets it."""

    @property
    def reliability(self) -> float:
        return self.reliability_

    def embed(self, texts: Sequence[str], role: Literal["query", "document"]) -> Floats:
        """A vector of unit length for each text. Call `fit` first."""
        plain = without_formulas(texts)
        vectors = self._outputs(self._inputs(*((plain, []) if role == "query" else ([], plain))))
        return ratio(vectors, np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)

    def _fit(self, threads: Threads) -> None:
        self.silent_ = self.english_only and not is_english(threads)
        super()._fit(threads)

    @property
    def _runs_network(self) -> bool:
        return not self.silent_

    def _score(self, threads: Threads) -> Floats:
        if self.silent_:
            return np.zeros(len(threads.pairs))
        queries, candidates = self._texts(threads)
        vectors = self._outputs(self._inputs(queries, candidates))
        return cosine(vectors[threads.pairs.thread_of], vectors[len(threads) :])

    def _inputs(self, queries: list[str], candidates: list[str]) -> list[NetworkInput]:
        query, document = _prompt(self.query_prefix), _prompt(self.document_prefix)
        inputs = [(text, "query", *query) for text in queries]
        return [*inputs, *((text, "document", *document) for text in candidates)]

    def _training_logits(
        self, forward: Callable[[Sequence[NetworkInput]], Any], query: str, candidates: list[str]
    ) -> Any:
        vectors = forward(self._inputs([query], candidates))
        return _COSINE_SCALE * import_torch().cosine_similarity(vectors[:1], vectors[1:])


def _prompt(prefix: str | None) -> tuple[str, ...]:
    """The prefix, for an `Embedder`'s input. A space is added, since a spec cannot end in one."""
    if prefix is None:
        return ()
    return (f"{prefix} " if prefix[-1:].strip() else prefix,)
