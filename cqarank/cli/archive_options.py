"""The options that the archive's commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.errors import InputError

IndexFolder = Annotated[Path, Argument(metavar="DIR", help="An index saved by `index`.")]
ColumnTitles = Annotated[
    list[str] | None,
    Option("--column", metavar="ROLE=TITLE", help="Your file's title for a column; repeat."),
]
Sql = Annotated[
    str | None,
    Option("--sql", metavar="QUERY", help="With a database: the query that selects its posts."),
]


def titles_by_role(options: list[str] | None) -> dict[str, str]:
    titles: dict[str, str] = {}
    for option in options or ():
        role, _, title = (part.strip() for part in option.partition("="))
        if not title or titles.setdefault(role.lower(), title) != title:
            raise InputError(f"--column {option}: give each role one title, as in answer=Reply")
    return titles
