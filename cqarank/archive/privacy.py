"""A fitted model outlives the posts that are deleted from it, so it must say little of any one.

It holds hashes in place of words, nothing of a word that few posts have, and only rough counts:
an exact one, less the posts that remain, would tell whether a deleted post had that word.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from cqarank.arrays import Floats, Ints, look_up
from cqarank.rankers.base import Ranker
from cqarank.rankers.latent.pieces import hash_words, spell, whole_words
from cqarank.rankers.latent.qa_vectors import QaVectors
from cqarank.rankers.latent.training_pairs import synonyms
from cqarank.text.statistics import WordStatistics, WordValues
from cqarank.text.word_weights import WordWeights

FEWEST_POSTS = 5
"""A word of fewer is left out, and is then embedded as an unseen one."""
_RARE = 2.0
"""How many posts are taken to have such a word."""


@dataclass(frozen=True, eq=False)
class HashedValues(WordValues):
    kind = "hashed"

    hashes: Ints
    """Sorted. They stand for `words`, which is empty."""
    left_out: float = 0.0
    """The value of any other word."""

    @property
    def content(self) -> tuple[str | bytes, bytes]:
        return self.hashes.tobytes(), self.values.tobytes()

    def of(self, vocabulary: list[str], unknown: float = 0.0) -> Floats:
        return super().of(vocabulary, self.left_out)

    def places(self, vocabulary: list[str]) -> Ints:
        places = np.full(len(vocabulary), -1)
        found, where = look_up(self.hashes, hash_words(vocabulary))
        places[found] = where
        return places


def forget_rare_words(member: Ranker) -> None:
    """Change a fitted member's state to its rough and hashed form."""
    for name, value in list(vars(member).items()):
        if isinstance(value, QaVectors):
            setattr(member, name, _rough_vectors(value))
        elif isinstance(value, WordWeights):
            setattr(member, name, _rough_weights(value))
        elif isinstance(value, WordStatistics):
            setattr(member, name, _hashed_statistics(_rough_statistics(value)))


def _rough_vectors(vectors: QaVectors) -> QaVectors:
    kept = np.isin(vectors.pieces, _common_pieces(vectors.weights) if vectors.pairs else [])
    weights = _rough_weights(vectors.weights)
    return replace(
        vectors, weights=weights, pieces=vectors.pieces[kept], vectors=vectors.vectors[kept]
    )


def _rough_statistics(exact: WordStatistics) -> WordStatistics:
    """All the counts from 5 to 9 are one, as are those from 10 to 19, and so on."""
    words, counts = exact.frequencies.words, exact.frequencies.values
    common = np.flatnonzero(counts >= FEWEST_POSTS)
    rough = FEWEST_POSTS * 2 ** (np.floor(np.log2(counts[common] / FEWEST_POSTS)) + 0.4)
    frequencies = WordValues([words[each] for each in common], rough.clip(0, exact.documents))
    return replace(exact, frequencies=frequencies)


def _rough_weights(exact: WordWeights) -> WordWeights:
    statistics = _rough_statistics(exact.statistics)
    words, counts = statistics.frequencies.words, statistics.frequencies.values
    repeating = (exact.repeats.of(words) + 1) / (exact.statistics.frequencies.of(words) + 1)
    repeats = (2 ** np.rint(np.log2(repeating)) * (counts + 1) - 1).clip(0)
    return replace(
        exact, statistics=_hashed_statistics(statistics), repeats=_hashed(words, repeats)
    )


def _hashed_statistics(rough: WordStatistics) -> WordStatistics:
    counts = _hashed(rough.frequencies.words, rough.frequencies.values)
    return replace(rough, frequencies=replace(counts, left_out=min(_RARE, rough.documents / 2)))


def _hashed(words: list[str], values: Floats) -> HashedValues:
    order = np.argsort(hashes := hash_words(words))
    return HashedValues([], values[order], hashes[order])


def _common_pieces(weights: WordWeights) -> Ints:
    """With every name of a common concept, since those learn from each other."""
    counts, names = weights.statistics.frequencies, synonyms(weights.analyser, weights.language)
    pieces, shares = spell(counts.words)
    common = names.matrix().sign() @ counts.of(names.vocabulary) >= FEWEST_POSTS
    return np.append(
        pieces[(shares > 0).T @ counts.values >= FEWEST_POSTS],
        whole_words(names.vocabulary)[names.ids[common[names.rows]]],
    )
