"""Word vectors learned from a forum's own questions and answers, with no labels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cqarank.arrays import Floats, Ints, look_up
from cqarank.rankers.latent.contrastive import train, used_columns
from cqarank.rankers.latent.pieces import random_signs, spell
from cqarank.rankers.latent.training_pairs import as_threads, training_pairs
from cqarank.text.analysers import Analyser, analyse, analysed, in_language
from cqarank.text.tokens import Tokens
from cqarank.text.word_weights import WordWeights
from cqarank.threads import Language, Threads

SIZE, EPOCHS, MOST_PAIRS = 256, 3, 100_000
ANSWER_SHARE = 0.6

_FEWEST_PAIRS = 200
_MOST_PIECES = 100_000
_UNIT = 24
"""What 1 is stored as, in a byte."""
_WORDS_AT_ONCE = 4_096
_LEAD, _DAMPING = 20, 0.7


@dataclass(frozen=True, eq=False)
class QaVectors:
    """A word is the sum of its pieces, and a text the weighted sum of its words.

    Every piece starts at a random vector, so cosines start near TF-IDF's, and a word that training
    never saw still matches itself. Only the pieces that training moved are stored.
    """

    weights: WordWeights
    seed: int
    pairs: int
    """How many distinct pairs it learned from: 0 if there were too few."""
    pieces: Ints
    vectors: Ints

    @staticmethod
    def from_pairs(
        pairs: Iterable[tuple[str, str]],
        analyser: Analyser,
        language: Language | None = None,
        **how: int,
    ) -> QaVectors:
        """From a stream of (question, answer), of any length. `how` is as for `learn`."""
        threads = in_language(as_threads(pairs, how.get("limit", MOST_PAIRS)), language)
        return QaVectors.learn(threads, analyser, **how)

    @staticmethod
    def learn(
        threads: Threads,
        analyser: Analyser,
        size: int = SIZE,
        epochs: int = EPOCHS,
        limit: int = MOST_PAIRS,
        seed: int = 0,
    ) -> QaVectors:
        weights, text = WordWeights.learn(threads, analyser), analysed(threads, analyser)
        questions, answers = training_pairs(text, limit)
        if len(questions) < _FEWEST_PAIRS or not epochs:
            return QaVectors(weights, seed, 0, np.zeros(0, np.int64), np.zeros((0, size), np.int8))
        word_weights = weights.of(text.vocabulary)
        sides = _bags(questions, word_weights), _bags(answers, word_weights)
        pieces, shares = spell(text.vocabulary)
        uses = (shares > 0).T @ np.bincount((sides[0] + sides[1]).indices, None, len(word_weights))
        commonest = np.argsort(-uses, kind="stable")
        learned = min(int((uses > 1).sum()), _MOST_PIECES)
        pieces, shares = pieces[commonest], shares[:, commonest]
        vectors = random_signs(pieces, size, seed).astype(np.float32)
        train(vectors, learned, shares, sides, epochs, seed)
        kept = np.argsort(pieces[:learned])
        stored = np.rint(vectors[kept] * _UNIT).clip(-127, 127).astype(np.int8)
        return QaVectors(weights, seed, len(questions), pieces[kept], stored)

    @property
    def size(self) -> int:
        return int(self.vectors.shape[1])

    def embed(self, texts: Sequence[str]) -> Floats:
        """A float32 row of unit length a text, or of zeros for one with no words."""
        tokens = analyse(texts, self.weights.analyser, self.weights.language)
        return self.over(tokens.vocabulary).texts(tokens)

    def embed_pairs(self, questions: Sequence[str], answers: Sequence[str]) -> Floats:
        """The rows that a query's is compared with."""
        tokens = analyse([*questions, *answers], self.weights.analyser, self.weights.language)
        sides = map(tokens.take, np.split(np.arange(len(tokens)), 2))
        return self.over(tokens.vocabulary).pairs(*sides)

    def over(self, vocabulary: list[str]) -> Embedder:
        """For texts that are analysed already."""
        return Embedder(self.weights.of(vocabulary), self._word_vectors(vocabulary))

    def nearest(self, text: str, top: int = 10) -> list[tuple[str, float]]:
        """The forum's analysed words that lie nearest to a word or phrase, with their cosines."""
        words, vectors = self._common_words
        cosines, own = (
            vectors @ self.embed([text])[0],
            analyse([text], self.weights.analyser, self.weights.language),
        )
        best = np.argsort(-cosines, kind="stable")[: top + len(own.vocabulary)]
        found = [(words[row], float(cosines[row])) for row in best if cosines[row] > 0]
        return [each for each in found if each[0] not in own.vocabulary][:top]

    @cached_property
    def _common_words(self) -> tuple[list[str], Floats]:
        counted = self.weights.statistics.frequencies
        commonest = np.argsort(-counted.values, kind="stable")[:_MOST_PIECES]
        words = [counted.words[row] for row in commonest if counted.values[row] > 1]
        return words, _unit(self._word_vectors(words))

    def _word_vectors(self, words: list[str]) -> Floats:
        pieces, shares = spell(words)
        table = random_signs(pieces, self.size, self.seed) * np.int8(_UNIT)
        found, places = look_up(self.pieces, pieces)
        table[found] = self.vectors[places]
        vectors = np.empty((len(words), self.size), np.float32)
        for start in range(0, len(words), _WORDS_AT_ONCE):
            used, block = used_columns(shares[start : start + _WORDS_AT_ONCE])
            vectors[start : start + _WORDS_AT_ONCE] = block @ table[used].astype(np.float32)
        return vectors


@dataclass(frozen=True, eq=False)
class Embedder:
    """The weights and vectors of one vocabulary. A text's vector depends on that text alone."""

    weights: Floats
    vectors: Floats

    def texts(self, texts: Tokens) -> Floats:
        return _unit(_bags(texts, self.weights) @ self.vectors)

    def pairs(self, questions: Tokens, answers: Tokens) -> Floats:
        return _unit(self.texts(questions) + ANSWER_SHARE * self.texts(answers))


def _bags(texts: Tokens, weights: Floats) -> Any:
    from cqarank.rankers.bases.topical import _weigh

    return _weigh(texts, weights, _LEAD).astype(np.float32)


def _unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    vectors /= np.where(lengths > 0, lengths, 1)
    return vectors
