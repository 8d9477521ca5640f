"""Turning JSON objects into the cells of an archive's rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from cqarank.errors import InputError
from cqarank.formats.entries import Entry
from cqarank.formats.forums.nested import FlatPost, Flattener, Object
from cqarank.formats.forums.post_columns import ANSWER_COLUMNS, ColumnChoice
from cqarank.formats.json_lines import parse_thread
from cqarank.formats.tabular.columns import OTHER, Cells, Columns, TitleMatcher
from cqarank.formats.tabular.lost_letters import check_lost_letters
from cqarank.formats.tabular.records import Record

_LISTS = ("tags", "duplicate_of")
# An object with none of these roles is no post.
_POST_ROLES = frozenset(["question", "title", "body", "parent_id", "topic_id", "status", "hidden"])


class ObjectRow(NamedTuple):
    """A post or a thread that was found in a JSON value."""

    line: int
    cells: Cells
    answers: list[Cells] | None = None
    """The cells of each answer, if the post has a list of answers."""
    emptied: Sequence[str] = ()
    """The roles that it sets to "" or []. A null does not count, as a DataFrame's gaps are null."""
    thread: Entry | None = None
    """The thread, if the object is a query with its candidates."""


class _Optional(Columns):
    """An object may leave out the keys that it has no value for."""

    def missing(self, header: Sequence[str]) -> list[str]:
        return []


def _matcher(columns: Columns, source: str, what: str) -> TitleMatcher:
    optional = _Optional(*(getattr(columns, each.name) for each in fields(columns)))
    return TitleMatcher(optional, source, what)


class ObjectReader:
    """Finds the posts and threads in the JSON values of one input."""

    def __init__(self, source: str, choice: ColumnChoice) -> None:
        self._source, self._columns = source, choice.columns
        self._flattener = Flattener(source, choice.titles)
        self._of_posts = _matcher(choice.columns, source, "post")
        self._of_answers = _matcher(ANSWER_COLUMNS, source, "listed answer")
        self._unseen = dict(choice.columns.chosen)
        """The user's titles that no object has had so far."""

    def read(self, objects: Iterable[tuple[int, Any]]) -> Iterator[ObjectRow]:
        row = None
        for row in check_lost_letters(self._rows(objects), self._source):
            yield row
        if row and (title := next(iter(self._unseen.values()), None)):
            raise InputError(f'no post has the key "{title}"; check its spelling', self._source)

    def _rows(self, objects: Iterable[tuple[int, Any]]) -> Iterator[ObjectRow]:
        for line, value in objects:
            if isinstance(value, dict) and "candidates" in map(str.lower, map(str.strip, value)):
                self._unseen.clear()
                thread = parse_thread(value, self._source, line)
                yield ObjectRow(line, {"query": thread.query}, thread=thread)
            else:
                for post in self._flattener.posts(value, line):
                    yield self._post(post, line)

    def _post(self, post: FlatPost, line: int) -> ObjectRow:
        cells, emptied = self._cells(post.values, self._of_posts, line)
        if self._columns.required and _POST_ROLES.isdisjoint(cells):
            # The strict matcher raises an error that lists the keys which the object has.
            TitleMatcher(self._columns, self._source, "post").places(tuple(post.values), line)
        for role in (*cells, *post.roles) if self._unseen else ():
            self._unseen.pop(role, None)
        if post.answers is None:
            return ObjectRow(line, cells, None, emptied)
        answers = [self._cells(each, self._of_answers, line)[0] for each in post.answers]
        if answers and not any("answer" in each for each in answers):
            keys = tuple(post.answers[0])
            TitleMatcher(ANSWER_COLUMNS, self._source, "listed answer").places(keys, line)
        return ObjectRow(line, cells, answers, emptied)

    def _cells(self, values: Object, matcher: TitleMatcher, line: int) -> tuple[Cells, list[str]]:
        record = Record(values, matcher.what, self._source, line)
        keys, cells, emptied = tuple(record.values), {}, []
        for role, place in matcher.places(keys, line).items():
            value = record.values[key := keys[place]]
            if type(value) is list and (role in _LISTS or role.startswith(OTHER)):
                cells[role] = "".join(f"{record.text_of(item, key)}|" for item in value)
            else:
                cells[role] = record.text_of(value, key)
            if not value and value in ("", []):
                emptied.append(role)
        return cells, emptied
