"""The data model: threads, their labels, and the runs that rank them.

Unless it says otherwise, an array has one entry for each (query, candidate) pair, in the order of
the lines of an official run file.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, pairwise
from typing import Literal, NamedTuple

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, offsets_of, ratio, spans
from cqarank.memo import Memo

Field = Literal["question", "answer", "both"]
Part = Literal["query", Field]

UNLABELLED, IRRELEVANT, RELATED, DIRECT = -1, 0, 1, 2
GRADE_NAMES = {IRRELEVANT: "irrelevant", RELATED: "relevant", DIRECT: "direct"}


class Candidate(NamedTuple):
    id: str
    question: str
    answer: str
    position: int | None = None
    """The search engine's rank, where the input states one: lower is better."""
    facts: Mapping[str, float] = {}
    """Numeric metadata of the candidate, such as `votes`, `accepted` or `by_asker`."""

    def text(self, part: Field) -> str:
        if part == "both":
            return f"{self.question}\n{self.answer}"
        return self.question if part == "question" else self.answer


class Thread(NamedTuple):
    id: str
    query: str
    candidates: tuple[Candidate, ...]
    semeval: bool = False
    """Whether SemEval's own XML fixed the candidates' order."""


@dataclass(frozen=True, eq=False)
class Pairs:
    """Which (query, candidate) pairs there are, and arithmetic within each query's pairs."""

    query_ids: list[str]
    candidate_ids: list[str]
    sizes: Ints
    """The number of candidates of each query."""
    semeval: bool = False
    """Whether the order is SemEval's official one. Any other may be sorted by label."""

    def __len__(self) -> int:
        return len(self.candidate_ids)

    @cached_property
    def offsets(self) -> Ints:
        return offsets_of(self.sizes)

    @cached_property
    def thread_of(self) -> Ints:
        """For each pair, the index of its query."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def keys(self) -> list[tuple[str, str]]:
        queries = map(self.query_ids.__getitem__, self.thread_of.tolist())
        return list(zip(queries, self.candidate_ids, strict=True))

    @cached_property
    def query_order(self) -> Ints:
        """The queries' indices in a canonical order, for drawing folds and samples.

        Shuffling a table's rows thus changes no fold. SemEval's files keep their own order.
        """
        keys = [() if self.semeval else (len(query), query) for query in self.query_ids]
        return np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=np.int64)

    def same_as(self, other: Pairs) -> bool:
        """Whether they are the same pairs in the same order."""
        same_ids = self.query_ids == other.query_ids and self.candidate_ids == other.candidate_ids
        return same_ids and np.array_equal(self.sizes, other.sizes)

    def queries_named(self, chosen: Bools) -> list[str]:
        return list(compress(self.query_ids, chosen.tolist()))

    def slices(self) -> Iterator[slice]:
        """For each query, the slice of a per-pair array that holds its pairs."""
        return map(slice, self.offsets[:-1].tolist(), self.offsets[1:].tolist())

    def take(self, queries: Ints) -> tuple[Pairs, Ints]:
        """Select queries by index. Return their pairs, and those pairs' indices in this object."""
        rows = spans(self.offsets[queries], self.sizes[queries])
        query_ids = [self.query_ids[query] for query in queries]
        candidate_ids = [self.candidate_ids[row] for row in rows.tolist()]
        return Pairs(query_ids, candidate_ids, self.sizes[queries], self.semeval), rows

    def where(self, kept: Bools) -> Pairs:
        """Select pairs with a mask. Every query is kept, even if none of its pairs is."""
        if kept.all():
            return self
        rows = np.flatnonzero(kept)
        ids = list(map(self.candidate_ids.__getitem__, rows.tolist()))
        return replace(self, candidate_ids=ids, sizes=np.diff(rows.searchsorted(self.offsets)))

    def total(self, values: Floats | Ints | Bools) -> Floats:
        """For each query, the sum of its pairs' values."""
        return np.bincount(self.thread_of, values, len(self.sizes)).astype(float)

    def mean(self, values: Floats) -> Floats:
        """For each pair, the mean over its query's pairs. `highest` and `lowest` are alike."""
        return ratio(self.total(values), self.sizes)[self.thread_of]

    def highest(self, values: Floats) -> Floats:
        peaks = np.full(len(self.sizes), -np.inf)
        np.maximum.at(peaks, self.thread_of, values)
        return peaks[self.thread_of]

    def lowest(self, values: Floats) -> Floats:
        return -self.highest(-values)

    def z_scores(self, values: Floats) -> Floats:
        """Standard deviations from the query's mean. A constant gives 0."""
        # Measuring from the lowest value first keeps a constant's deviations exactly 0.
        raised = values - self.lowest(values)
        deviations = raised - self.mean(raised)
        return ratio(deviations, np.sqrt(self.mean(deviations**2)))

    def best_first(self, scores: Floats, wanted: Bools | None = None) -> Ints:
        """The pairs, query by query, by descending score.

        Ties keep SemEval's official order. Elsewhere the greater id comes first, as in trec_eval.
        Comparing ids is slow, so a tie that holds no `wanted` pair is left as it is.
        """
        within = self.thread_of[1:] == self.thread_of[:-1]
        unsorted = (within & ~(scores[1:] <= scores[:-1])).any()
        order = np.lexsort((-scores, self.thread_of)) if unsorted else np.arange(len(self))
        if self.semeval:
            return order
        ranked = scores[order]
        follows = np.append(False, within & (ranked[1:] == ranked[:-1]))
        places = np.flatnonzero(follows | np.roll(follows, -1))
        rows, ties = order[places], np.cumsum(~follows[places])
        if wanted is not None:
            kept = np.bincount(ties, wanted[rows])[ties] > 0
            places, rows, ties = places[kept], rows[kept], ties[kept]
        tied, id_of = rows.tolist(), self.candidate_ids.__getitem__
        for start, end in pairwise(np.flatnonzero(np.diff(ties, prepend=0, append=0)).tolist()):
            tied[start:end] = sorted(tied[start:end], key=id_of, reverse=True)
        order[places] = tied
        return order

    def ranks(self, scores: Floats) -> Ints:
        """Each pair's place in its query's ranking, from 1."""
        ranks = np.empty(len(self), dtype=np.int64)
        ranks[self.best_first(scores)] = np.arange(len(self)) - self.offsets[self.thread_of] + 1
        return ranks


