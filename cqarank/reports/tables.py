"""A table of results, and its plain forms."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from cqarank.evaluation.significance import SIGNIFICANCE
from cqarank.formats.tabular.tables import csv_text

_NUMERIC = re.compile(r"[-+<]?[\d.,]+.*|")
_SIGNED = re.compile(r"[-+](0|[1-9][0-9]*)\.[0-9]{1,6}")
# An underscore inside a word, or an ampersand that starts no entity, is already plain text.
_MARKDOWN = re.compile(r"[\\|<*\[`~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


BETTER, WORSE = "↑", "↓"


class Figure(str):
    """A cell with a number that may be the best of its column, and may have marks after it."""

    number: str
    marks: str
    best: bool

    def __new__(cls, number: str, marks: str = "", *, best: bool = False) -> "Figure":
        figure = super().__new__(cls, f"{number} {marks}".strip())
        figure.number, figure.marks, figure.best = number, marks, best
        return figure


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""

    def numeric(self, column: int) -> bool:
        return column > 0 and all(_NUMERIC.fullmatch(row[column]) for row in self.rows)

    @property
    def numeric_columns(self) -> list[int]:
        return list(filter(self.numeric, range(len(self.header))))

    def text(self) -> str:
        """Aligned columns that never wrap, so that a pipe gets what a terminal does."""
        rows = [[printable(cell) for cell in row] for row in (self.header, *self.rows)]
        for column in range(len(self.header)):
            # Numbers stay in line, whatever marks follow them.
            cells = [row[column] for row in (self.header, *self.rows)]
            marks = [len(c) - len(c.number) if isinstance(c, Figure) else 0 for c in cells]
            longest = max(marks)
            for row, length in zip(rows, marks, strict=True):
                row[column] += " " * (longest - length)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        aligns = [str.rjust if self.numeric(column) else str.ljust for column in range(len(widths))]
        lines = [
            "  ".join(
                fit(cell, n) for cell, n, fit in zip(row, widths, aligns, strict=True)
            ).rstrip()
            for row in rows
        ]
        return "\n".join(filter(None, [printable(self.title), *lines, self.note])) + "\n"

    def markdown(self) -> str:
        def line(cells: Iterable[str]) -> str:
            return f"| {' | '.join(map(_markdown_cell, cells))} |\n"

        rule = ("--:" if self.numeric(column) else "---" for column in range(len(self.header)))
        return "".join(map(line, (self.header, rule, *self.rows)))

    def csv(self) -> str:
        """The table as CSV. Any cell that starts like a formula is escaped, except a signed number.

        Marks of significance get a column of their own, so that the figures can still be summed.
        """
        columns: list[list[object]] = []
        for title, *cells in zip(self.header, *self.rows, strict=True):
            bare = (cell.number if isinstance(cell, Figure) else cell for cell in cells)
            columns.append([title, *(Decimal(c) if _SIGNED.fullmatch(c) else c for c in bare)])
            if any(marks := [cell.marks if isinstance(cell, Figure) else "" for cell in cells]):
                columns.append([f"{title} marks", *marks])
        return csv_text(zip(*columns, strict=True))


def printable(text: str) -> str:
    """Put users' text on one line, without control characters that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def as_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def _markdown_cell(cell: str) -> str:
    if isinstance(cell, Figure) and cell.best:
        return f"**{cell.number}** {cell.marks}".strip()
    return as_markdown(cell)


def percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"


def percent_range(bounds: tuple[float, float]) -> str:
    return f"{100 * bounds[0]:.1f} to {100 * bounds[1]:.1f}"


def points(gain: float) -> str:
    return f"{100 * gain:+.2f}"


def p_value(p: float) -> str:
    """Format a p-value. One just under the level of significance is not rounded up to it."""
    p = min(p, SIGNIFICANCE - 0.001) if p < SIGNIFICANCE else p
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def print_tables(tables: Iterable[Table]) -> None:
    print("\n".join(table.text() for table in tables), end="")
