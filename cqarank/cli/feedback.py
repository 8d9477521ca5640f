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
    file: Annotated[
        Path,
        Argument(
            metavar="FILE",
            help="The verdicts, as a table or JSON Lines. Give - for standard input.",
        ),
    ],
    erase: Annotated[
        bool, Option("--erase", help="Erase the verdicts that match the rows of FILE.")
    ] = False,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """A row has the id of a `post`, and says whether it was `helpful` (yes or no). It also has
    either the `question` that was asked or, as `like`, the id of a possible duplicate. It may name
    its `user`. The questions are stored in the index, and are never shown.
    """
    counts = feedback(folder, file, erase=erase, encoding=bind_to_inputs(encoding, file))
    if as_json:
        print_json(counts)
        return
    verb, changed = ("Erased", counts["erased"]) if erase else ("Recorded", counts["recorded"])
    print(f"{verb} {plural(changed, 'verdict')}. {folder} now holds {counts['verdicts']:,}.")
    if counts["unchanged"]:
        print(plural(counts["unchanged"], "row repeats", "rows repeat"), "a known verdict.")
