"""Words of one script that sound like a word of the other: Arabizi, and the names of drugs.

The typed word is respelt from left to right in every way that the table of sounds allows. Only the
spellings that begin a word of the vocabulary are carried on, so few ever exist.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from heapq import nsmallest
from math import inf

from cqarank.spelling.tables import typing_tables
from cqarank.spelling.vocabulary import Vocabulary
from cqarank.text.linguistic.variants import without_accents

Sounds = dict[str, list[tuple[str, float]]]

_MOST_KEPT, _LONGEST_SPELLING, _MOST_COST = 24, 4, 5.0
_DOUBLED = 0.1
_STRETCHED = re.compile(r"(.)\1\1+")


def in_arabic_letters(word: str, vocabulary: Vocabulary, start: str = "") -> dict[str, float]:
    """The vocabulary's words that a lower-case Latin word may stand for, and the cost of each.

    Each begins with `start`, for which nothing was typed.
    """
    word = _STRETCHED.sub(r"\1\1", without_accents(word))
    return _respelt(word, _to_arabic(), vocabulary, start)


def in_latin_letters(word: str, vocabulary: Vocabulary) -> dict[str, float]:
    """The vocabulary's Latin words that a folded Arabic word may stand for, with their costs."""
    return _respelt(word, _to_latin(), vocabulary, "")


def _respelt(word: str, sounds: Sounds, vocabulary: Vocabulary, start: str) -> dict[str, float]:
    has_prefix: Callable[[str], bool] = cache(vocabulary.has_prefix)

    def extend(spelt: dict[str, float], ways: list[tuple[str, float]], place: int) -> None:
        for prefix, cost in spelt.items():
            for letters, more in ways:
                # A word's first letter is never silent.
                longer, total = prefix + letters, cost + more
                if longer and total < reached[place].get(longer, _MOST_COST) and has_prefix(longer):
                    reached[place][longer] = total

    # For each place in the typed word, the ways to spell all that comes before it.
    reached: list[dict[str, float]] = [{start: 0.0}, *({} for _ in word)]
    for place in range(len(word) + 1):
        extend(dict(reached[place]), sounds.get("", []), place)
        spelt = reached[place]
        if len(spelt) > _MOST_KEPT:
            spelt = {each: spelt[each] for each in nsmallest(_MOST_KEPT, spelt, spelt.__getitem__)}
        for end in range(place + 1, min(place + _LONGEST_SPELLING, len(word)) + 1):
            piece = word[place:end]
            ways = sounds.get(piece, [])
            if place == 0:
                ways = ways + sounds.get(f"^{piece}", [])
            if end == len(word):
                ways = ways + sounds.get(f"{piece}$", [])
            extend(spelt, ways, end)
    return {each: cost for each, cost in reached[-1].items() if each in vocabulary}


@cache
def _to_arabic() -> Sounds:
    sounds = {
        latin: [(arabic.strip("-"), cost) for arabic, cost in ways.items()]
        for latin, ways in typing_tables()["sounds"].items()
    }
    # Arabic writes a doubled consonant once.
    consonants = (latin for latin in sounds if len(latin) <= 2 and latin[0] not in "^aeiou'")
    doubled = {
        latin * 2: [(arabic, cost + _DOUBLED) for arabic, cost in sounds[latin] if arabic]
        for latin in consonants
    }
    return doubled | sounds


@cache
def _to_latin() -> Sounds:
    """The same table backwards, without Arabizi's digits. "" gives the unwritten vowels."""
    cheapest: dict[str, dict[str, float]] = defaultdict(dict)
    for latin, ways in _to_arabic().items():
        if (letters := latin.strip("^$")).isalpha():
            for arabic, cost in ways:
                own = cheapest[latin.replace(letters, arabic)]
                own[letters] = min(cost, own.get(letters, inf))
    return {arabic: list(ways.items()) for arabic, ways in cheapest.items()}
