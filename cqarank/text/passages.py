"""Cutting a text into sentences, and into passages of whole sentences."""

import re
from math import ceil

# A full stop between digits is a decimal point.
_SENTENCE = re.compile(r"(?:[^.!?؟؛\n]+|(?<=\d)\.(?=\d))+[.!?؟؛]*")


def sentences(text: str, longest: int) -> list[str]:
    """Forum posts often lack punctuation, so one of over `longest` words is cut into even parts."""
    return list(map(" ".join, _sentence_words(text, longest)))


def passages(text: str, longest: int) -> list[str]:
    """Runs of sentences, of up to `longest` words. There is always one, though it may be empty."""
    runs: list[list[str]] = [[]]
    for words in _sentence_words(text, longest):
        if len(runs[-1]) + len(words) > longest:
            runs.append([])
        runs[-1] += words
    return list(map(" ".join, runs))


def _sentence_words(text: str, longest: int) -> list[list[str]]:
    parts = []
    for words in filter(None, map(str.split, _SENTENCE.findall(text))):
        size = ceil(len(words) / ceil(len(words) / longest))
        parts += [words[start : start + size] for start in range(0, len(words), size)]
    return parts
