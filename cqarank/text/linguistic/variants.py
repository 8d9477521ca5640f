"""Variant spellings of one word, each replaced with the usual one.

The usual spelling is the commonest in the language's word list. So a correctly spelt word stays as
it is, and two words that differ only by an accent stay apart.
"""

import re
import unicodedata
from functools import cache

from cqarank.text.linguistic.light_stemmer import (
    arabic_frequencies,
    definite_frequencies,
    without_ending,
)
from cqarank.text.linguistic.word_lists import word_frequencies

_ACCENTED = re.compile("[\u00df-\u024f\u1e00-\u1eff]")
# Unicode does not decompose these.
_PLAIN_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
# Word lists hold frequent misspellings too. A word this much rarer than its twin is taken for one.
_TYPO_SHARE = 0.1

_HAMZA = re.compile("ي?[ءئ]|ؤ")
_SHORTEST_ACCUSATIVE = 4


def without_accents(text: str) -> str:
    """Lower-case text with plain Latin letters in place of accented ones."""
    return _ACCENTED.sub(lambda letter: _plain_letter(letter[0]), text)


@cache
def _plain_letter(letter: str) -> str:
    return _PLAIN_LETTERS.get(letter) or unicodedata.normalize("NFD", letter)[0]


def with_usual_accents(words: list[str], code: str) -> list[str]:
    """Restore the usual accents of the language `code`. If `code` is empty, remove all accents."""
    joined = " ".join(words)
    plain = words if (changed := without_accents(joined)) == joined else changed.split(" ")
    if not code:
        return plain
    listed, usual = word_frequencies(code), _usual_accents(code)
    return [
        word if word != bare and word in listed else usual.get(bare, bare)
        for word, bare in zip(words, plain, strict=True)
    ]


@cache
def _usual_accents(code: str) -> dict[str, str]:
    """The accented word that each plain spelling most likely stands for."""
    listed, usual = word_frequencies(code), dict[str, str]()
    for word in filter(_ACCENTED.search, listed):
        if listed.get(plain := without_accents(word), 0) < _TYPO_SHARE * listed[word]:
            usual.setdefault(plain, word)
    return usual


def without_accusatives(words: list[str]) -> list[str]:
    """Bare Arabic words without the alef of the accusative, as in صداعا."""
    return [word[:-1] if word[-1:] == "ا" and _is_accusative(word) else word for word in words]


def _is_accusative(word: str) -> bool:
    """Whether a final alef marks the accusative: the word takes the article only without it."""
    definite = definite_frequencies()
    return len(word) >= _SHORTEST_ACCUSATIVE and word not in definite and word[:-1] in definite


def with_usual_hamzas(stems: list[str]) -> list[str]:
    """Respell light Arabic stems with each hamza on its usual carrier letter."""
    return [_usual_hamza_spelling(s) if "ئ" in s or "ء" in s or "ؤ" in s else s for s in stems]


def _usual_hamza_spelling(stem: str) -> str:
    unseated = _HAMZA.sub("ء", stem)
    return _usual_hamza_spellings().get(unseated, unseated)


@cache
def _usual_hamza_spellings() -> dict[str, str]:
    """The commonest spelling of each stem, keyed by the stem with every hamza written as ء."""
    usual: dict[str, str] = {}
    for usage in (definite_frequencies(), arabic_frequencies()):
        seated = [word for word in usage if "ئ" in word or "ء" in word or "ؤ" in word]
        for stem in map(without_ending, sorted(seated, key=usage.__getitem__, reverse=True)):
            usual.setdefault(_HAMZA.sub("ء", stem), stem)
    return usual