@dataclass(frozen=True)
class Language:
    code: str
    stop_words: tuple[str, ...] = ()
    """The user's own stop words, which are added to those of the language."""


@dataclass(frozen=True, eq=False)
class Threads:
    """All that a ranker may see: texts, positions and facts, and no labels."""

    items: tuple[Thread, ...]
    translation: Threads | None = None
    """The same pairs in another language."""
    language: Language | None = None
    """The texts' language, which a ranker sets for its steps. None means Arabic or English."""
    memo: Memo = field(default_factory=Memo, init=False, repr=False)
    """Where `per_input` keeps the analysis that rankers share."""

    def __iter__(self) -> Iterator[Thread]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    @cached_property
    def candidates(self) -> list[Candidate]:
        return [candidate for thread in self for candidate in thread.candidates]

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(
            [thread.id for thread in self],
            [candidate.id for candidate in self.candidates],
            np.array([len(thread.candidates) for thread in self], dtype=np.int64),
            all(thread.semeval for thread in self),
        )

    @cached_property
    def has_positions(self) -> Bools:
        """For each pair, whether every candidate of its thread has a search engine rank.

        The order of rows is no substitute, because a file may be sorted by label.
        """
        unstated = np.array([each.position is None for each in self.candidates], dtype=bool)
        return np.asarray(self.pairs.total(unstated) == 0)[self.pairs.thread_of]

    @cached_property
    def positions(self) -> Ints:
        """The engine's rank where `has_positions`, and otherwise the row's place in its thread."""
        stated = np.array([each.position or 0 for each in self.candidates], dtype=np.int64)
        places = np.arange(len(stated)) - self.pairs.offsets[self.pairs.thread_of] + 1
        return np.where(self.has_positions, stated, places)

    @cached_property
    def fact_names(self) -> list[str]:
        return sorted({name for each in self.candidates for name in each.facts})

    def fact(self, name: str) -> Floats:
        """The value of one fact for each pair, or NaN where the pair lacks it."""
        return np.array([each.facts.get(name, np.nan) for each in self.candidates], dtype=float)

    @cached_property
    def queries(self) -> list[str]:
        return [thread.query for thread in self]

    def texts(self, part: Field) -> list[str]:
        return [candidate.text(part) for candidate in self.candidates]

    def all_questions(self) -> list[str]:
        """The queries, and then each pair's question."""
        return self.queries + self.texts("question")

    def take(self, queries: Iterable[int] | Ints) -> Threads:
        chosen = [int(query) for query in queries]
        translation = None if self.translation is None else self.translation.take(chosen)
        return Threads(tuple(self.items[query] for query in chosen), translation, self.language)


