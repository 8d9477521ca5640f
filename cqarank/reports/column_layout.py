"""How a table's columns are set on a web page, and how a wide table is split to fit on paper."""

import re
from typing import Literal

from cqarank.reports.tables import Figure, Table

ColumnKind = Literal["number", "short", "long"]

_FIGURES = re.compile(r"[-+<]?[0-9.,]*( to [0-9.]+)?")
# These widths are in characters, as page.css prints them on A4 or Letter with margins of an inch.
_PAPER, _PADDING, _LONGEST_UNWRAPPED = 84, 1.5, 14


def column_kinds(table: Table) -> list[ColumnKind]:
    """Whether each column holds numbers, short text or long text. Only long text wraps."""

    def kind(column: int) -> ColumnKind:
        cells = [row[column] for row in table.rows]
        if column and all(isinstance(c, Figure) or _FIGURES.fullmatch(c) for c in cells):
            return "number"
        return "long" if any(len(cell) > _LONGEST_UNWRAPPED for cell in cells) else "short"

    return list(map(kind, range(len(table.header))))


def printed_parts(table: Table) -> list[list[int]]:
    """Split the columns into groups that fit on paper.

    Each repeats the columns that name the rows.
    """
    kinds, titles = column_kinds(table), table.header

    def width(column: int) -> float:
        longest = max((len(row[column]) for row in table.rows), default=0)
        cells = _LONGEST_UNWRAPPED if kinds[column] == "long" else longest
        return max([cells, *map(len, titles[column].split())]) + _PADDING

    widths = list(map(width, range(len(titles))))
    keys = list(range(kinds.index("number") if "number" in kinds else 1))
    groups: list[list[int]] = []
    for column in range(len(keys), len(titles)):
        # A title that recurs, as "Holm p" does, means nothing without the column before it.
        if not groups or titles.count(titles[column]) == 1:
            groups.append([])
        groups[-1].append(column)
    parts = [keys]
    for group in groups:
        if parts[-1] != keys and sum(widths[column] for column in parts[-1] + group) > _PAPER:
            parts.append(keys)
        parts[-1] = parts[-1] + group
    return parts
