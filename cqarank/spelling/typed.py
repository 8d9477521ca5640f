"""A question's words with their character spans, and the replacing of spans."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cqarank.text.normalise import is_arabic, normal_words
from cqarank.text.spans import word_spans

_LATIN_RUN = re.compile(r"[0-9A-Za-z\u00c0-\u024f]+(?:['’][0-9A-Za-z]+)*")

_SHORTEST_GLUED = 3


class TypedWord(NamedTuple):
    word: str
    """The word, cleaned and folded."""
    start: int
    end: int


class Change(NamedTuple):
    start: int
    end: int
    text: str


def typed_words(text: str) -> list[TypedWord]:
    """The words as `tokenise` finds them, with their spans.

    There are two exceptions. Digits and apostrophes do not split a word in Latin letters, since
    Arabizi uses them as letters. Nor does a ta marbuta that was mistyped just before a word's end.
    """
    runs = {run.start(): run for run in _LATIN_RUN.finditer(text) if not run[0].isalpha()}
    words: list[TypedWord] = []
    cleaned = normal_words(text.replace("\0", " "))
    for word, (start, end) in zip(cleaned, word_spans(text), strict=True):
        if run := runs.get(start):
            word, end = run[0].lower().replace("’", "'"), run.end()
        if not words or start > words[-1].end:
            words.append(TypedWord(word, start, end))
        elif start == words[-1].end:
            last = words[-1]
            if text[start - 1] == "ة" and len(word) < _SHORTEST_GLUED and is_arabic(word):
                words[-1] = TypedWord(last.word + word, last.start, end)
            else:
                words.append(TypedWord(word, start, end))
    return words


def apply_changes(text: str, changes: Iterable[Change]) -> str:
    """The text with the changes made. They must not overlap."""
    parts, done = list[str](), 0
    for start, end, new in sorted(changes):
        # The old word may have touched a neighbour in another script, so the new one needs spaces.
        if new != text[start:end]:
            new = (
                " " * text[start - 1 : start].isalnum() + new + " " * text[end : end + 1].isalnum()
            )
        parts += text[done:start], new
        done = end
    return "".join([*parts, text[done:]])
