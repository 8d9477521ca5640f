"""What `train` reads: thread files, and archives and indexes, whose posts need no labels."""

import warnings
from pathlib import Path

import numpy as np

from cqarank.errors import warn
from cqarank.formats.forums.archives import read_archive
from cqarank.formats.forums.stack_exchange import is_dump
from cqarank.formats.tabular.columns import Columns
from cqarank.formats.tabular.rows import read_rows
from cqarank.formats.thread_files import read_dataset
from cqarank.storage.encodings import Encodings, with_main
from cqarank.storage.folders import MANIFEST
from cqarank.storage.reading import PathLike, open_source
from cqarank.threads import UNLABELLED, Dataset, Labels
from cqarank.workflows.inputs import Reading

MOST_POSTS = 100_000

_TEXTS = ("question", "title", "body")
_TELLING = Columns.of(
    "query", "query_id", "candidate_id", *_TEXTS, also={"question": ["questions"]}
)


def load_training(reading: Reading, *paths: PathLike) -> Dataset:
    encoding = with_main(reading.encoding, *paths)
    datasets = (
        _of_posts(path, encoding)
        if _holds_posts(Path(path), encoding)
        else read_dataset(path, reading.task, encoding)
        for path in paths
    )
    return reading.complete(*datasets)


def _holds_posts(path: Path, encoding: Encodings) -> bool:
    """A pipe cannot be read twice, and so is taken for threads."""
    if not path.is_file():
        return path.is_dir()
    with open_source(path, encoding, streamed=True) as source, warnings.catch_warnings(record=True):
        if not (head := source.head()) or head.startswith("<"):
            return is_dump(source)
        _, cells = next(read_rows(source, _TELLING), (0, {}))
    threads = "query" in cells or cells.keys() >= {"query_id", "candidate_id"}
    return not threads and not cells.keys().isdisjoint(_TEXTS)


def _of_posts(path: PathLike, encoding: Encodings) -> Dataset:
    from cqarank.archive.living import Archive
    from cqarank.archive.model import sample_of, training_threads

    if Path(path, MANIFEST).exists():
        index = Archive(path).current()
        with index.reading() as snapshot:
            rows = np.flatnonzero(snapshot.live).tolist()
        count, posts = len(rows), list(index.posts(sample_of(rows, MOST_POSTS)))
    else:
        posts = read_archive(path, encoding=encoding)
        count, posts = len(posts), sample_of(posts, MOST_POSTS)
    if count > MOST_POSTS:
        warn(f"{path}: training takes a sample of {MOST_POSTS:,} of its {count:,} posts")
    threads = training_threads(posts)
    size = len(threads.pairs)
    return Dataset(threads, Labels(np.full(size, UNLABELLED), np.ones(size)), str(path))
