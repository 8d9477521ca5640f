from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Self
from urllib.parse import urlsplit

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import InputError, warn
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import option
from cqarank.storage.cache import Cache, content_key
from cqarank.threads import Field, Threads

KEY_VARIABLE = "CQARANK_SERVICE_KEY"

# The most documents that each takes in a request, unless its owner says otherwise.
_BATCH = {"cohere": 1_000, "tei": 32}

_Request = tuple[str, ...]
"""A query, and then its documents."""


@dataclass(eq=False, kw_only=True)
class RerankService(Ranker):
    """The scores of a rerank endpoint, which receives the text: Cohere's, Jina's, TEI's or ours.

    Leave to send is no option and is never saved, so no recipe or model can give it.
    """

    kind = "service"
    sends_text = True

    url: str = option("", "The endpoint in full; a recipe's or a model's also needs --service URL")
    model: str = option("", "The service's name for its model")
    api: Literal["cohere", "tei"] = option("cohere", "The request's form; Jina's is Cohere's")
    field: Field = option("both", "Which part of a candidate to send")
    key: str = option("", f"Read the key from {KEY_VARIABLE}_<this>, and not from {KEY_VARIABLE}")
    batch: int = option(0, "The most documents in a request; 0 is 1,000, or 32 for tei", 0)
    timeout: float = option(30.0, "Seconds to wait for an answer", 0.01, 3600)
    retries: int = option(4, "Further tries of a request that fails", 0, 100)
    pause: float = option(1.0, "Seconds before the first retry; then it doubles", 0, 60)
    workers: int = option(4, "Requests at a time", 1, 64)
    cache: bool = option(True, "Whether to keep results on disk")

    _permitted = ""

    def permit(self) -> None:
        """Let it send to the address that it has now."""
        from cqarank.remote.posting import is_address

        if not is_address(self.url):
            raise InputError(
                "service needs an address, as in service:url=http://localhost:8000/v2/rerank"
            )
        if urlsplit(self.url).username is not None:
            raise InputError(f"a service's address is saved in recipes; put keys in {KEY_VARIABLE}")
        self._permitted = self.url

    def check_permitted(self) -> None:
        if not self.url or self._permitted != self.url:
            raise InputError(
                f"this system would send the text to {self.url or 'a service'}, which a recipe or "
                "a model cannot allow; if you trust it, give the address with --service URL, or "
                "with service=URL to build_system"
            )

    def uncached(self) -> Self:
        twin = self.clone()
        twin.cache = False
        return twin

    def _score(self, threads: Threads) -> Floats:
        self.check_permitted()
        texts = [text.strip() for text in threads.texts(self.field)]
        plans = [
            self._requests(query.strip(), texts[rows])
            for query, rows in zip(threads.queries, threads.pairs.slices(), strict=True)
        ]
        answers = self._answers([request for plan in plans for request in plan])
        scores: list[float] = []
        for plan, rows in zip(plans, threads.pairs.slices(), strict=True):
            known = {t: s for each in plan for t, s in zip(each[1:], answers[each], strict=True)}
            worst = min([0.0, *known.values()])
            scores += [known.get(text, worst) for text in texts[rows]]
        return np.array(scores)

    def _requests(self, query: str, texts: list[str]) -> list[_Request]:
        """Services refuse empty texts. Sorting keeps the engine's order out of the scores."""
        documents = sorted(set(texts) - {""}) if query else []
        size = self.batch or _BATCH[self.api]
        return [(query, *documents[n : n + size]) for n in range(0, len(documents), size)]

    def _answers(self, requests: list[_Request]) -> dict[_Request, list[float]]:
        """A service may weigh documents against each other, so a request is cached whole."""
        from cqarank.remote.posting import Endpoint
        from cqarank.remote.reranking import scores_from
        from cqarank.remote.retries import ask_all

        variable = f"{KEY_VARIABLE}_{self.key.upper()}".removesuffix("_")
        name = f"the service at {urlsplit(self.url).netloc}"
        endpoint = Endpoint(self.url, name, self.timeout, variable, "its timeout", bearer=True)
        keys = {each: content_key(self.url, self.model, self.api, *each) for each in requests}
        store = Cache("services", self.cache)
        known = store.get(keys.values())

        def ask(request: _Request) -> None:
            scores = scores_from(endpoint, self.api, self.model, request[0], request[1:])
            known[keys[request]] = scores.tobytes()
            store.put({keys[request]: scores.tobytes()})

        wanted = [request for request, key in keys.items() if key not in known]
        ask_all(
            ask, wanted, "Requests", workers=self.workers, retries=self.retries, pause=self.pause
        )
        return {request: np.frombuffer(known[key]).tolist() for request, key in keys.items()}


def permit_services(rankers: Iterable[Ranker], urls: Sequence[str], *, named: bool) -> None:
    """Let these rankers' services send to `urls` and, if the user has just `named` them, their own.

    Where one address is wanted and another is given, the service has moved there.
    """
    services = [
        part for each in rankers for part in each.parts() if isinstance(part, RerankService)
    ]
    spare = set(urls) - {service.url for service in services}
    waiting = [each for each in services if not (each.url in urls or (named and each.url))]
    if len(spare) == len({service.url for service in waiting}) == 1:
        moved = spare.pop()
        for service in waiting:
            service.url = moved
    for service in services:
        if named or service.url in urls:
            service.permit()
        service.check_permitted()
    if spare:
        warn(f"--service {min(spare)} has no effect: no ranker here is that service")
