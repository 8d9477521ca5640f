"""Reading tables with a header (CSV, TSV, xlsx), as people and spreadsheets save them."""

import csv
import difflib
import io
import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from cqarank import limits
from cqarank.errors import InputError, some, warn
from cqarank.storage.reading import Source, check_unpacked_size

_HEADER_SEARCH_ROWS = 30
_HEADER_CHARACTERS = 10_000
_SWALLOWED_ROW = re.compile(r"\n[^\t\n]+\t[^\t\n]*\t")
_DELIMITERS = ",\t;|"

NumberedRows = Iterator[tuple[int, list[str]]]


def _simplify(title: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", title).casefold())


@dataclass(frozen=True)
class Columns:
    """The columns that a reader wants. Titles match whatever their case and punctuation."""

    aliases: Mapping[str, Sequence[str]]
    """Each column's name, and its other titles in order of preference."""
    required: Collection[str]

    def locate(self, header: Sequence[str]) -> dict[str, int]:
        titles = [_simplify(cell) for cell in header]
        places = {}
        for name, others in self.aliases.items():
            if found := [title for title in map(_simplify, [name, *others]) if title in titles]:
                places[name] = titles.index(found[0])
        return places

    def missing(self, header: Sequence[str]) -> list[str]:
        places = self.locate(header)
        return [name for name in self.required if name not in places]

    def likeness(self, header: Sequence[str]) -> int:
        """Highest for any full header, so that the first of those wins."""
        return len(self.locate(header)) if self.missing(header) else len(self.aliases) + 1


def is_workbook(source: Source) -> bool:
    return source.stream.peek(4).startswith(b"PK\x03\x04")


def read_table(source: Source, columns: Columns) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line and cells. Empty rows, and titles above the header, are passed over."""
    if source.stream.peek(4).startswith(b"\xd0\xcf\x11\xe0"):
        raise source.error("this is an old or protected workbook; save it as .xlsx or CSV")
    if is_workbook(source):
        return pick_columns(_sheet_rows(source, columns), columns, source.name)
    return table_of_lines(source.lines(limits.TABLE_LINE_CHARACTERS), columns, source.name)


def table_of_lines(
    lines: Iterable[str], columns: Columns, name: str
) -> Iterator[tuple[int, dict[str, str]]]:
    lines = iter(lines)
    top = list(islice(lines, _HEADER_SEARCH_ROWS))
    likeness = {
        (skip, mark): columns.likeness(line[:_HEADER_CHARACTERS].split(mark))
        for skip, line in enumerate(top)
        for mark in _DELIMITERS
    }
    skip, delimiter = max(likeness, key=likeness.__getitem__, default=(0, ","))
    return pick_columns(_csv_rows(chain(top[skip:], lines), delimiter, skip, name), columns, name)


def pick_columns(
    rows: NumberedRows, columns: Columns, name: str
) -> Iterator[tuple[int, dict[str, str]]]:
    """The wanted cells of every row after the first, which is the header."""
    line, header = next(rows, (1, []))
    if missing := columns.missing(header):
        found = some((repr(cell[:30]) for cell in header if cell), 8) or "nothing"
        raise InputError(
            f"no column named {' or '.join(missing)} (found {found}); the header needs "
            f"{', '.join(columns.required)}",
            name,
            line,
        )
    places = columns.locate(header)
    titles = [_simplify(cell) for cell in header]
    if twice := [column for column, place in places.items() if titles.count(titles[place]) > 1]:
        raise InputError(f"two columns are named {twice[0]}; rename one", name, line)
    unread = [title for place, title in enumerate(titles) if place not in places.values()]
    for column in columns.aliases.keys() - places.keys():
        if near := difflib.get_close_matches(_simplify(column), unread, n=1, cutoff=0.85):
            warn(f"{name}: the column {near[0]!r} is not read; if it should be, name it {column}")
    header = [cell.strip() for cell in header]
    for line, row in rows:
        cells = [cell.strip() for cell in row]
        if any(cells[len(header) :]):
            raise InputError(
                f"{len(cells)} cells under {len(header)} titles; put double quotes around a text "
                "that holds the separator",
                name,
                line,
            )
        if any(cells) and cells != header:
            cells += [""] * (len(header) - len(cells))
            yield line, {column: cells[place] for column, place in places.items()}


def _csv_rows(lines: Iterable[str], delimiter: str, skipped: int, name: str) -> NumberedRows:
    csv.field_size_limit(limits.RECORD_BYTES)
    # Programs that write tabs often quote nothing, so there a text may open with a quotation.
    tabbed = delimiter == "\t"
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=not tabbed)
    line = skipped + 1
    try:
        for row in reader:
            if tabbed and any(_SWALLOWED_ROW.search(cell) for cell in row):
                raise csv.Error("it is not closed, and takes in the next row")
            yield line, row
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"a quotation mark is out of place ({error}); quote the whole cell, and double the "
            "marks inside it",
            name,
            line,
        ) from error


def _sheet_rows(source: Source, columns: Columns) -> NumberedRows:
    """The rows, from its header on, of the one sheet that has the columns."""
    import openpyxl

    def rows_of(title: str) -> NumberedRows:
        sheet = workbook[title]
        sheet.reset_dimensions()  # Some programs write them wrong.
        for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, [cell_text(value) for value in row]

    data = source.stream.read()
    try:
        unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
        check_unpacked_size(unpacked, len(data), source.name)
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        headers = [
            (sheet.title, line, row)
            for sheet in workbook.worksheets
            for line, row in islice(rows_of(sheet.title), _HEADER_SEARCH_ROWS)
        ]
        full = dict.fromkeys(title for title, _, row in headers if not columns.missing(row))
        if len(full) > 1:
            raise source.error(f"the sheets {some(full)} each hold a table; keep one in the file")
        if headers:
            title, line, _ = max(headers, key=lambda header: columns.likeness(header[2]))
            yield from islice(rows_of(title), line - 1, None)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise source.error(f"not a readable workbook ({error}); save it again as .xlsx") from error


def cell_text(value: object) -> str:
    """Spreadsheets hold the id 7 as 7.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def as_inert_text(value: object) -> object:
    """Mark a text that a spreadsheet would run as a formula."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return value


def from_inert_text(text: str) -> str:
    return text[1:] if as_inert_text(text[1:]) == text else text


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(as_inert_text, row) for row in rows)
    return text.getvalue()
