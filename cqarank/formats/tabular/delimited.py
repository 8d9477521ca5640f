"""The rows of CSV and TSV text."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator

from cqarank import limits
from cqarank.errors import InputError, some, warn

NumberedRows = Iterator[tuple[int, list[str]]]


def delimited_rows(lines: Iterable[str], delimiter: str, first: int, name: str) -> NumberedRows:
    """Yield each row with the number of the line that it starts on.

    The header is on line `first`.
    """
    csv.field_size_limit(limits.RECORD_BYTES)
    if delimiter == "\t":
        yield from _tabbed_rows(iter(lines), first, name)
        return
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first
    try:
        for row in reader:
            yield line, row
            line = first + reader.line_num
    except csv.Error as error:
        raise _misplaced_quote(str(error), name, line) from error


def _tabbed_rows(lines: Iterator[str], line: int, name: str) -> NumberedRows:
    """Read TSV.

    Many programs write it without quoting, so a quotation mark that does not enclose a cell is kept
    as text.
    """
    put_back: deque[str] = deque()
    taken: list[str] = []
    doubtful = []

    def take() -> str:
        taken.append(put_back.popleft() if put_back else next(lines, ""))
        return taken[-1]

    width = 0
    while True:
        taken.clear()
        try:
            reader = csv.reader(iter(take, ""), delimiter="\t", skipinitialspace=True, strict=True)
            row: list[str] | None = next(reader)
        except StopIteration:
            break
        except csv.Error:
            row = None
        if row is None or (width and len(taken) > 1 and any(row[width:])):
            put_back.extendleft(reversed(taken[1:]))
            del taken[1:]
            row = taken[0].rstrip("\r\n").split("\t")
        elif len(taken) > 1 and any("\t" in cell for cell in row):
            if all(text.count("\t") == width - 1 for text in taken if text.strip()):
                raise _misplaced_quote("it is not closed, and takes in the next row", name, line)
            doubtful.append(f"{line} to {line + len(taken) - 1}")
        yield line, row
        line, width = line + len(taken), width or len(row)
    if doubtful:
        warn(f"{name}: lines {some(doubtful)} are read as one row, since quotes enclose them")


def _misplaced_quote(cause: str, name: str, line: int) -> InputError:
    remedy = "quote the whole cell, and double the marks inside it"
    return InputError(f"a quotation mark is out of place ({cause}); {remedy}", name, line)
