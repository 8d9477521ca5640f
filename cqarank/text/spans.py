"""Where the tokens of `tokenise` stand in the original text."""

import re
from collections.abc import Sequence

from cqarank.text.normalise import ARABIC_LETTERS, MARKS, WORD, clean

Span = tuple[int, int]

# Most chunks are plain letters and perhaps punctuation, and so one word whatever cleaning does.
_CHUNK = re.compile(
    r"(?P<plain>[\u0621-\u063a\u0641-\u064a]++|[A-Za-z]++)[.,:!?)،؛؟]*+(?!\S)|[^\s\0]+"
)
_WRITTEN_WORD = re.compile(
    rf"[{ARABIC_LETTERS}\ufb50-\ufdff\ufe70-\ufefc][{ARABIC_LETTERS}{MARKS}\ufb50-\ufefc]*"
    f"|{WORD.pattern}"
)


def word_spans(text: str) -> list[Span]:
    """The start and end of each token. Words that cleaning alone brings out share their chunk's."""
    found: list[Span] = []
    for chunk in _CHUNK.finditer(text):
        if chunk["plain"]:
            found.append(chunk.span("plain"))
            continue
        count = len(WORD.findall(clean(chunk[0])))
        written = [word.span() for word in _WRITTEN_WORD.finditer(text, *chunk.span())]
        found += written if len(written) == count else [chunk.span()] * count
    return found


def covering(words: Sequence[Span], start: int, length: int) -> Span:
    """The span of `length` tokens from token `start`."""
    return words[start][0], words[start + length - 1][1]
