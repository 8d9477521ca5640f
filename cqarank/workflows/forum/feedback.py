"""Recording users' verdicts in an index, and erasing them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from cqarank.archive.feedback import asks_alike, change_feedback_records, warn_of_erased
from cqarank.archive.folder import current_file, writing_index
from cqarank.archive.lookup import StoredPosts
from cqarank.archive.model import as_candidate
from cqarank.archive.open_index import Archive
from cqarank.archive.store import Store
from cqarank.archive.stored_feedback import (
    FeedbackRecord,
    question_digest,
    read_stored_feedback,
    records_within,
    voter_digest,
)
from cqarank.arguments.archives import ArchiveOrFolder, as_archive
from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.forums.feedback import FeedbackRows, Verdict, read_erasures, read_verdicts
from cqarank.formats.forums.posts import Post
from cqarank.storage.encodings import Encodings
from cqarank.text.normalise import normal_words
from cqarank.validation import checked
from cqarank.workflows.forum.results import FeedbackCounts
from cqarank.workflows.forum.updating import update


@checked
def feedback(
    archive: ArchiveOrFolder,
    rows: FeedbackRows,
    *,
    erase: bool = False,
    encoding: Encodings = None,
) -> FeedbackCounts:
    """Tell an index whether its posts helped. If any row is wrong, none is recorded.

    A question that a post helped becomes another wording of that post, and the verdicts train the
    index's weights. A repeated verdict counts once, and a changed one replaces the earlier one.

    Args:
        archive: An index's folder, or what `load_archive` gave.
        rows: The verdicts, as a file, a DataFrame, a dict or a list of dicts. A row has the id of a
            `post`, and says whether it was `helpful`. It also has either the `question` that was
            asked or, as `like`, the id of a post that may be its duplicate. It may name its `user`.
            A row that names an absent post is skipped, with a warning.
        erase: Whether to erase verdicts instead. A row then has any of `post`, `question`, `like`
            and `user`. Every verdict that matches all of the row is erased from the index's files.
        encoding: The encoding of a file that is not UTF-8.

    Returns:
        A `FeedbackCounts`. It is a plain dict of the numbers of rows `recorded`, `unchanged` and
        `skipped`, of verdicts `erased`, and of all the `verdicts` that the index now holds.

    Raises:
        InputError: If an argument is wrong, the rows cannot be read, or the index cannot be
            written.

    Example:
        >>> archive = cqarank.index("examples/dump", "forum")
        >>> cqarank.feedback(archive, {"question": "My head throbs", "post": 1, "helpful": True})
        {'recorded': 1, 'unchanged': 0, 'skipped': 0, 'erased': 0, 'verdicts': 1}
    """
    given = (read_erasures if erase else read_verdicts)(rows, encoding)
    if not current_file(archive.folder if isinstance(archive, Archive) else Path(archive)):
        # An empty update converts an index of an earlier format, and refuses any other folder.
        update(archive)
    archive = as_archive(archive)
    with writing_index(archive.folder, updating=True):
        model = archive.current().fitted
        with archive.writing() as store:
            stored = read_stored_feedback(store)
            present = [] if erase else _on_present_posts(given, store)
            added, replaced = _changes(stored, present)
            erased = _matching(stored, given) if erase else []
            if added or erased:
                change_feedback_records(store, model, added, [*replaced, *erased])
    return {
        "recorded": len(added),
        "unchanged": len(present) - len(added),
        "skipped": 0 if erase else len(given) - len(present),
        "erased": len(erased),
        "verdicts": len(stored) + len(added) - len(replaced) - len(erased),
    }


def inherited_verdicts(
    folder: Path, posts: Sequence[Post], *, numbered: bool
) -> list[FeedbackRecord]:
    """The verdicts of the index in `folder` that still hold for the posts that will replace it.

    Call this inside `writing_index`. An unrelated archive may use the same ids, so a verdict is
    kept only if its post keeps most of its question's words. If the posts have no ids of their own
    and were `numbered` in order, the post must keep all those words.
    """
    try:
        if not (file := current_file(folder)):
            return []
        with closing(Store(file, folder)) as store, store.transaction():
            verdicts = list(read_stored_feedback(store).values())
            rows = store.rows_of({name for each in verdicts for name in (each.post, each.like)})
            old = {post.id: post for post in store.posts(np.array(list(rows.values())))}
    except InputError:
        warn(f"{folder}: the index that is replaced cannot be read, so its feedback is not kept")
        return []
    is_same = asks_alike if numbered else _is_edit
    same = {post.id for post in posts if post.id in old and is_same(old[post.id], post)}
    kept = records_within(verdicts, same)
    warn_of_erased(len(verdicts) - len(kept))
    return kept


def _is_edit(old: Post, new: Post) -> bool:
    before, after = (set(normal_words(as_candidate(post).question)) for post in (old, new))
    return 2 * len(before & after) > min(len(before), len(after))


def _on_present_posts(verdicts: Sequence[Verdict], store: Store) -> list[Verdict]:
    """The verdicts whose posts are in the index, with each id spelt as the index spells it."""
    posts, ids = StoredPosts(store), {"": ""}
    named = {name for each in verdicts for name in (each.post, each.like) if name}
    for name in named:
        if (row := posts.row(name)) is not None:
            ids[name] = store.posts(np.array([row]))[0].id
    kept = [each for each in verdicts if each.post in ids and each.like in ids]
    if absent := sorted(named - set(ids)):
        skipped = plural(len(verdicts) - len(kept), "row")
        warn(f"skipped {skipped} of feedback on posts that are not in the index: {some(absent, 3)}")
    return [each._replace(post=ids[each.post], like=ids[each.like]) for each in kept]


def _changes(
    stored: Mapping[int, FeedbackRecord], verdicts: Sequence[Verdict]
) -> tuple[list[FeedbackRecord], list[int]]:
    """The verdicts that are new or changed, and the numbers of those that they replace."""
    numbers = {each.ballot: number for number, each in stored.items()}
    added, replaced = [], []
    for ballot, each in {each.ballot: each for each in map(FeedbackRecord.of, verdicts)}.items():
        if ballot not in numbers:
            added.append(each)
        elif stored[numbers[ballot]].helpful != each.helpful:
            added.append(each)
            replaced.append(numbers[ballot])
    return added, replaced


def _matching(stored: Mapping[int, FeedbackRecord], erasures: Sequence[Verdict]) -> list[int]:
    """The numbers of the stored verdicts that match any of the erasures.

    A user is stored as a digest that differs from post to post. So the erasures are looked up by
    their other fields, and the user is compared afterwards.
    """
    users = defaultdict[tuple[frozenset[str], str], set[str]](set)
    for each in erasures:
        ids = frozenset(filter(None, [each.post, each.like]))
        users[ids, each.question and question_digest(each.question)].add(each.user)

    def matches(verdict: FeedbackRecord) -> bool:
        own = frozenset(filter(None, [verdict.post, verdict.like]))
        subsets = {frozenset[str](), own, *(frozenset([name]) for name in own)}
        keys = ((ids, asked) for ids in subsets for asked in ("", verdict.asked))
        named = (user for key in keys for user in users.get(key, ()))
        return any(not user or voter_digest(user, verdict.post) == verdict.voter for user in named)

    return [number for number, verdict in stored.items() if matches(verdict)]
