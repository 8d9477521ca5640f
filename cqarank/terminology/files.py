"""Reading term lists: the shipped ones, and users' own."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from cqarank.errors import InputError, suggest
from cqarank.storage.cache import files_key
from cqarank.storage.encodings import Encodings, encodings_for
from cqarank.storage.reading import PathLike
from cqarank.storage.shipped import LEXICONS
from cqarank.terminology.lexicon import UNCLASSIFIED, Lexicon
from cqarank.terminology.sheets import Row, read_rows

SHIPPED_TERMS = LEXICONS / "terms"
COMPLETE_MARK = "REPLACES-SHIPPED.md"
"""A folder that holds this file stands in for the shipped lists."""

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".txt", ".gz")


def load_lexicon(paths: Sequence[PathLike] = (), encoding: Encodings = None) -> Lexicon:
    """The shipped concepts and those of these files and folders, read once for each content."""
    if not paths:
        return _shipped()
    given = [Path(path) for path in paths]
    complete = any(path.is_dir() and any(path.rglob(COMPLETE_MARK)) for path in given)
    groups = tuple(map(lists_in, given if complete else [SHIPPED_TERMS, *given]))
    return _load(groups, encodings_for(given, encoding), files_key(*chain(*groups)))


@cache
def _shipped() -> Lexicon:
    return _load((lists_in(SHIPPED_TERMS),), (), "")


def lists_in(path: Path) -> tuple[Path, ...]:
    if not path.is_dir():
        return (path,)
    # Excel leaves a "~$" file beside a workbook that is open.
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in _SUFFIXES and not file.name.startswith((".", "~$"))
    ]
    if not files:
        raise InputError("this folder holds no term list; add a .csv, .tsv or .xlsx file", path)
    return tuple(files)


@lru_cache(maxsize=4)
def _load(
    groups: tuple[tuple[Path, ...], ...], encoding: tuple[str, ...], _content: str
) -> Lexicon:
    concepts: dict[str, Row] = {}
    for files in groups:
        own: dict[str, Row] = {}
        for file in files:
            for row in read_rows(file, None if file.is_relative_to(SHIPPED_TERMS) else encoding):
                own[row.id] = _merged(own[row.id], row) if row.id in own else row
        for row in own.values():
            if (old := concepts.pop(row.id, None)) and not row.category:
                own[row.id] = row._replace(
                    category=old.category, broader=row.broader or old.broader
                )
        concepts = own | concepts
    # A list without categories adds names, and takes none away from a concept that has one.
    rows = sorted(concepts.values(), key=lambda row: not row.category)
    return Lexicon(
        [row.id for row in rows],
        [row.category or UNCLASSIFIED for row in rows],
        np.array(_broader_numbers(rows), dtype=np.int64),
        [row.names for row in rows],
    )


def _merged(first: Row, second: Row) -> Row:
    """A plain list may give each synonym a row. Elsewhere a repeated id is a slip."""
    if first.category or second.category:
        message = f"the id {first.id!r} is also at {first.file.name}, line {first.line}; rename one"
        raise InputError(message, second.file, second.line)
    return first._replace(names=f"{first.names}|{second.names}")


def _broader_numbers(rows: list[Row]) -> list[int]:
    numbers = {"": -1} | {row.id: number for number, row in enumerate(rows)}
    for row in rows:
        if row.broader not in numbers:
            remedy = suggest(row.broader, filter(None, numbers))
            raise InputError(f"no concept has the id {row.broader!r}; {remedy}", row.file, row.line)
    broader = [numbers[row.broader] for row in rows]
    for number, row in enumerate(rows):
        seen, above = set(), broader[number]
        while above >= 0 and above not in seen:
            seen.add(above)
            above = broader[above]
        if number in seen:
            message = f"{row.id!r} is broader than itself; empty one `broader` cell of the circle"
            raise InputError(message, row.file, row.line)
    return broader
