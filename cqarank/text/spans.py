"""Where the tokens of `tokenise` stand in the original text."""

import re
from collections.abc import Sequence
from itertools import accumulate

from cqarank.text.normalise import ARABIC_LETTERS, MARKS, WORD, clean

Span = tuple[int, int]

_PUNCTUATION = r""".,:;!?()/"،؛؟\-"""
_VOWELS = "\u064b-\u0652"
_LETTERS = "\u0621-\u0628\u062a-\u063a\u0641-\u064a"
# Most words are plain letters between spaces or punctuation, which cleaning cannot split or join.
_CHUNK = re.compile(
    rf"([{_LETTERS}][{_LETTERS}{_VOWELS}]*+(?:ة[{_VOWELS}]*+)?|[A-Za-z]++|[0-9]++(?!\.\S))"
    rf"(?![^\s{_PUNCTUATION}])|[^\s\0{_PUNCTUATION}][^\s\0]*"
)
# An HTML entity, a word as it is written, or any other character.
_PIECE = re.compile(
    rf"&#?\w{{1,32}};|[{ARABIC_LETTERS}\ufb50-\ufdff\ufe70-\ufefc]"
    rf"(?:[{MARKS}]|(?<!ة)[{ARABIC_LETTERS}\ufb50-\ufdf9\ufe70-\ufefc])*+|{WORD.pattern}|."
)


def word_spans(text: str) -> list[Span]:
    """The start and end of each token."""
    found: list[Span] = []
    for chunk in _CHUNK.finditer(text):
        if chunk.lastindex:
            found.append(chunk.span())
        else:
            found += _spans_within(chunk[0], chunk.start())
    return found


def _spans_within(chunk: str, offset: int) -> list[Span]:
    """Find the spans in one chunk.

    Its pieces are cleaned separately, to trace each word to them.
    """
    if (whole := clean(chunk)) == chunk:
        return [(offset + word.start(), offset + word.end()) for word in WORD.finditer(chunk)]
    pieces = _PIECE.findall(chunk)
    forms = {piece: clean(piece) for piece in set(pieces)}
    cleaned = [forms[piece] for piece in pieces]
    bounds = [*accumulate(map(len, pieces), initial=offset)]
    starts = [start for start, form in zip(bounds, cleaned, strict=False) for _ in form]
    ends = [end for end, form in zip(bounds[1:], cleaned, strict=True) for _ in form]
    words = map(re.Match.span, WORD.finditer("".join(cleaned)))
    found = [(starts[first], ends[last - 1]) for first, last in words]
    count = len(WORD.findall(whole))
    if len(found) == count:
        return found
    # Some marks join what precedes them only when they are cleaned together with it.
    found = found or [(offset, bounds[-1])]
    return [found[number * len(found) // count] for number in range(count)]


def covering(words: Sequence[Span], start: int, length: int) -> Span:
    """The span of `length` tokens from token `start`."""
    return words[start][0], words[start + length - 1][1]
