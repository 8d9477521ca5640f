"""Reading tables with a header (CSV, TSV, xlsx), as people and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from cqarank import limits
from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.detection import Format, format_of
from cqarank.formats.tabular.columns import Cells, Columns, TitleMatcher
from cqarank.formats.tabular.delimited import NumberedRows, delimited_rows
from cqarank.formats.tabular.lost_letters import check_lost_letters, refuse_lost_letters
from cqarank.formats.tabular.workbooks import sheet_rows
from cqarank.storage.reading import Source

_HEADER_SEARCH_ROWS = 30
_HEADER_CHARACTERS = 10_000
_DELIMITERS = ",\t;|"
_TOTAL = re.compile(r"\s*+(?:(?:grand )?totals?|sum|المجموع|ال[إا]جمالي)[\W\d]*+", re.IGNORECASE)


def is_workbook(source: Source) -> bool:
    return format_of(source) is Format.WORKBOOK


def read_table(source: Source, columns: Columns) -> Iterator[tuple[int, Cells]]:
    """Yield each row's line number and cells. Empty rows, and any above the header, are skipped."""
    if source.stream.peek(4).startswith(b"\xd0\xcf\x11\xe0"):
        raise source.error("this is an old or protected workbook; save it as .xlsx or CSV")
    if is_workbook(source):
        return pick_columns(sheet_rows(source, columns, _HEADER_SEARCH_ROWS), columns, source.name)
    return table_of_lines(source.lines(limits.TABLE_LINE_CHARACTERS), columns, source.name)


def table_of_lines(
    lines: Iterable[str], columns: Columns, name: str
) -> Iterator[tuple[int, Cells]]:
    """Find the header and the delimiter among the first lines, and read the rows below."""
    lines = iter(lines)
    top = list(islice(lines, _HEADER_SEARCH_ROWS))
    header_score = {
        (skip, mark): columns.header_score(line[:_HEADER_CHARACTERS].split(mark))
        for skip, line in enumerate(top)
        for mark in _DELIMITERS
    }
    skip, delimiter = max(header_score, key=header_score.__getitem__, default=(0, ","))
    return pick_columns(
        delimited_rows(chain(top[skip:], lines), delimiter, skip + 1, name), columns, name
    )


def pick_columns(rows: NumberedRows, columns: Columns, name: str) -> Iterator[tuple[int, Cells]]:
    """The wanted cells of every row after the first, which is the header."""
    return check_lost_letters(_picked(rows, columns, name), name)


def _picked(rows: NumberedRows, columns: Columns, name: str) -> Iterator[tuple[int, Cells]]:
    line, header = next(rows, (1, []))
    if columns.missing(header):
        refuse_lost_letters(rows, name)
    places = TitleMatcher(columns, name).places(tuple(header), line)
    header = [cell.strip() for cell in header]
    for line, row in _without_total(rows, name):
        cells = list(map(str.strip, row))
        if cells == header:
            continue
        if len(cells) < len(header):
            cells += [""] * (len(header) - len(cells))
        elif len(cells) > len(header) and any(cells[len(header) :]):
            raise InputError(
                f"{len(cells)} cells under {plural(len(header), 'title')}; put double quotes "
                "around a text that holds the separator",
                name,
                line,
            )
        yield line, {column: cells[place] for column, place in places.items()}


def _without_total(rows: NumberedRows, name: str) -> NumberedRows:
    """Drop the last rows if they hold only a word such as "Total" and some sums."""
    held: list[tuple[int, list[str]]] = []
    for line, row in rows:
        if _TOTAL.fullmatch(text := " ".join(row)):
            held.append((line, row))
        elif text.strip():
            if held:
                yield from held
                held.clear()
            yield line, row
    if held:
        warn(f"{name}: left out the total on line {some(line for line, _ in held)}")


def escape_formula(value: object) -> object:
    """Put an apostrophe before a text that a spreadsheet would run as a formula."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return value


def unescape_formula(text: str) -> str:
    """Undo `escape_formula`, so that the files which we write can be read back."""
    return text[1:] if text[:1] == "'" and escape_formula(text[1:]) == text else text


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(escape_formula, row) for row in rows)
    return text.getvalue()
