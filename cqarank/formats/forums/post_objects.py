"""JSON objects as the cells of an archive's rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from cqarank.errors import InputError
from cqarank.formats.entries import Entry
from cqarank.formats.forums.nested import Flat, Object, Unnesting
from cqarank.formats.forums.post_columns import ANSWER_COLUMNS, TEXTS, ColumnChoice
from cqarank.formats.json_lines import parse_thread
from cqarank.formats.tabular.columns import OTHER, Cells, Columns, TitleMatcher
from cqarank.formats.tabular.lost_letters import with_letters
from cqarank.formats.tabular.records import Record

_LISTS = ("tags", "duplicate_of")
_TIES = ("parent_id", "topic_id", "status", "hidden")


class ObjectCells(NamedTuple):
    cells: Cells
    answers: list[Cells] | None
    """Those that it lists."""
    emptied: list[str]
    """The roles that it sets to "" or [], and not to null, as a DataFrame's gaps are."""


class _Optional(Columns):
    """An object may leave out the keys that it has no value for."""

    def missing(self, header: Sequence[str]) -> list[str]:
        return []


def _matcher(columns: Columns, source: str, what: str) -> TitleMatcher:
    optional = _Optional(*(getattr(columns, each.name) for each in fields(columns)))
    return TitleMatcher(optional, source, what)


class ObjectReader:
    def __init__(self, source: str, choice: ColumnChoice) -> None:
        self._source, self._columns = source, choice.columns
        self._unnesting = Unnesting(source, choice.titles)
        self._of_posts = _matcher(choice.columns, source, "post")
        self._of_answers = _matcher(ANSWER_COLUMNS, source, "listed answer")
        self._unseen = dict(choice.columns.chosen)
        """The user's titles that no object has had so far."""

    def read(self, objects: Iterable[tuple[int, Any]]) -> Iterator[tuple[int, ObjectCells | Entry]]:
        beside: dict[int, ObjectCells | Entry] = {}

        def all_cells() -> Iterator[tuple[int, Cells]]:
            for line, value in objects:
                for found in self._found(value, line):
                    cells = {"query": found.query} if isinstance(found, Entry) else found.cells
                    beside[id(cells)] = found
                    yield line, cells

        line = 0
        for line, cells in with_letters(all_cells(), self._source):
            yield line, beside.pop(id(cells))
        if line and (title := next(iter(self._unseen.values()), None)):
            raise InputError(f'no post has the key "{title}"; check its spelling', self._source)

    def _found(self, value: Any, line: int) -> Iterator[ObjectCells | Entry]:
        if isinstance(value, dict) and any(key.strip().lower() == "candidates" for key in value):
            self._unseen.clear()
            yield parse_thread(value, self._source, line)
        else:
            yield from (self._post(each, line) for each in self._unnesting.posts(value, line))

    def _post(self, post: Flat, line: int) -> ObjectCells:
        cells, emptied = self._cells(post.values, self._of_posts, line)
        if self._columns.required and not any(role in cells for role in (*TEXTS[:3], *_TIES)):
            # This refuses it, and says what it has.
            TitleMatcher(self._columns, self._source, "post").places(tuple(post.values), line)
        for role in (*cells, *post.roles) if self._unseen else ():
            self._unseen.pop(role, None)
        if post.answers is None:
            return ObjectCells(cells, None, emptied)
        answers = [self._cells(each, self._of_answers, line)[0] for each in post.answers]
        if answers and not any("answer" in each for each in answers):
            keys = tuple(post.answers[0])
            TitleMatcher(ANSWER_COLUMNS, self._source, "listed answer").places(keys, line)
        return ObjectCells(cells, answers, emptied)

    def _cells(self, values: Object, matcher: TitleMatcher, line: int) -> tuple[Cells, list[str]]:
        record = Record(values, matcher.what, self._source, line)
        keys, cells, emptied = tuple(record.values), {}, []
        for role, place in matcher.places(keys, line).items():
            value = record.values[key := keys[place]]
            if type(value) is list and (role in _LISTS or role.startswith(OTHER)):
                cells[role] = "".join(f"{record.text_of(item, key)}|" for item in value)
            else:
                cells[role] = record.text_of(value, key)
            if value in ("", []):
                emptied.append(role)
        return cells, emptied
