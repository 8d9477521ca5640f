"""Tables of opposites: roles such as `level`, and their values, such as `high` and `low`."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cqarank.errors import InputError
from cqarank.formats.tabular.columns import Columns
from cqarank.formats.tabular.tables import read_table
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import open_source
from cqarank.terminology.lexicon import Opposites
from cqarank.terminology.sheets import (
    LETTER,
    OPPOSITE_COLUMNS,
    name_columns,
    names_of_row,
    warn_of_commas,
)

SAME = "same"
"""The role whose rows list synonyms, which never conflict with each other."""
IGNORE = "ignore"
"""The role of phrases in which a listed name has another sense, as "high" in "high school"."""
WILDCARD = "*"
"""It ends a name, such as hyper*, whose value applies only to the word or stem that follows."""

_RANGE = re.compile(r"(\d+(?:\.\d+)?) ?[-–] ?(\d+(?:\.\d+)?)")


class OppositeRow(NamedTuple):
    role: str
    value: str
    names: list[str]
    file: Path
    line: int


def range_of(value: str) -> tuple[float, float] | None:
    """The ends of a value such as "0-2". Two ranges exclude each other unless they overlap."""
    return (float(ends[1]), float(ends[2])) if (ends := _RANGE.fullmatch(value)) else None


def read_opposite_rows(
    file: Path, encoding: Encodings = None, foreign: str = ""
) -> list[OppositeRow]:
    """The checked rows of one table.

    Args:
        file: A CSV, TSV or Excel table with the columns `role` and `value`, and columns of names.
        encoding: The file's, where it is not UTF-8.
        foreign: The code of a language other than Arabic and English, whose names alone are read.

    Raises:
        InputError: A column is missing, or a row lacks its role, its value or a name.
    """
    with open_source(file, encoding) as source:
        columns = Columns(OPPOSITE_COLUMNS | name_columns(foreign), list(OPPOSITE_COLUMNS))
        rows = [_row(cells, foreign, file, line) for line, cells in read_table(source, columns)]
    warn_of_commas(((row.line, name) for row in rows for name in row.names), file)
    return rows


def read_shipped_opposites(file: Path) -> list[OppositeRow]:
    """Read the shipped table without the checks, since every command loads it."""
    _, *rows = csv.reader(file.read_text("utf-8-sig").splitlines())
    return [
        OppositeRow(role, value, "|".join(filter(None, names)).split("|"), file, line)
        for line, (role, value, *names) in enumerate(rows, 2)
    ]


def _row(cells: dict[str, str], foreign: str, file: Path, line: int) -> OppositeRow:
    role, value = (" ".join(cells.get(title, "").lower().split()) for title in OPPOSITE_COLUMNS)
    if not (role and value):
        message = f"this row has no {'value' if role else 'role'}; write one, as in: level,high"
        raise InputError(message, file, line)
    if (ends := range_of(value)) and ends[0] >= ends[1]:
        raise InputError(f"the range {value} is empty; put the smaller number first", file, line)
    names = names_of_row(cells, foreign, file, line)
    for name in names:
        if WILDCARD in name[:-1] or not LETTER.search(name):
            message = f"{name!r} is not a name; write words, and a * only after them, as in hyper*"
            raise InputError(message, file, line)
    return OppositeRow(role, value, names, file, line)


def merged_opposites(tables: Iterable[list[OppositeRow]]) -> Opposites:
    """Merge tables of opposites. If two give one name within a role, the later table wins.

    Raises:
        InputError: One table gives a name to two values of a role.
    """
    owners: dict[tuple[str, ...], tuple[str, OppositeRow]] = {}
    for rows in tables:
        own: dict[tuple[str, ...], tuple[str, OppositeRow]] = {}
        for row in rows:
            # A name may be in several rows of the roles whose values do not exclude each other.
            scope = row.value if row.role in (SAME, IGNORE) else ""
            for name in row.names:
                _, first = own.setdefault((row.role, scope, name.lower()), (name, row))
                if first.value != row.value:
                    message = (
                        f"{name!r} is also a name of {first.value!r}, at line {first.line}, so it "
                        "would be its own opposite; delete one"
                    )
                    raise InputError(message, row.file, row.line)
        owners |= own
    pooled: dict[tuple[str, str], list[str]] = {}
    for name, row in owners.values():
        pooled.setdefault((row.role, row.value), []).append(name)
    return Opposites(
        [role for role, _ in pooled],
        [value for _, value in pooled],
        [*map("|".join, pooled.values())],
    )
