"""Where a command's run goes."""

import sys
from pathlib import Path

from cqarank.formats.run_writers import RunFormat, format_of, write_runs
from cqarank.reports.ranking import ranking_tables
from cqarank.reports.tables import print_tables
from cqarank.storage.atomic import check_writable
from cqarank.storage.inputs import note_input, note_output
from cqarank.threads import Run, Threads


def check_output(output: Path | None, *inputs: Path | None) -> None:
    """Refuse an output that cannot be written, or that is also an input, before any work is done.

    A file that is opened for reading is noticed by itself. So `inputs` need only list the files
    that are opened late.
    """
    check_writable(output)
    if output:
        note_output(output)
    note_input(*filter(None, inputs))


def choose_format(
    output: Path | None, form: RunFormat | None, *, readable: bool = False
) -> RunFormat | None:
    """The format of the run, or None for tables to read. A terminal gets those by default."""
    if output is None and form is None and (readable or sys.stdout.isatty()):
        return None
    return form or format_of(output or "-")


def emit_run(threads: Threads, run: Run, output: Path | None, form: RunFormat | None) -> None:
    if form is None:
        print_tables(ranking_tables(threads, run))
    else:
        write_runs([run], output or "-", form)
