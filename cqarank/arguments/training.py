"""Making the dataset that `train` learns from, out of thread files, archives and indexes."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from cqarank.errors import InputError, warn
from cqarank.formats.forums.archives import Archived, read_archive
from cqarank.formats.forums.posts import Post
from cqarank.formats.posts_or_threads import are_titles_of_posts, holds_posts
from cqarank.formats.thread_files import read_dataset
from cqarank.formats.thread_reader import ThreadReader
from cqarank.storage.encodings import Encodings, bind_to_inputs
from cqarank.storage.folders import MANIFEST
from cqarank.storage.reading import PathLike
from cqarank.text.linguistic.languages import foreign_code
from cqarank.threads import UNLABELLED, Dataset, Labels, Language

MOST_POSTS = 100_000


def load_training(
    reader: ThreadReader, *paths: PathLike, titles: Mapping[str, str] | None = None
) -> Dataset:
    """Read the files as one dataset. `titles` gives an archive's column title for a role."""
    encoding = bind_to_inputs(reader.encoding, *paths)
    titles = titles or {}
    archives = [path for path in paths if holds_posts(Path(path), encoding, titles)]
    if titles and not archives:
        raise InputError("--column is for an archive; in a thread file, change the title itself")
    datasets = (
        _from_archive_or_index(path, encoding, titles)
        if path in archives
        else read_dataset(path, reader.task, encoding)
        for path in paths
    )
    return reader.complete(*datasets)


def posts_of_frame(frame: Any) -> Dataset | None:
    """The training data in a DataFrame of posts, or None if the DataFrame holds threads."""
    if not are_titles_of_posts(frame.columns):
        return None
    return _from_archive(frame, "the DataFrame")


def _from_archive_or_index(
    path: PathLike, encoding: Encodings, titles: Mapping[str, str]
) -> Dataset:
    if not Path(path, MANIFEST).exists():
        return _from_archive(path, str(path), encoding, titles)
    from cqarank.archive.model import sample_of
    from cqarank.archive.open_index import Archive

    index = Archive(path).current()
    with index.reading() as snapshot:
        rows = np.flatnonzero(snapshot.live).tolist()
    posts = list(index.posts(sample_of(rows, MOST_POSTS)))
    language = index.model.language
    special = foreign_code(language) or language.stop_words
    return _from_sample(posts, len(rows), str(path), language if special else None)


def _from_archive(
    archive: Archived,
    name: str,
    encoding: Encodings = None,
    titles: Mapping[str, str] | None = None,
) -> Dataset:
    from cqarank.archive.model import sample_of

    posts = read_archive(archive, None, encoding, titles)
    return _from_sample(sample_of(posts, MOST_POSTS), len(posts), name)


def _from_sample(
    posts: list[Post], count: int, name: str, language: Language | None = None
) -> Dataset:
    from cqarank.archive.model import training_threads

    if count > MOST_POSTS:
        warn(f"{name}: training takes a sample of {MOST_POSTS:,} of its {count:,} posts")
    threads = replace(training_threads(posts), language=language)
    size = len(threads.pairs)
    return Dataset(threads, Labels(np.full(size, UNLABELLED), np.ones(size)), name)
