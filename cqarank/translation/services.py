"""One request to a translation service, through deep-translator, with a timeout and retries."""

import os
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlsplit

from cqarank.errors import InputError, import_extra

Backend = Literal["google", "libre"]

KEY_VARIABLE = "LIBRE_API_KEY"

# The text travels in the URL, at six bytes an Arabic letter, and servers limit a URL's length.
_LONGEST_TEXT = {"google": 1_500, "libre": 600}
_LONGEST_PAUSE = 60


class Unanswered(InputError):
    """The service was reached, and kept giving no translation of one text."""


@dataclass(frozen=True)
class Translator:
    backend: Backend
    url: str | None = None
    timeout: float = 30
    retries: int = 6
    pause: float = 1
    """Seconds before the first retry. Each later one waits twice as long."""

    def __post_init__(self) -> None:
        if self.backend not in _LONGEST_TEXT:
            raise InputError(f"unknown backend {self.backend!r}; use google or libre")
        if self.backend == "google" and self.url:
            raise InputError("--url is for --backend libre; drop it to send the text to Google")
        if self.backend == "libre" and not _is_address(self.url or ""):
            raise InputError("name the LibreTranslate server, as in --url http://localhost:5000")

    @property
    def longest_text(self) -> int:
        return _LONGEST_TEXT[self.backend]

    def translate(self, text: str, stop: threading.Event, tell: Callable[[str], None]) -> str:
        """Arabic to English. `tell` hears why it is retrying, and setting `stop` ends that."""
        for attempt in range(self.retries + 1):
            outcome = self._request(text)
            if isinstance(outcome, str) and outcome.strip():
                return outcome.strip()
            trouble = outcome if isinstance(outcome, Exception) else None
            if _refuses_key(trouble):
                raise InputError(f"{self.backend} refused the key; set {KEY_VARIABLE}")
            cause = _cause(trouble)
            if attempt == self.retries or stop.is_set():
                break
            tell(f"trying again, since {self.backend} {cause or 'gave an empty answer'}")
            if stop.wait(min(self.pause * 2.0**attempt, _LONGEST_PAUSE)):
                break
        if cause:
            raise InputError(f"{self.backend} {cause}")
        raise Unanswered(f"{self.backend} gave no translation of {text[:40]!r}")

    def _request(self, text: str) -> object:
        """The answer or the exception. The library sets no timeout, so a spare thread asks."""
        translator = self._new_translator()
        outcomes: queue.SimpleQueue[object] = queue.SimpleQueue()

        def ask() -> None:
            try:
                outcomes.put(translator.translate(text))
            except Exception as error:  # The library's exceptions share no base.
                outcomes.put(error)

        threading.Thread(target=ask, daemon=True).start()
        try:
            return outcomes.get(timeout=self.timeout)
        except queue.Empty:
            return TimeoutError()

    def _new_translator(self) -> Any:
        """One a request: a translator keeps the text in itself, so threads would swap answers."""
        library = import_extra("deep_translator", "translate")
        if self.backend == "google":
            return library.GoogleTranslator("ar", "en")
        # The library insists on a key, which a server that has none ignores.
        key = os.environ.get(KEY_VARIABLE) or "none"
        url = f"{self.url}".rstrip("/").removesuffix("/translate")
        return library.LibreTranslator("ar", "en", api_key=key, custom_url=f"{url}/")


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname)


def _refuses_key(trouble: Exception | None) -> bool:
    from deep_translator.exceptions import AuthorizationException, ServerException

    invalid = isinstance(trouble, ServerException) and "ERR_KEY" in str(trouble)
    return invalid or isinstance(trouble, AuthorizationException)


def _cause(trouble: Exception | None) -> str | None:
    """None for an empty answer. The exceptions' own messages hold the text and the key."""
    from deep_translator.exceptions import ServerException, TooManyRequests, TranslationNotFound

    if trouble is None or isinstance(trouble, TranslationNotFound | ValueError | KeyError):
        return None
    if isinstance(trouble, TimeoutError):
        return "did not answer in time; raise --timeout"
    status = str(trouble) if isinstance(trouble, ServerException) else ""
    if isinstance(trouble, TooManyRequests) or "TOO_MANY" in status:
        return "says that there are too many requests (429); wait, or lower --workers"
    if isinstance(trouble, OSError):
        return "cannot be reached; check the address and the network"
    return f"answered with an error ({status or type(trouble).__name__}); check the service"