@dataclass(frozen=True, eq=False)
class Labels:
    grades: Ints
    """UNLABELLED, IRRELEVANT, RELATED or DIRECT."""
    weights: Floats
    """The confidence of each label: SemEval's `QAconf`, or 1 if the file gives none."""

    @property
    def known(self) -> Bools:
        return self.grades > UNLABELLED

    @property
    def relevant(self) -> Bools:
        return self.grades >= RELATED

    def take(self, rows: Ints) -> Labels:
        return Labels(self.grades[rows], self.weights[rows])

    def hiding(self, hidden: Bools) -> Labels:
        """The labels as they would be if nobody had judged those pairs."""
        return Labels(np.where(hidden, UNLABELLED, self.grades), np.where(hidden, 1, self.weights))


@dataclass(frozen=True, eq=False)
class Dataset:
    """What a thread file holds."""

    threads: Threads
    labels: Labels
    source: str = "the input"
    gold: Gold | None = None
    """The labels' own file, if they did not come from the thread file."""

    @property
    def label_model(self) -> str:
        """The model that gave its labels. It is empty where people did."""
        return self.gold.model if self.gold else ""

    def take(self, queries: Ints) -> Dataset:
        _, rows = self.threads.pairs.take(queries)
        return Dataset(self.threads.take(queries), self.labels.take(rows), self.source)


@dataclass(frozen=True, eq=False)
class Gold:
    """The right answers: every pair has a label, and every query a pair."""

    pairs: Pairs
    labels: Labels
    positions: Ints | None = None
    """The search engine's ranks, where the file states them all."""
    source: str = "the gold labels"
    pooled: bool = False
    """Whether these are TREC qrels.

    Their grades may exceed 2, and a pair that they do not list counts as irrelevant.
    """
    partial: bool = False
    """Whether only some pairs were judged. Metrics then ignore the other pairs of a run."""
    targeted: frozenset[str] = frozenset()
    """The queries whose pairs were judged because of some runs, and so are no random sample."""
    model: str = ""
    """The model that gave these labels. It is empty where people did."""
    predicted: Gold | None = None
    """A model's labels for the same task. They are kept apart from these, which people gave."""

    @cached_property
    def relevant_pairs(self) -> Pairs:
        return self.pairs.where(self.labels.relevant)

    def take(self, queries: Ints) -> Gold:
        return self._part(*self.pairs.take(queries))

    def where(self, kept: Bools) -> Gold:
        return self._part(self.pairs.where(kept), np.flatnonzero(kept))

    def _part(self, pairs: Pairs, rows: Ints) -> Gold:
        positions = None if self.positions is None else self.positions[rows]
        return replace(self, pairs=pairs, labels=self.labels.take(rows), positions=positions)


@dataclass(frozen=True, eq=False)
class Run:
    """A system's answer: a score and a true/false decision for every pair."""

    pairs: Pairs
    scores: Floats
    decisions: Bools
    name: str = "cqarank"
    decided: bool = True
    """Whether the run has real decisions.

    A TREC run has none, so its `decisions` are all false and are not evaluated.
    """

    @property
    def retrieved(self) -> Bools:
        """Whether this run ranked each pair. Pairs that only other runs hold score -inf."""
        return self.scores > -np.inf

    def take(self, queries: Ints) -> Run:
        pairs, rows = self.pairs.take(queries)
        return replace(self, pairs=pairs, scores=self.scores[rows], decisions=self.decisions[rows])
