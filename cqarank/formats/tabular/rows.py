"""The rows of any table, JSON Lines or JSON array, by role."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from cqarank.formats.detection import Format, format_of
from cqarank.formats.tabular.columns import Cells, Columns, TitleMatcher
from cqarank.formats.tabular.lost_letters import check_lost_letters
from cqarank.formats.tabular.records import Record, holds_objects, read_objects
from cqarank.formats.tabular.tables import read_table
from cqarank.storage.reading import Source

_FLAT_OBJECT = re.compile(r'\[?\s*\{(?:[^"\[{}]|"(?:[^"\\]|\\.)*+")*+\}')


def holds_rows(source: Source) -> bool:
    """Whether each object is one pair, and not a query with a list of candidates."""
    return format_of(source) in (Format.PARQUET, Format.ARROW) or bool(
        _FLAT_OBJECT.match(source.head())
    )


def read_rows(source: Source, columns: Columns, what: str = "row") -> Iterator[tuple[int, Cells]]:
    """Yield each row's line number and cells. Messages call a JSON object `what`."""
    if holds_objects(source):
        return rows_of_objects(read_objects(source), columns, source.name, what)
    return read_table(source, columns)


def rows_of_objects(
    objects: Iterable[tuple[int, Any]], columns: Columns, name: str, what: str
) -> Iterator[tuple[int, Cells]]:
    matcher = TitleMatcher(columns, name, what)
    rows = ((line, Record(value, what, name, line).cells(matcher)) for line, value in objects)
    return check_lost_letters(rows, name)
