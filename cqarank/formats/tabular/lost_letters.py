"""Detecting Arabic that Excel's plain CSV has turned into a question mark for each letter."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from cqarank.errors import InputError, some, warn

Row = TypeVar("Row", bound=tuple[Any, ...])

LOST_LETTERS = 'the letters have turned into "?"; save the original as "CSV UTF-8"'

_TEXTS = ("query", "question", "title", "body", "answer")
_BEYOND_LATIN = re.compile(r"[^\W\x00-\u024f]")
_FIRST_ROWS = 100
# Real forums hold a few posts that lost their letters long ago.
_USUAL_SHARE = 0.1


@dataclass
class _Tally:
    source: str
    rows: int = 0
    lost: list[int] = field(default_factory=list)
    intact: bool = False
    """Whether any letter is outside the Latin script, which shows that saving did no harm."""

    def check(self, rows: Iterable[tuple[int, Iterable[str | None]]]) -> None:
        for line, texts in rows:
            self.rows += 1
            is_lost = False
            for text in filter(None, texts):
                if not (self.intact or text.isascii()):
                    self.intact = bool(_BEYOND_LATIN.search(text))
                if "?" in text and "?? ??" in text and 2 * text.count("?") > len(text):
                    is_lost = True
            if is_lost:
                self.lost.append(line)
        if not self.intact and len(self.lost) > _USUAL_SHARE * self.rows:
            raise InputError(LOST_LETTERS, self.source, self.lost[0])


def check_lost_letters(rows: Iterable[Row], source: str) -> Iterator[Row]:
    """Yield the same rows, each of which starts with its line number and its cells.

    A file that lost its letters is refused. A few such rows only get a warning.
    """
    tally, rows = _Tally(source), iter(rows)
    while batch := list(islice(rows, _FIRST_ROWS)):
        tally.check((row[0], map(row[1].get, _TEXTS)) for row in batch)
        yield from batch
    if tally.lost:
        warn(f'{source}: letters seem to have turned into "?" on line {some(tally.lost)}')


def refuse_lost_letters(rows: Iterable[tuple[int, list[str]]], source: str) -> None:
    """Check a table with an unknown header, whose titles may have lost their letters too."""
    readable: list[tuple[int, list[str]]] = []
    with suppress(InputError):
        readable.extend(islice(rows, _FIRST_ROWS))
    _Tally(source).check(readable)
