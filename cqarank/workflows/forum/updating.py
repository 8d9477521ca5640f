"""Changing the posts of an index, all at once or not at all."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cqarank.archive import writing
from cqarank.archive.batches import batches_of
from cqarank.archive.building import stored_embeddings
from cqarank.archive.feedback import asks_alike, forget_posts, warn_of_erased
from cqarank.archive.folder import current_file, is_index, publish, writing_index
from cqarank.archive.lookup import StoredPosts
from cqarank.archive.migration import converted
from cqarank.archive.open_index import Archive, Index
from cqarank.archive.store import Store
from cqarank.archive.stored_feedback import read_stored_feedback, records_about, records_within
from cqarank.arguments.archives import (
    ArchiveOrFolder,
    Columns,
    Ids,
    Posts,
    as_archive,
    as_written_ids,
)
from cqarank.errors import InputError, some, warn
from cqarank.formats.forums.archives import Archived, read_changes, read_forum
from cqarank.formats.forums.changes import Changes
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.post_fields import parse_id
from cqarank.formats.forums.posts import Post
from cqarank.formats.semeval_xml import Task
from cqarank.storage.encodings import Encodings
from cqarank.validation import checked
from cqarank.workflows.forum.results import UpdateCounts


class _Plan(NamedTuple):
    """What an update will do. Nothing has been written yet."""

    posts: list[Post]
    """The posts that are new, or that differ from the stored ones."""
    replaced: list[int]
    """The store's rows that hold the old versions of those posts."""
    deleted: list[int]
    """The store's rows of the posts to delete."""
    unchanged: int
    displaced: frozenset[str] = frozenset()
    """The ids that now belong to another question, which must not inherit their feedback."""

    @property
    def removed(self) -> list[int]:
        return self.replaced + self.deleted


@checked
def update(
    archive: ArchiveOrFolder,
    changes: Posts = (),
    *,
    delete: Ids = (),
    refit: bool = False,
    mirror: bool = False,
    sql: str | None = None,
    columns: Columns = None,
    task: Task | None = None,
    encoding: Encodings = None,
) -> UpdateCounts:
    """Add, change and delete an index's posts. If any part fails, nothing changes.

    Args:
        archive: An index's folder, or what `load_archive` gave.
        changes: Rows in any form that `index` reads. They are read with the options that `index`
            was given. A row with a question adds a post, or replaces the post with its id. A row
            with an id and no text changes only the fields that it has. If each reply is a row, a
            row changes only its own question or reply.
        delete: The id of a post to erase, or a list of ids.
        refit: Whether to fit the model again, on the posts as they then are. That also happens by
            itself once a third of the posts have come after the last fit.
        mirror: Whether `changes` are the whole forum, so that every post they lack is erased.
        sql: The query that selects the changes from a database, in place of the index's own.
        columns: Your own title for each role of a column, for these changes only.
        task: The SemEval subtask to read, if `changes` is an English thread file.
        encoding: The encoding of a file that is not UTF-8.

    Returns:
        An `UpdateCounts`. It is a plain dict of the numbers of posts `added`, `replaced`,
        `unchanged` and `deleted`, and of all the `posts` that are left.

    Raises:
        InputError: If an argument is wrong, the changes cannot be read, or the index cannot be
            written.

    Example:
        >>> archive = cqarank.index([{"id": 1, "question": "What stops a migraine?"}], "forum")
        >>> cqarank.update(archive, [{"id": 2, "question": "Is zinc good for a cold?"}], delete=1)
        {'added': 1, 'replaced': 0, 'unchanged': 0, 'deleted': 1, 'posts': 1}
    """
    folder = archive.folder if isinstance(archive, Archive) else Path(archive)
    deleted = as_written_ids("delete", delete)
    options = Layout(dict(columns or {}), task, sql=sql or "")
    if not is_index(folder) or current_file(folder):
        # Opening it raises a clear error if the folder holds no index, or a damaged one.
        Archive(folder)
    with writing_index(folder, updating=True):
        # Reading the changes may take long, so this opens a connection that no asker shares.
        file = current_file(folder)
        index = Index(Store(file, folder) if file else converted(folder))
        layout = index.layout
        with index.reading() as snapshot:
            stored = StoredPosts(index.store)
            if mirror:
                read, found = _read_mirror(changes, options, layout, stored, encoding)
            else:
                replies = _take_replies(deleted, stored) if layout.replies == "parent_id" else []
                read, found = read_changes(changes, options, layout, stored, encoding, replies)
            plan = _plan(stored, read, deleted)
            if mirror and found.numbered:
                plan = plan._replace(displaced=_displaced(plan.posts, stored))
            lost = (
                records_about(read_stored_feedback(index.store), plan.displaced)
                if plan.displaced
                else []
            )
        # An index without answers does not know yet how reply rows point to their questions, so
        # it learns that from these changes. An index whose answers came in their questions' rows
        # keeps its layout, because those answers' ids may repeat from post to post.
        if mirror or layout.replies or not snapshot.has_answers:
            layout = layout.with_replies_of(found)
        outgrown = plan.posts and index.model.is_outgrown(len(snapshot.live) + len(plan.posts))
        if refit or outgrown or not file:
            _rebuild(folder, index, plan, layout)
        elif plan.posts or plan.deleted:
            _write(as_archive(archive), plan, layout)
    warn_of_erased(len(lost))
    added = len(plan.posts) - len(plan.replaced)
    return {
        "added": added,
        "replaced": len(plan.replaced),
        "unchanged": plan.unchanged,
        "deleted": len(plan.deleted),
        "posts": snapshot.size + added - len(plan.deleted),
    }


