"""Correcting a whole question: its keyboard layout, spacing, spelling and terms."""

import re
from typing import NamedTuple

from cqarank.spelling.choosing import rank_options
from cqarank.spelling.guesses import Guess
from cqarank.spelling.layouts import fix_keyboard_layout
from cqarank.spelling.prior import WordPrior, forms_of
from cqarank.spelling.spacing import joins
from cqarank.spelling.suspects import Suspect, find_suspects, is_long_question
from cqarank.spelling.term_translation import translate_terms
from cqarank.spelling.typed import Change, TypedWord, apply_changes, typed_words
from cqarank.text.normalise import normal_words

# Only this much of a question is corrected. A longer one has enough other words to be found by.
_MOST_CHARACTERS = 2_000
_LEAST_ODDS = 0.03
# A hyphen or a number after a letter, as in check-in, DS 160 or Arabizi.
_CUT_WORD = re.compile(r"[A-Za-z](?:-[a-z]| ?\d)|\d[a-z]")


class Alternative(NamedTuple):
    """Another reading of the question, which differs in one place."""

    text: str
    words: str
    """The words that it has in that place."""
    replaced: str
    """The words that the likeliest reading has there."""
    odds: float
    """Its probability over that of the likeliest reading."""


class Reading(NamedTuple):
    text: str
    """The question after any correction."""
    alternatives: tuple[Alternative, ...] = ()
    """The likeliest first. They include each completion of an unfinished word."""


def correct(question: str, prior: WordPrior, *, partial: bool = False) -> Reading:
    """The question as its writer probably meant it.

    With `partial`, the last word may be unfinished, unless a space or a mark follows it.
    """
    if len(question) > _MOST_CHARACTERS:
        cut = question.rfind(" ", 0, _MOST_CHARACTERS) + 1
        return Reading(correct(question[:cut], prior).text + question[cut:])
    if (
        not partial
        and not _CUT_WORD.search(question)
        and prior.need_no_correction(normal_words(question))
    ):
        return Reading(question)
    text, words = question, typed_words(question)
    if (retyped := fix_keyboard_layout(text, [each.word for each in words], prior)) != text:
        text, words = retyped, typed_words(retyped)
    is_long = is_long_question(words, prior)
    if not is_long and (joined := list(joins(text, words, prior))):
        words = typed_words(text := apply_changes(text, joined))
    unfinished = partial and bool(words) and words[-1].end == len(text)
    reading = _corrected(text, words, prior, unfinished=unfinished)
    if is_long:
        return reading
    plain = [each.word for each in words] if reading.text == text else normal_words(reading.text)
    if any(_may_need_translation(word, prior) for word in plain):
        return _with_terms_translated(reading, prior)
    return reading


def _corrected(text: str, words: list[TypedWord], prior: WordPrior, *, unfinished: bool) -> Reading:
    suspects = rank_options(find_suspects(text, words, prior, unfinished=unfinished), words, prior)

    def change(suspect: Suspect, option: Guess) -> Change:
        word, start, end = suspect.typed
        spelt = text[start:end] if option.words == (word,) else _spelt(option.words, prior)
        return Change(start, end, spelt.capitalize() if text[start:end].istitle() else spelt)

    best = {suspect.typed: change(suspect, options[0]) for suspect, options in suspects}
    alternatives = []
    for suspect, (first, *others) in suspects:
        for option in others:
            if (
                odds := option.probability / first.probability
            ) >= _LEAST_ODDS or suspect.unfinished:
                other = change(suspect, option)
                wording = apply_changes(text, (best | {suspect.typed: other}).values())
                alternatives.append(
                    Alternative(wording, other.text, best[suspect.typed].text, odds)
                )
    alternatives.sort(key=lambda each: -each.odds)
    return Reading(apply_changes(text, best.values()), tuple(alternatives))


def _with_terms_translated(reading: Reading, prior: WordPrior) -> Reading:
    """Translate terms into the forum's names. The other name stays as an alternative reading."""
    names = translate_terms(reading.text, prior.forum, prior.lexicon)
    made = [name.change for name in names if name.same]
    alternatives = []
    for typed, change, same in names:
        others = [each for each in made if each != change]
        wording = apply_changes(reading.text, others if same else [*others, change])
        words, replaced = (typed, change.text) if same else (change.text, typed)
        alternatives.append(Alternative(wording, words, replaced, 1.0))
    return Reading(apply_changes(reading.text, made), (*alternatives, *reading.alternatives))


def _spelt(words: tuple[str, ...], prior: WordPrior) -> str:
    forum = prior.forum.vocabulary
    return " ".join((forum if word in forum else prior.listed).spelling(word) for word in words)


def _may_need_translation(word: str, prior: WordPrior) -> bool:
    """Whether the word may need translating. This quick test spares most questions the tagger."""
    if prior.code or word in prior.stop_words:
        return False
    vocabulary = prior.forum.vocabulary
    absent = 0 < vocabulary.arabic_share < 1 and not any(map(vocabulary.count, forms_of(word)))
    return (absent or prior.is_in_other_script(word)) and prior.is_listed(word)
