from pathlib import Path
from typing import Annotated

from typer import Option

from cqarank.cli.archive_options import IndexFolder
from cqarank.cli.options import Json, print_json
from cqarank.cli.output import check_output
from cqarank.errors import InputError
from cqarank.formats.json_lines import json_line
from cqarank.formats.run_writers import format_of
from cqarank.reports.duplicates import groups_text, pairs_file
from cqarank.storage.atomic import write_chunks
from cqarank.workflows.forum.duplicates import LEAST, TOP, as_groups, duplicates


def command(
    folder: IndexFolder,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write the pairs to this .csv, .tsv or .jsonl file.",
        ),
    ] = None,
    top: Annotated[int, Option(metavar="N", min=1, help="List at most N pairs.")] = TOP,
    least: Annotated[
        float,
        Option(
            metavar="SCORE",
            min=0,
            max=1,
            help="List only the pairs whose probability is at least this.",
        ),
    ] = LEAST,
    grouped: Annotated[
        bool,
        Option("--groups", help="In JSON, give a record for each group, and not for each pair."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Posts that are already closed as duplicates are left out. So are the pairs that feedback
    has rejected.
    """
    check_output(output)
    form = "jsonl" if as_json else format_of(output or "-")
    if grouped and output and form != "jsonl":
        raise InputError("a table has a row a pair, with its group; drop --groups, or write .jsonl")
    pairs = duplicates(folder, top, least)
    if output:
        write_chunks(
            map(json_line, as_groups(pairs)) if grouped else pairs_file(pairs, form), output
        )
    elif as_json:
        print_json(as_groups(pairs) if grouped else pairs)
    else:
        print(groups_text(as_groups(pairs)))
