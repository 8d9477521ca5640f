"""A question's words with their places, and the question with some of them replaced."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cqarank.text.normalise import is_arabic, normal_words
from cqarank.text.spans import word_spans

_LATIN_RUN = re.compile(r"[0-9A-Za-z\u00c0-\u024f]+(?:['’][0-9A-Za-z]+)*")

_SHORTEST_GLUED = 3


class Typed(NamedTuple):
    word: str
    """Folded."""
    start: int
    end: int


class Change(NamedTuple):
    start: int
    end: int
    text: str


def typed_words(text: str) -> list[Typed]:
    """The words as `tokenise` has them, with two exceptions.

    Arabizi's digits and apostrophes cut no word. Nor does a ta marbuta that a slip has put just
    before a word's end.
    """
    runs = {run.start(): run for run in _LATIN_RUN.finditer(text) if not run[0].isalpha()}
    words: list[Typed] = []
    cleaned = normal_words(text.replace("\0", " "))
    for word, (start, end) in zip(cleaned, word_spans(text), strict=True):
        if run := runs.get(start):
            word, end = run[0].lower().replace("’", "'"), run.end()
        if not words or start > words[-1].end:
            words.append(Typed(word, start, end))
        elif start == words[-1].end:
            last = words[-1]
            if text[start - 1] == "ة" and len(word) < _SHORTEST_GLUED and is_arabic(word):
                words[-1] = Typed(last.word + word, last.start, end)
            else:
                words.append(Typed(word, start, end))
    return words


def changed(text: str, changes: Iterable[Change]) -> str:
    """The text with the changes made. They must not overlap."""
    parts, done = list[str](), 0
    for start, end, new in sorted(changes):
        # A word in another script may have touched its neighbours.
        if new != text[start:end]:
            new = (
                " " * text[start - 1 : start].isalnum() + new + " " * text[end : end + 1].isalnum()
            )
        parts += text[done:start], new
        done = end
    return "".join([*parts, text[done:]])
