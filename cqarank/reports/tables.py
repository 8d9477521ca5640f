"""A table of results, and its plain forms."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cqarank.formats.tables import csv_text

_NUMERIC = re.compile(r"[-+<]?[\d.,]+.*|")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""

    def numeric(self, column: int) -> bool:
        return column > 0 and all(_NUMERIC.fullmatch(row[column]) for row in self.rows)

    def text(self) -> str:
        """Aligned columns that never wrap, so that a pipe gets what a terminal does."""
        rows = [[printable(cell) for cell in row] for row in (self.header, *self.rows)]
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
            escaped = (re.sub(r"([\\|<*\[`])", r"\\\1", printable(cell)) for cell in cells)
            return f"| {' | '.join(escaped)} |\n"

        rule = ("--:" if self.numeric(column) else "---" for column in range(len(self.header)))
        return "".join(map(line, (self.header, rule, *self.rows)))

    def csv(self) -> str:
        return csv_text([self.header, *self.rows])


def printable(text: str) -> str:
    """Users' text on one line, with nothing that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"


def percent_range(bounds: tuple[float, float]) -> str:
    return f"{100 * bounds[0]:.1f} to {100 * bounds[1]:.1f}"


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def print_tables(tables: Iterable[Table]) -> None:
    print("\n".join(table.text() for table in tables), end="")
