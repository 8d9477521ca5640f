from dataclasses import dataclass
from typing import Literal

import numpy as np

from cqarank.arrays import Floats
from cqarank.rankers.bases.remote import RemoteRanker
from cqarank.rankers.options import option
from cqarank.remote.reranking import Reranker
from cqarank.storage.cache import content_key
from cqarank.threads import Threads

# The most documents that each API takes in one request, by default.
_BATCH = {"cohere": 1_000, "tei": 32}

_Request = tuple[str, ...]
"""A query, and then its documents."""


@dataclass(eq=False, kw_only=True)
class RerankService(RemoteRanker):
    """The scores of a rerank endpoint, which receives the text: Cohere's, Jina's, TEI's or ours."""

    kind = "service"
    example_url = "http://localhost:8000/v2/rerank"

    api: Literal["cohere", "tei"] = option("cohere", "The request format; use cohere for Jina")
    batch: int = option(0, "The most documents in a request; 0 is 1,000, or 32 for tei", 0)

    def _score(self, threads: Threads) -> Floats:
        texts = [text.strip() for text in threads.texts(self.field)]
        plans = [
            self._requests(query.strip(), texts[rows])
            for query, rows in zip(threads.queries, threads.pairs.slices(), strict=True)
        ]
        answers = self._scores_of([request for plan in plans for request in plan])
        scores: list[float] = []
        for plan, rows in zip(plans, threads.pairs.slices(), strict=True):
            known = {t: s for each in plan for t, s in zip(each[1:], answers[each], strict=True)}
            worst = min([0.0, *known.values()])
            scores += [known.get(text, worst) for text in texts[rows]]
        return np.array(scores)

    def _requests(self, query: str, texts: list[str]) -> list[_Request]:
        """Split a query's distinct texts into requests.

        Empty texts are left out, since services refuse them. The rest are sorted, so that the
        engine's order cannot affect the scores.
        """
        documents = sorted(set(texts) - {""}) if query else []
        size = self.batch or _BATCH[self.api]
        return [(query, *documents[n : n + size]) for n in range(0, len(documents), size)]

    def _scores_of(self, requests: list[_Request]) -> dict[_Request, list[float]]:
        """A service may weigh documents against each other, so a request is cached whole."""
        reranker = Reranker(self._endpoint(), self.api, self.model)
        keys = {each: content_key(self.url, self.model, self.api, *each) for each in requests}
        answers = self._answers(keys, lambda request: reranker.scores(request[0], request[1:]))
        self._warn_of_cuts(len(reranker.shortened))
        return answers
