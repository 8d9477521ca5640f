"""Making one request to a translation service, and checking that it gave a translation."""

import queue
import re
import threading
from dataclasses import dataclass
from typing import Literal

from cqarank.errors import InputError, import_extra
from cqarank.remote.endpoint import Endpoint, is_address
from cqarank.remote.errors import ServiceError, TransientError
from cqarank.text.normalise import ARABIC_LETTERS, clean

Backend = Literal["google", "libre"]

KEY_VARIABLE = "LIBRE_API_KEY"

# Google takes the text in the URL, at six bytes a letter. LibreTranslate servers set own limits.
_LONGEST_TEXT = {"google": 1_500, "libre": 600}
_ARABIC = re.compile(f"[{ARABIC_LETTERS}]")
# Google's error page can have status 200, with such a sentence in place of the translation.
_ERROR_PAGE = re.compile(r"\s*Error (\d{3})\b")
_ERROR_WORDS = re.compile(r"That.s an error\..{0,500}That.s all we know", re.DOTALL)


class NoTranslationError(TransientError):
    """The service was reached, and gave no translation of one text."""


def arabic_letters(text: str) -> int:
    """Count the Arabic letters. Presentation forms count only if the text has no plain letter."""
    return len(_ARABIC.findall(text) or _ARABIC.findall(clean(text)))


def translation_fault(answer: str, text: str) -> str | None:
    """Describe what is wrong with a service's answer, or give None if it translates `text`."""
    if not answer.strip():
        return "an empty answer"
    status = _ERROR_PAGE.match(answer)
    invented = status and int(status[1]) not in map(int, re.findall(r"\d+", text))
    if invented or _ERROR_WORDS.search(answer):
        return "an error message in place of a translation"
    # A translation may keep a name or two.
    return "the Arabic back" if 2 * arabic_letters(answer) > arabic_letters(text) else None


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
        if self.backend == "libre" and not is_address(self.url or ""):
            raise InputError("name the LibreTranslate server, as in --url http://localhost:5000")

    @property
    def longest_text(self) -> int:
        return _LONGEST_TEXT[self.backend]

    def translate(self, text: str) -> str:
        """Translate from Arabic to English, without retrying."""
        answer = self._ask_google(text) if self.backend == "google" else self._ask_libre(text)
        if fault := translation_fault(answer, text):
            raise NoTranslationError(
                f"{self.backend} gave {fault}; add --keep-untranslated to leave such texts in "
                f"Arabic. This one begins {text[:40]!r}"
            )
        return answer.strip()

    def _ask_libre(self, text: str) -> str:
        root = f"{self.url}".rstrip("/").removesuffix("/translate")
        server = Endpoint(f"{root}/translate", "libre", self.timeout, KEY_VARIABLE)
        # No key is sent unless one is set, since a server refuses a key that it does not know.
        key = {"api_key": server.key} if server.key else {}
        match server.post({"q": text, "source": "ar", "target": "en", "format": "text", **key}):
            case {"translatedText": str(answer)}:
                return answer
            case None | {"translatedText": None}:
                return ""
        raise ServiceError("libre answered with no translatedText; check that --url is its address")

    def _ask_google(self, text: str) -> str:
        """Ask Google in a separate thread, because deep-translator sets no timeout.

        Its error messages hold the user's text, so they are never shown.
        """
        # Each request needs its own translator, which stores the text. Threads that shared one
        # would get each other's answers.
        translator = import_extra("deep_translator", "translate").GoogleTranslator("ar", "en")
        from deep_translator.exceptions import TooManyRequests, TranslationNotFound

        outcomes: queue.SimpleQueue[object] = queue.SimpleQueue()

        def ask() -> None:
            try:
                outcomes.put(translator.translate(text))
            except Exception as error:  # The library's exceptions share no base.
                outcomes.put(error)

        threading.Thread(target=ask, daemon=True).start()
        try:
            outcome = outcomes.get(timeout=self.timeout)
        except queue.Empty:
            raise TransientError("google did not answer in time; raise --timeout") from None
        match outcome:
            case str():
                return outcome
            case None | TranslationNotFound():
                return ""
            case TooManyRequests():
                cause = "says that there are too many requests (429); wait, or use fewer workers"
            case OSError():
                cause = "cannot be reached; check the network"
            case _:
                cause = f"answered with an error ({type(outcome).__name__}); try later"
        raise TransientError(f"google {cause}")
