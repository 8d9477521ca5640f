"""What a short question is about, and which posts lack it.

Short questions about different drugs share all their words but one, so they look alike by every
cosine. That one word has most of the question's weight, as no word of a long question has.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cqarank.archive.store import Postings
from cqarank.arrays import Floats, Ints, offsets_of, spans
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import tagged, words_in
from cqarank.text.analysers import Analyser, analysed
from cqarank.text.reducing import reduced
from cqarank.text.tokens import Tokens
from cqarank.threads import Threads

_SUBJECT_SHARE = 0.5
# A drug or a disease is the subject although a rarer or misspelt word stands beside it.
_EMPHASIS = {"drug": 4.0, "disease": 4.0}
# Where such a term or a rare word weighs less, a post only lists it, as among interactions.
_IN_PASSING, _RARE = 0.07, 2e-4
# A longer question tells a story, in which a term is one fact among others.
_MOST_WORDS = 12


class Naming(NamedTuple):
    """The concept that a word names, alone or with its neighbours."""

    concept: int = -1
    emphasis: float = 1.0


def namings(threads: Threads, lexicon: Lexicon, analyser: Analyser) -> list[dict[int, Naming]]:
    """Of each short query's words, by their places in the analysed vocabulary."""
    text, found = analysed(threads, analyser), tagged(threads, lexicon, "query")
    distinct_words = np.bincount(text.queries.bags.rows, minlength=len(threads))
    found = found.keep(distinct_words[found.rows] <= _MOST_WORDS)
    named: list[dict[int, Naming]] = [{} for _ in threads]
    if not len(found.rows):
        return named
    words = words_in(threads, "query")
    ids = words.ids[spans(words.offsets[found.rows] + found.starts, found.lengths)]
    names = Tokens(words.vocabulary, ids, offsets_of(found.lengths))
    stems = reduced(names, analyser, threads.language).lists()
    places = {word: place for place, word in enumerate(text.vocabulary)}
    for row, concept, denied, name in zip(
        found.rows, found.concepts, found.negated, stems, strict=True
    ):
        naming = Naming(concept, 1.0 if denied else _EMPHASIS.get(lexicon.categories[concept], 1.0))
        named[row] |= {places[word]: naming for word in name if word in places}
    return named


class QuestionSubject:
    """A question's weight, shared among its parts: each concept, and each word that names none."""

    def __init__(
        self, weights: Floats, everyday: Floats, named: list[Naming], concepts: Ints
    ) -> None:
        """An entry a word, but for `concepts`, which are those that posts are searched for."""
        of_word = np.array([each.concept for each in named], dtype=np.int64)
        emphasis = np.array([each.emphasis for each in named])
        keys = np.where(of_word < 0, -1 - np.arange(len(named)), of_word)
        parts = np.unique(keys)
        self._words, self._concepts = keys[:, None] == parts, concepts[:, None] == parts
        self._least = np.where((emphasis > 1) | (everyday < _RARE), _IN_PASSING, 0)
        squares = (weights**2 * emphasis) @ self._words
        self._shares = squares / squares.sum()

    @staticmethod
    def of(
        columns: Ints, weights: Floats, everyday: Floats, named: dict[int, Naming], concepts: Ints
    ) -> QuestionSubject | None:
        """Of a question's words. None where no post could lack enough of them."""
        if len(columns) > _MOST_WORDS:
            return None
        namings = [named.get(column, Naming()) for column in columns]
        subject = QuestionSubject(weights, everyday, namings, concepts)
        return subject if np.linalg.norm(subject._shares) > _SUBJECT_SHARE else None

    def lack(self, posts: int, words: Postings, concepts: Postings) -> Floats:
        """0 for a post that has the subject, or else the norm of the shares that it lacks.

        So two heavy words can be one subject, but not many light ones. A post has a part by its
        concept, or by all its words.
        """
        has_word = np.zeros((posts, len(self._words)), dtype=bool)
        has_concept = np.zeros((posts, len(self._concepts)), dtype=bool)
        has_word[words.rows, words.terms] = words.weights > self._least[words.terms]
        has_concept[concepts.rows, concepts.terms] = True
        lacking = (~has_word @ self._words) & ~(has_concept @ self._concepts)
        share = np.linalg.norm(lacking * self._shares, axis=1)
        return np.where(share > _SUBJECT_SHARE, share, 0)
