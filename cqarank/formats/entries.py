"""What every thread reader yields, and how those entries become a dataset."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from cqarank import limits
from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.facts import numeric_facts
from cqarank.formats.tabular.values import canonical_id, empty_id_message, parse_grade, parse_weight
from cqarank.threads import UNLABELLED, Candidate, Dataset, Labels, Thread, Threads


class EntryPair(NamedTuple):
    id: str
    question: str
    answer: str = ""
    position: int | None = None
    label: str = ""
    """The label and the weight stay as written, so that a bad one is an error only if it is used.
    """
    weight: str = ""
    facts: Mapping[str, float] = {}
    line: int | None = None


@dataclass
class Entry:
    """A thread, or a part of one: entries with the same id belong together."""

    id: str
    query: str
    pairs: list[EntryPair]
    line: int | None = None
    semeval: bool = False


def assemble(entries: Iterable[Entry], source: str, *, labelled: bool = True) -> Dataset:
    """Join the entries into one dataset. Their labels are parsed only if `labelled`."""
    assembly = _Assembly(source)
    for entry in entries:
        assembly.add(entry)
    dataset = assembly.take(labelled)
    assembly.report()
    return dataset


def assemble_batches(
    entries: Iterable[Entry], source: str, first: float, later: float
) -> Iterator[Dataset]:
    """Yield the threads in unlabelled batches, so that a large file need not fit in memory.

    The first batch holds about `first` characters, and each other about `later`.
    """
    assembly = _Assembly(source)
    finished: set[str] = set()
    size = 0
    for entry in entries:
        key = canonical_id(entry.id)
        if size >= (later if finished else first) and key not in assembly.threads:
            finished.update(assembly.threads)
            yield assembly.take(labelled=False)
            size = 0
        if key in finished:
            message = f"query {entry.id} comes back after others; sort the file by query"
            raise InputError(message, source, entry.line)
        size += assembly.add(entry)
    last = assembly.take(labelled=False)
    assembly.report()
    yield last


@dataclass
class _Assembly:
    """Collects entries into threads, and notes what to warn of. The ids 7 and 7.0 are the same."""

    source: str
    threads: dict[str, Entry] = field(default_factory=dict)
    repeats: list[str] = field(default_factory=list)
    restated: list[str] = field(default_factory=list)
    half_positioned: list[str] = field(default_factory=list)

    def add(self, entry: Entry) -> int:
        """Add an entry to its thread, and return its approximate size in characters."""

        def refuse(message: str) -> InputError:
            return InputError(message, self.source, entry.line)

        if not entry.id or not all(pair.id for pair in entry.pairs):
            raise refuse(empty_id_message(entry.id))
        lengths = [len(pair.question) for pair in entry.pairs]
        lengths += [len(pair.answer) for pair in entry.pairs]
        if max([len(entry.query), *lengths]) > limits.TEXT_CHARACTERS:
            raise refuse(f"a text is over {limits.TEXT_CHARACTERS:,} characters; shorten it")
        thread = self.threads.setdefault(canonical_id(entry.id), Entry(entry.id, "", []))
        thread.query, thread.semeval = thread.query or entry.query, entry.semeval
        if entry.query not in ("", thread.query) and _words(entry.query) != _words(thread.query):
            # SemEval's files restate some queries. Users cannot mend those, so the id decides.
            if not entry.semeval:
                raise refuse(f"query {entry.id} had another text before; give each its own id")
            self.restated.append(entry.id)
        thread.pairs += entry.pairs
        if len(thread.pairs) > limits.CANDIDATES_PER_THREAD:
            raise refuse(
                f"query {entry.id} has over {limits.CANDIDATES_PER_THREAD:,} candidates; keep the "
                "search engine's best, or use `index` and `ask`"
            )
        return len(entry.query) + sum(lengths) + 100 * len(entry.pairs)

    def take(self, labelled: bool) -> Dataset:
        """Return the threads so far as a dataset, and start afresh."""
        entries, self.threads = self.threads.values(), {}
        for entry in entries:
            entry.pairs = self._distinct(entry)
            if len({pair.position is None for pair in entry.pairs}) > 1:
                self.half_positioned.append(entry.id)
        pairs = [pair for entry in entries for pair in entry.pairs]
        facts = iter(numeric_facts([pair.facts for pair in pairs], self.source))
        threads = []
        for entry in entries:
            candidates = tuple(
                Candidate(pair.id, pair.question, pair.answer, pair.position, next(facts))
                for pair in entry.pairs
            )
            threads.append(Thread(entry.id, entry.query, candidates, entry.semeval))
        labels = Labels(np.full(len(pairs), UNLABELLED, dtype=np.int64), np.ones(len(pairs)))
        if labelled:
            labels.grades[:] = [parse_grade(pair.label, self.source, pair.line) for pair in pairs]
            labels.weights[:] = [
                parse_weight(pair.weight, self.source, pair.line) for pair in pairs
            ]
        return Dataset(Threads(tuple(threads)), labels, self.source)

    def _distinct(self, entry: Entry) -> list[EntryPair]:
        first: dict[str, EntryPair] = {}
        for pair in entry.pairs:
            if (key := canonical_id(pair.id)) in first:
                self.repeats.append(f"{entry.id}/{pair.id}")
            first.setdefault(key, pair)
        return list(first.values())

    def report(self) -> None:
        def tell(ids: list[str], of_one: str, of_several: str) -> None:
            if ids:
                warn(f"{self.source}: {plural(len(ids), of_one, of_several)}: {some(ids, 3)}")

        tell(
            self.repeats,
            "repeated (query, candidate) pair keeps its first position only",
            "repeated (query, candidate) pairs keep their first position only",
        )
        tell(
            sorted({*self.restated}),
            "query is restated in other words, and keeps its first",
            "queries are restated in other words, and keep their first",
        )
        tell(
            self.half_positioned,
            "query gives only some candidates a position, so the positions are ignored",
            "queries give only some candidates a position, so the positions are ignored",
        )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
