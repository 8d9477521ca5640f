"""Candidates that are typed a line each, or pasted from a spreadsheet."""

import io
from itertools import pairwise
from typing import NamedTuple

from cqarank.errors import some
from cqarank.formats.tabular.columns import Columns, question_of
from cqarank.formats.tabular.delimited import delimited_rows

SOURCE = "the candidates"

_COLUMNS = Columns.of("question", "title", "body", "answer", required=["question"])


class Pasted(NamedTuple):
    pairs: list[tuple[str, str]]
    """Each candidate's question and answer."""
    notes: list[str]
    """Sentences that tell the user what was done with a header, further cells or a quotation."""


def read_pasted(text: str) -> Pasted:
    """A row is a question and its answer, unless a header row names the columns."""
    lines = io.StringIO(text).readlines()
    read = list(delimited_rows(lines, "\t", 1, SOURCE))
    notes = _quotation_notes(lines, [line for line, _ in read])
    cells = ((line, row[0].split(" | ") if len(row) == 1 else row) for line, row in read)
    rows = {line: [cell.strip() for cell in row] for line, row in cells if "".join(row).strip()}
    first = next(iter(rows), 0)
    if not rows or _COLUMNS.missing(rows[first]):
        if wide := [line for line, row in rows.items() if any(row[2:])]:
            joined = f"Cells after the second were joined to the answer ({_lines(wide)})."
            notes.append(f"{joined} To leave a column out, add a header row: question, answer.")
        return Pasted([(row[0], " ".join(row[1:]).strip()) for row in rows.values()], notes)
    header = rows.pop(first)
    places = _COLUMNS.locate(header)
    if "question" in places:
        places = {role: places[role] for role in ("question", "answer") if role in places}
    notes.append(f"Line {first} was read as a header, and is not ranked.")
    filled = sorted({n for row in rows.values() for n, cell in enumerate(row) if cell})
    titles = dict(enumerate(header))
    if unread := [titles.get(n) or f"no. {n + 1}" for n in filled if n not in places.values()]:
        notes.append(f"Only the question and the answer are read, and not: {some(unread)}.")
    named = [{role: "".join(row[n : n + 1]) for role, n in places.items()} for row in rows.values()]
    return Pasted([(question_of(row), row.get("answer", "")) for row in named], notes)


def _quotation_notes(lines: list[str], starts: list[int]) -> list[str]:
    """`starts` holds the first line of each row."""
    notes, rows = [], [(first, after - 1) for first, after in pairwise([*starts, len(lines) + 1])]
    if joined := [f"{first} to {last}" for first, last in rows if last > first]:
        notes.append(f"Quotation marks make one candidate of lines {some(joined)}.")
    if stray := [n for n, last in rows if n == last and lines[n - 1].count('"') % 2]:
        notes.append(f"A quotation mark that has no partner was kept as text ({_lines(stray)}).")
    return notes


def _lines(numbers: list[int]) -> str:
    return f"{'lines' if numbers[1:] else 'line'} {some(numbers)}"
