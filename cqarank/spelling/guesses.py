"""Generating guesses for one typed word, without regard to its neighbours. Words are folded."""

import re
from collections.abc import Iterator
from heapq import nlargest
from math import inf
from typing import NamedTuple

from cqarank.spelling.prior import ARTICLE, WordPrior, forms_of, in_arabic_script
from cqarank.spelling.sounds import in_arabic_letters, in_latin_letters
from cqarank.spelling.typos import typo_cost

SHORTEST_CORRECTED = 4

_SHORTEST_WITH_TWO_EDITS = 7
# The highest cost allowed for one typo, and for two. Two cheap typos, such as two wrong vowels, fit
# within the first limit.
_ONE_TYPO, _TWO_TYPOS = 3.9, 4.7
_OTHER_CLITIC, _ONE_LETTER_CLITIC, _UNFINISHED = 0.5, 1.3, 0.5
_HAS_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)")
_FURTHER_LETTER = 0.05
_MOST_NEAR, _MOST_COMPLETIONS = 12, 60


class Guess(NamedTuple):
    words: tuple[str, ...]
    """One word, or two where a space was left out."""
    probability: float
    """The probability that a question has these words, times that of typing them this way."""
    cost: float = 0.0
    """Minus the base-10 logarithm of the probability of typing them this way."""
    is_variant: bool = False
    """Whether it is a known variant spelling of what was typed, and so corrects no typo."""


def _ranked(costs: dict[str, float], prior: WordPrior) -> list[Guess]:
    guesses = (
        Guess((word,), prior.probability(word) * 10**-cost, cost) for word, cost in costs.items()
    )
    return sorted(guesses, key=lambda guess: (-guess.probability, guess.words))


def _forms(word: str) -> Iterator[tuple[str, float]]:
    """The word with and without its clitics, each with the cost of assuming that form."""
    # A single first letter may well belong to the word, so removing it costs more than an article.
    cost = _OTHER_CLITIC if _HAS_ARTICLE.match(word) else _ONE_LETTER_CLITIC
    for form in forms_of(word):
        yield form, 0.0 if form == word else _OTHER_CLITIC if form == ARTICLE + word else cost


def corrections(word: str, prior: WordPrior) -> list[Guess]:
    """The words of the forum and the lexicon that are one or two typos away, likeliest first."""
    costs: dict[str, float] = {}
    letters = len(word.removeprefix(ARTICLE))
    edits = 1 if letters < _SHORTEST_WITH_TWO_EDITS - in_arabic_script(word) else 2
    forms = [(form, extra) for form, extra in _forms(word) if len(form) >= SHORTEST_CORRECTED]
    searches = [(prior.forum.vocabulary, *each) for each in forms]
    # The lexicon lists its words bare.
    searches += [(prior.listed, *each) for each in sorted(forms, key=lambda f: len(f[0]))[:1]]
    for vocabulary, form, extra in searches:
        allowed = 1 if extra else edits
        for meant in nlargest(_MOST_NEAR, vocabulary.near(form, allowed), vocabulary.count):
            cost = typo_cost(form, meant, allowed)
            if meant != word and (cost <= _ONE_TYPO or _may_be_two_typos(cost, meant, prior)):
                costs[meant] = min(cost + extra, costs.get(meant, inf))
    if not in_arabic_script(word):
        # Everyday words are guesses too. The forum may have another form of the word that was
        # meant. If it lacks the word altogether, this guess still keeps a wrong one from winning.
        for meant in set(prior.language_words.near(word, 1)) - {word}:
            costs.setdefault(meant, typo_cost(word, meant, 1))
    return _ranked(costs, prior)


def respellings(word: str, prior: WordPrior) -> list[Guess]:
    """The lexicon's other spellings of a term that the forum uses more often than this one."""
    concept, forum = prior.concept_of(word), prior.forum.vocabulary
    if concept is None:
        return []
    near = (meant for form in forms_of(word) for meant in forum.near(form, 1))
    same = (meant for meant in near if prior.concept_of(meant) == concept)
    costs = {meant: 0.0 for meant in same if forum.count(meant) > forum.count(word)}
    return [guess._replace(is_variant=True) for guess in _ranked(costs, prior)]


def _may_be_two_typos(cost: float, meant: str, prior: WordPrior) -> bool:
    """Allow two typos only for an everyday word, since different drugs can be two edits apart."""
    return cost <= _TWO_TYPOS and prior.everyday_frequency(meant) > 0 and not prior.is_name(meant)


def completions(prefix: str, prior: WordPrior) -> list[Guess]:
    """The words of the forum and the lexicon that an unfinished word begins."""
    costs: dict[str, float] = {}
    for form, extra in _forms(prefix):
        for vocabulary in (prior.forum.vocabulary, prior.listed):
            for word in vocabulary.completions(form, _MOST_COMPLETIONS):
                further = _FURTHER_LETTER * (len(word) - len(form))
                costs.setdefault(word, _UNFINISHED + extra + further)
    costs.pop(prefix, None)
    return _ranked(costs, prior)


def sound_alikes(word: str, prior: WordPrior, *, definite: bool = False) -> list[Guess]:
    """The words in the other script that sound like this one, the likeliest first.

    `definite` says that the Arabic article was typed before it, as a word of its own.
    """
    forum = prior.forum.vocabulary
    if in_arabic_script(word):
        found = [(in_latin_letters(form, forum), extra) for form, extra in _forms(word)]
    else:
        found = [
            (in_arabic_letters(word, forum, ARTICLE), _OTHER_CLITIC * (not definite)),
            (in_arabic_letters(word, forum), _OTHER_CLITIC * definite),
            (in_arabic_letters(word, prior.listed), _OTHER_CLITIC * definite),
        ]
    costs: dict[str, float] = {}
    for alike, extra in found:
        for meant, cost in alike.items():
            costs[meant] = min(cost + extra, costs.get(meant, inf))
    return _ranked(costs, prior)
