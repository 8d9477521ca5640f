"""Finding the words of a question that may be mistyped, with the guesses for each."""

import re
from itertools import islice, pairwise
from math import log10
from typing import NamedTuple

from cqarank.spelling.guesses import (
    SHORTEST_CORRECTED,
    Guess,
    completions,
    corrections,
    respellings,
    sound_alikes,
)
from cqarank.spelling.prior import WordPrior, in_arabic_script
from cqarank.spelling.spacing import splits
from cqarank.spelling.typed import TypedWord
from cqarank.text.linguistic.unspaced import UNSPACED_RUN

LONG_QUESTION = 20
"""A question of more words than this is long."""

_MOST_SUSPECTS, _LONGEST_WORD, _LONGEST_ACRONYM = 24, 40, 5
# A typo often turns an Arabic word into another real word. Such a word is suspected only if a large
# forum hardly has it, and only in a short question, where a correction is worth the risk.
_LARGE_FORUM, _SHORT_QUESTION = 1_000, 6
# The cost of assuming Arabizi (Arabic in Latin letters) when no digit or article suggests it.
_UNMARKED_ARABIZI = 2.5
# Arabic has no p, v or x, and Arabizi writes c only in ch.
_NOT_ARABIZI = re.compile("[pvx\u0600-\u06ff]|c(?!h)")
# A name matches one in the other script only if the transliteration costs at most this per letter.
_COST_OF_A_LETTER = 0.28
_SHORTEST_NAME, _MOST_CAUTION = 4, 30.0
# The lists of everyday words hold common typos too, but none that is more frequent than this.
_COMMONEST_TYPO = 4e-6
_VOWEL = re.compile("[aeiouyé]")
_ARTICLES = ("el", "al", "il", "l")


class Suspect(NamedTuple):
    """A word that may be mistyped, and what its writer may have meant."""

    typed: TypedWord
    guesses: list[Guess]
    caution: float = 1.0
    """How many times likelier than the typed word a guess must be."""
    unfinished: bool = False


def is_long_question(words: list[TypedWord], prior: WordPrior) -> bool:
    """Whether it is a long question in the forum's script.

    Such a question has enough words to be found by, so only its plain typos are worth correcting.
    """
    in_other_script = (prior.is_in_other_script(typed.word) for typed in words[:LONG_QUESTION])
    return len(words) > LONG_QUESTION and 2 * sum(in_other_script) < LONG_QUESTION


def find_suspects(
    text: str, words: list[TypedWord], prior: WordPrior, *, unfinished: bool
) -> list[Suspect]:
    """The suspect words, in order. `unfinished` says that the last word may be incomplete."""
    is_long, suspects = is_long_question(words, prior), []
    by_sound = {} if is_long else _by_sound(text, words, prior)
    strict = len(words) <= _SHORT_QUESTION and prior.forum.size >= _LARGE_FORUM
    # The more other words a question has, the less a correction gains for what it risks.
    caution = min(max(len(words) / _SHORT_QUESTION, 1.0) ** 2, _MOST_CAUTION)
    for typed in words[: len(words) - unfinished]:
        if is_long and prior.is_everyday_form(typed.word):
            continue
        place, guesses = by_sound.get(typed, (typed, []))
        if guesses := guesses + _misspellings(typed, text, prior, strict=strict):
            suspects.append(Suspect(place, guesses, 1.0 if typed in by_sound else caution))
        if len(suspects) == _MOST_SUSPECTS:
            break
    if unfinished and not UNSPACED_RUN.search((last := words[-1]).word):
        guesses = completions(last.word, prior)
        guesses = guesses or _misspellings(last, text, prior, strict=strict)
        suspects.append(Suspect(last, guesses + by_sound.get(last, (last, []))[1], unfinished=True))
    return suspects


def _misspellings(typed: TypedWord, text: str, prior: WordPrior, *, strict: bool) -> list[Guess]:
    """The guesses for a misspelt word, or none if it seems right.

    With `strict`, even an everyday Arabic word is suspected if the forum hardly has it.
    """
    word = typed.word
    if not SHORTEST_CORRECTED <= len(word) <= _LONGEST_WORD or prior.is_common_here(word):
        return []
    if word in prior.stop_words or UNSPACED_RUN.search(word):
        return []
    arabic = in_arabic_script(word)
    if arabic:
        is_word = prior.is_listed(word) or (prior.is_everyday_form(word) and not strict)
    else:
        is_word = prior.is_listed(word) or prior.everyday_frequency(word) > _COMMONEST_TYPO
    if prior.is_listed(word) and (spellings := respellings(word, prior)):
        return spellings
    if is_word and arabic and not prior.code:
        return []
    guesses = [] if word in prior.forum.vocabulary else splits(word, prior)
    if is_word or not word.isalpha() or _is_acronym(typed, text):
        return [guess for guess in guesses if guess.is_variant]
    return guesses + corrections(word, prior)


def _by_sound(
    text: str, words: list[TypedWord], prior: WordPrior
) -> dict[TypedWord, tuple[TypedWord, list[Guess]]]:
    """For each word in the other script, its span with any article before it, and its guesses.

    Only names have guesses, unless the words in Latin letters are together likelier to be Arabizi.
    """
    in_other_script = [typed for typed in words if prior.is_in_other_script(typed.word)]
    articles = {word: before for before, word in pairwise(words) if before.word in _ARTICLES}
    spoken = (
        t for t in in_other_script if _is_pronounceable(t, text) and t not in articles.values()
    )
    found = {
        typed: sound_alikes(typed.word, prior, definite=typed in articles)
        for typed in islice(spoken, _MOST_SUSPECTS)
    }
    odds = sum(
        log10(guesses[0].probability if guesses else prior.unknown_word_probability(typed.word))
        - prior.log_probability([typed.word])
        for typed, guesses in found.items()
    )
    marked = articles or not all(typed.word.isalpha() for typed in found)
    is_arabizi = odds > _UNMARKED_ARABIZI * (not marked)
    for typed, guesses in found.items():
        if not is_arabizi or _NOT_ARABIZI.search(typed.word):
            found[typed] = [each for each in guesses if _is_same_name(typed.word, each, prior)]
    return {
        typed: (typed._replace(start=articles.get(typed, typed).start), guesses)
        for typed, guesses in found.items()
        if guesses
    }


def _is_same_name(word: str, guess: Guess, prior: WordPrior) -> bool:
    meant = guess.words[0]
    close = len(word) >= _SHORTEST_NAME and guess.cost <= _COST_OF_A_LETTER * len(word)
    return close and prior.is_name(word) and prior.is_name(meant)


def _is_pronounceable(typed: TypedWord, text: str) -> bool:
    """Whether it can be read aloud, which an acronym or a code such as B6 cannot."""
    readable = typed.word.isalpha() or bool(_VOWEL.search(typed.word))
    return readable and len(typed.word) <= _LONGEST_WORD and not _is_acronym(typed, text)


def _is_acronym(typed: TypedWord, text: str) -> bool:
    capitals = len(typed.word) <= _LONGEST_ACRONYM and text[typed.start : typed.end].isupper()
    return capitals and (not text.isupper() or " " not in text or not text.isascii())
