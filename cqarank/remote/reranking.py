"""A client for rerank services that speak the API of Cohere or of Text Embeddings Inference."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import plural
from cqarank.remote.endpoint import Endpoint
from cqarank.remote.errors import ServiceError, TooLongError, TransientError
from cqarank.remote.truncation import ask_truncating

_LARGEST = 1e100


@dataclass
class Reranker:
    endpoint: Endpoint
    api: str
    model: str
    shortened: set[tuple[str, str]] = field(default_factory=set)
    """The queries and documents that had to be cut."""

    def scores(self, query: str, documents: Sequence[str]) -> Floats:
        """A score for every document. A request that is too long is halved until it fits."""
        if len(documents) == 1:
            scores, cut = ask_truncating(
                lambda pair: self._ask(pair[0], pair[1:]), [query, *documents]
            )
            self.shortened.update([(query, documents[0])] if cut else [])
            return scores
        try:
            return self._ask(query, documents)
        except TooLongError:
            halves = documents[: len(documents) // 2], documents[len(documents) // 2 :]
            return np.concatenate([self.scores(query, half) for half in halves])

    def _ask(self, query: str, documents: Sequence[str]) -> Floats:
        """Make one request. A reply that lacks any score is an error, and nothing is filled in."""
        if self.api == "tei":
            request = {"query": query, "texts": documents, "truncate": True}
        else:
            request = {"query": query, "documents": documents, "top_n": len(documents)}
        reply = self.endpoint.post(request | ({"model": self.model} if self.model else {}))
        results = reply.get("results") if isinstance(reply, dict) else reply or []
        foreign = ServiceError(
            f"{self.endpoint.name} gave no list of index and score; check its url and api options"
        )
        if not isinstance(results, list):
            raise foreign
        scores = np.full(len(documents), np.nan)
        for result in results:
            fields = result if isinstance(result, dict) else {}
            index, score = fields.get("index"), fields.get("relevance_score", fields.get("score"))
            unscored = type(index) is int and 0 <= index < len(scores) and np.isnan(scores[index])
            if not (unscored and isinstance(score, int | float) and abs(score) < _LARGEST):
                raise foreign
            scores[index] = score
        if len(results) < len(documents):
            raise TransientError(
                f"{self.endpoint.name} gave too few results; it scored {len(results):,} of "
                f"{plural(len(documents), 'document')}, so lower its batch option to what it takes"
            )
        return scores
