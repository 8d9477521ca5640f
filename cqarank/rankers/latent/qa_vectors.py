"""Word vectors learned from a forum's own questions and answers, with no labels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cqarank.arrays import Floats, Ints, blocks, look_up
from cqarank.rankers.bases.topical import vocabulary_weights
from cqarank.rankers.latent.embedding import TextEmbedder, bags, unit
from cqarank.rankers.latent.pieces import random_signs, split_into_pieces
from cqarank.rankers.latent.qa_training import learn_pieces
from cqarank.rankers.latent.training_pairs import as_threads, synonyms, training_pairs
from cqarank.text.analysers import Analyser, analyse, analysed, in_language
from cqarank.text.tokens import Tokens
from cqarank.text.word_cache import WordCache
from cqarank.text.word_weights import WordWeights
from cqarank.threads import Language, Threads

SIZE, EPOCHS, MOST_PAIRS = 256, 2, 100_000

_FEWEST_PAIRS = 200
# In training, a word at this position in its text counts half.
_QUESTION_LEAD, _ANSWER_LEAD = 5, 10
_INT8_SCALE = 12
"""Vectors are multiplied by this before they are rounded to int8."""
_MOST_NEIGHBOURS = 60_000
_WORDS_AT_ONCE = 2_048
_REMEMBERED_BYTES = 20_000_000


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
        **options: int,
    ) -> QaVectors:
        """Learn from any number of (question, answer) pairs. `options` are those of `learn`."""
        threads = in_language(as_threads(pairs, options.get("limit", MOST_PAIRS)), language)
        return QaVectors.learn(threads, analyser, **options)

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
        word_weights = vocabulary_weights(threads, weights)
        sides = (
            bags(questions, word_weights, _QUESTION_LEAD),
            bags(answers, word_weights, _ANSWER_LEAD),
        )
        names = synonyms(analyser, weights.language)
        pieces, vectors = learn_pieces(sides, text.vocabulary, names, size, epochs, seed)
        vectors *= _INT8_SCALE
        stored = np.rint(vectors.clip(-127, 127, vectors), vectors).astype(np.int8)
        return QaVectors(weights, seed, len(questions), pieces, stored)

    @property
    def size(self) -> int:
        return int(self.vectors.shape[1])

    def embed(self, texts: Sequence[str]) -> Floats:
        """Embed each text as a float32 row of unit length. A text with no words gets zeros."""
        tokens = self._analysed(texts)
        return self.over(tokens.vocabulary).texts(tokens)

    def over(self, vocabulary: list[str]) -> TextEmbedder:
        """Return an embedder for texts that are already analysed into this vocabulary."""
        return TextEmbedder(self.weights.of(vocabulary), self.word_vectors(vocabulary))

    def nearest(self, text: str, top: int = 10) -> list[tuple[str, float]]:
        """The forum's analysed words that lie nearest to a word or phrase, with their cosines."""
        (words, vectors), own = self._common_words, self._analysed([text]).vocabulary
        cosines = vectors @ self.embed([text])[0]
        best = np.argsort(-cosines, kind="stable")[: top + len(own)]
        found = [(words[row], float(cosines[row])) for row in best if cosines[row] > 0]
        return [each for each in found if each[0] not in own][:top]

    def _analysed(self, texts: Sequence[str]) -> Tokens:
        return analyse(texts, self.weights.analyser, self.weights.language)

    @cached_property
    def _common_words(self) -> tuple[list[str], Floats]:
        counted = self.weights.statistics.frequencies
        commonest = np.argsort(-counted.values, kind="stable")[:_MOST_NEIGHBOURS]
        words = [counted.words[row] for row in commonest if counted.values[row] >= 3]
        return words, unit(self.word_vectors(words))

    def word_vectors(self, words: list[str]) -> Floats:
        if not self._remembered.is_worth_caching(words):
            vectors = np.empty((len(words), self.size), np.float32)
            for block in blocks(len(words), _WORDS_AT_ONCE):
                vectors[block] = self._summed_pieces(words[block])
            return vectors
        rows = bytearray().join(self._remembered.of(words))
        return np.frombuffer(rows, np.float32).reshape(-1, self.size)

    @cached_property
    def _remembered(self) -> WordCache[bytes]:
        return WordCache(self._as_bytes, _REMEMBERED_BYTES // (4 * self.size))

    def _as_bytes(self, words: list[str]) -> list[bytes]:
        return list(map(bytes, self._summed_pieces(words)))

    def _summed_pieces(self, words: list[str]) -> Floats:
        pieces, shares = split_into_pieces(words)
        found, places = look_up(self.pieces, pieces)
        table = np.empty((len(pieces), self.size), np.int8)
        table[found] = self.vectors[places]
        table[~found] = random_signs(pieces[~found], self.size, self.seed) * np.int8(_INT8_SCALE)
        return np.asarray(shares @ table.astype(np.float32))
