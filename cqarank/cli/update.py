from typing import Annotated

from typer import Argument, Option

from cqarank.cli.archive_options import ColumnTitles, IndexFolder, Sql, titles_by_role
from cqarank.cli.options import Encoding, Json, Subtask, print_json
from cqarank.errors import plural
from cqarank.storage.encodings import bind_to_inputs
from cqarank.workflows.forum.updating import update


def command(
    folder: IndexFolder,
    changes: Annotated[
        str | None,
        Argument(
            metavar="[CHANGES]",
            help="The changed rows, as a file or a database's URL. Give - for standard input.",
        ),
    ] = None,
    delete: Annotated[
        list[str] | None, Option(metavar="ID", help="The id of a post to erase. Repeatable.")
    ] = None,
    refit: Annotated[
        bool,
        Option("--refit", help="After the changes, fit the index's model again on all its posts."),
    ] = False,
    mirror: Annotated[
        bool,
        Option(
            "--mirror", help="Treat CHANGES as the whole forum, and erase every post that it lacks."
        ),
    ] = False,
    sql: Sql = None,
    column: ColumnTitles = None,
    task: Subtask = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """A row with a question adds a post, or replaces the post with its id. A row with no text
    changes only the fields that it has. CHANGES is read with the options that `index` was given.
    If any part fails, nothing changes.
    """
    counts = update(
        folder,
        changes or (),
        delete=delete or (),
        refit=refit,
        mirror=mirror,
        sql=sql,
        columns=titles_by_role(column),
        task=task,
        encoding=bind_to_inputs(encoding, *filter(None, [changes])),
    )
    if as_json:
        print_json(counts)
    else:
        told = "Added {added:,}, replaced {replaced:,} and deleted {deleted:,}:"
        print(told.format_map(counts), plural(counts["posts"], "post"), "in", folder)
        if counts["unchanged"]:
            print(plural(counts["unchanged"], "post was", "posts were"), "sent unchanged.")
