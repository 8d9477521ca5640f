"""The rerank requests of Cohere, Jina and Text Embeddings Inference: a query and some documents."""

from collections.abc import Sequence

import numpy as np

from cqarank.arrays import Floats, sigmoid
from cqarank.formats.entries import Entry, EntryPair, assemble
from cqarank.formats.tabular.records import Record
from cqarank.rankers.base import Ranker
from cqarank.web.request_models import REQUEST, Document, Documents, Texts
from cqarank.workflows.explaining import JsonObject
from cqarank.workflows.ranking import rerank

# All documents share the first position, so that even `--order use` cannot read their order.
_POSITION = 1


def rank_documents(system: Ranker, request: Documents) -> JsonObject:
    results: list[JsonObject] = []
    for index, score in _best_first(system, request, request.documents):
        results.append({"index": index, "relevance_score": score})
        if request.return_documents:
            document = request.documents[index]
            results[-1]["document"] = document if isinstance(document, dict) else {"text": document}
    return {"results": results}


def rank_texts(system: Ranker, request: Texts) -> list[JsonObject]:
    return [
        {"index": index, "score": score}
        | ({"text": request.texts[index]} if request.return_text else {})
        for index, score in _best_first(system, request, request.texts)
    ]


def _best_first(
    system: Ranker, request: Documents | Texts, documents: Sequence[Document]
) -> list[tuple[int, float]]:
    pairs = [
        EntryPair(str(index), *_question_and_answer(document, request.rank_fields), _POSITION)
        for index, document in enumerate(documents)
    ]
    threads = assemble([Entry("1", request.query.strip(), pairs)], REQUEST).threads
    scores = rerank(system, threads).scores
    # The limit holds for texts too: LiteLLM sends one there, and does not cut the reply itself.
    order = np.argsort(-scores, kind="stable")[: request.top_n or request.top_k].tolist()
    scores = scores if request.raw_scores else _from_0_to_1(system, scores)
    return [(index, float(scores[index])) for index in order]


def _from_0_to_1(system: Ranker, scores: Floats) -> Floats:
    """These services' clients count on that range. Scores that are within it do not change."""
    if system.scores_log_odds:
        return sigmoid(scores)
    lowest, highest = scores.min(initial=0), scores.max(initial=1)
    return np.asarray((scores - lowest) / (highest - lowest))


def _question_and_answer(document: Document, rank_fields: Sequence[str]) -> tuple[str, str]:
    """Every ranker reads a candidate's question, so that is where a plain text goes."""
    if isinstance(document, str):
        return document.strip(), ""
    fields = Record(document, "document", REQUEST, None)
    if not rank_fields and "question" in fields.values and "text" not in fields.values:
        return fields.text("question"), fields.text("answer")
    names = dict.fromkeys(name.strip().lower() for name in rank_fields or ["text"])
    return "\n".join(fields.text(name, required=True) for name in names), ""
