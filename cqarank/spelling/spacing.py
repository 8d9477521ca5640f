"""Words that were typed together or apart, where the forum writes them the other way."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from cqarank.spelling.expectation import Expectation, in_arabic_script
from cqarank.spelling.guesses import Guess
from cqarank.spelling.typed import Change, Typed
from cqarank.text.normalise import normalise

_MISPLACED_SPACE = 0.01
# The chance of two words that the forum writes side by side. It outweighs all but a common word.
_SEEN_PHRASE = 1e-3
_SAMPLED_POSTS = 4
_HYPHENS, _HALF_SPACE = "-\u2010\u2011", "\u200c"


def splits(word: str, expected: Expectation) -> list[Guess]:
    """The pairs of the forum's words that make up this folded word."""
    vocabulary, found = expected.forum.vocabulary, []
    # In Arabic, a single letter in front is a clitic.
    places = range(1 + in_arabic_script(word), len(word) - 1)
    for parts in ((word[:place], word[place:]) for place in places):
        if parts[0] in vocabulary and parts[1] in vocabulary:
            if _stand_together(parts, expected):
                found.append(Guess(parts, _SEEN_PHRASE, seen=True))
            else:
                chance = expected.of(parts[0]) * expected.of(parts[1]) * _MISPLACED_SPACE
                found.append(Guess(parts, chance))
    return found


def joins(text: str, words: list[Typed], expected: Expectation) -> Iterator[Change]:
    """Two words become one where the forum has that one, and not the two side by side."""
    vocabulary, done = expected.forum.vocabulary, 0
    for first, second in pairwise(words):
        whole, parts = first.word + second.word, (first.word, second.word)
        if whole not in vocabulary or first.start < done or whole[0].isdecimal():
            continue
        gap = text[first.end : second.start]
        if gap not in ("", " ", *_HYPHENS) or whole in expected.stop_words:
            continue
        # An Arabic forum has many words that its own writers ran together.
        arabic = in_arabic_script(whole) and not expected.code
        if arabic and all(len(part) > 1 and expected.is_established(part) for part in parts):
            continue
        # A hyphen says that the parts are one word, unless the forum often has them apart.
        apart = gap == " " or all(map(expected.is_common_here, parts))
        chance = expected.of(whole) * (_MISPLACED_SPACE if apart else 1)
        if chance > 10 ** expected.log_chance(parts):
            alike = expected.are_read_alike(whole, text[first.start : second.end])
            if not alike and not _stand_together(parts, expected):
                done = second.end
                yield Change(first.start, second.end, vocabulary.spelling(whole))


def _stand_together(parts: tuple[str, str], expected: Expectation) -> bool:
    """Whether some posts that have both words have one right after the other.

    A stop word stands beside any word by chance, so it must be tied on by a hyphen.
    """
    content = [part for part in parts if part not in expected.stop_words]
    if len(content) < (len(parts) if in_arabic_script(parts[0]) and not expected.code else 1):
        return False
    posts = list(expected.posts(expected.stems(content)).values())
    both = np.intersect1d(posts[0], posts[-1], assume_unique=True) if posts[1:] else posts[0]
    gap = f"[{_HYPHENS}{' ' * (len(content) == len(parts))}]"
    phrase = re.compile(rf"(?<!\w){re.escape(parts[0])}{gap}{re.escape(parts[1])}(?!\w)")
    texts = expected.forum.texts(both[:_SAMPLED_POSTS])
    return any(phrase.search(normalise(text.replace(_HALF_SPACE, "-"))) for text in texts)
