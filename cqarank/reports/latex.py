"""Tables for a paper."""

from collections.abc import Iterable

from cqarank.reports.tables import BETTER, WORSE, Figure, Table, printable

_ROWS_IN_A_FLOAT = 40
_WIDEST_UNWRAPPED = 45
_MANY_COLUMNS = 6
_ARROWS = {BETTER: r"$\uparrow$", WORSE: r"$\downarrow$"}

_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    # At the start of a row, these would be read as options of the line break before it.
    | {mark: f"{{{mark}}}" for mark in "[*"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def latex_table(table: Table) -> str:
    """A table as a LaTeX float, or as a longtable if it would not fit on one page."""
    caption = rf"\caption{{{_text('. '.join(filter(None, [table.title, table.note])))}}}"
    widths = _marked_widths(table)
    head = [r"\toprule", _row(table.header, {}), r"\midrule"]
    body = [*(_row(row, widths) for row in table.rows), r"\bottomrule"]
    columns = _columns(table)
    if len(table.rows) > _ROWS_IN_A_FLOAT:
        lines = [rf"\begin{{longtable}}{{{columns}}}", rf"{caption} \\", *head, r"\endfirsthead"]
        lines += [*head, r"\endhead", *body, r"\end{longtable}"]
    else:
        lines = [r"\begin{table}[htbp]", r"\centering\small", caption]
        begin, end = _tabular(columns, spread=len(table.header) >= _MANY_COLUMNS)
        lines += [begin, *head, *body, rf"{end}\end{{table}}"]
    return "\n".join(lines) + "\n"


def _tabular(columns: str, *, spread: bool) -> tuple[str, str]:
    """The start and the end of a tabular. With `spread`, the gaps shrink to fit the line."""
    if not spread:
        return rf"\begin{{tabular}}{{{columns}}}", r"\end{tabular}"
    begin = r"\setlength{\tabcolsep}{2pt}\begin{tabular*}{\linewidth}"
    return rf"{begin}{{@{{\extracolsep{{\fill}}}}{columns}@{{}}}}", r"\end{tabular*}"


def _columns(table: Table) -> str:
    """The column specification. Columns of long text share a part of the line, and wrap."""
    columns = range(len(table.header))
    wide = [c for c in columns if any(len(row[c]) > _WIDEST_UNWRAPPED for row in table.rows)]
    wrapped = rf"p{{{0.4 / max(len(wide), 1):.2f}\linewidth}}"
    right = [c for c in table.numeric_columns if c not in _marked_widths(table)]
    return "".join("r" if c in right else wrapped if c in wide else "l" for c in columns)


def _marked_widths(table: Table) -> dict[int, int]:
    """The widest number in each column that has marks.

    Such a column is aligned left, so its numbers are padded to stay in line.
    """
    figures = (
        [c for c in cells if isinstance(c, Figure)] for cells in zip(*table.rows, strict=True)
    )
    return {
        column: max(len(cell.number) for cell in cells)
        for column, cells in enumerate(figures)
        if any(cell.marks for cell in cells)
    }


def _row(cells: Iterable[str], widths: dict[int, int]) -> str:
    return " & ".join(_cell(cell, widths.get(n, 0)) for n, cell in enumerate(cells)) + r" \\"


def _cell(cell: str, width: int) -> str:
    if not isinstance(cell, Figure):
        return _text(cell)
    number = rf"\textbf{{{cell.number}}}" if cell.best else cell.number
    marks = _ARROWS.get(cell.marks, cell.marks)
    padding = r"\phantom{0}" * (width - len(cell.number))
    return padding + number + (rf"\textsuperscript{{{marks}}}" if marks else "")


def _text(text: str) -> str:
    return printable(text).translate(_ESCAPES)
