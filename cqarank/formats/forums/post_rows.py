"""The rows of a table or of JSON objects. Each gives a post, or a part of one."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from cqarank import limits
from cqarank.errors import InputError, some, warn
from cqarank.formats.entries import Entry
from cqarank.formats.forums.gathering import PostRow
from cqarank.formats.forums.html_text import without_markup
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.post_fields import FieldReader, parse_id, parse_ids, parse_tags
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.site_tables import SiteTable
from cqarank.formats.json_lines import parse_thread
from cqarank.formats.tabular.columns import (
    TITLES,
    Cells,
    Columns,
    TitleMatcher,
    others_of,
    simplify,
)
from cqarank.formats.tabular.lost_letters import with_letters
from cqarank.formats.tabular.records import Record
from cqarank.formats.tabular.tables import read_table
from cqarank.formats.tabular.values import BLANKS
from cqarank.storage.reading import Source

_TEXTS = ("question", "title", "body", "answer")
_OPTIONAL = ("votes", "accepted", "created", "tags", "url", "duplicate_of")
_simplified = lru_cache(simplify)
_ALSO = {"question": ["questions"], "answer": ["answers"], "votes": ["score"]}
_COLUMNS = Columns.of(
    *("candidate_id", "query_id", "query", "id", *_TEXTS, "answer_id", "votes", "accepted"),
    *("created", "tags", "url", "duplicate_of"),
    required=["question"],
    also=_ALSO,
    others=True,
)
_LISTED_ANSWER = Columns.of(
    *("answer", "answer_id", "votes", "accepted"),
    required=["answer"],
    also=_ALSO | {"answer": ["body", *TITLES["body"]], "answer_id": ["id"]},
)
# As changes, their rows would take the place of whole posts, and lose answers.
_OUR_OUTPUTS = [
    (
        {"original_question"},
        "this is a list from `duplicates`; add its duplicate_of to your whole posts",
    ),
    (
        {"relevant", "score", "answers"},
        "this is from a reply of `ask`, which has only a post's best answer; give whole posts",
    ),
]


def candidate_rows(entry: Entry, source: str) -> Iterator[PostRow]:
    for pair in entry.pairs:
        question, answer = (
            _text(each, source, entry.line) for each in (pair.question, pair.answer)
        )
        answers = (Answer(answer),) if answer else ()
        thread = parse_id(entry.id)
        yield PostRow(
            entry.line, Post(parse_id(pair.id), "", question, answers, thread=thread), thread
        )


def check_length(text: str, source: str, line: int | None) -> str:
    if len(text) > limits.TEXT_CHARACTERS:
        message = f"a text is over {limits.TEXT_CHARACTERS:,} characters; shorten it"
        raise InputError(message, source, line)
    return text


def _text(text: str, source: str, line: int | None) -> str:
    return without_markup(check_length(text, source, line))


def _with_values(cells: Cells, emptied: Container[str] = ()) -> Cells:
    """Without the fields that a change leaves as they are."""
    return {r: text for r, text in cells.items() if text or r in emptied or r not in _OPTIONAL}


def _emptied(record: Record, matcher: TitleMatcher) -> set[str]:
    """The roles that an object sets to "" or [], and not to null, as a DataFrame's gaps are."""
    values = list(record.values.values())
    places = matcher.places(tuple(record.values), record.line)
    return {role for role, place in places.items() if values[place] in ("", [])}


def _given(cells: Cells) -> frozenset[str]:
    """The roles that a change sets. A database writes NULL, and R writes NA, where it has none."""
    return frozenset(
        role for role, text in cells.items() if role == "tags" or text.lower() not in BLANKS - {""}
    )


