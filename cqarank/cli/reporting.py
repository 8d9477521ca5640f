"""The `--report` option.

A command calls `check_report(report, *its other files)` before its work and, if `report` is given,
`write_report(report, page)` after it, with `evaluation_page`, `search_page` or `ranking_page`.
"""

from pathlib import Path
from typing import Annotated

from typer import Option

from cqarank.errors import InputError
from cqarank.reports.pages import check_report_path
from cqarank.storage.inputs import note_output

Report = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        help="Also write a report, as a page (.html) or as tables (.md, .tex or .csv).",
    ),
]


def check_report(report: Path | None, *others: Path | None) -> None:
    """Refuse a report that cannot be written, or would replace an input or another output."""
    if report is None:
        return
    check_report_path(report)
    if any(other and other.resolve() == report.resolve() for other in others):
        raise InputError("the command uses this file already; choose another --report", report)
    note_output(report)
