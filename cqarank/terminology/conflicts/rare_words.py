"""Words that no list knows, and that may yet name a drug, a disease, a place or a product."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA

from cqarank.text.linguistic.frequencies import general_frequencies
from cqarank.text.linguistic.stemming import ARABIC_SCRIPT
from cqarank.threads import Language

RARE = 6e-6
"""A word with a lower everyday frequency than this is treated as a name."""

_SHORTEST_NAME = 4
_LETTERS_PER_TYPO = 5
# A capitalised word after a lower-case one, which rules out sentence starts and Title Case.
_PROPER_NOUN = re.compile(r"\b(?:[a-z]+|I),? (?=([A-Z][A-Za-z]+))")
# Arabic spellings of a foreign name differ in their vowels and in similar consonants.
_ARABIC_SKELETON = str.maketrans("غقثذظص", "ججتزضس", "اوي")


@lru_cache(maxsize=1 << 14)
def frequency(stem: str, language: Language | None) -> float:
    """The stem's everyday frequency. It is 0 if unlisted, and 1 if the stem cannot be a name."""
    if len(stem) < _SHORTEST_NAME or not stem.isalpha():
        return 1
    return float(general_frequencies([stem], "light", language)[0])


def proper_nouns(text: str) -> set[str]:
    """The text's proper nouns, in lower case."""
    return {word.lower() for word in _PROPER_NOUN.findall(text)}


def same_script(first: str, second: str) -> bool:
    return (first < ARABIC_SCRIPT) == (second < ARABIC_SCRIPT)


def is_variant(stem: str, others: Iterable[str]) -> bool:
    """Whether it may be one of the others, misspelt, cut short, or spelt another way."""
    skeleton = stem.translate(_ARABIC_SKELETON)
    return any(
        _is_near(stem, other) or _is_near(skeleton, other.translate(_ARABIC_SKELETON))
        for other in others
    )


def _is_near(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    if len(shorter) >= _SHORTEST_NAME and shorter in longer:
        return True
    typos = max(len(shorter) > 2, len(longer) // _LETTERS_PER_TYPO)
    return bool(OSA.distance(shorter, longer) <= typos)
