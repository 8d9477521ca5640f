"""Finding the posts that are worth scoring for a question."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cqarank.archive.filters import Condition
from cqarank.archive.model import EncodedTexts, HashedTexts
from cqarank.archive.signs import matching_signs, unit_vectors
from cqarank.archive.snapshot import Snapshot
from cqarank.archive.store import Postings, Store
from cqarank.arrays import Bools, Floats, Ints, distinct, offsets_of

DEPTH = 30
"""How many of the nearest rows are scored. Some popular ones may join them."""

# The weights of these signals in choosing rows, where the cosine of words has weight 1. They need
# only be rough, since the ranker scores the chosen rows afterwards.
_COVERAGE, _CONCEPTS, _POPULARITY, _VECTORS = 2.0, 0.5, 3.0, (2.0, 5.0)
# For each row that is wanted, this many are found by words, and by each vector's signs.
_BY_WORDS, _BY_SIGNS = 2, 5
_MOST_WORDS = 256


class Retrieved(NamedTuple):
    """An entry for each wording of a post: its own text, or that of a closed duplicate."""

    wordings: Ints
    originals: Ints
    """For each entry, the row of the post to show. `wordings` has the row whose text matched."""
    cosines: Floats
    """The cosines with the question: a row for each kind of vector, and a column for each entry."""


class WordCounts(NamedTuple):
    """How many of the posts that were searched have each of a question's words."""

    posts: int
    words: list[str]
    found: Ints


