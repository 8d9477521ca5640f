"""Where a command's run goes."""

import sys
from pathlib import Path

from cqarank.errors import InputError
from cqarank.formats.run_writers import RunFormat, format_of, write_runs
from cqarank.reports.ranking import ranking_tables
from cqarank.reports.tables import print_tables
from cqarank.storage.atomic import check_writable
from cqarank.threads import Run, Threads


def check_output(output: Path | None, *inputs: Path | None) -> None:
    """Refuse, before any work, an output that cannot be written or would destroy an input."""
    check_writable(output)
    if output and output.is_file() and any(_holds(path, output) for path in inputs if path):
        raise InputError("this is an input too; choose another output", output)


def _holds(path: Path, file: Path) -> bool:
    """Whether an input is that file, or a folder that it lies in."""
    path = Path("/dev/stdin") if str(path) == "-" else path
    return path.exists() and any(map(path.samefile, [file, *file.resolve().parents]))


def choose_format(
    output: Path | None, form: RunFormat | None, *, readable: bool = False
) -> RunFormat | None:
    """None is the readable ranking, which a terminal gets unless something else is asked for."""
    if output is None and form is None and (readable or sys.stdout.isatty()):
        return None
    return form or format_of(output or "-")


def emit_run(threads: Threads, run: Run, output: Path | None, form: RunFormat | None) -> None:
    if form is None:
        print_tables(ranking_tables(threads, run))
    else:
        write_runs([run], output or "-", form)
