"""Dropping the numbers of ages, durations and sizes, and joining those of names such as B 12."""

import tomllib
from collections import defaultdict
from functools import cache
from typing import Any

import numpy as np

from cqarank.arrays import Bools
from cqarank.storage.shipped import LEXICONS
from cqarank.text.normalise import normal_words
from cqarank.text.tokens import Tokens

_UNIT, _BEFORE_AGE, _LARGE, _VITAMIN, _LETTER, _NUMERAL, _SIZE = (1 << bit for bit in range(7))
_LISTS = {
    "time_units": _UNIT,
    "size_units": _SIZE,
    "before_age": _BEFORE_AGE,
    "large_numbers": _LARGE,
    "vitamin": _VITAMIN,
}


def is_number(word: str) -> bool:
    """Only a numeral's token begins with a digit."""
    return word[:1].isdecimal()


def without_ages(words: Tokens) -> Tokens:
    """Blank the numbers of ages, durations and sizes, and join a vitamin's "B 12" into one word.

    Single digits and units of time stay, since a baby's age or a pregnancy's month may matter.
    The new words follow the old ones in the vocabulary.
    """
    listed, letters = _listed()
    roles = np.array(
        [
            _NUMERAL | _LARGE * (len(word) > 1) if is_number(word) else listed.get(word, 0)
            for word in words.folded
        ],
        dtype=np.uint8,
    )[words.ids]
    opens = np.zeros(len(roles) + 1, dtype=bool)
    opens[words.offsets] = True

    def are(role: int) -> Bools:
        return roles & role > 0

    def after(tokens: Bools) -> Bools:
        return np.roll(tokens, 1) & ~opens[:-1]

    def before(tokens: Bools) -> Bools:
        return np.roll(tokens, -1) & ~opens[1:]

    number, cue = are(_NUMERAL | _LARGE), are(_BEFORE_AGE)
    times = number & (before(are(_UNIT | _SIZE)) | after(cue))
    times |= number & before(times)  # 10-15 days
    ids, vocabulary = words.ids.copy(), [*words.vocabulary, ""]
    blank = len(words.vocabulary)
    ids[times & are(_LARGE) | cue & before(times) | are(_SIZE) & after(times)] = blank
    vitamins = are(_NUMERAL) & ~times & after(are(_LETTER) & after(are(_VITAMIN)))
    for place in np.flatnonzero(vitamins).tolist():
        letter, numeral = (words.folded[word] for word in words.ids[place - 1 : place + 1])
        ids[place - 1 : place + 1] = len(vocabulary), blank
        vocabulary.append(letters[letter] + numeral)
    return Tokens(vocabulary, ids, words.offsets)


def counting_words() -> list[str]:
    """The units of time and the counting words, which `without_ages` leaves in a text."""
    return [lists[name] for lists in quantity_lists() for name in ("time_units", "counting")]


@cache
def quantity_lists() -> list[dict[str, Any]]:
    """The lists of lexicons/quantities, a language at a time."""
    files = sorted((LEXICONS / "quantities").glob("*.toml"))
    return [tomllib.loads(file.read_text("utf-8")) for file in files]


@cache
def _listed() -> tuple[dict[str, int], dict[str, str]]:
    """Each word's roles, and the Latin letter that each vitamin's letter stands for."""
    roles: dict[str, int] = defaultdict(int)
    letters: dict[str, str] = {}
    for lists in quantity_lists():
        letters |= lists["letters"]
        for name, role in _LISTS.items():
            for word in normal_words(lists[name]):
                for prefix in ("",) if word.isascii() else ("", "و", "ال", "وال"):
                    roles[prefix + word] |= role
    return roles | dict.fromkeys(letters, _LETTER), letters
