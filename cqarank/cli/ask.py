from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.archive.open_index import Archive
from cqarank.cli.archive_options import IndexFolder
from cqarank.cli.options import (
    Encoding,
    Format,
    Jobs,
    Json,
    Model,
    RunOutput,
    SystemOptions,
    print_json,
    with_option_groups,
)
from cqarank.cli.output import check_output
from cqarank.errors import InputError
from cqarank.formats.forums.queries import read_queries_or_posts
from cqarank.formats.run_writers import format_of
from cqarank.reports.archive import reply_text
from cqarank.storage.encodings import bind_to_inputs
from cqarank.workflows.forum.asker import CANDIDATES, TOP, Asker
from cqarank.workflows.forum.asking_files import write_replies


@with_option_groups
def command(
    folder: IndexFolder,
    system: SystemOptions,
    question: Annotated[
        str | None, Argument(metavar="[QUESTION]", help="The question, in quotation marks.")
    ] = None,
    like: Annotated[
        str | None, Option(metavar="ID", help="Ask the question of the post with this id.")
    ] = None,
    file: Annotated[
        Path | None,
        Option(
            metavar="QUERIES",
            help="Ask many questions. The file has one on each line, or is a table with a "
            "`question` or `like` column.",
        ),
    ] = None,
    unfinished: Annotated[
        bool, Option("--partial", help="The last word may be unfinished, as in a search box.")
    ] = False,
    output: RunOutput = None,
    form: Format = None,
    top: Annotated[int, Option(metavar="N", min=1, help="How many posts to give.")] = TOP,
    offset: Annotated[
        int, Option(metavar="N", min=0, help="How many posts to pass over first, for a later page.")
    ] = 0,
    min_score: Annotated[
        float | None, Option(metavar="P", help="Leave out the posts that score lower than this.")
    ] = None,
    where: Annotated[
        list[str] | None,
        Option(
            metavar="FIELD=VALUE",
            help="A condition that the posts must meet, such as tags=asthma, votes>=3 or "
            "created>=2024. Repeatable.",
        ),
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="ID", help="The id of a post to leave out. Repeatable.")
    ] = None,
    candidates: Annotated[
        int | None,
        Option(
            metavar="N",
            help=f"How many posts a chosen system scores. The default is {CANDIDATES}, or --top "
            "if that is more.",
        ),
    ] = None,
    model: Model = None,
    as_json: Json = False,
    jobs: Jobs = 1,
    encoding: Encoding = None,
) -> None:
    """The index's own model scores the posts, unless you choose a system to rerank them."""
    if [question, like, file].count(None) != 2:
        raise InputError("give one of: a question, --like ID, or --file QUERIES")
    if (output or form) and not file:
        raise InputError("-o and --format write the run of --file; for one question, use --json")
    check_output(output)
    chosen = model or replace(system, seed=None, no_cache=False) != SystemOptions()
    archive = Archive(folder)
    asker = Asker(
        system.build(encoding, model) if chosen else None,
        top=top,
        offset=offset,
        min_score=min_score,
        candidates=candidates,
        where=where or (),
        exclude=exclude or (),
        partial=unfinished,
    )
    if file:
        form = form or ("jsonl" if as_json or not output else format_of(output))
        queries = read_queries_or_posts(file, bind_to_inputs(encoding, file))
        write_replies(archive, queries, asker, output or "-", form, jobs)
    elif as_json:
        print_json(asker.reply(archive.current(), question, like))
    else:
        reply = asker.reply(archive.current(), question, like)
        print(reply_text(reply, offset, min_score, partial=unfinished))
