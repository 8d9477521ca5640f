"""Translating many texts: each distinct piece is sent once, and cached as soon as it returns."""

import re
from collections.abc import Iterable, Iterator

from cqarank.errors import InputError, plural, warn
from cqarank.remote.retries import ask_all
from cqarank.storage.cache import Cache, content_key
from cqarank.translation.services import (
    NoTranslationError,
    Translator,
    arabic_letters,
    translation_fault,
)

_BREAKS = [re.compile(rf".*{end}", re.DOTALL) for end in (r"([.!?؟]\s|\n)", r"[،؛,;:]\s", r"\s")]


def split_text(text: str, longest: int) -> Iterator[str]:
    """Split a text into pieces of at most `longest` characters.

    A piece ends at a sentence if it can, or else at a clause or a word.
    """
    start = 0
    while len(text) - start > longest:
        found = (end.match(text, start + longest // 3, start + longest) for end in _BREAKS)
        cut = next((match.end() for match in found if match), start + longest)
        yield text[start:cut].strip()
        start = cut
    yield text[start:].strip()


def translate_texts(
    texts: Iterable[str],
    service: Translator,
    *,
    workers: int = 4,
    cache: bool = True,
    keep_untranslated: bool = False,
) -> dict[str, str]:
    """Translate each text into English. A text without an Arabic letter is never sent."""
    pieces = {
        text: list(filter(None, split_text(text, service.longest_text)))
        if arabic_letters(text)
        else [text]
        for text in dict.fromkeys(texts)
    }
    store = Cache("translations", cache)
    keys = {
        piece: content_key(service.backend, (service.url or "").rstrip("/"), piece)
        for parts in pieces.values()
        for piece in filter(arabic_letters, parts)
    }
    cached = store.get(keys.values())
    # Cached answers are checked too, because a cache from release 0.1.0 may hold error pages.
    english = {
        piece: cached[key].decode()
        for piece, key in keys.items()
        if key in cached and not translation_fault(cached[key].decode(), piece)
    }

    def fetch(piece: str) -> None:
        answer = service.translate(piece).encode(errors="replace")
        store.put({keys[piece]: answer})
        english[piece] = answer.decode()

    try:
        ask_all(
            fetch,
            [piece for piece in keys if piece not in english],
            "Translating",
            workers=workers,
            retries=service.retries,
            pause=service.pause,
            tolerated=(NoTranslationError,) if keep_untranslated else (),
        )
    except InputError as error:
        kept = f"{len(english):,} of {plural(len(keys), 'text')} cached; run it again to go on"
        raise InputError(f"{error}. {kept}" if cache and english else str(error)) from None
    if left := len(keys) - len(english):
        warn(f"{left:,} of {plural(len(keys), 'text')} got no translation, and stayed in Arabic")
    return {text: " ".join(english.get(p, p) for p in parts) for text, parts in pieces.items()}
