"""The options that the archive's commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.errors import InputError

IndexFolder = Annotated[Path, Argument(metavar="DIR", help="The folder that `index` wrote.")]
ColumnTitles = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="ROLE=TITLE",
        help="Say which of your columns has a role, as in answer=Reply. Repeatable.",
    ),
]
Sql = Annotated[
    str | None,
    Option(
        "--sql",
        metavar="QUERY",
        help="The query that selects the posts, if they come from a database.",
    ),
]


def titles_by_role(options: list[str] | None) -> dict[str, str]:
    titles: dict[str, str] = {}
    for option in options or ():
        role, _, title = (part.strip() for part in option.partition("="))
        if not title or titles.setdefault(role.lower(), title) != title:
            raise InputError(f"--column {option}: give each role one title, as in answer=Reply")
    return titles
