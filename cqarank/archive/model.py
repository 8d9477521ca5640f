"""The forum's fitted model: what turns posts and questions into things that can be compared."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from cqarank.archive.discretion import discreet, rough_statistics
from cqarank.archive.subject import Naming, namings
from cqarank.arrays import Floats, Ints, ratio
from cqarank.formats.forums.posts import Post
from cqarank.rankers.bases.topical import topical_vectors
from cqarank.rankers.latent.pieces import hash_words
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.rankers.latent.qa_vectors import QaVectors
from cqarank.rankers.neural.dense import Dense
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.overlap import concept_tokens
from cqarank.terminology.tagger import tagged
from cqarank.text.analysers import analysed, in_language, language_of
from cqarank.text.fingerprint import Fingerprint
from cqarank.text.linguistic.usage import general_frequencies
from cqarank.text.sparse import unit_rows
from cqarank.text.statistics import WordStatistics
from cqarank.text.tokens import Tokens
from cqarank.threads import Candidate, Language, Part, Thread, Threads

T = TypeVar("T")

MOST_FITTED = 50_000
"""A larger archive's model is fitted on a sample of so many posts."""

NO_POST = Post("", "placeholder")
"""Stands in for the posts of an archive that has lost them all."""

_PAIRS_A_THREAD = 30
_LEAD = 6.0
# Among a million posts, shorter vectors would be near a question by chance.
_SIZE = 512
# Retrieval must bridge more words than reranking, and gains from longer training.
_EPOCHS = 4
_FITTED_CHARACTERS = 5_000
_WORDS_A_CONTENT_WORD, _UNLISTED_WORD = 2, 1e-7


class HashedTexts(NamedTuple):
    """Texts as sparse rows of unit length, and the hash that each column stands for."""

    weights: Any
    hashes: Ints


class Description(NamedTuple):
    """A row a text. The product of a question's and a post's is a cosine."""

    words: HashedTexts
    concepts: HashedTexts
    vectors: list[Floats]
    """By qa2vec, and then by any neural model."""
    lengths: Ints
    """Of the questions, in content words."""
    named: Floats | None = None
    """Where the vectors learned no synonyms: the share of each question that names concepts."""
    everyday: Floats = np.zeros(0)
    """Of questions' `words`: the share of posts that would have each, were they on any topic."""
    namings: Sequence[dict[int, Naming]] = ()
    """Of each question, by the columns of `words`."""


