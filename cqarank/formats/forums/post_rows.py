"""Reading the rows of a table, or JSON objects. Each gives a post, or a part of one."""

import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from cqarank import limits
from cqarank.errors import InputError
from cqarank.formats.entries import Entry
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.other_columns import Fields, OtherColumns
from cqarank.formats.forums.post_builder import PostRow, ReplyInfo
from cqarank.formats.forums.post_columns import TEXTS, ColumnChoice, is_titled_as
from cqarank.formats.forums.post_fields import (
    MISSING,
    FieldReader,
    is_contact,
    parse_id,
    parse_ids,
    parse_tags,
)
from cqarank.formats.forums.post_objects import ObjectReader
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.quotations import Conversation
from cqarank.formats.forums.statuses import PostKind, StatusReader, kind_of
from cqarank.formats.forums.visible_text import visible_text
from cqarank.formats.markup.html_reading import VisibleText
from cqarank.formats.tabular.columns import OTHER, Cells, snake_case
from cqarank.formats.tabular.dates import is_year_last
from cqarank.formats.tabular.tables import read_table
from cqarank.formats.tabular.values import count_in
from cqarank.storage.reading import Source

# These titles mark our own outputs. Read as an update, such a file would replace whole posts and
# lose their answers.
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
_NOTHING: frozenset[str] = frozenset()
_NO_TEXT = VisibleText("")
_NULLS = ("NULL", "\\N")
# Reddit writes the kind of a parent before its id, as in t3_1a2b3c.
_PARENTS_KIND = re.compile(r"^t[13]_")


def candidate_rows(entry: Entry, source: str) -> Iterator[PostRow]:
    """A row for each candidate of a thread, so that a thread file can serve as an archive."""
    thread = parse_id(entry.id)
    for pair in entry.pairs:
        asked, said = (_read(each, source, entry.line) for each in (pair.question, pair.answer))
        answers = (Answer(said.text, links=said.links),) if said.text else ()
        post = Post(parse_id(pair.id), "", asked.text, answers, thread=thread)
        yield PostRow(entry.line, post, thread)


def check_length(text: str, source: str, line: int | None) -> str:
    if len(text) > limits.TEXT_CHARACTERS:
        message = f"a text is over {limits.TEXT_CHARACTERS:,} characters; shorten it"
        raise InputError(message, source, line)
    return text


def _read(text: str, source: str, line: int | None) -> VisibleText:
    return visible_text(check_length(text, source, line)) if text else _NO_TEXT


class _Header(NamedTuple):
    """What follows from a row's columns alone, and so is worked out once for all such rows."""

    others: dict[str, str]
    """The key and the title of each column without a role, unless it only hides posts."""
    statuses: list[tuple[str, str]]
    """The columns that may hide a post."""
    labels: list[str]
    """Which of `status` and `type` there are. They are kept as fields too."""
    categories: list[str]
    """Which of `parent_id` and `topic_id` there are. Beside an answer, they are only fields."""
    ties_rows: bool
    """Whether some column ties a reply's row to its question's."""
    topic_role: str
    """The role that holds the topic's id, or "" if there is none."""
    own_id_role: str
    """The role that holds the id of a row which is one writer's post."""
    post_id_role: str
    """The role that holds the id of a row which is a question with its answer."""
    is_thread: bool
    """Whether a row is a candidate of a query, as in a thread file."""


