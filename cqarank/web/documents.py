"""The rerank requests of Cohere, Jina and Text Embeddings Inference: a query and some documents.

Their clients send fields that mean nothing here, such as `model`, so unknown ones are ignored.
"""

from typing import Any

import numpy as np

from cqarank.arrays import Floats, sigmoid
from cqarank.formats.entries import Entry, EntryPair, assemble
from cqarank.formats.tabular.records import Record
from cqarank.rankers.base import Ranker
from cqarank.workbench.request_fields import REQUEST
from cqarank.workflows.explaining import JsonObject
from cqarank.workflows.ranking import rerank

# A list of documents has no engine's order, even with `--order use`: all share the first place.
_PLACE = 1


def rank_documents(system: Ranker, body: object) -> JsonObject:
    """Cohere's and Jina's."""
    request = Record(body, "request", REQUEST, None)
    results: list[JsonObject] = []
    for index, score, document in _best_first(system, request, "documents"):
        results.append({"index": index, "relevance_score": score})
        if request.values.get("return_documents"):
            results[-1]["document"] = document if isinstance(document, dict) else {"text": document}
    return {"results": results}


def rank_texts(system: Ranker, body: object) -> list[JsonObject]:
    """Text Embeddings Inference's."""
    request = Record(body, "request", REQUEST, None)
    return [
        {"index": index, "score": score}
        | ({"text": t} if request.values.get("return_text") else {})
        for index, score, t in _best_first(system, request, "texts")
    ]


def _best_first(system: Ranker, request: Record, key: str) -> list[tuple[int, float, Any]]:
    query, documents = request.text("query", required=True), request.values.get(key)
    # LiteLLM sends a limit with TEI's form too, and does not cut the reply itself.
    limit = "top_k" if request.values.get("top_n") is None else "top_n"
    top = request.values.get(limit)
    if top is not None and (type(top) is not int or top < 1):
        raise request.error(f'"{limit}" must be a whole number from 1; leave it out for all')
    if not isinstance(documents, list):
        raise request.error(f'a request needs "{key}", a list of strings; add it')
    pairs = [
        EntryPair(str(index), *_question_and_answer(document, request, key), _PLACE)
        for index, document in enumerate(documents)
    ]
    scores = rerank(system, assemble([Entry("1", query, pairs)], REQUEST).threads).scores
    order = np.argsort(-scores, kind="stable")[:top].tolist()
    scores = scores if request.values.get("raw_scores") else _from_0_to_1(system, scores)
    return [(index, float(scores[index]), documents[index]) for index in order]


def _from_0_to_1(system: Ranker, scores: Floats) -> Floats:
    """These services' clients count on that range. Scores that are within it do not change."""
    if system.scores_log_odds:
        return sigmoid(scores)
    lowest, highest = scores.min(initial=0), scores.max(initial=1)
    return np.asarray((scores - lowest) / (highest - lowest))


def _question_and_answer(document: object, request: Record, key: str) -> tuple[str, str]:
    """Every ranker reads a candidate's question, so that is where a plain text goes."""
    if not isinstance(document, dict):
        return request.text_of(document, key), ""
    fields, chosen = Record(document, "document", REQUEST, None), request.values.get("rank_fields")
    if not chosen and "question" in fields.values and "text" not in fields.values:
        return fields.text("question"), fields.text("answer")
    if not isinstance(chosen := chosen or ["text"], list):
        raise request.error('"rank_fields" must be a list; put it in square brackets')
    names = dict.fromkeys(str(name).strip().lower() for name in chosen[:100])
    return "\n".join(fields.text(name, required=True) for name in names), ""