@dataclass(frozen=True, eq=False)
class ForumModel:
    vectors: QaVectors
    language: Language
    fingerprint: Fingerprint
    lexicon: Lexicon
    concept_idf: Floats
    dense: Dense | None

    @staticmethod
    def fit(
        posts: Sequence[Post],
        learner: Qa2Vec,
        terms: Callable[[Language], Lexicon],
        dense: Dense | None = None,
        language: Language | None = None,
    ) -> ForumModel:
        sample = sample_of(posts, MOST_FITTED, learner.seed)
        threads = in_language(training_threads(sample), language)
        learner = learner.clone().fit(threads)
        vectors, threads = learner.vectors_, in_language(threads, learner.text_language_)
        lexicon = terms(language := language_of(threads))
        concepts = WordStatistics.count(_concepts(threads, lexicon, "question"))
        return ForumModel(
            discreet(vectors),
            language,
            Fingerprint.of([(learner.analyser, language)]),
            lexicon,
            rough_statistics(concepts).idf(lexicon.ids),
            dense and dense.clone().fit(threads),
        )

    def refitted(self, posts: Sequence[Post]) -> ForumModel:
        learner = new_learner(analyser=self.vectors.weights.analyser, seed=self.vectors.seed)
        posts = posts or [NO_POST]
        return ForumModel.fit(posts, learner, lambda _: self.lexicon, self.dense, self.language)

    def of_posts(self, posts: Sequence[Post]) -> Description:
        pairs = (Candidate("", post.question, post.answer) for post in posts)
        threads = Threads((Thread("", "", tuple(pairs)),), language=self.language)
        text = analysed(threads, self.vectors.weights.analyser)
        questions, answers = text.candidates("question"), text.candidates("answer")
        vectors = [self.vectors.over(text.vocabulary).pairs(questions, answers)]
        if self.dense:
            texts = [post.question or post.answer for post in posts]
            vectors.append(self.dense.embed(texts, "document"))
        words, concepts = self._words(threads, "both", _LEAD), self._concepts(threads, "question")
        return Description(words, concepts, vectors, questions.sizes)

    def of_questions(self, questions: Sequence[str]) -> Description:
        asked = tuple(Thread("", question, ()) for question in questions)
        threads = Threads(asked, language=self.language)
        text = analysed(threads, self.vectors.weights.analyser)
        vectors = [self.vectors.over(text.vocabulary).texts(text.queries)]
        if self.dense:
            vectors.append(self.dense.embed(questions, "query"))
        words, concepts = self._words(threads, "query", 0.0), self._concepts(threads, "query")
        found, lengths = tagged(threads, self.lexicon, "query"), text.queries.sizes
        named = ratio(np.bincount(found.rows, found.lengths, len(lengths)), lengths).clip(0, 1)
        unlearned = None if self.vectors.pairs else named
        everyday = self._everyday(text.vocabulary)
        names = namings(threads, self.lexicon, self.vectors.weights.analyser)
        return Description(words, concepts, vectors, lengths, unlearned, everyday, names)

    def _everyday(self, vocabulary: list[str]) -> Floats:
        weights = self.vectors.weights
        frequencies = general_frequencies(vocabulary, weights.analyser, weights.language)
        words_a_post = weights.statistics.mean_length * _WORDS_A_CONTENT_WORD
        return -np.expm1(-words_a_post * (frequencies + _UNLISTED_WORD))

    def _words(self, threads: Threads, part: Part, lead: float) -> HashedTexts:
        weights = self.vectors.weights
        vocabulary = analysed(threads, weights.analyser).vocabulary
        return HashedTexts(topical_vectors(threads, weights, part, lead), hash_words(vocabulary))

    def _concepts(self, threads: Threads, part: Part) -> HashedTexts:
        found = _concepts(threads, self.lexicon, part)
        weights = np.sqrt(found.bags.counts) * self.concept_idf[found.bags.words]
        return HashedTexts(unit_rows(found.matrix(weights)), self._concept_hashes)

    @cached_property
    def _concept_hashes(self) -> Ints:
        return hash_words([f"concept {name}" for name in self.lexicon.ids])


def new_learner(**options: Any) -> Qa2Vec:
    return Qa2Vec(size=_SIZE, epochs=_EPOCHS, **options)


def sample_of(items: Sequence[T], most: int, seed: int = 0) -> list[T]:
    chosen = np.sort(np.random.default_rng(seed).permutation(len(items))[:most])
    return [items[number] for number in chosen.tolist()]


def training_threads(posts: Sequence[Post]) -> Threads:
    """A pair a post, in threads of the usual size, to be trusted as threads would be.

    Where a post has no answer, its body answers its title. A thread's query is its first question.
    """
    pairs = []
    for post in posts:
        split = post.title and not post.answers
        sides = (post.title, post.body) if split else (post.question, post.answer)
        question, answer = (side[:_FITTED_CHARACTERS] for side in sides)
        pairs.append(Candidate(post.id, question, answer))
    groups = (pairs[at : at + _PAIRS_A_THREAD] for at in range(0, len(pairs), _PAIRS_A_THREAD))
    return Threads(tuple(Thread(each[0].id, each[0].question, tuple(each)) for each in groups))


def _concepts(threads: Threads, lexicon: Lexicon, part: Part) -> Tokens:
    texts = len(threads) if part == "query" else len(threads.pairs)
    return concept_tokens(tagged(threads, lexicon, part), lexicon, texts)
