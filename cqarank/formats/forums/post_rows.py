"""The rows of a table or of JSON objects. Each gives a post, or a part of one."""

import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from cqarank import limits
from cqarank.errors import InputError
from cqarank.formats.entries import Entry
from cqarank.formats.forums.gathering import PostRow, Ties
from cqarank.formats.forums.html_text import readable
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.other_columns import OtherColumns, field_name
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
from cqarank.formats.forums.statuses import Kind, Statuses, kind_of
from cqarank.formats.markup.html_reading import Readable
from cqarank.formats.tabular.columns import OTHER, Cells, others_of
from cqarank.formats.tabular.dates import is_year_last
from cqarank.formats.tabular.tables import read_table
from cqarank.formats.tabular.values import count_in
from cqarank.storage.reading import Source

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
_NOTHING: frozenset[str] = frozenset()
_NO_TEXT = Readable("")
_NULLS = ("NULL", "\\N")
# Reddit writes the kind of a parent before its id, as in t3_1a2b3c.
_PARENTS_KIND = re.compile(r"^t[13]_")


def candidate_rows(entry: Entry, source: str) -> Iterator[PostRow]:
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


def _read(text: str, source: str, line: int | None) -> Readable:
    return readable(check_length(text, source, line)) if text else _NO_TEXT


