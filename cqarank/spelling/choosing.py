"""Choosing the correction of each suspect word.

It is a noisy channel. The best option has the highest product of three probabilities: that a
question has that word, that it is then typed so, and that it occurs with the other words. Leaving
the word as it was typed is always an option.
"""

from collections.abc import Mapping
from itertools import chain

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.spelling.context import Options, in_context
from cqarank.spelling.guesses import Guess
from cqarank.spelling.prior import WordPrior, in_arabic_script
from cqarank.spelling.suspects import Suspect
from cqarank.spelling.typed import TypedWord

_MOST_GUESSES, _MOST_COMPLETIONS, _MOST_NEIGHBOURS = 10, 80, 12
# A guess is dropped if context would have to make it this many times likelier for it to win.
_MOST_LIFT = 300
# One form of a word has about this share of all the forms with its stem.
_FORM_SHARE = 0.02
# The frequency given to an everyday word in a form, with clitics, that the word list lacks.
_UNLISTED_FORM = 5e-7
# If an unlisted word is one typo from an established word, the posts that have it probably share
# the typo. Its probability is multiplied by this.
_SHARED_TYPO = 0.005
# The factor for a guess that is a stop word, which is less likely to be meant than a content word.
_FILLER = 0.03


def rank_options(
    suspects: list[Suspect], words: list[TypedWord], prior: WordPrior
) -> list[tuple[Suspect, list[Guess]]]:
    """Rank the options of each suspect word, likeliest first, and drop the words that need none.

    The options' probabilities add up to 1. The typed word is among them.
    """
    suspects = [
        suspect for suspect in (_pruned(each, prior) for each in suspects) if suspect.guesses
    ]
    if not suspects:
        return []
    suspected = {suspect.typed.word for suspect in suspects}
    others = (typed.word for typed in words if typed.word not in suspected)
    known = {word: None for word in others if word not in prior.stop_words}
    neighbours = sorted(known, key=prior.probability)[:_MOST_NEIGHBOURS]
    guessed = (word for suspect in suspects for guess in suspect.guesses for word in guess.words)
    stems = prior.stems(chain(suspected, neighbours, guessed))
    posts = prior.posts(stems)

    options = [_options(suspect, stems, posts, prior) for suspect in suspects]
    open_words = [
        Options(
            np.array([each.probability for each in own]), [_posts_of(each, posts) for each in own]
        )
        for own in options
    ]
    settled = [Options(np.ones(1), [posts[word]]) for word in neighbours]
    probabilities = in_context(open_words + settled, prior.forum.size)
    ranked = map(_best_first, options, probabilities)
    return [
        (suspect, own)
        for suspect, own in zip(suspects, ranked, strict=True)
        if suspect.unfinished or not _is_rare_word(suspect.typed.word, own[0], prior)
    ]


def _is_rare_word(word: str, best: Guess, prior: WordPrior) -> bool:
    """Whether a word that would be corrected is a real one, however rare.

    An everyday Arabic word is the exception, since so many typos produce one.
    """
    if best.words == (word,) or not _is_typo(word, best):
        return False
    return not (
        in_arabic_script(word) and prior.everyday_frequency(word)
    ) and prior.is_in_dictionary(word)


def _pruned(suspect: Suspect, prior: WordPrior) -> Suspect:
    """Drop the guesses that are too unlikely for any context to make them win."""
    guesses = sorted(suspect.guesses, key=lambda guess: -guess.probability)
    if suspect.unfinished:
        return suspect._replace(guesses=guesses[:_MOST_COMPLETIONS])
    bar = max(_probability_as_typed(suspect, prior), guesses[0].probability) / _MOST_LIFT
    return suspect._replace(
        guesses=[each for each in guesses[:_MOST_GUESSES] if each.probability > bar]
    )


def _is_typo(word: str, guess: Guess) -> bool:
    """Whether the guess supposes a typo, as opposed to a known variant or another script."""
    return not guess.is_variant and in_arabic_script(guess.words[0]) == in_arabic_script(word)


def _probability_as_typed(suspect: Suspect, prior: WordPrior, stem_posts: int = 0) -> float:
    """The probability that the word is right as typed. `stem_posts` posts have its stem."""
    word = suspect.typed.word
    own = prior.forum.vocabulary.count(word)
    everyday = _UNLISTED_FORM * prior.is_everyday_form(word)
    other_forms = prior.interpolate(_FORM_SHARE * max(stem_posts - own, 0), everyday)
    probability = prior.probability(word)
    if not (suspect.unfinished or prior.is_established(word)) and any(
        _is_typo(word, guess) and all(map(prior.is_established, guess.words))
        for guess in suspect.guesses
    ):
        probability *= _SHARED_TYPO
    return (probability + other_forms + prior.unknown_word_probability(word)) * suspect.caution


def _options(
    suspect: Suspect, stems: Mapping[str, str], posts: Mapping[str, Ints], prior: WordPrior
) -> list[Guess]:
    """The typed word and its guesses. Options with the same stem are merged into the first."""
    word = suspect.typed.word
    typed = Guess((word,), _probability_as_typed(suspect, prior, len(posts[word])))
    pooled: dict[str, Guess] = {}
    # A filter may hide the posts that have a word, and then its spelling must stay hidden too.
    shown = [
        guess
        for guess in suspect.guesses
        if all(len(posts[each]) or prior.is_established(each) for each in guess.words)
    ]
    # A correction that finds nothing could only be wrong.
    guessed = (each for guess in shown for each in guess.words)
    if not any(len(posts[each]) or prior.is_listed(each) for each in guessed):
        return [typed]
    for guess in (typed, *(_discount_filler(each, posts, prior) for each in shown)):
        key = " ".join(filter(None, map(stems.__getitem__, guess.words)))
        first = pooled.get(key)
        pooled[key] = (
            first._replace(probability=first.probability + guess.probability) if first else guess
        )
    return list(pooled.values())


def _discount_filler(guess: Guess, posts: Mapping[str, Ints], prior: WordPrior) -> Guess:
    """Discount a guess whose word mostly occurs as a stop word or inside a greeting."""
    written = prior.forum.vocabulary.count(word := guess.words[0])
    if len(guess.words) > 1 or len(posts[word]) >= written:
        return guess
    return guess._replace(probability=guess.probability * max(len(posts[word]) / written, _FILLER))


def _posts_of(guess: Guess, posts: Mapping[str, Ints]) -> Ints:
    first, last = posts[guess.words[0]], posts[guess.words[-1]]
    if first is last or not (len(first) and len(last)):
        return max(first, last, key=len)
    return np.intersect1d(first, last, assume_unique=True)


def _best_first(options: list[Guess], probabilities: Floats) -> list[Guess]:
    shares = (probabilities / probabilities.sum()).tolist()
    rated = (each._replace(probability=share) for each, share in zip(options, shares, strict=True))
    return sorted(rated, key=lambda guess: -guess.probability)
