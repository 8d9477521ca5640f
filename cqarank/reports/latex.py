"""Tables for a paper."""

from collections.abc import Iterable

from cqarank.reports.tables import Table, printable

_ROWS_IN_A_FLOAT = 40
_WIDEST_UNWRAPPED = 45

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
    """A float or, where that would not fit on a page, a longtable."""
    caption = rf"\caption{{{_text('. '.join(filter(None, [table.title, table.note])))}}}"
    head = [r"\toprule", _row(table.header), r"\midrule"]
    body = [*map(_row, table.rows), r"\bottomrule"]
    columns = _columns(table)
    if len(table.rows) > _ROWS_IN_A_FLOAT:
        lines = [rf"\begin{{longtable}}{{{columns}}}", rf"{caption} \\", *head, r"\endfirsthead"]
        lines += [*head, r"\endhead", *body, r"\end{longtable}"]
    else:
        lines = [r"\begin{table}[htbp]", r"\centering\small", caption]
        lines += [rf"\begin{{tabular}}{{{columns}}}", *head, *body, r"\end{tabular}\end{table}"]
    return "\n".join(lines) + "\n"


def _columns(table: Table) -> str:
    """Columns of long text share a part of the line, and wrap."""
    columns = range(len(table.header))
    wide = [c for c in columns if any(len(row[c]) > _WIDEST_UNWRAPPED for row in table.rows)]
    wrapped = rf"p{{{0.4 / max(len(wide), 1):.2f}\linewidth}}"
    return "".join(wrapped if c in wide else "r" if table.numeric(c) else "l" for c in columns)


def _row(cells: Iterable[str]) -> str:
    return " & ".join(map(_text, cells)) + r" \\"


def _text(text: str) -> str:
    return printable(text).translate(_ESCAPES)
