from pathlib import Path
from typing import Annotated

from typer import Option

from cqarank.archive.living import Archive
from cqarank.cli.archive_options import IndexFolder
from cqarank.cli.options import Json, print_json
from cqarank.cli.output import check_output
from cqarank.formats.run_writers import format_of
from cqarank.reports.archive import duplicates_file, duplicates_text
from cqarank.storage.atomic import write_chunks
from cqarank.workflows.duplicates import LEAST, TOP, find_duplicates


def command(
    folder: IndexFolder,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A .csv, .tsv or .jsonl file.")
    ] = None,
    top: Annotated[int, Option(metavar="N", min=1, help="The most pairs to list.")] = TOP,
    least: Annotated[
        float, Option(metavar="SCORE", min=0, max=1, help="The lowest probability to list.")
    ] = LEAST,
    as_json: Json = False,
) -> None:
    """Posts that are closed as duplicates already are passed over."""
    check_output(output)
    form = "jsonl" if as_json else format_of(output or "-")
    pairs = find_duplicates(Archive(folder), top, least)
    if output:
        write_chunks(duplicates_file(pairs, form), output)
    elif as_json:
        print_json(pairs)
    else:
        print(duplicates_text(pairs))
