"""Finding the posts that are near a question, and measuring how near each is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cqarank.archive.filters import Condition
from cqarank.archive.model import Description, HashedTexts
from cqarank.archive.signs import agreements, unit_vectors
from cqarank.archive.snapshot import Snapshot, popularity_by
from cqarank.archive.store import Postings, Store
from cqarank.archive.subject import QuestionSubject
from cqarank.arrays import Bools, Floats, Ints, offsets_of

DEPTH = 100
"""How many rows each way of retrieval gives."""
LIKENESSES = ("words", "coverage", "breadth", "concepts", "qa2vec", "neural")
"""The cosine of topical words; the root of the share of the question's weight that a post covers;
the plain share of its words; and the cosines of concepts and of the two kinds of vector."""
SIGNALS = (*LIKENESSES, "other_subject", "length", "votes", "duplicates", "unanswered")

# What these count beside the cosine of words, in choosing the rows to measure.
_COVERAGE, _CONCEPTS, _POPULARITY = 2.0, 0.5, 0.5
# In an archive too small to train vectors, another name of a concept is worth this much of a word.
_SYNONYM = 0.75
_SHORTLISTED_BY_SIGNS = 3
_MOST_WORDS = 256
_LONG_QUESTION = 150


class Retrieved(NamedTuple):
    """What a post's entry says does not depend on which others were retrieved."""

    rows: Ints
    signals: Floats
    """Posts x `SIGNALS`. Each likeness is the highest of the post's own and its duplicates'."""

    def of(self, signal: str) -> Floats:
        return self.signals[:, SIGNALS.index(signal)]


class Wording(NamedTuple):
    """How many of the posts that were searched have each of a question's words."""

    posts: int
    found: Ints
    expected: Floats
    """How many would have it in everyday language."""