class RowReader:
    """Reads one input. For an update, `earlier` is how the index's own posts were read."""

    def __init__(self, name: str, options: Layout, earlier: Layout | None = None) -> None:
        self.name, self.options, self._earlier = name, options, earlier
        self._columns, self._fields = _COLUMNS.titled(options.titles), FieldReader(name)
        self._displaced: dict[str, str] = {}
        """The role that each title would have had, if the index had not read another column."""
        if earlier:
            self._remember(earlier)
        self._unread: dict[str, str] = {}
        self._has_answers, self._site = False, SiteTable(name)

    def layout(self) -> Layout:
        """Once every row is read."""
        return replace(self.options, unread=tuple(self._unread))

    def _remember(self, earlier: Layout) -> None:
        """A title means what it did to `index`, and no column is required but the id."""
        passed_over = set(map(simplify, (*earlier.fields, *earlier.unread)))
        chosen = set(map(simplify, self.options.titles.values()))
        usual = {role: [role, *titles] for role, titles in _COLUMNS.aliases.items()}
        self._displaced = {
            title: role
            for role, titles in reversed(usual.items())
            for title in passed_over.intersection(map(simplify, titles)) - chosen
        }
        self._columns = replace(
            self._columns, required=(), preferred=earlier.titles, ignored=passed_over
        )

    def _check_displaced(self, cells: Cells, line: int) -> None:
        for title in others_of(cells):
            role = self._displaced.get(_simplified(title))
            if role and role not in cells and self._earlier:
                own = self._earlier.titles.get(role)
                raise InputError(
                    f"the index read its {role} from {repr(own) if own else 'another column'}, and "
                    f"not from {title!r}; send that column, or add --column {role}={title}",
                    self.name,
                    line,
                )

    def table(self, source: Source) -> Iterator[PostRow]:
        found = read_table(source, self._columns)
        if self._earlier:
            # A table cannot leave a cell out, so an empty one changes nothing.
            found = ((line, _with_values(cells)) for line, cells in found)
        rows = (row for line, cells in found for row in self._post_rows(line, cells))
        # In a thread file, a query on its own is a thread with no candidates.
        return self._finished(
            [row for row in rows if row.thread is None or row.post != Post("", thread=row.thread)]
        )

    def objects(self, objects: Iterable[tuple[int, Any]]) -> Iterator[PostRow]:
        """An object is a table's row, a thread, or a post with a list of `answers`."""
        return self._finished(list(self._rows_of(objects)))

    def _rows_of(self, objects: Iterable[tuple[int, Any]]) -> Iterator[PostRow]:
        matcher = TitleMatcher(self._columns, self.name, "post")
        of_answers = TitleMatcher(_LISTED_ANSWER, self.name, "listed answer")
        beside: dict[int, tuple[Any, list[Any] | None]] = {}

        def cells_of_objects() -> Iterator[tuple[int, Cells]]:
            for line, value in objects:
                record = Record(value, "post", self.name, line)
                if "candidates" in record.values:
                    cells, listed = {"query": record.text("query")}, None
                else:
                    has_list = isinstance(record.values.get("answers"), list)
                    listed = record.values.pop("answers") if has_list else []
                    cells = record.cells(matcher)
                    if self._earlier:
                        cells = _with_values(cells, _emptied(record, matcher))
                beside[id(cells)] = value, listed
                yield line, cells

        for line, cells in with_letters(cells_of_objects(), self.name):
            value, listed = beside.pop(id(cells))
            if listed is None:
                yield from candidate_rows(parse_thread(value, self.name, line), self.name)
                continue
            whole = (each if isinstance(each, Mapping) else {"answer": each} for each in listed)
            records = (Record(each, "listed answer", self.name, line) for each in whole)
            yield from self._post_rows(line, cells, [each.cells(of_answers) for each in records])

    def _post_rows(self, line: int, cells: Cells, listed: Iterable[Cells] = ()) -> list[PostRow]:
        """One, or none for a row that is no post."""
        others = others_of(cells)
        for titles, message in _OUR_OUTPUTS:
            if titles <= others.keys():
                raise InputError(message, self.name, line)
        self._check_displaced(cells, line)
        recast = self._site.recast(cells, line)
        return [] if recast is None else [self._row(line, recast, listed)]

    def _row(self, line: int, cells: Cells, listed: Iterable[Cells]) -> PostRow:
        thread = parse_id(cells["query_id"]) if {"query", "query_id"} <= cells.keys() else None
        roles = ("id", "candidate_id") if thread is not None else ("id", "query_id", "candidate_id")
        post_id = next((cells[role] for role in roles if role in cells), "")
        title, question, body = (self._text(cells, r, line) for r in ("title", "question", "body"))
        if body and "title" not in cells:
            title, question = question, ""
        own = self._answer(cells, line)
        answers = [own, *(self._answer(each, line) for each in listed)]
        self._has_answers |= "answer" in cells or len(answers) > 1
        self._unread |= others_of(cells)
        post = Post(
            parse_id(post_id),
            title,
            "\n".join(filter(None, (question, body))),
            tuple(answer for answer in answers if answer.text or answer.id),
            None if own.text or own.id else own.votes,
            cells.get("created", ""),
            parse_tags(cells.get("tags", "")),
            cells.get("url", ""),
            parse_ids(cells.get("duplicate_of", "")),
            thread=thread or "",
        )
        return PostRow(line, post, thread, _given(cells) if self._earlier else frozenset())

    def _answer(self, cells: Cells, line: int) -> Answer:
        return Answer(
            self._text(cells, "answer", line),
            parse_id(cells.get("answer_id", "")),
            self._fields.votes(cells, line),
            self._fields.accepted(cells, line),
        )

    def _text(self, cells: Cells, role: str, line: int) -> str:
        return _text(cells.get(role, ""), self.name, line)

    def _finished(self, rows: list[PostRow]) -> Iterator[PostRow]:
        """Dates are read last, since it may take any of them to tell the day from the month."""
        self._fields.see_dates(row.post.created for row in rows)
        for row in rows:
            if written := row.post.created:
                created = self._fields.created({"created": written}, row.line or 0)
                row = row._replace(post=row.post._replace(created=created))
            yield row._replace(post=self._site.with_accepted(row.post))
        self._fields.report()
        if self._unread and not self._has_answers and not self._earlier:
            warn(
                f"{self.name}: no answers were found, and {some(map(repr, self._unread))} was "
                "not read; to read answers there, add --column answer=TITLE"
            )
