"""Reading a forum's posts from a table, JSON, a database, a dump or a thread file."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, cast

from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.detection import OBJECTS, XML, Format, format_of
from cqarank.formats.forums.changes import ChangeBuilder, Changes, StoredPosts
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.post_builder import PostBuilder, PostRow, ReplyInfo
from cqarank.formats.forums.post_rows import RowReader, candidate_rows
from cqarank.formats.forums.posts import Post
from cqarank.formats.forums.replies import Replies
from cqarank.formats.forums.stack_exchange import dump_rows, posts_file
from cqarank.formats.forums.topic_ids import with_topic_ids
from cqarank.formats.semeval_xml import Task, read_xml
from cqarank.formats.tabular.databases import NAME as DATABASE
from cqarank.formats.tabular.databases import Database, is_database_url
from cqarank.formats.tabular.records import read_objects
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, Source, open_source

Archived = PathLike | Iterable[Mapping[str, Any]]
"""A file, a dump's folder, a database's URL, a DataFrame, or objects like those of a JSON file."""


def read_archive(
    archive: Archived,
    task: Task | None = None,
    encoding: Encodings = None,
    titles: Mapping[str, str] | None = None,
) -> list[Post]:
    """Read the posts of an archive. If they have no ids, they are numbered from 1."""
    return read_forum(archive, Layout(dict(titles or {}), task), encoding)[0]


def read_forum(
    archive: Archived, options: Layout, encoding: Encodings = None, earlier: Layout | None = None
) -> tuple[list[Post], Layout]:
    """Read the posts, and return them with the layout that an index needs for later updates.

    That layout holds the user's `options` and what was found in the file. When a whole forum is
    read again for an existing index, `earlier` is that index's layout.
    """
    with _opened(archive, options, earlier, encoding) as (reader, rows):
        builder, replies = PostBuilder(reader.name), Replies(reader.name, earlier or options)
        named, ids_are_topics = with_topic_ids(rows, earlier)
        posts = builder.build(replies.questions(named))
        hidden = replies.attach(posts, builder.hidden)
    counts = ((len(hidden), "post", "posts"), (replies.left_out, "reply", "replies"))
    if not earlier and (told := " and ".join(plural(*each) for each in counts if each[0])):
        comments = ", or only comments" * replies.layout.has_answer_type
        warn(f"{reader.name}: left out {told}, as hidden, deleted or queued{comments}")
    if not posts:
        raise InputError("it holds no post; check the path and the export", reader.name)
    layout = reader.with_columns(replies.layout)
    layout = replace(layout, numbered=not builder.has_ids, ids_are_topics=ids_are_topics)
    made_up = posts if layout.numbered else builder.unnamed
    if layout.url and (linked := [n for n in made_up if n in posts and not posts[n].url]):
        warn(
            f"{reader.name}: --url links to ids that were made up ({some(linked, 3)}), so those "
            "links are probably wrong; give every row an id, or add --column id=TITLE"
        )
    if layout.sql and Database(str(archive), "").without_secrets(layout.sql) != layout.sql:
        layout = replace(layout, sql="")
    return [layout.with_url(posts.pop(name)) for name in list(posts)], layout


def read_changes(
    changes: Archived,
    options: Layout,
    earlier: Layout,
    stored: StoredPosts,
    encoding: Encodings = None,
    erased_replies: Iterable[str] = (),
) -> tuple[Changes, Layout]:
    """Work out how the rows of an update change the `stored` posts.

    `earlier` is the index's layout. It is returned too, with anything that the new rows showed
    about how replies are tied to questions.
    """
    erasing = (
        PostRow(None, Post(name), hidden=True, reply_info=ReplyInfo()) for name in erased_replies
    )
    with _opened(changes, options, earlier, encoding) as (reader, rows):
        replies = Replies(reader.name, replace(earlier, titles=reader.titles), stored)
        named, _ = with_topic_ids(rows, earlier)
        questions = replies.questions(chain(named, erasing))
        posts, hidden = ChangeBuilder(reader.name, stored, earlier).build(questions)
        hidden = replies.attach(posts, hidden)
    with_url = {name: earlier.with_url(post) for name, post in posts.items()}
    return Changes(with_url, hidden), replies.layout


@contextmanager
def _opened(
    archive: Archived, options: Layout, earlier: Layout | None, encoding: Encodings
) -> Iterator[tuple[RowReader, Iterator[PostRow]]]:
    """Open any kind of archive, and give its reader and its rows."""
    if is_database_url(archive):
        reader = RowReader(DATABASE, options, earlier)
        database = Database(str(archive), options.sql or (earlier or options).sql)
        with closing(database.objects()) as objects:
            yield reader, reader.objects(objects)
        return
    if options.sql:
        raise InputError("--sql needs a database's address, such as postgresql://user@host/forum")
    if hasattr(archive, "to_json"):
        with _as_input():
            archive = json.loads(archive.to_json(orient="records", date_format="iso"))
    if isinstance(archive, Iterable) and not isinstance(archive, str):
        listed = [archive] if isinstance(archive, Mapping) else archive
        reader = RowReader("the posts", options, earlier)
        yield reader, reader.objects(enumerate(map(_as_json, listed), 1))
        return
    path = posts_file(Path(archive)) if Path(archive).is_dir() else archive
    with open_source(path, encoding, streamed=True) as source:
        reader = RowReader(source.name, options, earlier)
        task = cast("Task | None", options.task or (earlier and earlier.task))
        yield reader, _rows(source, path, task, reader)


def _as_json(value: object) -> Any:
    """Convert a program's object to what a JSON file would hold: lists, text and null."""
    with _as_input():
        return json.loads(json.dumps(value, default=str), parse_constant=lambda _: None)


@contextmanager
def _as_input() -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        message = f"they are not a table ({error}); give each column one title, as text"
        raise InputError(message, "the posts") from error


def _rows(
    source: Source, path: PathLike, task: Task | None, reader: RowReader
) -> Iterator[PostRow]:
    found = format_of(source)
    if found in XML and reader.options.titles:
        raise source.error("XML has no columns; drop --column")
    if found is Format.STACK_EXCHANGE:
        yield from dump_rows(source, path)
    elif found in XML:
        for entry in read_xml(source, task):
            yield from candidate_rows(entry, source.name)
    elif found in OBJECTS:
        yield from reader.objects(read_objects(source))
    elif found is not Format.EMPTY:
        yield from reader.table(source)
