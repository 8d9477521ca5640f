"""Rows of feedback: whether a post helped with a question, or asks the same as another post."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import Any, NamedTuple

from cqarank.errors import InputError, some, warn
from cqarank.formats.detection import Format, format_of
from cqarank.formats.forums.post_fields import parse_id
from cqarank.formats.forums.post_rows import check_length
from cqarank.formats.forums.visible_text import without_markup
from cqarank.formats.tabular.columns import Cells, Columns, others_of
from cqarank.formats.tabular.rows import read_rows, rows_of_objects
from cqarank.formats.tabular.values import as_json_value, parse_yes_no
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import open_source

FeedbackRows = str | PathLike[str] | Iterable[Mapping[str, Any]] | Mapping[str, Any]
"""A file, a DataFrame, or one or more objects like those of a JSON file."""

_TITLES = {
    "post": ["post_id"],
    "helpful": ["is_helpful"],
    "question": ["query", "السؤال"],
    "like": ["like_id"],
    "user": ["user_id", "username"],
}
_NAME = "the feedback"
_COLUMNS = "a row has post, helpful, question, like and user"


class Verdict(NamedTuple):
    """One user's judgment of whether a post helped with a question."""

    post: str
    helpful: bool
    question: str = ""
    like: str = ""
    """The id of the post whose question was asked, if the row gives no `question`."""
    user: str = ""


def read_verdicts(rows: FeedbackRows, encoding: Encodings = None) -> list[Verdict]:
    verdicts, unread = [], dict[str, str]()
    columns = Columns(_TITLES, ["post", "helpful"], others=True)
    for name, line, cells in _rows(rows, columns, encoding):
        unread |= others_of(cells)
        verdict = _verdict(cells, name, line)
        if not verdict.post:
            raise InputError("post is empty; give the id of the post that was shown", name, line)
        if bool(verdict.question) == bool(verdict.like):
            raise InputError(
                "give either a question, or a post's id in the column like", name, line
            )
        if verdict.like == verdict.post:
            raise InputError(
                "post and like are the same post; name two different posts", name, line
            )
        helpful = parse_yes_no(cells["helpful"], "helpful", name, line)
        verdicts.append(verdict._replace(helpful=helpful))
    if unread:
        warn(f"these columns of the feedback are not read: {some(unread)}; {_COLUMNS}")
    return verdicts


def read_erasures(rows: FeedbackRows, encoding: Encodings = None) -> list[Verdict]:
    """Read rows that select the verdicts to erase. Each row needs at least one field."""
    erasures = []
    for name, line, cells in _rows(rows, Columns(_TITLES, [], others=True), encoding):
        if unread := [title for title, text in others_of(cells).items() if text]:
            # Ignoring the column would match more verdicts, and erasing cannot be undone.
            message = f"{unread[0]!r} cannot choose what to erase; {_COLUMNS}, so rename or drop it"
            raise InputError(message, name, line)
        erasures.append(_verdict(cells, name, line))
        if not any(erasures[-1]):
            raise InputError("name a post, a question, a like or a user to erase", name, line)
    return erasures


def _verdict(cells: Cells, name: str, line: int) -> Verdict:
    question = without_markup(check_length(cells.get("question", ""), name, line)).strip()
    post, like, user = (parse_id(cells.get(role, "")) for role in ("post", "like", "user"))
    return Verdict(post, False, question, like, user)


def _rows(rows: Any, columns: Columns, encoding: Encodings) -> Iterator[tuple[str, int, Cells]]:
    if isinstance(rows, str | PathLike):
        with open_source(rows, encoding) as source:
            if format_of(source) is not Format.EMPTY:
                yield from ((source.name, *row) for row in read_rows(source, columns))
        return
    if hasattr(rows, "to_dict"):
        rows = rows.astype(object).where(rows.notna(), None).to_dict("records")
    objects = enumerate(map(as_json_value, [rows] if isinstance(rows, Mapping) else rows), 1)
    yield from ((_NAME, *row) for row in rows_of_objects(objects, columns, _NAME, "row"))
