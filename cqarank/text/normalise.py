"""One normaliser for texts, stop words, terms and rules.

`clean` drops what is never part of a spelling, and so suits dictionary look-up. `fold` then merges
the letters that Arabic writers interchange.
"""

import html
import re
import unicodedata
from functools import partial

ARABIC_LETTERS = "\u0621-\u064a\u066e-\u06d3"
MARKS = (
    "\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed"  # diacritics
    "\u0640"  # tatweel
    "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"  # joiners and direction marks
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7"  # Hebrew points
    "\u0300-\u036f"  # Latin accents that NFKC could not attach
)
# Python does not count the vowel signs of Indic scripts as letters, so \w would split their words.
_INDIC = "\u0900-\u0963\u0970-\u0dff"

_ALL_BUT_TA_MARBUTA = "\u0621-\u0628\u062a-\u064a\u066e-\u06d3"

# A word is in one script, so that a drug's Latin name comes apart from the Arabic that it touches.
# Ta marbuta always ends a word. It joins no later letter, so writers often omit the space after it.
WORD = re.compile(
    rf"[{_ALL_BUT_TA_MARBUTA}]+ة*|ة+|\d+(?:\.\d+)?|[{_INDIC}]+|"
    rf"[^\W\d_{ARABIC_LETTERS}][^\W_{ARABIC_LETTERS}]*"
)

_COMPOSE = partial(unicodedata.normalize, "NFKC")
# NFKC takes quadratic time on a long run of combining marks. Unicode's remedy is to break the run
# with a joiner, which MARKS removes later. The pattern skips Latin and Arabic letters for speed.
_LONG_RUN = re.compile(r"[^\0-\u02ff\u0621-\u064a][\W\uff9e\uff9f]{63}")
_MARKS = re.compile(f"[{MARKS}]")
_ARABIC = re.compile(f"[{ARABIC_LETTERS}]")
_LATIN = re.compile("[A-Za-z]")
_STRETCHED = re.compile(r"([اويه])\1\1+")
_DIGITS = [(chr(zero + digit), str(digit)) for zero in (0x660, 0x6F0) for digit in range(10)]
# What Persian, Urdu, Pashto, Kurdish and Sindhi keyboards give for Arabic's letters.
_TYPED_AS = {"ك": "کڪ", "ي": "یےۓۍې", "ه": "ھہۂۀە", "ة": "ۃ", "ا": "ٱ", ".": "٫"}
_SAME_SPELLING = _DIGITS + [(typed, own) for own, each in _TYPED_AS.items() for typed in each]
_INTERCHANGED = [("أ", "ا"), ("إ", "ا"), ("آ", "ا"), ("ى", "ي"), ("ة", "ه"), ("ڤ", "ف"), ("پ", "ب")]


def clean(text: str) -> str:
    # NFKC would turn these signs into letters of the word before them.
    text = html.unescape(text).replace("™", " ").replace("℠", " ")
    # NFKC is quick on a string that is already normal. Most words are, but few whole texts.
    text = " ".join(map(_COMPOSE, break_long_mark_runs(text).split(" ")))
    text = _MARKS.sub("", text.lower())
    return _STRETCHED.sub(r"\1", _replace(text, _SAME_SPELLING))


def break_long_mark_runs(text: str) -> str:
    """Break up long runs of combining marks, which would make Unicode normalisation very slow."""
    return _LONG_RUN.sub("\\g<0>\u034f", text)


def fold(text: str) -> str:
    return _replace(text, _INTERCHANGED)


def fold_all(words: list[str]) -> list[str]:
    return fold(" ".join(words)).split(" ") if words else []


def normalise(text: str) -> str:
    return fold(clean(text))


def normal_words(text: str) -> list[str]:
    return fold_all(WORD.findall(clean(text)))


def is_arabic(text: str) -> bool:
    """Whether Arabic letters outnumber Latin ones."""
    return len(_ARABIC.findall(text)) > len(_LATIN.findall(text))


def _replace(text: str, replacements: list[tuple[str, str]]) -> str:
    # On long non-ASCII text, this is many times faster than str.translate.
    for old, new in replacements:
        text = text.replace(old, new)
    return text
