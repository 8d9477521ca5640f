"""Choosing what each doubtful word is.

It is a noisy channel. The best option has the highest product of three probabilities: that a
question has that word, that it is then typed so, and that it occurs with the other words. Leaving
the word as it was typed is always an option.
"""

from collections.abc import Mapping
from itertools import chain

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.spelling.context import Options, in_context
from cqarank.spelling.doubts import Doubt
from cqarank.spelling.expectation import Expectation, in_arabic_script
from cqarank.spelling.guesses import Guess
from cqarank.spelling.typed import Typed

_MOST_GUESSES, _MOST_COMPLETIONS, _MOST_NEIGHBOURS = 10, 80, 12
# A guess is not worth weighing if context would have to make it this many times likelier.
_MOST_LIFT = 300
# One form of a word has about this share of all the forms with its stem.
_FORM_SHARE = 0.02
# The frequency of an everyday word with clitics that the word list does not give it.
_UNLISTED_FORM = 5e-7
# A post that has an unlisted word counts for this little, if the word is near an established one.
_SHARED_TYPO = 0.005
# What a stop word counts as a guess, beside a word that says something.
_FILLER = 0.03


def weighed(
    doubts: list[Doubt], words: list[Typed], expected: Expectation
) -> list[tuple[Doubt, list[Guess]]]:
    """The doubts that remain, each with its options from the likeliest down.

    The options' chances add up to 1. The typed word is among them.
    """
    doubts = [doubt for doubt in (_pruned(each, expected) for each in doubts) if doubt.guesses]
    if not doubts:
        return []
    doubted = {doubt.typed.word for doubt in doubts}
    others = (typed.word for typed in words if typed.word not in doubted)
    known = {word: None for word in others if word not in expected.stop_words}
    neighbours = sorted(known, key=expected.of)[:_MOST_NEIGHBOURS]
    guessed = (word for doubt in doubts for guess in doubt.guesses for word in guess.words)
    stems = expected.stems(chain(doubted, neighbours, guessed))
    posts = expected.posts(stems)

    options = [_options(doubt, stems, posts, expected) for doubt in doubts]
    open_words = [
        Options(np.array([each.chance for each in own]), [_posts_of(each, posts) for each in own])
        for own in options
    ]
    settled = [Options(np.ones(1), [posts[word]]) for word in neighbours]
    chances = in_context(open_words + settled, expected.forum.size)
    ranked = map(_best_first, options, chances)
    return [
        (doubt, own)
        for doubt, own in zip(doubts, ranked, strict=True)
        if doubt.unfinished or not _is_rare_word(doubt.typed.word, own[0], expected)
    ]


def _is_rare_word(word: str, best: Guess, expected: Expectation) -> bool:
    """Whether a word that would be corrected is a real one, however rare.

    An everyday Arabic word is the exception, since so many slips make one.
    """
    if best.words == (word,) or not _is_slip(word, best):
        return False
    return not (in_arabic_script(word) and expected.everyday(word)) and expected.is_in_dictionary(
        word
    )


def _pruned(doubt: Doubt, expected: Expectation) -> Doubt:
    """Without the guesses that no context could save."""
    guesses = sorted(doubt.guesses, key=lambda guess: -guess.chance)
    if doubt.unfinished:
        return doubt._replace(guesses=guesses[:_MOST_COMPLETIONS])
    bar = max(_as_typed(doubt, expected), guesses[0].chance) / _MOST_LIFT
    return doubt._replace(guesses=[each for each in guesses[:_MOST_GUESSES] if each.chance > bar])


def _is_slip(word: str, guess: Guess) -> bool:
    return not guess.seen and in_arabic_script(guess.words[0]) == in_arabic_script(word)


def _as_typed(doubt: Doubt, expected: Expectation, kin: int = 0) -> float:
    """The chance that the word is right as it is. `kin` is the number of posts with its stem."""
    word = doubt.typed.word
    own = expected.forum.vocabulary.count(word)
    everyday = _UNLISTED_FORM * expected.is_everyday_form(word)
    other_forms = expected.mixed(_FORM_SHARE * max(kin - own, 0), everyday)
    chance = expected.of(word)
    if not (doubt.unfinished or expected.is_established(word)) and any(
        _is_slip(word, guess) and all(map(expected.is_established, guess.words))
        for guess in doubt.guesses
    ):
        chance *= _SHARED_TYPO
    return (chance + other_forms + expected.as_new(word)) * doubt.caution


def _options(
    doubt: Doubt, stems: Mapping[str, str], posts: Mapping[str, Ints], expected: Expectation
) -> list[Guess]:
    """The typed word, and the guesses. Those with one stem pool their chances under the first."""
    word = doubt.typed.word
    typed = Guess((word,), _as_typed(doubt, expected, len(posts[word])))
    pooled: dict[str, Guess] = {}
    # A filter may hide the posts that have a word, and then its spelling must stay hidden too.
    shown = [
        guess
        for guess in doubt.guesses
        if all(len(posts[each]) or expected.is_established(each) for each in guess.words)
    ]
    # A correction that finds nothing could only be wrong.
    guessed = (each for guess in shown for each in guess.words)
    if not any(len(posts[each]) or expected.is_term(each) for each in guessed):
        return [typed]
    for guess in (typed, *(_as_topic(each, posts, expected) for each in shown)):
        key = " ".join(filter(None, map(stems.__getitem__, guess.words)))
        first = pooled.get(key)
        pooled[key] = first._replace(chance=first.chance + guess.chance) if first else guess
    return list(pooled.values())


def _as_topic(guess: Guess, posts: Mapping[str, Ints], expected: Expectation) -> Guess:
    """A word counts for little where it is a stop word, or stands in a greeting."""
    written = expected.forum.vocabulary.count(word := guess.words[0])
    if len(guess.words) > 1 or len(posts[word]) >= written:
        return guess
    return guess._replace(chance=guess.chance * max(len(posts[word]) / written, _FILLER))


def _posts_of(guess: Guess, posts: Mapping[str, Ints]) -> Ints:
    first, last = posts[guess.words[0]], posts[guess.words[-1]]
    if first is last or not (len(first) and len(last)):
        return max(first, last, key=len)
    return np.intersect1d(first, last, assume_unique=True)


def _best_first(options: list[Guess], chances: Floats) -> list[Guess]:
    shares = (chances / chances.sum()).tolist()
    rated = (each._replace(chance=share) for each, share in zip(options, shares, strict=True))
    return sorted(rated, key=lambda guess: -guess.chance)
