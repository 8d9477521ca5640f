"""What every thread reader yields, and how those entries become a dataset."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cqarank import limits
from cqarank.errors import InputError, some, warn
from cqarank.threads import UNLABELLED, Candidate, Dataset, Labels, Thread, Threads


class EntryPair(NamedTuple):
    id: str
    question: str
    answer: str = ""
    position: int | None = None
    grade: int = UNLABELLED
    weight: float = 1.0
    facts: Mapping[str, float] = {}


@dataclass
class Entry:
    """A thread, or a part of one: entries with the same id belong together."""

    id: str
    query: str
    pairs: list[EntryPair]
    line: int | None = None
    semeval: bool = False


def assemble(entries: Iterable[Entry], source: str) -> Dataset:
    """All the entries as one dataset."""
    return next(assemble_batches(entries, source, math.inf, math.inf))


def assemble_batches(
    entries: Iterable[Entry], source: str, first: float, later: float
) -> Iterator[Dataset]:
    """One or more datasets of whole threads, the `first` and each `later` of so many characters."""
    batch: dict[str, Entry] = {}
    finished: set[str] = set()
    repeats: list[str] = []
    size = 0
    for entry in entries:
        if size >= (later if finished else first) and entry.id not in batch:
            yield _dataset(batch.values(), source, repeats)
            finished.update(batch)
            batch, size = {}, 0
        if entry.id in finished:
            message = f"query {entry.id} comes back after others; sort the file by query"
            raise InputError(message, source, entry.line)
        size += _merge(entry, batch.setdefault(entry.id, Entry(entry.id, entry.query, [])), source)
    last = _dataset(batch.values(), source, repeats)
    if repeats:
        warn(
            f"{source}: {len(repeats):,} repeated (query, candidate) pairs keep their first "
            f"position only: {some(repeats, 3)}"
        )
    yield last


def _merge(entry: Entry, thread: Entry, source: str) -> int:
    """Add an entry to its thread, and give the amount of text."""

    def refuse(message: str) -> InputError:
        return InputError(message, source, entry.line)

    if not entry.id or not all(pair.id for pair in entry.pairs):
        raise refuse("an id is empty; give every query and candidate one")
    if entry.query and thread.query and entry.query != thread.query:
        raise refuse(f"query {entry.id} had another text before; give each query its own id")
    lengths = [len(text) for pair in entry.pairs for text in (pair.question, pair.answer)]
    if max([len(entry.query), *lengths]) > limits.TEXT_CHARACTERS:
        raise refuse(f"a text is over {limits.TEXT_CHARACTERS:,} characters; shorten it")
    thread.query = thread.query or entry.query
    thread.line, thread.semeval = thread.line or entry.line, entry.semeval
    thread.pairs += entry.pairs
    if len(thread.pairs) > limits.CANDIDATES_PER_THREAD:
        raise refuse(
            f"query {entry.id} has over {limits.CANDIDATES_PER_THREAD:,} candidates; keep the "
            "search engine's best, or use `index` and `ask`"
        )
    return len(entry.query) + sum(lengths) + 100 * len(entry.pairs)


def _dataset(entries: Iterable[Entry], source: str, repeats: list[str]) -> Dataset:
    threads = []
    kept: list[EntryPair] = []
    for entry in entries:
        candidates: dict[str, Candidate] = {}
        for pair in entry.pairs:
            if pair.id in candidates:
                repeats.append(f"{entry.id}/{pair.id}")
                continue
            candidates[pair.id] = Candidate(
                pair.id, pair.question, pair.answer, pair.position, pair.facts
            )
            kept.append(pair)
        threads.append(Thread(entry.id, entry.query, tuple(candidates.values()), entry.semeval))
    grades = np.array([pair.grade for pair in kept], dtype=np.int64)
    weights = np.array([pair.weight for pair in kept], dtype=np.float64)
    return Dataset(Threads(tuple(threads)), Labels(grades, weights), source)
