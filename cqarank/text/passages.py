"""Cutting a text into sentences, and into passages of whole sentences, in its own characters."""

import re
from collections.abc import Iterator
from math import ceil

# A full stop before a digit, or between two numbers, may be a decimal point.
_SENTENCE = re.compile(r"(?:[^.!?؟؛\n]+|\.(?=\d)|(?<=\d)\.(?= \d))+[.!?؟؛]*")
_WORD = re.compile(r"\S+")


def sentences(text: str, longest: int) -> list[str]:
    """Forum posts often lack punctuation, so one of over `longest` words is cut into even parts."""
    return [text[start:end] for start, end, _ in _sentence_spans(text, longest)]


def passages(text: str, longest: int) -> list[str]:
    """Runs of sentences, of up to `longest` words. There is always one, though it may be empty."""
    runs: list[tuple[int, int, int]] = []
    for start, end, size in _sentence_spans(text, longest):
        if runs and runs[-1][2] + size <= longest:
            start, _, earlier = runs.pop()
            size += earlier
        runs.append((start, end, size))
    return [text[start:end] for start, end, _ in runs] or [""]


def _sentence_spans(text: str, longest: int) -> Iterator[tuple[int, int, int]]:
    """The start, the end and the number of words of each."""
    for sentence in _SENTENCE.finditer(text):
        if words := list(_WORD.finditer(text, *sentence.span())):
            size = ceil(len(words) / ceil(len(words) / longest))
            for first in range(0, len(words), size):
                part = words[first : first + size]
                yield part[0].start(), part[-1].end(), len(part)