def warn_of_absent_originals(posts: list[Post], is_present: Callable[[str], bool]) -> None:
    wanted = {original for post in posts for original in post.duplicate_of}
    if absent := sorted(each for each in wanted if not is_present(each)):
        warn(f"links to these absent posts count only once they are added: {some(absent, 3)}")


def _read_mirror(
    forum: Archived, options: Layout, earlier: Layout, stored: StoredPosts, encoding: Encodings
) -> tuple[Changes, Layout]:
    posts, layout = read_forum(forum, options, encoding, earlier)
    whole = {post.id: post for post in posts}
    return Changes(whole, [name for name in stored.ids() if parse_id(name) not in whole]), layout


def _displaced(posts: list[Post], stored: StoredPosts) -> frozenset[str]:
    """The ids that now stand for a different question.

    Rows that have no ids are numbered, so adding or deleting one renumbers all those after it.
    """
    pairs = ((stored.post(post.id), post) for post in posts)
    return frozenset(old.id for old, new in pairs if old and not asks_alike(old, new))


def _take_replies(deleted: dict[str, str], stored: StoredPosts) -> list[str]:
    """Remove from `deleted` the ids that belong to replies and not to questions, and give them."""
    ids = [
        key for key, name in deleted.items() if stored.row(name) is None and stored.holders(name)
    ]
    return [deleted.pop(written) for written in ids]


def _plan(stored: StoredPosts, changes: Changes, ids: Mapping[str, str]) -> _Plan:
    """`ids` maps each id to delete, as the user wrote it, to the id as it is read."""
    rows = {name: stored.row(name) for name in changes.posts}
    named = {written: stored.row(written) for written in ids}
    named |= {written: stored.row(ids[written]) for written, row in named.items() if row is None}
    if both := {read for read in ids.values() if read in rows}:
        raise InputError(f"{some(sorted(both))} would be both changed and deleted; choose one")
    if absent := [written for written, row in named.items() if row is None]:
        # The ids are quoted, so that a user who wrote "7,8" sees that it was taken for one id.
        listed = any(mark in each for each in absent for mark in ",;| ")
        remedy = "; give each id its own --delete" if listed else ""
        warn(f"not in the index, and so not deleted: {some(map(repr, absent))}{remedy}")
    deleted = {
        row for row in (*named.values(), *map(stored.row, changes.hidden)) if row is not None
    }
    posts = [post for name, post in changes.posts.items() if post != stored.post(name)]
    replaced = [row for post in posts if (row := rows[post.id]) is not None]
    gone = {None, *deleted}
    warn_of_absent_originals(posts, lambda name: name in rows or stored.row(name) not in gone)
    return _Plan(posts, replaced, sorted(deleted), len(changes.posts) - len(posts))


def _write(archive: Archive, plan: _Plan, layout: Layout) -> None:
    model = archive.current().fitted
    with archive.writing() as store:
        deleted = {post.id for post in store.posts(np.array(plan.deleted, np.int64))}
        writing.remove(store, np.array(plan.removed, np.int64))
        for batch in batches_of(plan.posts, model, writing.next_row(store)):
            writing.add(store, batch)
        forget_posts(store, model, deleted | plan.displaced)
        if layout != store.layout():
            store.set("layout", layout)


def _rebuild(folder: Path, index: Index, plan: _Plan, layout: Layout) -> None:
    """The changes go only into the new file, so that a failure leaves the old index as it was."""
    with index.reading() as snapshot:
        kept = np.setdiff1d(np.flatnonzero(snapshot.live), np.array(plan.removed, np.int64))
    old = list(index.posts(kept.tolist()))
    model = index.model.refitted(posts := [*old, *plan.posts])
    with index.reading():
        embedded = stored_embeddings(index.store, kept, old, model)
        staying = {post.id for post in posts} - plan.displaced
        verdicts = records_within(read_stored_feedback(index.store).values(), staying)
    publish(folder, posts, model, layout, embedded, verdicts)
