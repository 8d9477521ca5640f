"""Word statistics that hold no word, so that a deleted post leaves none behind in them."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from cqarank.arrays import Ints, look_up
from cqarank.rankers.latent.pieces import hash_words
from cqarank.text.statistics import WordValues
from cqarank.text.word_weights import WordWeights


@dataclass(frozen=True, eq=False)
class HashedValues(WordValues):
    kind = "hashed"

    hashes: Ints
    """Sorted. They stand for `words`, which is empty."""

    def places(self, vocabulary: list[str]) -> Ints:
        places = np.full(len(vocabulary), -1)
        found, where = look_up(self.hashes, hash_words(vocabulary))
        places[found] = where
        return places


def hashed(weights: WordWeights) -> WordWeights:
    """A word of only one post is left out altogether, and then weighs as an unseen one."""
    counted = weights.statistics.frequencies

    def of(values: WordValues) -> HashedValues:
        shared = counted.of(values.words) > 1
        hashes = hash_words(values.words)[shared]
        order = np.argsort(hashes)
        return HashedValues([], values.values[shared][order], hashes[order])

    statistics = replace(weights.statistics, frequencies=of(counted))
    return replace(weights, statistics=statistics, repeats=of(weights.repeats))