class RowReader:
    """Reads one input. For an update, `earlier` is how the index's own posts were read."""

    def __init__(self, name: str, options: Layout, earlier: Layout | None = None) -> None:
        self.name, self.options, self._earlier = name, options, earlier
        self._choice, self._fields = ColumnChoice(name, options, earlier), FieldReader(name)
        chosen_fields = (earlier or options).chosen_fields
        self.titles = self._choice.titles
        self._statuses = StatusReader(name, self.titles)
        self._others, self._has_answers = OtherColumns(name, chosen_fields), False
        self._headers: dict[tuple[str, ...], _Header] = {}
        self._answer_headers: dict[tuple[str, ...], tuple[list[tuple[str, str]], Cells]] = {}
        self._dates_wait = False
        """Whether a date like 01/02/2024 has been seen, which later dates may help to read."""
        # The user may give the topic's column the role of `id` or `parent_id`.
        self._topic_roles = ["topic_id", "query_id"] + [
            role
            for role in ("id", "parent_id")
            if is_titled_as(self.titles.get(role, ""), "topic_id", "query_id")
        ]

    def with_columns(self, layout: Layout) -> Layout:
        """Add to the layout what was found in the other columns. Call it after the last row."""
        others = self._others
        return replace(layout, fields=others.kept, unread=others.unread, prose=others.prose)

    def table(self, source: Source) -> Iterator[PostRow]:
        found = read_table(source, self._choice.columns)
        rows = (self._row(line, cells) for line, cells in found)
        # In a thread file, a query on its own is a thread with no candidates.
        return self._finished(
            r for r in rows if r.thread is None or r.post.id or r.post.question or r.post.answers
        )

    def objects(self, objects: Iterable[tuple[int, Any]]) -> Iterator[PostRow]:
        """Read JSON objects.

        Each may be a table's row, a thread, a post with its answers, or a wrapper around posts.
        """

        def rows() -> Iterator[PostRow]:
            for row in ObjectReader(self.name, self._choice).read(objects):
                if row.thread:
                    yield from candidate_rows(row.thread, self.name)
                else:
                    yield self._row(row.line, row.cells, row.answers, row.emptied)

        return self._finished(rows())

    def _row(
        self,
        line: int,
        cells: Cells,
        listed: Sequence[Cells] | None = None,
        emptied: Collection[str] = (),
    ) -> PostRow:
        header = self._headers.get(tuple(cells)) or self._new_header(tuple(cells), line)
        given = _given(cells, emptied) if self._earlier else _NOTHING
        if listed is None and self._has_one_writer(cells):
            return self._post_or_reply(line, cells, header, given)
        return self._with_answers(line, cells, listed or (), header, given)

    def _new_header(self, roles: tuple[str, ...], line: int) -> _Header:
        others = self._other_columns(roles)
        for titles, message in _OUR_OUTPUTS:
            if titles.issubset(others.values()):
                raise InputError(message, self.name, line)
        self._choice.check(roles, line)

        def first(*wanted: str) -> str:
            return next((role for role in wanted if role in roles), "")

        topic_role, is_thread = first(*self._topic_roles), {"query", "query_id"}.issubset(roles)
        self._headers[roles] = _Header(
            others,
            statuses=self._statuses.columns(roles),
            labels=[role for role in ("status", "type") if role in roles],
            categories=[role for role in ("parent_id", "topic_id") if role in roles],
            ties_rows=bool(topic_role or first("parent_id", "post_type_id")),
            topic_role=topic_role,
            own_id_role=first(*(role for role in ("id", "candidate_id") if role != topic_role)),
            post_id_role=first("id", "candidate_id" if is_thread else "query_id", "candidate_id"),
            is_thread=is_thread,
        )
        return self._headers[roles]

    def _other_columns(self, roles: Sequence[str]) -> dict[str, str]:
        flags = self._statuses.flags(roles)
        return {key: key[1:] for key in roles if key.startswith(OTHER) and key not in flags}

    def _has_one_writer(self, cells: Cells) -> bool:
        """Whether the row is one writer's post, and not a question beside its answer."""
        if "query" in cells:
            return False
        if "parent_id" in cells and "parent_id" not in self._topic_roles:
            # In a row with both a question and its answer, a parent can only be a category.
            asks = any(map(cells.get, ("question", "title", "body")))
            is_reply = not asks and _optional_id(cells["parent_id"])
            if is_reply or (self._earlier and self._earlier.replies and not cells.get("answer")):
                return True
        is_question = "question" in cells and "question" not in self.titles
        return not (is_question or "answer" in cells or "answer_id" in cells)

    def _post_or_reply(
        self, line: int, cells: Cells, header: _Header, given: frozenset[str]
    ) -> PostRow:
        """Read a row that holds one writer's text, which may be a question or a reply."""
        others = {title: cells[key] for key, title in header.others.items()}
        if header.ties_rows:
            cells = {role: "" if text in _NULLS else text for role, text in cells.items()}
        post_id = parse_id(cells.get(header.own_id_role, ""))
        topic = _optional_id(cells.get(header.topic_role, ""))
        if parent := _optional_id(cells.get("parent_id", "")):
            parent = _PARENTS_KIND.sub("", parent)
        title, body = self._title_and_body(cells, line)
        if not body.text:
            body = _read(cells.get("answer", ""), self.name, line)
        kind = kind_of(cells)
        if "post_type_id" in cells and not (parent or topic) and kind is PostKind.ANSWER:
            raise InputError("this answer has no ParentId; export that column too", self.name, line)
        if parent == post_id and kind is not PostKind.ANSWER:
            parent = ""
        reply_info = ReplyInfo(
            parent if header.ties_rows else None,
            topic,
            kind,
            count_in(cells["position"]) if "position" in cells else None,
            _optional_id(cells["accepted_answer_id"]) if "accepted_answer_id" in cells else None,
            "accepted" in cells and self._fields.accepted(cells["accepted"], line),
            body.links,
            body.quotes,
            "body" not in cells and "question" not in cells,
        )
        is_reply = bool(reply_info.parent) and kind is not PostKind.QUESTION
        self._has_answers |= is_reply or bool(topic)
        votes = self._fields.votes(cells["votes"], line) if "votes" in cells else None
        fields = self._kept_fields(cells, header, others, kept=not is_reply)
        post = self._post(line, cells, post_id, title, body.text, (), votes, fields)
        hidden = self._statuses.hides(cells, header.statuses, line, strict=header.ties_rows)
        return PostRow(line, post, None, given, hidden, reply_info)

    def _with_answers(
        self,
        line: int,
        cells: Cells,
        listed: Sequence[Cells],
        header: _Header,
        given: frozenset[str],
    ) -> PostRow:
        """Read a row that holds a question, with an answer beside it or a list of answers."""
        thread = parse_id(cells["query_id"]) if header.is_thread else None
        post_id = parse_id(cells.get(header.post_id_role, ""))
        title, (body, _, _) = self._title_and_body(cells, line)
        conversation = Conversation(f"{title} {body}")
        own = self._answer(cells, "answer_author", line, conversation)
        # The votes are the answer's. In a row without an answer, they are the question's.
        answers, votes = ([own], None) if own.text or own.id else ([], own.votes)
        if listed:
            found = self._listed_answers(listed, line, conversation)
            # Some exports list a topic's first post with its replies.
            answers += [each for each in found if each.text not in ("", body)]
        if "accepted_answer_id" in cells and (best := _optional_id(cells["accepted_answer_id"])):
            answers = [a._replace(accepted=True) if a.id == best else a for a in answers]
        self._has_answers |= "answer" in cells or bool(listed)
        others = {title: cells[key] for key, title in header.others.items()}
        for role in header.categories:
            if _optional_id(cells[role]):
                others[role] = cells[role]
        fields = self._kept_fields(cells, header, others, kept=True)
        post = self._post(line, cells, post_id, title, body, tuple(answers), votes, fields, thread)
        hidden = self._statuses.hides(cells, header.statuses, line, strict=False)
        topic = _optional_id(cells["topic_id"]) if "topic_id" in cells and not post_id else ""
        return PostRow(line, post, thread, given, hidden, None, topic)

    def _listed_answers(
        self, listed: Sequence[Cells], line: int, conversation: Conversation
    ) -> Iterator[Answer]:
        for cells in listed:
            if (roles := tuple(cells)) not in self._answer_headers:
                columns = self._statuses.columns(roles), self._other_columns(roles)
                self._answer_headers[roles] = columns
            statuses, others = self._answer_headers[roles]
            if kind_of(cells) is PostKind.NO_POST:
                continue
            if not self._statuses.hides(cells, statuses, line, strict=False):
                yield self._answer(cells, "author", line, conversation)
                unread = {f"answers.{title}": cells[key] for key, title in others.items()}
                self._others.fields(unread, kept=False)

    def _title_and_body(self, cells: Cells, line: int) -> tuple[str, VisibleText]:
        """The post's title and body. A `question` column stands in for whichever is absent."""
        title = _read(cells["title"], self.name, line) if "title" in cells else _NO_TEXT
        question = _read(cells["question"], self.name, line) if "question" in cells else _NO_TEXT
        body = _read(cells["body"], self.name, line) if "body" in cells else _NO_TEXT
        if not body.text:
            return title.text, question if question.text else _NO_TEXT
        if "title" not in cells:
            return question.text, body
        if question.text:
            return title.text, body._replace(text=f"{question.text}\n{body.text}")
        return title.text, body

    def _kept_fields(self, cells: Cells, header: _Header, others: Cells, kept: bool) -> Fields:
        """The row's status and type are added to the `others`, since conditions may use them."""
        for role in header.labels:
            is_kind = role == "type" and header.categories and kind_of(cells)
            if cells[role] not in MISSING and not is_kind:
                others[role] = cells[role]
        return self._others.fields(others, kept=kept) if others else ()

    def _post(
        self,
        line: int,
        cells: Cells,
        post_id: str,
        title: str,
        body: str,
        answers: tuple[Answer, ...],
        votes: int | None,
        fields: Fields,
        thread: str | None = None,
    ) -> Post:
        return Post(
            post_id,
            title,
            body,
            answers,
            votes,
            self._created(cells["created"], line) if "created" in cells else "",
            parse_tags(cells["tags"]) if "tags" in cells else (),
            _optional(cells["url"]) if "url" in cells else "",
            parse_ids(cells["duplicate_of"]) if "duplicate_of" in cells else (),
            _credit(cells["author"]) if "author" in cells else "",
            _credit(cells["licence"]) if "licence" in cells else "",
            fields,
            thread or "",
        )

    def _answer(
        self, cells: Cells, author_role: str, line: int, conversation: Conversation
    ) -> Answer:
        """Read an answer, without what it quotes from the `conversation` before it."""
        text, links, quotes = _read(cells.get("answer", ""), self.name, line)
        return Answer(
            conversation.add(text, quotes),
            parse_id(_optional(cells["answer_id"])) if "answer_id" in cells else "",
            self._fields.votes(cells["votes"], line) if "votes" in cells else None,
            "accepted" in cells and self._fields.accepted(cells["accepted"], line),
            _credit(cells[author_role]) if author_role in cells else "",
            _credit(cells["licence"]) if "licence" in cells else "",
            links,
        )

    def _created(self, written: str, line: int) -> str:
        """From the first ambiguous date on, dates stay as written until `_finished` reads them."""
        self._dates_wait = self._dates_wait or is_year_last(written)
        return written if self._dates_wait else self._fields.created(written, line)

    def _finished(self, rows: Iterable[PostRow]) -> Iterator[PostRow]:
        """Yield the rows with their dates read, and then give the warnings for the whole input."""
        waiting: list[PostRow] = []
        for row in rows:
            if self._dates_wait:
                waiting.append(row)
            else:
                yield row
        self._fields.see_dates(row.post.created for row in waiting)
        yield from map(self._dated, waiting)
        self._fields.report()
        self._statuses.report()
        if self._earlier:
            self._others.report(lacks_answers=False, known=self._earlier.prose)
        else:
            self._others.check_chosen()
            self._others.report(lacks_answers=not self._has_answers)

    def _dated(self, row: PostRow) -> PostRow:
        if not (written := row.post.created):
            return row
        created = self._fields.created(written, row.line or 0)
        return row._replace(post=row.post._replace(created=created))


def _given(cells: Cells, emptied: Collection[str]) -> frozenset[str]:
    """The roles and fields that a row of an update sets.

    In a row without text, an empty cell sets nothing.
    """
    has_text = any(cells.get(role, "") not in ("", *_NULLS) for role in TEXTS)
    return _names(
        tuple(r for r, t in cells.items() if has_text or r in emptied or t not in MISSING)
    )


@lru_cache
def _names(roles: tuple[str, ...]) -> frozenset[str]:
    """The roles, and their names as fields. The cache lets all like rows share one set."""
    return frozenset(roles).union(OTHER + snake_case(role) for role in roles)


def _optional(text: str) -> str:
    return "" if text in MISSING else text


def _optional_id(text: str) -> str:
    """Read an id that may be absent. Databases also write 0 or -1 for "no post"."""
    name = parse_id(text) if text else ""
    return "" if name in MISSING or name.lower() in ("0", "-1", "null", "false") else name


@lru_cache(maxsize=4096)
def _credit(text: str) -> str:
    """Read an author or a licence.

    An e-mail or IP address is dropped, because some forums store one in place of a guest's name.
    """
    return sys.intern(text) if text not in MISSING and not is_contact(text) else ""