class RowReader:
    """Reads one input. For an update, `earlier` is how the index's own posts were read."""

    def __init__(self, name: str, options: Layout, earlier: Layout | None = None) -> None:
        self.name, self.options, self._earlier = name, options, earlier
        self._choice, self._fields = ColumnChoice(name, options, earlier), FieldReader(name)
        chosen_fields = (earlier or options).chosen_fields
        self.titles = self._choice.titles
        self._statuses = Statuses(name, self.titles)
        self._others, self._has_answers = OtherColumns(name, chosen_fields), False
        # A user may well say that the topic's column is the posts' id, or their parent.
        self._topic_roles = ["topic_id", "query_id"] + [
            role
            for role in ("id", "parent_id")
            if is_titled_as(self.titles.get(role, ""), "topic_id", "query_id")
        ]

    def with_columns(self, layout: Layout) -> Layout:
        """Once every row is read."""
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
        """An object is a table's row, a thread, a post with its answers, or a wrapper of posts."""

        def rows() -> Iterator[PostRow]:
            for line, found in ObjectReader(self.name, self._choice).read(objects):
                if isinstance(found, Entry):
                    yield from candidate_rows(found, self.name)
                else:
                    yield self._row(line, *found)

        return self._finished(rows())

    def _row(
        self,
        line: int,
        cells: Cells,
        listed: Sequence[Cells] | None = None,
        emptied: Collection[str] = (),
    ) -> PostRow:
        others = self._without_flags(cells)
        for titles, message in _OUR_OUTPUTS if others else ():
            if titles <= others.keys():
                raise InputError(message, self.name, line)
        self._choice.check(cells, line)
        given = _given(cells, emptied) if self._earlier else _NOTHING
        if listed is None and self._stands_alone(cells):
            return self._post_or_reply(line, cells, others, given)
        return self._with_answers(line, cells, listed or (), others, given)

    def _without_flags(self, cells: Cells) -> Cells:
        """The cells that have no role, less those that only say whether the post is hidden."""
        others = others_of(cells)
        for title in self._statuses.flags(cells) if others else ():
            del others[title]
        return others

    def _stands_alone(self, cells: Cells) -> bool:
        """Whether the row is one writer's post, and not a question beside its answer."""
        if "query" in cells:
            return False
        if "parent_id" in cells and "parent_id" not in self._topic_roles:
            # Beside a question and its answer, a parent can only be a category.
            asks = any(cells.get(role) for role in ("question", "title", "body"))
            is_reply = not asks and _optional_id(cells["parent_id"])
            if is_reply or (self._earlier and self._earlier.replies and not cells.get("answer")):
                return True
        is_question = "question" in cells and "question" not in self.titles
        return not (is_question or "answer" in cells or "answer_id" in cells)

    def _post_or_reply(
        self, line: int, cells: Cells, others: Cells, given: frozenset[str]
    ) -> PostRow:
        is_tied = any(role in cells for role in ("parent_id", "post_type_id", *self._topic_roles))
        if is_tied:
            cells = {role: "" if text in _NULLS else text for role, text in cells.items()}
        topic_role = next((role for role in self._topic_roles if role in cells), None)
        own_ids = (cells[r] for r in ("id", "candidate_id") if r in cells and r != topic_role)
        post_id, topic = parse_id(next(own_ids, "")), _optional_id(cells.get(topic_role or "", ""))
        parent = _PARENTS_KIND.sub("", _optional_id(cells.get("parent_id", "")))
        title, body = self._title_and_body(cells, line)
        kind = kind_of(cells)
        if "post_type_id" in cells and not (parent or topic) and kind is Kind.ANSWER:
            raise InputError("this answer has no ParentId; export that column too", self.name, line)
        ties = Ties(
            ("" if parent == post_id and kind is not Kind.ANSWER else parent) if is_tied else None,
            topic,
            kind,
            count_in(cells["position"]) if "position" in cells else None,
            _optional_id(cells["accepted_answer_id"]) if "accepted_answer_id" in cells else None,
            self._fields.accepted(cells, line),
            body.links,
            body.quotes,
            "body" not in cells and "question" not in cells,
        )
        is_reply = bool(ties.parent) and kind is not Kind.QUESTION
        self._has_answers |= is_reply or bool(topic)
        post = self._post(line, post_id, title, body.text, cells, others, kept=not is_reply)
        return PostRow(
            line, post, None, given, self._statuses.hides(cells, line, strict=is_tied), ties
        )

    def _with_answers(
        self, line: int, cells: Cells, listed: Sequence[Cells], others: Cells, given: frozenset[str]
    ) -> PostRow:
        thread = parse_id(cells["query_id"]) if {"query", "query_id"} <= cells.keys() else None
        roles = ("id", "candidate_id") if thread is not None else ("id", "query_id", "candidate_id")
        post_id = parse_id(next((cells[role] for role in roles if role in cells), ""))
        title, body = self._title_and_body(cells | {"answer": ""}, line)
        said = Conversation(f"{title} {body.text}")
        accepted = _optional_id(cells.get("accepted_answer_id", ""))
        own = self._answer(cells | {"author": cells.get("answer_author", "")}, line, said)
        answers = [own] if own.text or own.id else []
        for each in listed:
            if kind_of(each) is not Kind.NO_POST and not self._statuses.hides(
                each, line, strict=False
            ):
                answers.append(self._answer(each, line, said))
                unread = self._without_flags(each).items()
                self._others.fields({f"answers.{key}": text for key, text in unread}, kept=False)
        # Some exports list a topic's first post with its replies.
        answers = [each for each in answers if each is own or each.text not in ("", body.text)]
        self._has_answers |= "answer" in cells or bool(listed)
        idle = {r: cells[r] for r in ("parent_id", "topic_id") if _optional_id(cells.get(r, ""))}
        post = self._post(line, post_id, title, body.text, cells, others | idle)._replace(
            answers=tuple(
                a._replace(accepted=True) if a.id == accepted != "" else a for a in answers
            ),
            thread=thread or "",
        )
        if own.text or own.id:
            post = post._replace(votes=None)
        return PostRow(line, post, thread, given, self._statuses.hides(cells, line, strict=False))

    def _title_and_body(self, cells: Cells, line: int) -> tuple[str, Readable]:
        title, question, body = (
            _read(cells.get(role, ""), self.name, line) for role in ("title", "question", "body")
        )
        if body.text and "title" not in cells:
            return question.text, body
        if question.text and body.text:
            return title.text, body._replace(text=f"{question.text}\n{body.text}")
        texts = (each for each in (body, question) if each.text)
        return title.text, next(texts, None) or _read(cells.get("answer", ""), self.name, line)

    def _post(
        self,
        line: int,
        name: str,
        title: str,
        body: str,
        cells: Cells,
        others: Cells,
        kept: bool = True,
    ) -> Post:
        labels = {
            role: cells[role] for role in ("status", "type") if _optional(cells.get(role, ""))
        }
        if "type" in labels and kind_of(cells) and cells.keys() & {"parent_id", "topic_id"}:
            del labels["type"]
        return Post(
            name,
            title,
            body,
            (),
            self._fields.votes(cells, line),
            cells.get("created", ""),
            parse_tags(cells.get("tags", "")),
            _optional(cells.get("url", "")),
            parse_ids(cells.get("duplicate_of", "")),
            _credit(cells.get("author", "")),
            _credit(cells.get("licence", "")),
            self._others.fields(others | labels, kept=kept),
        )

    def _answer(self, cells: Cells, line: int, said: Conversation) -> Answer:
        """`said` are the texts before it, and it is added to them."""
        read = _read(cells.get("answer", ""), self.name, line)
        return Answer(
            said.add(read.text, read.quotes),
            parse_id(_optional(cells.get("answer_id", ""))),
            self._fields.votes(cells, line),
            self._fields.accepted(cells, line),
            _credit(cells.get("author", "")),
            _credit(cells.get("licence", "")),
            read.links,
        )

    def _finished(self, rows: Iterable[PostRow]) -> Iterator[PostRow]:
        """Any date may tell the day from the month, so rows wait once one is in doubt."""
        waiting: list[PostRow] = []
        for row in rows:
            if waiting or is_year_last(row.post.created):
                waiting.append(row)
            else:
                yield self._dated(row)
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
        created = self._fields.created({"created": written}, row.line or 0)
        return row._replace(post=row.post._replace(created=created))


def _given(cells: Cells, emptied: Collection[str]) -> frozenset[str]:
    """The roles and fields that a change sets. Without text, its empty cells set nothing."""
    has_text = any(cells.get(role, "") not in ("", *_NULLS) for role in TEXTS)
    return _names(
        tuple(r for r, t in cells.items() if has_text or r in emptied or t not in MISSING)
    )


@lru_cache
def _names(roles: tuple[str, ...]) -> frozenset[str]:
    """Rows share these sets. A field's name follows `OTHER`, and a role may be a field too."""
    return frozenset(roles).union(OTHER + field_name(role) for role in roles)


def _optional(text: str) -> str:
    return "" if text in MISSING else text


def _optional_id(text: str) -> str:
    """Databases also write 0 or -1 for no post."""
    name = parse_id(text) if text else ""
    return "" if name in MISSING or name.lower() in ("0", "-1", "null", "false") else name


def _credit(text: str) -> str:
    """An author or a licence. Some forums keep a guest's e-mail address in place of a name."""
    return sys.intern(text) if text not in MISSING and not is_contact(text) else ""
