"""Building an archive's index, changing it, and opening it."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from cqarank.archive import writing
from cqarank.archive.folder import current_file, is_index, publish, writing_index
from cqarank.archive.format_1 import migrated
from cqarank.archive.living import Archive
from cqarank.archive.model import ForumModel, new_learner
from cqarank.errors import InputError, some, suggest, warn
from cqarank.formats.forums.archives import Archived, read_archive
from cqarank.formats.forums.posts import Post
from cqarank.formats.semeval_xml import Task
from cqarank.rankers.neural.dense import Dense
from cqarank.storage.atomic import check_writable
from cqarank.storage.encodings import Encodings, with_main
from cqarank.storage.reading import PathLike
from cqarank.terminology.files import load_lexicon
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser
from cqarank.text.linguistic.languages import AUTO
from cqarank.workflows.archive_arguments import Ids, as_ids, as_paths, check_arguments
from cqarank.workflows.asking import ask

__all__ = ["Archive", "ask", "index", "index_archive", "load_archive", "update", "update_archive"]

_PRESETS = ("fast", "best")


def index_archive(
    source: Archived,
    folder: PathLike,
    *,
    preset: str = "fast",
    columns: Mapping[str, str] | None = None,
    analyser: Analyser = DEFAULT_ANALYSER,
    language: str | None = None,
    stop_words: Sequence[PathLike] = (),
    lexicon: Sequence[PathLike] = (),
    embeddings: str | None = None,
    seed: int = 0,
    task: Task | None = None,
    encoding: Encodings = None,
) -> Archive:
    """Index the posts, replacing any index in `folder`. `columns` gives a title for a role.

    `embeddings` names a sentence-transformers model, in place of the one that `best` chooses.
    """
    check_arguments(locals())
    stop_words, lexicon = as_paths("stop_words", stop_words), as_paths("lexicon", lexicon)
    if (preset := preset.lower()) not in _PRESETS:
        raise InputError(f"an index has no preset {preset!r}; {suggest(preset, _PRESETS)}")
    check_writable(folder)
    named = with_main(encoding)
    learner = new_learner(
        analyser=analyser,
        language=language or AUTO,
        stop_words=stop_words,
        seed=seed,
        encoding=named,
    )
    # A post's vector in the cache would outlive its deletion.
    neural = embeddings or preset == "best"
    dense = Dense(model=str(embeddings or AUTO), cache=False) if neural else None
    terms = partial(load_lexicon, lexicon, named)
    # An update that comes meanwhile waits, and so is made to the new index and not lost.
    with writing_index(folder) as path:
        posts = read_archive(source, task, encoding, columns)
        _name_absent_originals(posts)
        publish(path, posts, ForumModel.fit(posts, learner, terms, dense))
    return Archive(folder)


def load_archive(folder: PathLike) -> Archive:
    """Open a saved index. Nothing in it is ever run as code."""
    check_arguments(locals())
    return Archive(folder)


def update_archive(
    archive: Archive | PathLike,
    changes: Archived = (),
    *,
    delete: Ids = (),
    refit: bool = False,
    columns: Mapping[str, str] | None = None,
    task: Task | None = None,
    encoding: Encodings = None,
) -> dict[str, int]:
    """Add or replace the posts of `changes`, and delete others: all of it or, on failure, none.

    With `refit`, the index is then built anew from its own posts. Gives the counts.
    """
    check_arguments(locals())
    folder = archive.folder if isinstance(archive, Archive) else Path(archive)
    deleted = as_ids("delete", delete)
    posts = read_archive(changes, task, encoding, columns, changes=True)
    if both := set(deleted).intersection(post.id for post in posts):
        raise InputError(f"{some(sorted(both))} would be both changed and deleted; choose one")
    if not is_index(folder):
        # This refuses it, and says why.
        Archive(folder)
    with writing_index(folder, updating=True):
        if not current_file(folder):
            publish(folder, *migrated(folder))
        opened = archive if isinstance(archive, Archive) else Archive(folder)
        counts = _change(opened, posts, deleted)
        if refit:
            kept = list(opened.current().posts())
            publish(folder, kept, opened.current().model.refitted(kept))
        return counts | {"posts": len(opened)}


index, update = index_archive, update_archive


def _change(archive: Archive, posts: list[Post], deleted: list[str]) -> dict[str, int]:
    model = archive.current().model
    with archive.writing() as store:
        replaced, gone = store.rows_of(post.id for post in posts), store.rows_of(deleted)
        writing.remove(store, np.array([*replaced.values(), *gone.values()], np.int64))
        for batch in writing.batches(posts, writing.next_row(store)):
            writing.add(store, model, batch)
        wanted = {original for post in posts for original in post.duplicate_of}
        _warn_of_absent(sorted(wanted - store.rows_of(wanted).keys()))
    if absent := [each for each in deleted if each not in gone]:
        # Unquoted, the one id "7,8" would read as if neither post were there.
        listed = any(mark in each for each in absent for mark in ",;| ")
        remedy = "; give each id its own --delete" if listed else ""
        warn(f"not in the index, and so not deleted: {some(map(repr, absent))}{remedy}")
    return {"added": len(posts) - len(replaced), "replaced": len(replaced), "deleted": len(gone)}


def _name_absent_originals(posts: list[Post]) -> None:
    wanted = {original for post in posts for original in post.duplicate_of}
    _warn_of_absent(sorted(wanted.difference(post.id for post in posts)))


def _warn_of_absent(originals: list[str]) -> None:
    if originals:
        warn(f"links to these absent posts count only once they are added: {some(originals, 3)}")
