"""What `service` and `llm` share: the user's consent to send text, retries, and the cache."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar
from urllib.parse import urlsplit

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import InputError, plural, warn
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import option
from cqarank.storage.cache import Cache
from cqarank.threads import Field

if TYPE_CHECKING:
    from cqarank.remote.endpoint import Endpoint

T = TypeVar("T")

KEY_VARIABLE = "CQARANK_SERVICE_KEY"
ABOUT_TIMEOUT = "Seconds to wait for an answer"


@dataclass(eq=False, kw_only=True)
class RemoteRanker(Ranker):
    """A ranker that sends text to a service, once `permit` has allowed it.

    Permission is not an option and is never saved, so no recipe or model can give it.
    """

    sends_text = True
    example_url: ClassVar[str]

    url: str = option("", "The address; a recipe's or a model's also needs --service URL")
    model: str = option("", "The service's name for its model")
    field: Field = option("both", "Which part of a candidate to send")
    key: str = option("", f"Read the key from {KEY_VARIABLE}_<this>, and not from {KEY_VARIABLE}")
    timeout: float = option(30.0, ABOUT_TIMEOUT, 0.01, 3600)
    retries: int | None = option(None, "Retries of a request; by default 4, or 8 at a 429", 0, 100)
    pause: float = option(1.0, "Seconds before the first retry; then it doubles", 0, 60)
    workers: int = option(4, "Requests at a time", 1, 64)
    cache: bool = option(True, "Whether to keep results on disk")

    _permitted = ""

    def permit(self) -> None:
        """Allow sending text to the current `url`. A new address needs new permission."""
        from cqarank.remote.endpoint import is_address

        if not is_address(self.url):
            raise InputError(
                f"{self.kind} needs an address, as in {self.kind}:url={self.example_url}"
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

    def _endpoint(self, route: str = "") -> Endpoint:
        """Return the service's endpoint, after checking permission. All requests go through it."""
        from cqarank.remote.endpoint import Endpoint

        self.check_permitted()
        parts = urlsplit(self.url)
        url = parts._replace(path=parts.path.rstrip("/") + route).geturl() if route else self.url
        variable = f"{KEY_VARIABLE}_{self.key.upper()}".removesuffix("_")
        name = f"the service at {parts.netloc}"
        return Endpoint(url, name, self.timeout, variable, "its timeout", bearer=True)

    def _answers(
        self, keys: Mapping[T, str], ask: Callable[[T], Floats | None]
    ) -> dict[T, list[float]]:
        """The answer to each request that gets one, from the cache or else from `ask`.

        `keys` has each request's key in the cache. An answer is cached as soon as it comes, so
        a run that was stopped goes on from there.
        """
        from cqarank.remote.retries import ask_all

        store = Cache("services", self.cache)
        known = store.get(keys.values())

        def fetch(request: T) -> None:
            if (answer := ask(request)) is not None:
                store.put({keys[request]: answer.tobytes()})
                known[keys[request]] = answer.tobytes()

        wanted = [request for request, key in keys.items() if key not in known]
        self._announce(len(wanted), len(known))
        ask_all(
            fetch, wanted, "Requests", workers=self.workers, retries=self.retries, pause=self.pause
        )
        return {r: np.frombuffer(known[key]).tolist() for r, key in keys.items() if key in known}

    def _announce(self, requests: int, cached: int) -> None:
        """Called before any request is sent."""

    def _warn_of_cuts(self, pairs: int) -> None:
        if pairs:
            warn(
                f"{plural(pairs, 'pair was', 'pairs were')} too long for the service at "
                f"{urlsplit(self.url).netloc}, which read only the start of the longer text"
            )


def permit_services(rankers: Iterable[Ranker], urls: Sequence[str], *, named: bool) -> None:
    """Allow the rankers' services to send text to `urls`.

    With `named`, the user has just typed the rankers, so their own addresses are allowed too. If
    exactly one address lacks permission and exactly one of `urls` is unused, the service is taken
    to have moved there.
    """
    services = [part for each in rankers for part in each.parts() if isinstance(part, RemoteRanker)]
    spare = set(urls) - {service.url for service in services}
    waiting = [
        each
        for each in services
        if not (each.url and (named or each.url in (*urls, each._permitted)))
    ]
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
