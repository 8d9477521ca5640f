"""Words that were typed together or apart, where the forum writes them the other way."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from cqarank.spelling.guesses import Guess
from cqarank.spelling.opposites import keeps_opposites
from cqarank.spelling.prior import WordPrior, in_arabic_script
from cqarank.spelling.typed import Change, TypedWord
from cqarank.text.normalise import normalise

_MISPLACED_SPACE = 0.01
# The probability given to two words that the forum writes side by side. Only a common word beats
# it.
_SEEN_PHRASE = 1e-3
_SAMPLED_POSTS = 4
_HYPHENS, _HALF_SPACE = "-\u2010\u2011", "\u200c"


def splits(word: str, prior: WordPrior) -> list[Guess]:
    """The pairs of the forum's words that make up this folded word."""
    vocabulary, found = prior.forum.vocabulary, []
    # In Arabic, a single letter in front is a clitic.
    places = range(1 + in_arabic_script(word), len(word) - 1)
    for parts in ((word[:place], word[place:]) for place in places):
        if parts[0] in vocabulary and parts[1] in vocabulary:
            if _occur_side_by_side(parts, prior):
                found.append(Guess(parts, _SEEN_PHRASE, is_variant=True))
            else:
                probability = (
                    prior.probability(parts[0]) * prior.probability(parts[1]) * _MISPLACED_SPACE
                )
                found.append(Guess(parts, probability))
    return found


def joins(text: str, words: list[TypedWord], prior: WordPrior) -> Iterator[Change]:
    """Join two words where the forum has the joined word, and does not have them side by side."""
    vocabulary, done = prior.forum.vocabulary, 0
    for first, second in pairwise(words):
        whole, parts = first.word + second.word, (first.word, second.word)
        if whole not in vocabulary or first.start < done or whole[0].isdecimal():
            continue
        gap = text[first.end : second.start]
        if gap not in ("", " ", *_HYPHENS) or whole in prior.stop_words:
            continue
        # An Arabic forum has many words that its own writers ran together.
        arabic = in_arabic_script(whole) and not prior.code
        if arabic and all(len(part) > 1 and prior.is_established(part) for part in parts):
            continue
        # A hyphen says that the parts are one word, unless the forum often has them apart.
        apart = gap == " " or all(map(prior.is_common_here, parts))
        probability = prior.probability(whole) * (_MISPLACED_SPACE if apart else 1)
        if probability > 10 ** prior.log_probability(parts):
            alike = prior.analyse_alike(whole, text[first.start : second.end])
            if alike or _occur_side_by_side(parts, prior):
                continue
            change = Change(first.start, second.end, vocabulary.spelling(whole))
            if keeps_opposites(text, change, prior.lexicon):
                done = second.end
                yield change


def _occur_side_by_side(parts: tuple[str, str], prior: WordPrior) -> bool:
    """Whether some posts that have both words have one right after the other.

    A stop word can stand beside any word by chance, so it counts only if a hyphen joins them.
    """
    content = [part for part in parts if part not in prior.stop_words]
    if len(content) < (len(parts) if in_arabic_script(parts[0]) and not prior.code else 1):
        return False
    posts = list(prior.posts(prior.stems(content)).values())
    both = np.intersect1d(posts[0], posts[-1], assume_unique=True) if posts[1:] else posts[0]
    gap = f"[{_HYPHENS}{' ' * (len(content) == len(parts))}]"
    phrase = re.compile(rf"(?<!\w){re.escape(parts[0])}{gap}{re.escape(parts[1])}(?!\w)")
    texts = prior.forum.texts(both[:_SAMPLED_POSTS])
    return any(phrase.search(normalise(text.replace(_HALF_SPACE, "-"))) for text in texts)