class Search:
    """The search for one question's nearest posts, within one transaction."""

    def __init__(
        self,
        store: Store,
        snapshot: Snapshot,
        asked: EncodedTexts,
        number: int = 0,
        where: Sequence[Condition] = (),
        hidden: Iterable[int] = (),
    ) -> None:
        """The question is text `number` of `asked`. The `hidden` rows are never found."""
        self._store, self._snapshot = store, snapshot
        self.usable = usable_rows(store, snapshot, where, list(hidden))
        self.vectors = [each[number] for each in asked.vectors]
        self.reliabilities = np.array(asked.reliabilities)
        self._by_text = np.zeros(len(self.usable), np.float32)
        columns, weights, found = self._look_up(asked.words, number)
        self._add(found, weights, _COVERAGE * weights**2)
        self._words = [asked.vocabulary[n] for n in columns]
        posts = int(np.count_nonzero(self.usable))
        self.word_counts = WordCounts(posts, self._words, found.count_among(self.usable))
        columns, weights, found = self._look_up(asked.concepts, number)
        self._add(found, _CONCEPTS * weights, 0 * weights)
        self.known_concepts = columns[found.count_among(self.usable) > 0]
        """Those of the question's concepts that some usable post asks about."""

    def boost(self, rows: Ints, weights: Floats, shares: Floats) -> None:
        """Score these rows as if the question had one more word, with `weights` in them.

        Each row's gain is multiplied by its value in `shares`.
        """
        own = 1 / np.sqrt(max(len(self._words), 1))
        self._by_text[rows] += shares * own * (weights + _COVERAGE * own)

    def nearest(self, depth: int = DEPTH, also: Iterable[int] = ()) -> Retrieved:
        """Retrieve the nearest rows by words, concepts and vectors.

        The rows in `also` are added, and so are the originals of any duplicates.
        """
        popularity, links = self._snapshot.popularity_of_originals, self._snapshot.links
        found = [self._highest(self._by_text, _BY_WORDS * depth)]
        if self._snapshot.has_popularity:
            popular = self._by_text + _POPULARITY * popularity * (self._by_text > 0)
            found.append(self._highest(popular, _BY_WORDS * depth))
        bounds = offsets_of([-(-len(vector) // 64) for vector in self.vectors])
        for kind, vector in enumerate(self.vectors):
            if vector.any():
                signs = [each[bounds[kind] : bounds[kind + 1]] for each in self._snapshot.signs]
                found.append(self._highest(matching_signs(signs, vector), _BY_SIGNS * depth))
        rows = distinct(*found)
        cosines = self._cosines(rows)
        nearness = self._by_text[rows] + (self.reliabilities * _VECTORS[: len(cosines)]) @ cosines
        rankings = nearness, nearness + _POPULARITY * popularity[rows]
        best = rows[distinct(*((-each).argsort(kind="stable")[:depth] for each in rankings))]
        added = np.array(sorted(set(also) - set(best.tolist())), dtype=np.int64)
        wordings, originals = links.with_originals(np.append(best, added))
        wordings, originals = wordings[self.usable[originals]], originals[self.usable[originals]]
        if len(links.duplicates) or len(added):
            return Retrieved(wordings, originals, self._cosines(wordings))
        return Retrieved(wordings, originals, cosines[:, np.searchsorted(rows, wordings)])

    def _cosines(self, rows: Ints) -> Floats:
        return stored_cosines(self._store.vectors(rows), self.vectors)

    def _look_up(self, terms: HashedTexts, number: int) -> tuple[Ints, Floats, Postings]:
        """Return the question's columns, weights and postings, for its heaviest terms only."""
        own = slice(*terms.weights.indptr[number : number + 2])
        weights, columns = terms.weights.data[own], terms.weights.indices[own]
        kept = np.argsort(-weights, kind="stable")[:_MOST_WORDS]
        postings = self._store.postings(terms.hashes[columns[kept]], len(self._snapshot.blocks))
        return columns[kept], weights[kept].astype(np.float32), postings

    def _add(self, postings: Postings, factors: Floats, bonuses: Floats) -> None:
        """For each term that a row has, add its weight there x its factor + its bonus."""
        parts = factors.repeat(postings.sizes)
        parts *= postings.weights
        parts += bonuses.repeat(postings.sizes)
        np.add.at(self._by_text, postings.rows, parts)

    def _highest(self, scores: Floats | Ints, count: int) -> Ints:
        """Return the best `count` usable rows that score above 0. Ties go to the earlier row."""
        scores = scores if self.word_counts.posts == len(scores) else scores * self.usable
        # A sample's `count`-th best score is a lower bound, so most rows need no sorting.
        sample = scores[:: max(1, int(np.sqrt(len(scores) / count)) // 4)]
        bar = np.partition(sample, -count)[-count] if len(sample) >= count else 0
        rows = np.flatnonzero(scores >= bar if bar > 0 else scores > 0)
        return rows[np.argsort(-scores[rows].astype(np.float32), kind="stable")[:count]]


def stored_cosines(stored: Ints, vectors: Sequence[Floats]) -> Floats:
    """Compute the cosines of a question's vectors with stored ones, given as bytes end to end.

    The result has a row for each kind of vector, and a column for each stored text.
    """
    bounds = offsets_of([len(vector) for vector in vectors])
    rows = stored.reshape(-1, bounds[-1])
    kinds = zip((rows[:, a:b] for a, b in pairwise(bounds.tolist())), vectors, strict=True)
    # This uses einsum, since a matrix product's low bits would depend on the other rows.
    return np.array([np.einsum("ij,j->i", unit_vectors(s), own) for s, own in kinds], float)


def passing_rows(store: Store, snapshot: Snapshot, where: Sequence[Condition]) -> Bools:
    """Which rows meet all the conditions themselves, whatever their originals do."""
    passing = snapshot.live.copy()
    for condition in where:
        passing &= condition.passed(store, snapshot.shown_facts, len(snapshot.blocks))
    return passing


def usable_rows(
    store: Store, snapshot: Snapshot, where: Sequence[Condition], hidden: list[int]
) -> Bools:
    """The posts that may be shown, and the duplicates that lead to one."""
    usable, links = passing_rows(store, snapshot, where), snapshot.links
    usable[hidden] = False
    usable[links.duplicates] = False
    usable[links.duplicates[usable[links.originals]]] = True
    if hidden:
        descendants = links.with_descendants(np.intersect1d(hidden, links.duplicates).tolist())
        # In a circle of links, the original descends from its own duplicates, and must stay.
        usable[np.intersect1d(np.array(descendants, dtype=np.int64), links.duplicates)] = False
    return usable
