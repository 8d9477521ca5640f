from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import Encoding, Subtask
from cqarank.storage.encodings import with_main
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser
from cqarank.workflows.archive import index_archive


def command(
    source: Annotated[
        Path,
        Argument(metavar="ARCHIVE", help="CSV, TSV, xlsx, JSON Lines or threads; - for stdin."),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The index's folder.")],
    analyser: Annotated[Analyser, Option(help="What each word is reduced to.")] = DEFAULT_ANALYSER,
    task: Subtask = None,
    encoding: Encoding = None,
) -> None:
    """Each pair has a question, an answer and, optionally, an id. `ask` searches the index."""
    archive = index_archive(
        source, output, analyser=analyser, task=task, encoding=with_main(encoding, source)
    )
    print(f"Indexed {len(archive):,} pairs in {output}")
