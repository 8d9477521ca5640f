"""The languages that Snowball can stem or wordfreq has counted."""

import re
from collections.abc import Sequence
from pathlib import Path

from cqarank.errors import InputError, suggest
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import read_text
from cqarank.text.normalise import normal_words
from cqarank.threads import Language

AUTO = "auto"

STEMMED = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian", "eu": "basque",
    "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish", "hi": "hindi",
    "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian", "lt": "lithuanian",
    "nb": "norwegian", "ne": "nepali", "nl": "dutch", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sh": "serbian", "st": "sesotho", "sv": "swedish",
    "ta": "tamil", "tr": "turkish", "yi": "yiddish",
}  # fmt: skip
"""Snowball's name for each code."""
NAMES = STEMMED | {
    "bg": "bulgarian", "bn": "bengali", "fil": "filipino", "he": "hebrew", "is": "icelandic",
    "ja": "japanese", "ko": "korean", "lv": "latvian", "mk": "macedonian", "ms": "malay",
    "sk": "slovak", "sl": "slovenian", "uk": "ukrainian", "ur": "urdu", "vi": "vietnamese",
    "zh": "chinese",
}  # fmt: skip
_CODES = (
    {code: code for code in sorted(NAMES)}
    | {name: code for code, name in NAMES.items()}
    | {"no": "nb", "sr": "sh", "hr": "sh", "bs": "sh", "tl": "fil"}
)


def language_code(written: str) -> str:
    """The language code for a code, an English name, or a locale such as pt-BR."""
    name = re.split("[-_]", written.strip().lower())[0]
    if name == AUTO or name in _CODES:
        return _CODES.get(name, AUTO)
    remedy = suggest(name, NAMES.values()) if len(name) > 3 else ""
    if not remedy.endswith("?"):
        remedy = f"use one of: {', '.join(sorted(NAMES))}"
    raise InputError(f"no stemmer or word list for the language {written!r}; {remedy}")


def given_language(written: str | None) -> Language | None:
    code = language_code(written or AUTO)
    return None if code == AUTO else Language(code)


def foreign_code(language: Language | None) -> str:
    """The code of a language other than Arabic and English.

    It is empty for those two, which are analysed together and with the shipped lists.
    """
    return language.code if language and language.code not in ("ar", "en") else ""


def read_stop_words(paths: Sequence[Path], encoding: Encodings = None) -> tuple[str, ...]:
    """Read stop words and phrases, one to a line or between commas. "#" and "|" begin comments."""
    entries = set()
    for path in paths:
        # Snowball's own lists use "|".
        text = re.sub("[#|].*", "", "\n".join(read_text(path, encoding).splitlines()))
        own = {" ".join(normal_words(entry)) for entry in re.split("[\n\t,;،]", text)} - {""}
        if not own:
            raise InputError("this file holds no stop word; write one on each line", path)
        entries |= own
    return tuple(sorted(entries))
