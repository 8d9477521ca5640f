from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.archive_options import IndexFolder
from cqarank.cli.options import Encoding, Json, print_json
from cqarank.errors import plural
from cqarank.storage.encodings import bind_to_inputs
from cqarank.workflows.forum.feedback import feedback


def command(
    folder: IndexFolder,
    file: Annotated[Path, Argument(metavar="FILE", help="A table or JSON Lines, or - for stdin.")],
    erase: Annotated[
        bool, Option("--erase", help="Erase the verdicts that match the rows of FILE.")
    ] = False,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """A row has `post`, `helpful` (yes or no), and either `question` or, for two posts, `like`.
    It may name its `user`. The questions are stored in the index, and are never shown.
    """
    counts = feedback(folder, file, erase=erase, encoding=bind_to_inputs(encoding, file))
    if as_json:
        print_json(counts)
        return
    told = "Erased {erased:,}:" if erase else "Recorded {recorded:,}:"
    print(told.format_map(counts), plural(counts["verdicts"], "verdict"), "in", folder)
    if counts["unchanged"]:
        print(plural(counts["unchanged"], "row repeats", "rows repeat"), "a known verdict.")
