"""Translating many texts: each distinct piece is sent once, and cached as soon as it returns."""

import re
import threading
from collections.abc import Iterable, Iterator
from functools import lru_cache
from multiprocessing.pool import ThreadPool

from cqarank.errors import InputError, warn
from cqarank.progress import track
from cqarank.storage.cache import Cache, content_key
from cqarank.text.normalise import ARABIC_LETTERS, clean
from cqarank.translation.services import Translator, Unanswered

_ARABIC = re.compile(f"[{ARABIC_LETTERS}]")
_BREAKS = [re.compile(rf".*{end}", re.DOTALL) for end in (r"([.!?؟]\s|\n)", r"[،؛,;:]\s", r"\s")]


def split_text(text: str, longest: int) -> Iterator[str]:
    """Pieces that end at a sentence where they can, or else at a clause, or else at a word."""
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
    """The English of each text. What has no Arabic letter is never sent."""
    pieces = {
        text: list(filter(None, split_text(text, service.longest_text)))
        if _has_arabic(text)
        else [text]
        for text in dict.fromkeys(texts)
    }
    store = Cache("translations", cache)
    keys = {
        piece: content_key(service.backend, (service.url or "").rstrip("/"), piece)
        for parts in pieces.values()
        for piece in filter(_has_arabic, parts)
    }
    cached = store.get(keys.values())
    english = {piece: cached[key].decode() for piece, key in keys.items() if key in cached}
    stop, warn_once = threading.Event(), lru_cache(warn)

    def fetch(piece: str) -> None:
        try:
            answer = service.translate(piece, stop, warn_once).encode(errors="replace")
        except Unanswered as error:
            if keep_untranslated:
                return
            raise InputError(f"{error}; --keep-untranslated leaves such texts in Arabic") from None
        store.put({keys[piece]: answer})
        english[piece] = answer.decode()

    missing = [piece for piece in keys if piece not in english]
    try:
        # Its threads are daemons, so Ctrl-C does not wait for a stalled request.
        with ThreadPool(workers) as pool:
            for _ in track(pool.imap_unordered(fetch, missing), "Translating", len(missing)):
                pass
    except InputError as error:
        kept = f"{len(english):,} of {len(keys):,} texts are cached; run it again to go on"
        raise InputError(f"{error}. {kept}" if cache and english else str(error)) from None
    finally:
        stop.set()
    if left := len(keys) - len(english):
        warn(f"{left:,} of {len(keys):,} texts got no translation, and stay in Arabic")
    return {text: " ".join(english.get(p, p) for p in parts) for text, parts in pieces.items()}


def _has_arabic(text: str) -> bool:
    return bool(_ARABIC.search(text) or _ARABIC.search(clean(text)))