class Search:
    """One question, within one transaction."""

    def __init__(
        self,
        store: Store,
        snapshot: Snapshot,
        asked: Description,
        number: int = 0,
        where: Sequence[Condition] = (),
        hidden: Iterable[int] = (),
    ) -> None:
        """The question is text `number` of `asked`. The `hidden` rows count for nothing."""
        self._store, self._snapshot = store, snapshot
        self._usable = _usable(store, snapshot, where, list(hidden))
        self._vectors = [each[number] for each in asked.vectors]
        self._named = 0.0 if asked.named is None else float(asked.named[number])
        columns, self._asked, self._words = self._look_up(asked.words, number)
        self._everyday = asked.everyday[columns]
        concepts, weights, found = self._look_up(asked.concepts, number)
        named = asked.namings[number]
        self._subject = QuestionSubject.of(columns, self._asked, self._everyday, named, concepts)
        self._concepts = found
        self._by_concepts = self._totals(found, weights[found.terms] * found.weights)

    def nearest(self, depth: int = DEPTH) -> Retrieved:
        """Those that words, concepts or vectors put first. A duplicate gives its original."""
        asked = self._asked[self._words.terms]
        by_words = self._totals(self._words, asked * (self._words.weights + _COVERAGE * asked))
        by_all = by_words + _CONCEPTS * self._by_concepts
        by_all += _POPULARITY * self._snapshot.popularity * (by_all > 0)
        found = [self._highest(by_words, depth), self._highest(by_all, depth)]
        bounds = offsets_of([-(-len(vector) // 64) for vector in self._vectors])
        for kind, vector in enumerate(self._vectors):
            if vector.any():
                signs = [each[bounds[kind] : bounds[kind + 1]] for each in self._snapshot.signs]
                rows = self._highest(agreements(signs, vector), depth * _SHORTLISTED_BY_SIGNS)
                found.append(rows[np.argsort(-self._cosines(rows)[kind], kind="stable")[:depth]])
        posts = self._snapshot.links.originals_of(np.concatenate(found))
        return self.evidence(posts[self._usable[posts]])

    def evidence(self, posts: Ints) -> Retrieved:
        owners, duplicates = self._snapshot.links.duplicates_of(posts)
        owners, duplicates = owners[self._usable[duplicates]], duplicates[self._usable[duplicates]]
        rows, places = np.unique(np.concatenate([posts, duplicates]), return_inverse=True)
        words = self._within(self._words, rows)
        likeness, of_duplicates = np.split(self._likeness(rows, words)[places], [len(posts)])
        np.maximum.at(likeness, owners, of_duplicates)
        lack, of_duplicates = np.split(self._lack_of_subject(rows, words)[places], [len(posts)])
        np.minimum.at(lack, owners, of_duplicates)
        facts = self._snapshot.facts[posts]
        length = np.log1p(facts["length"].astype(float)) / np.log1p(_LONG_QUESTION)
        popularity = popularity_by(facts["votes"], np.bincount(owners, minlength=len(posts)))
        unanswered = (facts["answers"] == 0) & self._snapshot.has_answers
        return Retrieved(posts, np.column_stack([likeness, lack, length, *popularity, unanswered]))

    def wording(self) -> Wording:
        posts = int(np.count_nonzero(self._usable))
        found = np.bincount(self._words.terms, self._usable[self._words.rows], len(self._asked))
        return Wording(posts, found.astype(np.int64), posts * self._everyday)

    def _likeness(self, rows: Ints, words: Postings) -> Floats:
        asked = self._asked[words.terms]
        cosine, covered, shared = (
            np.bincount(words.rows, parts, len(rows))
            for parts in (asked * words.weights, asked**2, None)
        )
        breadth, cosines = shared / max(len(self._asked), 1), self._cosines(rows)
        neural = cosines[1] if len(cosines) > 1 else np.zeros(len(rows))
        concepts = self._by_concepts[rows]
        worded = np.array([cosine, np.sqrt(covered), breadth, cosines[0]])
        worded += (1 - worded) * _SYNONYM * np.sqrt(self._named) * concepts**2
        return np.column_stack([*worded[:3], concepts, worded[3], neural])

    def _lack_of_subject(self, rows: Ints, words: Postings) -> Floats:
        if self._subject is None:
            return np.zeros(len(rows))
        return self._subject.lack(len(rows), words, self._within(self._concepts, rows))

    def _within(self, postings: Postings, rows: Ints) -> Postings:
        """Those of the sorted `rows`, which are numbered from 0."""
        wanted = np.zeros(len(self._usable), dtype=bool)
        wanted[rows] = True
        entries = np.flatnonzero(wanted[postings.rows])
        places = np.searchsorted(rows, postings.rows[entries])
        return Postings(postings.terms[entries], places, postings.weights[entries])

    def _cosines(self, rows: Ints) -> list[Floats]:
        bounds = offsets_of([len(vector) for vector in self._vectors])
        stored = self._store.vectors(rows).reshape(len(rows), bounds[-1])
        # The low bits of a matrix product would change with the other rows.
        return [
            np.einsum("ij,j->i", unit_vectors(each), vector)
            for each, vector in zip(np.split(stored, bounds[1:-1], 1), self._vectors, strict=True)
        ]

    def _look_up(self, terms: HashedTexts, number: int) -> tuple[Ints, Floats, Postings]:
        """The question's columns, weights and postings. A long one keeps its heaviest terms."""
        own = slice(*terms.weights.indptr[number : number + 2])
        weights, columns = terms.weights.data[own], terms.weights.indices[own]
        kept = np.argsort(-weights, kind="stable")[:_MOST_WORDS]
        postings = self._store.postings(terms.hashes[columns[kept]], len(self._snapshot.blocks))
        return columns[kept], weights[kept].astype(np.float32), postings

    def _totals(self, postings: Postings, parts: Floats) -> Floats:
        totals = np.zeros(len(self._usable), np.float32)
        np.add.at(totals, postings.rows, parts)
        return totals

    def _highest(self, scores: Floats | Ints, count: int) -> Ints:
        """The best usable rows that score at all. Ties go to the earlier row."""
        scores = scores * self._usable
        # The best of a sample bound the best of all, which spares sorting nearly every row.
        sample = scores[:: max(1, int(np.sqrt(len(scores) / count)) // 4)]
        bar = np.partition(sample, -count)[-count] if len(sample) >= count else 0
        rows = np.flatnonzero(scores >= bar if bar > 0 else scores > 0)
        return rows[np.argsort(-scores[rows].astype(np.float32), kind="stable")[:count]]


def _usable(
    store: Store, snapshot: Snapshot, where: Sequence[Condition], hidden: list[int]
) -> Bools:
    """The posts that may be shown, and the duplicates that lead to one."""
    usable, links = snapshot.live.copy(), snapshot.links
    for condition in where:
        usable &= condition.passed(store, snapshot.shown_facts, len(snapshot.blocks))
    usable[hidden] = False
    usable[links.duplicates] = False
    usable[links.duplicates[usable[links.originals]]] = True
    if hidden:
        behind = links.behind(np.intersect1d(hidden, links.duplicates).tolist())
        # In a circle of links, the original is behind its own duplicates.
        usable[np.intersect1d(np.array(behind, dtype=np.int64), links.duplicates)] = False
    return usable
