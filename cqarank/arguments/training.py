"""What `train` reads: thread files, and archives and indexes, whose posts need no labels."""

import warnings
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from cqarank.arguments.reading import Reading
from cqarank.errors import InputError, warn
from cqarank.formats.detection import OBJECTS, XML, Format, format_of
from cqarank.formats.forums.archives import Archived, read_archive
from cqarank.formats.forums.posts import Post
from cqarank.formats.tabular.columns import Columns
from cqarank.formats.tabular.records import Record, read_objects
from cqarank.formats.tabular.tables import read_table
from cqarank.formats.thread_files import read_dataset
from cqarank.storage.encodings import Encodings, with_main
from cqarank.storage.folders import MANIFEST
from cqarank.storage.inputs import is_pipe
from cqarank.storage.reading import PathLike, open_source
from cqarank.text.linguistic.languages import foreign_code
from cqarank.threads import UNLABELLED, Dataset, Labels, Language

MOST_POSTS = 100_000

_TEXTS = ("question", "title", "body")
_TELLING = Columns.of(
    "query", "query_id", "candidate_id", *_TEXTS, also={"question": ["questions"]}
)


def load_training(
    reading: Reading, *paths: PathLike, titles: Mapping[str, str] | None = None
) -> Dataset:
    """Only archives have `titles`, the user's own for each role."""
    encoding = with_main(reading.encoding, *paths)
    titles = titles or {}
    archives = [path for path in paths if _holds_posts(Path(path), encoding, titles)]
    if titles and not archives:
        raise InputError("--column is for an archive; in a thread file, change the title itself")
    datasets = (
        _of_path(path, encoding, titles)
        if path in archives
        else read_dataset(path, reading.task, encoding)
        for path in paths
    )
    return reading.complete(*datasets)


def _holds_posts(path: Path, encoding: Encodings, titles: Mapping[str, str]) -> bool:
    """A pipe cannot be read twice, and so is taken for threads unless it has `titles`."""
    if is_pipe(path) or not path.is_file():
        return path.is_dir() or bool(titles)
    columns = _TELLING.titled({role: titles[role] for role in _TEXTS if role in titles})
    with open_source(path, encoding, streamed=True) as source, warnings.catch_warnings(record=True):
        if (found := format_of(source)) in (Format.EMPTY, *XML):
            return found is Format.STACK_EXCHANGE
        if found in OBJECTS:
            line, first = next(read_objects(source), (0, {}))
            keys = list(Record(first, "thread or post", source.name, line).values)
            return "candidates" not in keys and _are_of_posts(columns.locate(keys))
        _, cells = next(read_table(source, columns), (0, {}))
    return _are_of_posts(cells)


def _are_of_posts(roles: Collection[str]) -> bool:
    threads = "query" in roles or {"query_id", "candidate_id"} <= set(roles)
    return not threads and not set(roles).isdisjoint(_TEXTS)


def posts_of_frame(frame: Any) -> Dataset | None:
    """None for a DataFrame of threads."""
    if not _are_of_posts(_TELLING.locate(list(map(str, frame.columns)))):
        return None
    return _of_archive(frame, "the DataFrame")


def _of_path(path: PathLike, encoding: Encodings, titles: Mapping[str, str]) -> Dataset:
    if not Path(path, MANIFEST).exists():
        return _of_archive(path, str(path), encoding, titles)
    from cqarank.archive.living import Archive
    from cqarank.archive.model import sample_of

    index = Archive(path).current()
    with index.reading() as snapshot:
        rows = np.flatnonzero(snapshot.live).tolist()
    posts = list(index.posts(sample_of(rows, MOST_POSTS)))
    language = index.model.language
    special = foreign_code(language) or language.stop_words
    return _of_sample(posts, len(rows), str(path), language if special else None)


def _of_archive(
    archive: Archived,
    name: str,
    encoding: Encodings = None,
    titles: Mapping[str, str] | None = None,
) -> Dataset:
    from cqarank.archive.model import sample_of

    posts = read_archive(archive, None, encoding, titles)
    return _of_sample(sample_of(posts, MOST_POSTS), len(posts), name)


def _of_sample(
    posts: list[Post], count: int, name: str, language: Language | None = None
) -> Dataset:
    from cqarank.archive.model import training_threads

    if count > MOST_POSTS:
        warn(f"{name}: training takes a sample of {MOST_POSTS:,} of its {count:,} posts")
    threads = replace(training_threads(posts), language=language)
    size = len(threads.pairs)
    return Dataset(threads, Labels(np.full(size, UNLABELLED), np.ones(size)), name)
