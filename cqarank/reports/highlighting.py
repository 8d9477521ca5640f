"""Showing users' text on a page: its direction, and its highlighted segments."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cqarank.reports.tables import printable

_RIGHT_TO_LEFT_WORD = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+")
_LATIN_WORD = re.compile("[A-Za-z]+")


class Highlight(NamedTuple):
    start: int
    end: int
    style: str
    tip: str


class Segment(NamedTuple):
    text: str
    styles: str = ""
    tip: str = ""


def direction(text: str) -> str:
    """A text's direction, by counting words.

    `dir=auto` misreads Arabic that starts with a drug's Latin name.

    Arabic quotes Latin names far more than English quotes Arabic, so a third of the words suffices.
    """
    arabic = len(_RIGHT_TO_LEFT_WORD.findall(text))
    return "rtl" if arabic and 2 * arabic >= len(_LATIN_WORD.findall(text)) else "ltr"


def bidi_isolator(names: Iterable[str]) -> Callable[[str], str]:
    """A function that wraps these names in Unicode's bidirectional isolates.

    Without them, an Arabic name in an English line pulls nearby numbers to its side.
    """
    unruly = {n for n in names if _RIGHT_TO_LEFT_WORD.search(n) or n != printable(n)}
    if not unruly:
        return str
    pattern = re.compile("|".join(map(re.escape, sorted(unruly, key=len, reverse=True))))

    def isolated(found: re.Match[str]) -> str:
        name = printable(found[0])
        return name if found[0] == found.string else f"\N{LRI}{name}\N{PDI}"

    return lambda line: pattern.sub(isolated, line)


def segments(text: str, highlights: Sequence[Highlight]) -> Iterator[Segment]:
    """The text, cut wherever a highlight starts or ends. Highlights may overlap."""
    cuts = sorted({0, len(text), *(cut for each in highlights for cut in (each.start, each.end))})
    waiting = sorted(highlights, reverse=True)
    active: list[Highlight] = []
    for start, end in pairwise(cuts):
        while waiting and waiting[-1].start <= start:
            active.append(waiting.pop())
        active = [each for each in active if each.end > start]
        if active:
            styles = " ".join({each.style: None for each in active})
            yield Segment(text[start:end], styles, "\n".join([each.tip for each in active]))
        else:
            yield Segment(text[start:end])
