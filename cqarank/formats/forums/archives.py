"""A forum's posts: a table, JSON, a Stack Exchange dump, or the candidates of a thread file."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.forums.post_fields import distinct_tags
from cqarank.formats.forums.post_rows import PostRow, RowReader, candidate_rows
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.stack_exchange import dump_rows, is_dump, posts_file
from cqarank.formats.semeval_xml import Task, read_xml
from cqarank.formats.tabular.records import holds_objects, read_objects
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, Source, open_source

Archived = PathLike | Iterable[Mapping[str, Any]]
"""A file, a dump's folder, a DataFrame, or objects like the lines of a JSON Lines file."""


def read_archive(
    archive: Archived,
    task: Task | None = None,
    encoding: Encodings = None,
    titles: Mapping[str, str] | None = None,
    *,
    changes: bool = False,
) -> list[Post]:
    """The posts. Without ids, they are numbered from 1 as they stand in the file.

    `changes` may be none, but each needs its id and its question, since it replaces a post.
    """
    if hasattr(archive, "to_json"):
        with _as_input():
            archive = json.loads(archive.to_json(orient="records", date_format="iso"))
    if isinstance(archive, Iterable) and not isinstance(archive, str):
        listed = [archive] if isinstance(archive, Mapping) else archive
        rows = RowReader("the posts", titles or {}).objects(enumerate(map(_as_json, listed), 1))
        return _Posts("the posts", changes).of(rows)
    path = posts_file(Path(archive)) if Path(archive).is_dir() else archive
    with open_source(path, encoding, streamed=True) as source:
        return _Posts(source.name, changes).of(_rows(source, path, task, titles or {}))


def _as_json(value: object) -> Any:
    """Tuples become lists, dates text, and NaN null."""
    with _as_input():
        return json.loads(json.dumps(value, default=str), parse_constant=lambda _: None)


@contextmanager
def _as_input() -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        message = f"they are no table ({error}); give each column one title, as text"
        raise InputError(message, "the posts") from error


def _rows(
    source: Source, path: PathLike, task: Task | None, titles: Mapping[str, str]
) -> Iterator[PostRow]:
    head, reader = source.head(), RowReader(source.name, titles)
    if head.startswith("<") and titles:
        raise source.error("XML has no columns; drop --column")
    if is_dump(source):
        yield from dump_rows(source, path)
    elif head.startswith("<"):
        for entry in read_xml(source, task):
            yield from candidate_rows(entry, source.name)
    elif holds_objects(source):
        yield from reader.objects(read_objects(source))
    elif head:
        yield from reader.table(source)


class _Posts:
    """Gathers the rows of each post: those with one id or, without ids, with one question."""

    def __init__(self, source: str, changes: bool) -> None:
        self._source, self._changes = source, changes
        self._posts: dict[str, Post] = {}
        self._answers: dict[str, dict[str, Answer]] = {}
        """Of the posts with several rows, by id or else by text."""
        self._names: dict[object, str] = {}
        self._left_out: dict[str, list[str]] = defaultdict(list)

    def of(self, rows: Iterable[PostRow]) -> list[Post]:
        has_ids, unnamed = self._changes, []
        for number, row in enumerate(rows, 1):
            if self._changes and not row.post.id:
                raise self._error("a change has no id; give it that of its post", row)
            if has_ids and not row.post.id and row.post.question:
                # People add rows to a sheet and stop numbering them.
                unnamed.append(self._name(row, f"row-{number}"))
                self._add(row._replace(post=row.post._replace(id=unnamed[-1])))
                continue
            if number > 1 and bool(row.post.id) != has_ids:
                raise self._error("only some rows have an id; give one to all or to none", row)
            has_ids = bool(row.post.id)
            self._add(row._replace(post=row.post._replace(id=self._name(row, str(number)))))
        if unnamed:
            rows_get = plural(len(unnamed), "row has no id, and gets", "rows have no id, and get")
            warn(f"{self._source}: {rows_get} one: {some(unnamed, 3)}")
        for name, answers in self._answers.items():
            self._posts[name] = self._posts[name]._replace(answers=tuple(answers.values()))
        return self._checked()

    def _name(self, row: PostRow, number: str) -> str:
        post = row.post
        if row.thread is not None:
            # A candidate's id need be its own only within its thread.
            name = f"{row.thread}/{post.id}" if post.id in self._posts else post.id or number
            return self._names.setdefault((post.question, post.answer), name)
        if post.id or not post.question:
            return post.id or number
        return self._names.setdefault((post.title, post.body), number)

    def _add(self, row: PostRow) -> None:
        part = row.post
        if (post := self._posts.setdefault(part.id, part)) is part:
            return
        if post.question and part.question and post.question.split() != part.question.split():
            raise self._error(f"the id {post.id[:40]} has two questions; give each its own", row)
        if post.id not in self._answers:
            self._answers[post.id] = {each.id or each.text: each for each in post.answers}
        answers = self._answers[post.id]
        known = len(answers)
        for answer in part.answers:
            if answers.setdefault(answer.id or answer.text, answer).text != answer.text:
                raise self._error(f"the answer_id {answer.id[:40]} has two texts; renumber", row)
        self._posts[post.id] = merged = post._replace(
            title=post.title or part.title,
            body=post.body or part.body,
            votes=part.votes if post.votes is None else post.votes,
            created=min(filter(None, (post.created, part.created)), default=""),
            tags=distinct_tags(post.tags + part.tags),
            url=post.url or part.url,
            duplicate_of=tuple(dict.fromkeys(post.duplicate_of + part.duplicate_of)),
        )
        if merged == post and len(answers) == known and (part.question or part.answers):
            self._left_out["rows that repeat an earlier one of the post"].append(post.id)

    def _checked(self) -> list[Post]:
        posts = []
        for post in self._posts.values():
            if self._changes and not post.question:
                message = f"the post {post.id[:40]} has no question; send it whole, or use --delete"
                raise InputError(message, self._source)
            if post.title or post.body or post.answers:
                posts.append(post)
            else:
                self._left_out["posts that hold no text"].append(post.id)
        for what, ids in self._left_out.items():
            warn(f"{self._source}: left out the {what}: {some(ids, 3)}")
        if not (posts or self._changes):
            raise InputError("it holds no post; check the path and the export", self._source)
        return posts

    def _error(self, message: str, row: PostRow) -> InputError:
        return InputError(message, self._source, row.line)
