"""A rerank request in Cohere's form or in that of Text Embeddings Inference, and its reply."""

from collections.abc import Sequence

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import plural
from cqarank.remote.posting import Endpoint
from cqarank.remote.retries import PassingError, ServiceError

_LARGEST = 1e100


def scores_from(
    endpoint: Endpoint, api: str, model: str, query: str, documents: Sequence[str]
) -> Floats:
    """A score for every document. A reply that lacks one is refused, and not filled in."""
    if api == "tei":
        request = {"query": query, "texts": documents, "truncate": True}
    else:
        request = {"query": query, "documents": documents, "top_n": len(documents)}
    reply = endpoint.post(request | ({"model": model} if model else {}))
    results = reply.get("results") if isinstance(reply, dict) else reply or []
    foreign = ServiceError(
        f"{endpoint.name} gave no list of index and score; check its url and api options"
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
        raise PassingError(
            f"{endpoint.name} gave too few results; it scored {len(results):,} of "
            f"{plural(len(documents), 'document')}, so lower its batch option to what it takes"
        )
    return scores
