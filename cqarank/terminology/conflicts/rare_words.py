"""Words that no list knows, and that may yet name a drug, a disease, a place or a product."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA

from cqarank.text.linguistic.frequencies import general_frequencies
from cqarank.text.linguistic.stemming import ARABIC_SCRIPT
from cqarank.threads import Language

RARE = 6e-6
"""A word's share of everyday language, below which it is taken for the name of something."""

_SHORTEST_NAME = 4
_LETTERS_A_SLIP = 5
# A capital after a word without one, and so not at the start of a sentence nor in a Title.
_PROPER_NOUN = re.compile(r"\b(?:[a-z]+|I),? (?=([A-Z][A-Za-z]+))")
# Writers differ in the vowels of a foreign name, and in the letter for its g.
_ARABIC_OUTLINE = str.maketrans("غقثذظص", "ججتزضس", "اوي")


@lru_cache(maxsize=1 << 14)
def frequency(stem: str, language: Language | None) -> float:
    """Its share of everyday language; 0 if it is unheard of, and 1 if it is too short to tell."""
    if len(stem) < _SHORTEST_NAME or not stem.isalpha():
        return 1
    return float(general_frequencies([stem], "light", language)[0])


def proper_nouns(text: str) -> set[str]:
    """In lower case."""
    return {word.lower() for word in _PROPER_NOUN.findall(text)}


def same_script(first: str, second: str) -> bool:
    return (first < ARABIC_SCRIPT) == (second < ARABIC_SCRIPT)


def is_variant(stem: str, others: Iterable[str]) -> bool:
    """Whether it may be one of the others, misspelt, cut short, or spelt another way."""
    outline = stem.translate(_ARABIC_OUTLINE)
    return any(
        _is_near(stem, other) or _is_near(outline, other.translate(_ARABIC_OUTLINE))
        for other in others
    )


def _is_near(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    if len(shorter) >= _SHORTEST_NAME and shorter in longer:
        return True
    slips = max(len(shorter) > 2, len(longer) // _LETTERS_A_SLIP)
    return bool(OSA.distance(shorter, longer) <= slips)
