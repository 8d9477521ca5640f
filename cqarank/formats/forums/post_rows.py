"""The rows of a table or of JSON objects. Each gives a post, or a part of one."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from cqarank import limits
from cqarank.errors import InputError, some, warn
from cqarank.formats.entries import Entry
from cqarank.formats.forums.html_text import without_markup
from cqarank.formats.forums.post_fields import FieldReader, parse_id, parse_ids, parse_tags
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.site_tables import SiteTable
from cqarank.formats.json_lines import parse_thread
from cqarank.formats.tabular.columns import TITLES, Cells, Columns, TitleMatcher, others_of
from cqarank.formats.tabular.lost_letters import with_letters
from cqarank.formats.tabular.records import Record
from cqarank.formats.tabular.tables import read_table
from cqarank.storage.reading import Source

_TEXTS = ("question", "title", "body", "answer")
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


class PostRow(NamedTuple):
    line: int | None
    post: Post
    thread: str | None = None
    """In a thread file, the query that it is a candidate of."""


def candidate_rows(entry: Entry, source: str) -> Iterator[PostRow]:
    for pair in entry.pairs:
        question, answer = (
            _text(each, source, entry.line) for each in (pair.question, pair.answer)
        )
        answers = (Answer(answer),) if answer else ()
        yield PostRow(entry.line, Post(pair.id, "", question, answers), entry.id)


def check_length(text: str, source: str, line: int | None) -> str:
    if len(text) > limits.TEXT_CHARACTERS:
        message = f"a text is over {limits.TEXT_CHARACTERS:,} characters; shorten it"
        raise InputError(message, source, line)
    return text


def _text(text: str, source: str, line: int | None) -> str:
    return without_markup(check_length(text, source, line))


class RowReader:
    """Reads one input. `titles` are the user's own, by role."""

    def __init__(self, name: str, titles: Mapping[str, str]) -> None:
        self._name, self._columns, self._fields = name, _COLUMNS.titled(titles), FieldReader(name)
        self._unread: dict[str, str] = {}
        self._has_answers, self._site = False, SiteTable(name)

    def table(self, source: Source) -> Iterator[PostRow]:
        found = read_table(source, self._columns)
        rows = (row for line, cells in found for row in self._post_rows(line, cells))
        # In a thread file, a query on its own is a thread with no candidates.
        return self._finished([row for row in rows if row.thread is None or row.post != Post("")])

    def objects(self, objects: Iterable[tuple[int, Any]]) -> Iterator[PostRow]:
        """An object is a table's row, a thread, or a post with a list of `answers`."""
        return self._finished(list(self._rows_of(objects)))

    def _rows_of(self, objects: Iterable[tuple[int, Any]]) -> Iterator[PostRow]:
        matcher = TitleMatcher(self._columns, self._name, "post")
        of_answers = TitleMatcher(_LISTED_ANSWER, self._name, "listed answer")
        beside: dict[int, tuple[Any, list[Any] | None]] = {}

        def cells_of_objects() -> Iterator[tuple[int, Cells]]:
            for line, value in objects:
                record = Record(value, "post", self._name, line)
                if "candidates" in record.values:
                    cells, listed = {"query": record.text("query")}, None
                else:
                    has_list = isinstance(record.values.get("answers"), list)
                    listed = record.values.pop("answers") if has_list else []
                    cells = record.cells(matcher)
                beside[id(cells)] = value, listed
                yield line, cells

        for line, cells in with_letters(cells_of_objects(), self._name):
            value, listed = beside.pop(id(cells))
            if listed is None:
                yield from candidate_rows(parse_thread(value, self._name, line), self._name)
                continue
            whole = (each if isinstance(each, Mapping) else {"answer": each} for each in listed)
            records = (Record(each, "listed answer", self._name, line) for each in whole)
            yield from self._post_rows(line, cells, [each.cells(of_answers) for each in records])

    def _post_rows(self, line: int, cells: Cells, listed: Iterable[Cells] = ()) -> list[PostRow]:
        """One, or none for a row that is no post."""
        others = others_of(cells)
        for titles, message in _OUR_OUTPUTS:
            if titles <= others.keys():
                raise InputError(message, self._name, line)
        recast = self._site.recast(cells, line)
        return [] if recast is None else [self._row(line, recast, listed)]

    def _row(self, line: int, cells: Cells, listed: Iterable[Cells]) -> PostRow:
        thread = cells.get("query_id") if "query" in cells else None
        roles = ("id", "candidate_id") if thread is not None else ("id", "query_id", "candidate_id")
        post_id = next((cells[role] for role in roles if role in cells), "")
        title, question, body = (self._text(cells, r, line) for r in ("title", "question", "body"))
        if body and "title" not in cells:
            title, question = question, ""
        own = self._answer(cells, line)
        answers = [own, *(self._answer(each, line) for each in listed)]
        self._has_answers |= "answer" in cells or len(answers) > 1
        if not self._has_answers:
            self._unread |= others_of(cells)
        post = Post(
            parse_id(post_id),
            title,
            "\n".join(filter(None, (question, body))),
            tuple(answer for answer in answers if answer.text),
            None if own.text else own.votes,
            cells.get("created", ""),
            parse_tags(cells.get("tags", "")),
            cells.get("url", ""),
            parse_ids(cells.get("duplicate_of", "")),
        )
        return PostRow(line, post, thread)

    def _answer(self, cells: Cells, line: int) -> Answer:
        return Answer(
            self._text(cells, "answer", line),
            parse_id(cells.get("answer_id", "")),
            self._fields.votes(cells, line),
            self._fields.accepted(cells, line),
        )

    def _text(self, cells: Cells, role: str, line: int) -> str:
        return _text(cells.get(role, ""), self._name, line)

    def _finished(self, rows: list[PostRow]) -> Iterator[PostRow]:
        """Dates are read last, since it may take any of them to tell the day from the month."""
        self._fields.see_dates(row.post.created for row in rows)
        for row in rows:
            if written := row.post.created:
                created = self._fields.created({"created": written}, row.line or 0)
                row = row._replace(post=row.post._replace(created=created))
            yield row._replace(post=self._site.with_accepted(row.post))
        self._fields.report()
        if self._unread and not self._has_answers:
            warn(
                f"{self._name}: no answers were found, and {some(map(repr, self._unread))} was "
                "not read; to read answers there, add --column answer=TITLE"
            )
