"""The rows of an xlsx workbook, as the spreadsheet shows them."""

import html
import io
import re
import zipfile
from collections import defaultdict
from itertools import islice
from typing import Any

from cqarank.errors import some, warn
from cqarank.formats.tabular.columns import Columns
from cqarank.formats.tabular.delimited import NumberedRows
from cqarank.formats.tabular.values import cell_text
from cqarank.storage.reading import Source, check_unpacked_size

# openpyxl's streaming reader saves memory, but it reports neither merged cells nor formulas without
# a value. These patterns find them in the sheet's XML.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_UNSAVED_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?![^<>]* t="str")[^<>]*>'
    rb"<f[^<>]*>([^<]+)</f>(?:<v ?/>|<v></v>)?</c>"
)


def sheet_rows(source: Source, columns: Columns, header_rows: int) -> NumberedRows:
    """Find the one sheet that has the columns, and yield its rows from the header on."""
    import openpyxl

    data = source.stream.read()
    try:
        package = zipfile.ZipFile(io.BytesIO(data))
        if not {"[Content_Types].xml", "mimetype"} & set(package.namelist()):
            raise source.error("this is a zip archive, not a workbook; unpack it first")
        unpacked = sum(entry.file_size for entry in package.infolist())
        check_unpacked_size(unpacked, len(data), source.name)
        workbook: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        headers = [
            (sheet, line, row)
            for sheet in workbook.worksheets
            for line, row in islice(_saved_rows(sheet), header_rows)
        ]
        full = dict.fromkeys(sheet.title for sheet, _, row in headers if not columns.missing(row))
        if len(full) > 1:
            raise source.error(f"the sheets {some(full)} each hold a table; keep one in the file")
        if headers:
            sheet, line, _ = max(headers, key=lambda header: columns.header_score(header[2]))
            markup = package.read(sheet._worksheet_path)
            rows = _with_formulas(_saved_rows(sheet), markup, source.name)
            yield from islice(_with_merged_cells(rows, markup), line - 1, None)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise source.error(f"not a readable workbook ({error}); save it again as .xlsx") from error


def _saved_rows(sheet: Any) -> NumberedRows:
    sheet.reset_dimensions()  # Some programs write them wrong.
    for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
        yield line, [_unescaped(cell_text(value)) for value in row]


def _unescaped(text: str) -> str:
    """Excel writes a carriage return as _x000D_, and some programs an emoji as two such."""
    if "_x" not in text:
        return text
    from openpyxl.utils.escape import unescape

    units = unescape(text).encode("utf-16", "surrogatepass")
    return re.sub("\r\n?", "\n", units.decode("utf-16", "replace"))


def _with_formulas(rows: NumberedRows, markup: bytes, name: str) -> NumberedRows:
    """Restore texts that start with "=". Libraries save them as formulas that have no value."""
    found = {cell.decode(): text.decode() for cell, text in _UNSAVED_FORMULA.findall(markup)}
    if found:
        warn(
            f"{name}: formulas with no saved value are read as text: {some(found)}; for their "
            "values, open the file in a spreadsheet and save it"
        )
    formulas = defaultdict(list)
    for cell, text in found.items():
        line, place = _place_of(cell)
        formulas[line].append((place, f"={html.unescape(text)}"))
    for line, row in rows:
        for place, text in formulas.get(line, ()):
            _put(row, place, text)
        yield line, row


def _with_merged_cells(rows: NumberedRows, markup: bytes) -> NumberedRows:
    """Repeat a vertically merged cell's text in each row that it spans."""
    starting = defaultdict(list)
    for cell, last in _MERGED.findall(markup):
        line, place = _place_of(cell.decode())
        starting[line].append((place, int(last)))
    reaching: dict[int, tuple[str, int]] = {}
    for line, row in rows:
        if any(row):
            reaching = {place: merged for place, merged in reaching.items() if line <= merged[1]}
            for place, (text, _) in reaching.items():
                _put(row, place, text)
        for place, last in starting.get(line, ()):
            reaching[place] = ("".join(row[place : place + 1]), last)
        yield line, row


def _place_of(cell: str) -> tuple[int, int]:
    from openpyxl.utils.cell import coordinate_to_tuple

    line, column = coordinate_to_tuple(cell)
    return line, column - 1


def _put(row: list[str], place: int, text: str) -> None:
    row += [""] * (place + 1 - len(row))
    row[place] = text
