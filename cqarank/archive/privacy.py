"""Removing from a fitted model what could reveal a single post.

The model is kept when posts are deleted. So it holds hashes in place of words, nothing about a word
that few posts have, and only rough counts. An exact count, less the posts that remain, would tell
whether a deleted post had that word.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from cqarank.arrays import Ints
from cqarank.rankers.base import Ranker
from cqarank.rankers.latent.pieces import split_into_pieces, whole_words
from cqarank.rankers.latent.qa_vectors import QaVectors
from cqarank.rankers.latent.training_pairs import synonyms
from cqarank.text.statistics import HashedValues, WordStatistics
from cqarank.text.word_weights import WordWeights

FEWEST_POSTS = 5
"""A word in fewer posts than this is forgotten, and is then treated as an unseen word."""
_RARE = 2.0
"""The number of posts that a forgotten or unseen word is assumed to be in."""


def forget_rare_words(member: Ranker) -> None:
    """Change a fitted member's state to its rough and hashed form."""
    for name, value in list(vars(member).items()):
        if isinstance(value, QaVectors):
            setattr(member, name, _rough_vectors(value))
        elif isinstance(value, WordWeights):
            setattr(member, name, _rough_weights(value))
        elif isinstance(value, WordStatistics):
            setattr(member, name, _rough_statistics(value))


def _rough_vectors(vectors: QaVectors) -> QaVectors:
    kept = np.isin(vectors.pieces, _common_pieces(vectors.weights) if vectors.pairs else [])
    weights = _rough_weights(vectors.weights)
    return replace(
        vectors, weights=weights, pieces=vectors.pieces[kept], vectors=vectors.vectors[kept]
    )


def _rough_statistics(exact: WordStatistics) -> WordStatistics:
    """Round the counts into bands: 5 to 9 get one value, 10 to 19 another, and so on."""
    counts = exact.frequencies.hashed
    common = counts.values >= FEWEST_POSTS
    rough = FEWEST_POSTS * 2 ** (np.floor(np.log2(counts.values[common] / FEWEST_POSTS)) + 0.4)
    rough, rare = rough.clip(0, exact.documents), min(_RARE, exact.documents / 2)
    return replace(exact, frequencies=HashedValues([], rough, counts.hashes[common], rare))


def _rough_weights(exact: WordWeights) -> WordWeights:
    statistics = _rough_statistics(exact.statistics)
    rough = statistics.frequencies.hashed
    repeats, counts = (
        each.hashed.of_hashes(rough.hashes)
        for each in (exact.repeats, exact.statistics.frequencies)
    )
    rate = 2 ** np.rint(np.log2((repeats + 1) / (counts + 1)))
    rough_repeats = HashedValues([], (rate * (rough.values + 1) - 1).clip(0), rough.hashes)
    return replace(exact, statistics=statistics, repeats=rough_repeats)


def _common_pieces(weights: WordWeights) -> Ints:
    """List the word pieces that enough posts have for their vectors to be kept.

    Every name of a common concept is kept too, since synonyms are trained on each other.
    """
    counts, names = weights.statistics.frequencies, synonyms(weights.analyser, weights.language)
    pieces, shares = split_into_pieces(counts.words)
    common = names.matrix().sign() @ counts.of(names.vocabulary) >= FEWEST_POSTS
    return np.append(
        pieces[(shares > 0).T @ counts.values >= FEWEST_POSTS],
        whole_words(names.vocabulary)[names.ids[common[names.rows]]],
    )
