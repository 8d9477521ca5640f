"""Reading a question against a forum's words."""

import re
from typing import NamedTuple

from cqarank.spelling.choosing import weighed
from cqarank.spelling.doubts import Doubt, doubts_in, is_story
from cqarank.spelling.expectation import Expectation, forms_of
from cqarank.spelling.guesses import Guess
from cqarank.spelling.layouts import in_its_layout
from cqarank.spelling.other_names import other_names
from cqarank.spelling.spacing import joins
from cqarank.spelling.typed import Change, Typed, changed, typed_words
from cqarank.text.normalise import normal_words

# The rest of a longer question is left as it is. There are enough words to find it by.
_MOST_CHARACTERS = 2_000
_LEAST_ODDS = 0.03
# A hyphen or a number after a letter, as in check-in, DS 160 or Arabizi.
_CUT_WORD = re.compile(r"[A-Za-z](?:-[a-z]| ?\d)|\d[a-z]")


class Alternative(NamedTuple):
    """Another reading of the question, which differs in one place."""

    text: str
    words: str
    """What it has in that place."""
    replaced: str
    """What the likeliest reading has there."""
    odds: float
    """Its probability over that of the likeliest reading."""


class Reading(NamedTuple):
    text: str
    """The question after any correction."""
    alternatives: tuple[Alternative, ...] = ()
    """The likeliest first. They include each completion of an unfinished word."""


def read(question: str, expected: Expectation, *, partial: bool = False) -> Reading:
    """The question as its writer probably meant it.

    With `partial`, the last word may be unfinished, unless a space or a mark follows it.
    """
    if len(question) > _MOST_CHARACTERS:
        cut = question.rfind(" ", 0, _MOST_CHARACTERS) + 1
        return Reading(read(question[:cut], expected).text + question[cut:])
    if (
        not partial
        and not _CUT_WORD.search(question)
        and expected.are_beyond_doubt(normal_words(question))
    ):
        return Reading(question)
    text, words = question, typed_words(question)
    if (retyped := in_its_layout(text, [each.word for each in words], expected)) != text:
        text, words = retyped, typed_words(retyped)
    story = is_story(words, expected)
    if not story and (joined := list(joins(text, words, expected))):
        words = typed_words(text := changed(text, joined))
    unfinished = partial and bool(words) and words[-1].end == len(text)
    reading = _corrected(text, words, expected, unfinished=unfinished)
    if story:
        return reading
    plain = [each.word for each in words] if reading.text == text else normal_words(reading.text)
    if any(_may_have_other_name(word, expected) for word in plain):
        return _renamed(reading, expected)
    return reading


def _corrected(
    text: str, words: list[Typed], expected: Expectation, *, unfinished: bool
) -> Reading:
    doubts = weighed(doubts_in(text, words, expected, unfinished=unfinished), words, expected)

    def change(doubt: Doubt, option: Guess) -> Change:
        word, start, end = doubt.typed
        spelt = text[start:end] if option.words == (word,) else _spelt(option.words, expected)
        return Change(start, end, spelt.capitalize() if text[start:end].istitle() else spelt)

    best = {doubt.typed: change(doubt, options[0]) for doubt, options in doubts}
    alternatives = []
    for doubt, (first, *others) in doubts:
        for option in others:
            if (odds := option.chance / first.chance) >= _LEAST_ODDS or doubt.unfinished:
                other = change(doubt, option)
                wording = changed(text, (best | {doubt.typed: other}).values())
                alternatives.append(Alternative(wording, other.text, best[doubt.typed].text, odds))
    alternatives.sort(key=lambda each: -each.odds)
    return Reading(changed(text, best.values()), tuple(alternatives))


def _renamed(reading: Reading, expected: Expectation) -> Reading:
    """With the forum's names for its terms. The posts that have the typed name still match."""
    names = other_names(reading.text, expected.forum, expected.lexicon)
    made = [name.change for name in names if name.same]
    alternatives = []
    for typed, change, same in names:
        others = [each for each in made if each != change]
        wording = changed(reading.text, others if same else [*others, change])
        words, replaced = (typed, change.text) if same else (change.text, typed)
        alternatives.append(Alternative(wording, words, replaced, 1.0))
    return Reading(changed(reading.text, made), (*alternatives, *reading.alternatives))


def _spelt(words: tuple[str, ...], expected: Expectation) -> str:
    forum = expected.forum.vocabulary
    return " ".join((forum if word in forum else expected.listed).spelling(word) for word in words)


def _may_have_other_name(word: str, expected: Expectation) -> bool:
    """A quick test, which spares most questions the search for terms."""
    if expected.code or word in expected.stop_words:
        return False
    vocabulary = expected.forum.vocabulary
    absent = 0 < vocabulary.arabic_share < 1 and not any(map(vocabulary.count, forms_of(word)))
    return (absent or expected.is_stranger(word)) and expected.is_term(word)
