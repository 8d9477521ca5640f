"""What a typed word may stand for, whatever its neighbours are. All words are folded."""

import re
from collections.abc import Iterator
from heapq import nlargest
from math import inf
from typing import NamedTuple

from cqarank.spelling.expectation import ARTICLE, Expectation, forms_of, in_arabic_script
from cqarank.spelling.slips import slip_cost
from cqarank.spelling.sounds import in_arabic_letters, in_latin_letters

SHORTEST_CORRECTED = 4

_SHORTEST_WITH_TWO_EDITS = 7
# The most that they may cost. Two light slips, such as two vowels, count as one.
_ONE_SLIP, _TWO_SLIPS = 3.9, 4.7
_OTHER_CLITIC, _ONE_LETTER_CLITIC, _UNFINISHED = 0.5, 1.3, 0.5
_HAS_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)")
_FURTHER_LETTER = 0.05
_MOST_NEAR, _MOST_COMPLETIONS = 12, 60


class Guess(NamedTuple):
    words: tuple[str, ...]
    """One word, or two where a space was left out."""
    chance: float
    """The probability that this is what a question has, and that it is then typed so."""
    cost: float = 0.0
    """Of typing it so."""
    seen: bool = False
    """Whether it is known to be another way of writing the same thing, and so no slip."""


def _ranked(costs: dict[str, float], expected: Expectation) -> list[Guess]:
    guesses = (Guess((word,), expected.of(word) * 10**-cost, cost) for word, cost in costs.items())
    return sorted(guesses, key=lambda guess: (-guess.chance, guess.words))


def _forms(word: str) -> Iterator[tuple[str, float]]:
    """The word and its other forms, each with the cost of supposing it."""
    # A single letter is as often the word's own as a clitic.
    cost = _OTHER_CLITIC if _HAS_ARTICLE.match(word) else _ONE_LETTER_CLITIC
    for form in forms_of(word):
        yield form, 0.0 if form == word else _OTHER_CLITIC if form == ARTICLE + word else cost


def corrections(word: str, expected: Expectation) -> list[Guess]:
    """The words of the forum and the lexicon that are a slip or two away, the likeliest first."""
    costs: dict[str, float] = {}
    letters = len(word.removeprefix(ARTICLE))
    edits = 1 if letters < _SHORTEST_WITH_TWO_EDITS - in_arabic_script(word) else 2
    forms = [(form, extra) for form, extra in _forms(word) if len(form) >= SHORTEST_CORRECTED]
    searches = [(expected.forum.vocabulary, *each) for each in forms]
    # The lexicon lists its words bare.
    searches += [(expected.listed, *each) for each in sorted(forms, key=lambda f: len(f[0]))[:1]]
    for vocabulary, form, extra in searches:
        allowed = 1 if extra else edits
        for meant in nlargest(_MOST_NEAR, vocabulary.near(form, allowed), vocabulary.count):
            cost = slip_cost(form, meant, allowed)
            if meant != word and (cost <= _ONE_SLIP or _may_be_two_slips(cost, meant, expected)):
                costs[meant] = min(cost + extra, costs.get(meant, inf))
    if not in_arabic_script(word):
        # The forum may have another form of an everyday word. Or it may lack the word that was
        # meant, which must then keep the typo from being read as a wrong one.
        for meant in set(expected.language_words.near(word, 1)) - {word}:
            costs.setdefault(meant, slip_cost(word, meant, 1))
    return _ranked(costs, expected)


def respellings(word: str, expected: Expectation) -> list[Guess]:
    """For a term: the spellings of it that the lexicon lists too, and that the forum prefers."""
    concept, forum = expected.concept_of(word), expected.forum.vocabulary
    if concept is None:
        return []
    near = (meant for form in forms_of(word) for meant in forum.near(form, 1))
    same = (meant for meant in near if expected.concept_of(meant) == concept)
    costs = {meant: 0.0 for meant in same if forum.count(meant) > forum.count(word)}
    return [guess._replace(seen=True) for guess in _ranked(costs, expected)]


def _may_be_two_slips(cost: float, meant: str, expected: Expectation) -> bool:
    """Only an everyday word may, since the names of drugs and diseases lie that close together."""
    return cost <= _TWO_SLIPS and expected.everyday(meant) > 0 and not expected.is_name(meant)


def completions(prefix: str, expected: Expectation) -> list[Guess]:
    """The words of the forum and the lexicon that an unfinished word begins."""
    costs: dict[str, float] = {}
    for form, extra in _forms(prefix):
        for vocabulary in (expected.forum.vocabulary, expected.listed):
            for word in vocabulary.completions(form, _MOST_COMPLETIONS):
                further = _FURTHER_LETTER * (len(word) - len(form))
                costs.setdefault(word, _UNFINISHED + extra + further)
    costs.pop(prefix, None)
    return _ranked(costs, expected)


def sound_alikes(word: str, expected: Expectation, *, definite: bool = False) -> list[Guess]:
    """The words in the other script that sound like this one, the likeliest first.

    `definite` says that the Arabic article was typed before it, as a word of its own.
    """
    forum = expected.forum.vocabulary
    if in_arabic_script(word):
        found = [(in_latin_letters(form, forum), extra) for form, extra in _forms(word)]
    else:
        found = [
            (in_arabic_letters(word, forum, ARTICLE), _OTHER_CLITIC * (not definite)),
            (in_arabic_letters(word, forum), _OTHER_CLITIC * definite),
            (in_arabic_letters(word, expected.listed), _OTHER_CLITIC * definite),
        ]
    costs: dict[str, float] = {}
    for alike, extra in found:
        for meant, cost in alike.items():
            costs[meant] = min(cost + extra, costs.get(meant, inf))
    return _ranked(costs, expected)
