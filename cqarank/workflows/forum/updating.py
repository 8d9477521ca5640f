"""Changing the posts of an index, all at once or not at all."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cqarank.archive import writing
from cqarank.archive.building import stored_embeddings
from cqarank.archive.feedback import asks_alike, forget_posts, warn_of_erased
from cqarank.archive.folder import current_file, is_index, publish, writing_index
from cqarank.archive.living import Archive, Index
from cqarank.archive.lookup import StoredPosts
from cqarank.archive.migration import converted
from cqarank.archive.store import Store
from cqarank.archive.verdicts import naming, on_posts, stored_verdicts
from cqarank.arguments.archives import (
    ArchiveOrFolder,
    Columns,
    Ids,
    Posts,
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


class _Plan(NamedTuple):
    """What an update will do. Nothing has been written yet."""

    posts: list[Post]
    """Those that are new or differ from the stored ones."""
    replaced: list[int]
    deleted: list[int]
    """These two are rows of the store."""
    unchanged: int
    displaced: frozenset[str] = frozenset()
    """The ids that pass to another question, which must not inherit their feedback."""

    @property
    def removed(self) -> list[int]:
        return self.replaced + self.deleted


@checked
def update_archive(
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
) -> dict[str, int]:
    """Add, change and delete posts: all of it or, on failure, none.

    `archive` is an index's folder, or what `load_archive` gave. `changes` are rows in any form
    that `index` reads, and are read with the options that `index` was given. A row with a question
    replaces the post with its id. A row with no text changes only the fields that it has. Where
    each reply is a row, a row changes only its own question or reply.

    `delete` is an id or a list of ids. With `mirror`, the changes are the whole forum, and all
    that they lack is deleted. With `refit`, the model is then learned again from the posts as they
    are, as it also is once they have outgrown it. `sql`, `columns`, `task` and `encoding` are as
    for `index`, and hold for these changes only.

    Gives the numbers of posts `added`, `replaced`, `unchanged` and `deleted`, and of all `posts`.
    Raises InputError if the changes cannot be read or the index cannot be written.
    """
    folder = archive.folder if isinstance(archive, Archive) else Path(archive)
    deleted, options = (
        as_written_ids("delete", delete),
        Layout(dict(columns or {}), task, sql=sql or ""),
    )
    if not is_index(folder) or current_file(folder):
        # This refuses what is no index or is damaged, and says why.
        Archive(folder)
    with writing_index(folder, updating=True):
        # The changes may be slow to come, so they are not read on the connection of any reader.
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
            lost = naming(stored_verdicts(index.store), plan.displaced) if plan.displaced else []
        # A forum that had no reply yet could not show how its replies are tied. Answers that came
        # in their questions' rows are different: their ids may be those of other posts' replies.
        if mirror or layout.replies or not snapshot.has_answers:
            layout = layout.with_replies_of(found)
        outgrown = plan.posts and index.model.is_outgrown(len(snapshot.live) + len(plan.posts))
        if refit or outgrown or not file:
            _rebuild(folder, index, plan, layout)
        elif plan.posts or plan.deleted:
            _write(archive if isinstance(archive, Archive) else Archive(folder), plan, layout)
    warn_of_erased(len(lost))
    added = len(plan.posts) - len(plan.replaced)
    return {
        "added": added,
        "replaced": len(plan.replaced),
        "unchanged": plan.unchanged,
        "deleted": len(plan.deleted),
        "posts": snapshot.size + added - len(plan.deleted),
    }


def name_absent_originals(posts: list[Post], is_present: Callable[[str], bool]) -> None:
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
    """Where rows have no ids, adding or deleting one renumbers all those after it."""
    pairs = ((stored.post(post.id), post) for post in posts)
    return frozenset(old.id for old, new in pairs if old and not asks_alike(old, new))


def _take_replies(deleted: dict[str, str], stored: StoredPosts) -> list[str]:
    """Where questions and replies are numbered together, an id to delete may be a reply's."""
    ids = [
        key for key, name in deleted.items() if stored.row(name) is None and stored.holders(name)
    ]
    return [deleted.pop(written) for written in ids]


def _plan(stored: StoredPosts, changes: Changes, ids: Mapping[str, str]) -> _Plan:
    """`ids` are those to delete, as they were written and as they are read."""
    rows = {name: stored.row(name) for name in changes.posts}
    named = {written: stored.row(written) for written in ids}
    named |= {written: stored.row(ids[written]) for written, row in named.items() if row is None}
    if both := {read for read in ids.values() if read in rows}:
        raise InputError(f"{some(sorted(both))} would be both changed and deleted; choose one")
    if absent := [written for written, row in named.items() if row is None]:
        # Unquoted, the one id "7,8" would read as if neither post were there.
        listed = any(mark in each for each in absent for mark in ",;| ")
        remedy = "; give each id its own --delete" if listed else ""
        warn(f"not in the index, and so not deleted: {some(map(repr, absent))}{remedy}")
    deleted = {
        row for row in (*named.values(), *map(stored.row, changes.hidden)) if row is not None
    }
    posts = [post for name, post in changes.posts.items() if post != stored.post(name)]
    replaced = [row for post in posts if (row := rows[post.id]) is not None]
    gone = {None, *deleted}
    name_absent_originals(posts, lambda name: name in rows or stored.row(name) not in gone)
    return _Plan(posts, replaced, sorted(deleted), len(changes.posts) - len(posts))


def _write(archive: Archive, plan: _Plan, layout: Layout) -> None:
    model = archive.current().fitted
    with archive.writing() as store:
        deleted = {post.id for post in store.posts(np.array(plan.deleted, np.int64))}
        writing.remove(store, np.array(plan.removed, np.int64))
        for batch in writing.batches(plan.posts, writing.next_row(store)):
            writing.add(store, model, batch)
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
        verdicts = on_posts(stored_verdicts(index.store).values(), staying)
    publish(folder, posts, model, layout, embedded, verdicts)
