"""Splitting a text into sentences and passages, which keep the original characters."""

import re
from collections.abc import Iterator
from math import ceil

# A full stop before a digit, or between two numbers, may be a decimal point.
_SENTENCE = re.compile(r"(?:[^.!?؟؛\n]+|\.(?=\d)|(?<=\d)\.(?= \d))+[.!?؟؛]*")
_WORD = re.compile(r"\S+")


def sentences(text: str, longest: int) -> list[str]:
    """Split a text into sentences.

    Forum posts often lack punctuation, so a sentence of more than `longest` words is cut into even
    parts.
    """
    return [text[start:end] for start, end, _ in _sentence_spans(text, longest)]


def passages(text: str, longest: int) -> list[str]:
    """Group sentences into passages of up to `longest` words.

    An empty text gives one empty passage.
    """
    runs: list[tuple[int, int, int]] = []
    for start, end, size in _sentence_spans(text, longest):
        if runs and runs[-1][2] + size <= longest:
            start, _, earlier = runs.pop()
            size += earlier
        runs.append((start, end, size))
    return [text[start:end] for start, end, _ in runs] or [""]


def _sentence_spans(text: str, longest: int) -> Iterator[tuple[int, int, int]]:
    """The start, the end and the number of words of each sentence."""
    for sentence in _SENTENCE.finditer(text):
        if words := list(_WORD.finditer(text, *sentence.span())):
            size = ceil(len(words) / ceil(len(words) / longest))
            for first in range(0, len(words), size):
                part = words[first : first + size]
                yield part[0].start(), part[-1].end(), len(part)
