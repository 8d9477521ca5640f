"""Which words of a question may not be what its writer meant, and what else each may be."""

import re
from itertools import islice, pairwise
from math import log10
from typing import NamedTuple

from cqarank.spelling.expectation import Expectation, in_arabic_script
from cqarank.spelling.guesses import (
    SHORTEST_CORRECTED,
    Guess,
    completions,
    corrections,
    respellings,
    sound_alikes,
)
from cqarank.spelling.spacing import splits
from cqarank.spelling.typed import Typed
from cqarank.text.linguistic.unspaced import UNSPACED_RUN

LONG_QUESTION = 20
"""In words."""

_MOST_DOUBTS, _LONGEST_WORD, _LONGEST_ACRONYM = 24, 40, 5
# A slip often turns an Arabic word into another real one. Only a large forum's lack of that word
# suggests it, and only in a short question is it worth the risk.
_LARGE_FORUM, _SHORT_QUESTION = 1_000, 6
# The cost of supposing Arabizi where neither a digit nor an article shows it.
_UNMARKED_ARABIZI = 2.5
# Arabic has no p, v or x, and Arabizi writes c only in ch.
_NOT_ARABIZI = re.compile("[pvx\u0600-\u06ff]|c(?!h)")
# A name in one script is a name in the other only if it is spelt nearly letter for letter.
_COST_OF_A_LETTER = 0.28
_SHORTEST_NAME, _MOST_CAUTION = 4, 30.0
# The lists of everyday words hold common typos too, but none that is more frequent than this.
_COMMONEST_TYPO = 4e-6
_VOWEL = re.compile("[aeiouyé]")
_ARTICLES = ("el", "al", "il", "l")


class Doubt(NamedTuple):
    typed: Typed
    guesses: list[Guess]
    caution: float = 1.0
    """How many times likelier than the typed word a guess must be."""
    unfinished: bool = False


def is_story(words: list[Typed], expected: Expectation) -> bool:
    """Whether it is a long question in the forum's script.

    Such a question has enough words to be found by, so only its plain typos are worth correcting.
    """
    strangers = (expected.is_stranger(typed.word) for typed in words[:LONG_QUESTION])
    return len(words) > LONG_QUESTION and 2 * sum(strangers) < LONG_QUESTION


def doubts_in(
    text: str, words: list[Typed], expected: Expectation, *, unfinished: bool
) -> list[Doubt]:
    """The doubtful words, in their order. `unfinished` says that the last one may be."""
    story, doubts = is_story(words, expected), []
    by_sound = {} if story else _by_sound(text, words, expected)
    strict = len(words) <= _SHORT_QUESTION and expected.forum.size >= _LARGE_FORUM
    # The more other words a question has, the less a correction gains for what it risks.
    caution = min(max(len(words) / _SHORT_QUESTION, 1.0) ** 2, _MOST_CAUTION)
    for typed in words[: len(words) - unfinished]:
        if story and expected.is_everyday_form(typed.word):
            continue
        place, guesses = by_sound.get(typed, (typed, []))
        if guesses := guesses + _misspellings(typed, text, expected, strict=strict):
            doubts.append(Doubt(place, guesses, 1.0 if typed in by_sound else caution))
        if len(doubts) == _MOST_DOUBTS:
            break
    if unfinished and not UNSPACED_RUN.search((last := words[-1]).word):
        guesses = completions(last.word, expected)
        guesses = guesses or _misspellings(last, text, expected, strict=strict)
        doubts.append(Doubt(last, guesses + by_sound.get(last, (last, []))[1], unfinished=True))
    return doubts


def _misspellings(typed: Typed, text: str, expected: Expectation, *, strict: bool) -> list[Guess]:
    """With `strict`, even an everyday Arabic word is doubted if the forum hardly has it."""
    word = typed.word
    if not SHORTEST_CORRECTED <= len(word) <= _LONGEST_WORD or expected.is_common_here(word):
        return []
    if word in expected.stop_words or UNSPACED_RUN.search(word):
        return []
    arabic = in_arabic_script(word)
    if arabic:
        is_word = expected.is_term(word) or (expected.is_everyday_form(word) and not strict)
    else:
        is_word = expected.is_term(word) or expected.everyday(word) > _COMMONEST_TYPO
    if expected.is_term(word) and (spellings := respellings(word, expected)):
        return spellings
    if is_word and arabic and not expected.code:
        return []
    guesses = [] if word in expected.forum.vocabulary else splits(word, expected)
    if is_word or not word.isalpha() or _is_acronym(typed, text):
        return [guess for guess in guesses if guess.seen]
    return guesses + corrections(word, expected)


def _by_sound(
    text: str, words: list[Typed], expected: Expectation
) -> dict[Typed, tuple[Typed, list[Guess]]]:
    """For each word in the other script: its place, with any article before it, and its guesses.

    Only names have guesses, unless the words in Latin letters are together likelier to be Arabizi.
    """
    strangers = [typed for typed in words if expected.is_stranger(typed.word)]
    articles = {word: before for before, word in pairwise(words) if before.word in _ARTICLES}
    spoken = (t for t in strangers if _is_spoken(t, text) and t not in articles.values())
    found = {
        typed: sound_alikes(typed.word, expected, definite=typed in articles)
        for typed in islice(spoken, _MOST_DOUBTS)
    }
    odds = sum(
        log10(guesses[0].chance if guesses else expected.as_new(typed.word))
        - expected.log_chance([typed.word])
        for typed, guesses in found.items()
    )
    marked = articles or not all(typed.word.isalpha() for typed in found)
    is_arabizi = odds > _UNMARKED_ARABIZI * (not marked)
    for typed, guesses in found.items():
        if not is_arabizi or _NOT_ARABIZI.search(typed.word):
            found[typed] = [each for each in guesses if _is_same_name(typed.word, each, expected)]
    return {
        typed: (typed._replace(start=articles.get(typed, typed).start), guesses)
        for typed, guesses in found.items()
        if guesses
    }


def _is_same_name(word: str, guess: Guess, expected: Expectation) -> bool:
    meant = guess.words[0]
    close = len(word) >= _SHORTEST_NAME and guess.cost <= _COST_OF_A_LETTER * len(word)
    return close and expected.is_name(word) and expected.is_name(meant)


def _is_spoken(typed: Typed, text: str) -> bool:
    """Whether it can be read aloud, which an acronym or a code such as B6 cannot."""
    readable = typed.word.isalpha() or bool(_VOWEL.search(typed.word))
    return readable and len(typed.word) <= _LONGEST_WORD and not _is_acronym(typed, text)


def _is_acronym(typed: Typed, text: str) -> bool:
    capitals = len(typed.word) <= _LONGEST_ACRONYM and text[typed.start : typed.end].isupper()
    return capitals and (not text.isupper() or " " not in text or not text.isascii())
