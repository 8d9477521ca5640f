"""Noticing what Excel's plain CSV makes of Arabic: a question mark for each letter."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from cqarank.errors import InputError, some, warn
from cqarank.formats.columns import Cells

LOST_LETTERS = 'the letters have turned into "?"; save the original as "CSV UTF-8"'

_TEXTS = ("query", "question", "title", "body", "answer")
_LOST_WORDS = re.compile(r"\?\? \?\?")
_BEYOND_LATIN = re.compile(r"[^\W\x00-\u024f]")
_FIRST_ROWS = 100
# Real forums hold a few posts that lost their letters long ago.
_USUAL_SHARE = 0.1


def with_letters(rows: Iterable[tuple[int, Cells]], source: str) -> Iterator[tuple[int, Cells]]:
    """The same rows. A file that lost its letters is refused, and a stray row is named."""
    lost: list[int] = []
    count, intact = 0, False
    rows = iter(rows)
    while batch := list(islice(rows, _FIRST_ROWS)):
        for line, cells in batch:
            texts = list(filter(None, map(cells.get, _TEXTS)))
            intact = intact or any(not t.isascii() and _BEYOND_LATIN.search(t) for t in texts)
            if any(map(_is_lost, texts)):
                lost.append(line)
        count += len(batch)
        if not intact and len(lost) > _USUAL_SHARE * count:
            raise InputError(LOST_LETTERS, source, lost[0])
        yield from batch
    if lost:
        warn(f'{source}: letters seem to have turned into "?" on line {some(lost)}')


def _is_lost(text: str) -> bool:
    return bool(_LOST_WORDS.search(text)) and 2 * text.count("?") > len(text)
