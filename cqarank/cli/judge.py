from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import (
    Encoding,
    Json,
    Seed,
    Subtask,
    command_line_specs,
    print_json,
    run_files,
    with_option_groups,
)
from cqarank.cli.output import check_output
from cqarank.errors import InputError, import_extra
from cqarank.formats.thread_reader import ThreadReader
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.run_file import RunFile
from cqarank.reports.labels import summary_tables
from cqarank.reports.tables import print_tables
from cqarank.storage.encodings import Encodings, bind_to_inputs
from cqarank.workflows.labelling import judging
from cqarank.workflows.labelling.label_file import LabelFile
from cqarank.workflows.labelling.session import Session


@dataclass
class PageOptions:
    name: Annotated[
        str,
        Option(
            "--judge", metavar="NAME", help="Your name, if several people share one labels file."
        ),
    ] = ""
    host: Annotated[str, Option(metavar="H", help="The address to listen on.")] = "127.0.0.1"
    port: Annotated[
        int,
        Option(
            metavar="N", min=0, max=65535, help="The port to listen on. Give 0 for any free port."
        ),
    ] = 8001
    allow_host: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="A host name under which a proxy serves this server. Repeatable."
        ),
    ] = None
    no_browser: Annotated[
        bool, Option("--no-browser", help="Print the page's address, and do not open a browser.")
    ] = False


@with_option_groups
def command(
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="LABELS", help="The labels file to write, or to add to."),
    ],
    page: PageOptions,
    source: Annotated[
        Path | None,
        Argument(
            metavar="THREADS", help="The threads to judge, in XML, JSON Lines, CSV, TSV or xlsx."
        ),
    ] = None,
    runs: Annotated[
        list[str] | None,
        Option(
            "--run",
            metavar="[NAME=]FILE",
            help="A run that the labels will be used to compare. Repeatable.",
        ),
    ] = None,
    budget: Annotated[int | None, Option(min=1, metavar="N", help="Judge at most N pairs.")] = None,
    spec: Annotated[
        str | None,
        Option(
            "--with",
            metavar="SPEC",
            help="Let this ranker give the labels. The file records that a model gave them.",
        ),
    ] = None,
    merged: Annotated[
        list[Path] | None,
        Option(
            "--merge",
            metavar="FILE",
            help="Add the labels of this file to LABELS, and judge nothing. Repeatable.",
        ),
    ] = None,
    as_json: Json = False,
    no_cache: Annotated[
        bool, Option("--no-cache", help="Do not cache the work of the --with ranker.")
    ] = False,
    task: Subtask = None,
    encoding: Encoding = None,
    seed: Seed = 0,
) -> None:
    """A page shows one pair at a time, and saves each label at once. To resume, run the same
    command again.

    With two or more --run, it asks about the pairs that best tell those runs apart. With none, it
    asks about whole threads, drawn at random. Every other command takes LABELS as a gold file.
    """
    if merged and (spec or runs or budget):
        raise InputError("--merge judges nothing; drop --with, --run and --budget")
    if page.name and (merged or spec):
        raise InputError("--judge names the person at the page; drop it, or --with and --merge")
    check_output(output, source, *run_files(runs), *(merged or ()))
    labels = LabelFile(output, bind_to_inputs(encoding))
    threads = ThreadReader(task, encoding).load(source, labelled=False).threads if source else None
    if merged:
        judging.merge(merged, labels, threads, task, bind_to_inputs(encoding))
    elif threads is None:
        raise InputError("there is nothing to judge; give THREADS, or --merge files")
    else:
        judging.warn_of_other_pairs(list(labels.current().values()), threads, output)
        files = RunFile.read_all(runs or (), encoding)
        ranker = _ranker(spec, files, encoding, no_cache) if spec else None
        # If --with names a run, as run:name=NAME, that run gives the labels and is not compared.
        own = {name for part in ranker.parts() for name in part.take_runs({})} if ranker else ()
        compared = [file.run for file in files if file.run and file.name not in own]
        assignment = judging.assign(threads, compared, budget, seed)
        if ranker and spec:
            judging.label_with(ranker, spec.strip(), assignment, labels)
        else:
            _serve(Session(assignment, labels, page.name.strip()), page)
    summary = judging.Summary.of(labels)
    if as_json:
        print_json(summary.record())
    else:
        print_tables(summary_tables(summary))


def _ranker(spec: str, files: list[RunFile], encoding: Encodings, no_cache: bool) -> Ranker:
    from cqarank.systems.building import build_system

    ranker = build_system(
        rankers=command_line_specs([spec]), encoding=encoding, cache=False if no_cache else None
    )
    for part in ranker.parts():
        part.take_runs({file.name: file.run for file in files if file.run})
    return ranker


def _serve(session: Session, page: PageOptions) -> None:
    for library in ("pydantic", "starlette", "uvicorn"):
        import_extra(library, "web")
    from cqarank.web.judging import serve_page

    with suppress(KeyboardInterrupt):
        serve_page(session, page.host, page.port, page.allow_host or (), not page.no_browser)
