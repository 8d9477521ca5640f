"""The forum's model: the learned combiner, fitted on its posts, and what retrieval stores."""

from __future__ import annotations

import copy
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from cqarank.archive import agreement
from cqarank.archive.analyses import analyses_of
from cqarank.archive.privacy import forget_rare_words
from cqarank.arrays import Floats, Ints
from cqarank.combination.learned import Learned
from cqarank.combination.weights import Weights
from cqarank.formats.forums.posts import Post
from cqarank.rankers.base import Ranker
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.rankers.bases.topical import topical_vectors
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.rankers.latent.qa_vectors import QaVectors
from cqarank.rankers.medical.terms import Terms
from cqarank.rankers.neural.dense import Dense
from cqarank.rankers.options import options_of
from cqarank.rankers.registry import parse_spec
from cqarank.storage.serialising import from_plain
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.overlap import concept_tokens
from cqarank.terminology.tagger import tagged
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser, analysed, in_language, language_of
from cqarank.text.fingerprint import Fingerprint
from cqarank.text.hashing import hash_words
from cqarank.text.linguistic.languages import AUTO
from cqarank.text.sparse import unit_rows
from cqarank.threads import Candidate, Language, Part, Thread, Threads

T = TypeVar("T")
R = TypeVar("R", bound=Ranker)

SHIPPED = Path(__file__).with_name("weights.json")
MOST_FITTED = 50_000
"""A larger archive's model is fitted on a sample of so many posts."""
FACTS = ("votes", "duplicates", "unanswered")
"""What the model weighs beside a post's text."""
NO_POST = Post("", "placeholder")
"""Stands in for the posts of an archive that has lost them all."""

# Above this many pairs, qa2vec trains for one epoch only, which then has enough steps.
_PAIRS_FOR_ONE_EPOCH = 25_000
_PAIRS_A_THREAD = 10
_LEAD = 6.0
_FITTED_CHARACTERS = 5_000


@dataclass(frozen=True)
class ShippedRanker:
    members: list[str]
    weights: Weights
    """The weights of the members, then of `FACTS`, and last of an engine's order (unused here)."""


@dataclass(frozen=True)
class Choices:
    """What `index` was told, which every refit keeps."""

    analyser: Analyser = DEFAULT_ANALYSER
    seed: int = 0
    language: str = AUTO
    stop_words: tuple[str, ...] = ()
    embeddings: str | None = None
    """A neural model's name or folder, or "auto" for one that suits the language."""
    own_terms: bool = False
    """Whether the lexicon came from the user's files, which may be gone by the next refit."""


class HashedTexts(NamedTuple):
    """Texts as sparse rows of unit length, and the hash that each column stands for."""

    weights: Any
    hashes: Ints


class EncodedTexts(NamedTuple):
    """Some texts in the forms that retrieval compares, with a row for each text.

    The product of a question's row and a post's row is their cosine.
    """

    words: HashedTexts
    concepts: HashedTexts
    vectors: list[Floats]
    """The vectors of qa2vec, and then those of the neural model if there is one."""
    vocabulary: list[str]
    """The word that each column of `words` stands for."""
    reliabilities: tuple[float, ...] = ()
    """How far each kind of vector can be trusted. Only questions have this."""
    analyses: Mapping[str, bytes] = {}
    """Each text's record from `analyses_of`, by its text. Only questions have this."""


@dataclass(frozen=True, eq=False)
class ForumModel:
    ranker: Learned
    choices: Choices
    language: Language
    fingerprint: Fingerprint
    links: int = 0
    """How many duplicate links the weights were fitted to."""

    @staticmethod
    def fit(
        posts: Sequence[Post], choices: Choices, terms: Callable[[Language], Lexicon]
    ) -> ForumModel:
        """Fit a model to the posts. `terms` gives the lexicon, once the language is known."""
        threads = training_threads(sample_of(posts or [NO_POST], MOST_FITTED, choices.seed))
        code = language_of(threads).code if choices.language == AUTO else choices.language
        language = Language(code, choices.stop_words)
        threads, lexicon = in_language(threads, language), terms(language)
        shipped = shipped_rankers()[shipped_name(choices, language)]
        members = [_configured(parse_spec(spec), choices, lexicon) for spec in shipped.members]
        if len(threads.pairs) > _PAIRS_FOR_ONE_EPOCH:
            next(each for each in members if isinstance(each, Qa2Vec)).epochs = 1
        for member in members:
            forget_rare_words(member.fit(threads))
        ranker = Learned.of_archive(members, FACTS, shipped.weights, max(len(posts), 1))
        model = ForumModel(
            ranker, choices, language, Fingerprint.of([(choices.analyser, language)])
        )
        if model.dense:
            sample = sample_of(posts or [NO_POST], agreement.SAMPLE, choices.seed)
            texts = list(dict.fromkeys(as_candidate(post).question for post in sample))
            asked = model._as_queries(texts)
            words, vectors = model._words(asked, "query", 0.0), model.dense.embed(texts, "document")
            model.dense.reliability_ = agreement.reliability(words.weights, vectors)
            fast, place = shipped_rankers()["fast"].weights, members.index(model.dense)
            ranker.weights_ = agreement.weights_at(
                model.dense.reliability, fast, ranker.weights_, place
            )
        return model

    def refitted(self, posts: Sequence[Post]) -> ForumModel:
        if not self.choices.own_terms:
            return ForumModel.fit(posts, self.choices, lambda each: load_lexicon((), None, each))
        # The user's terms were read for one language, so the archive stays in it.
        staying = replace(self.choices, language=self.language.code)
        return ForumModel.fit(posts, staying, lambda _: self.lexicon)

    def is_outgrown(self, rows: int) -> bool:
        """Whether to refit, because a third of the rows came after the fit.

        A model that was fitted on `MOST_FITTED` posts or more never needs it.
        """
        fitted = self.ranker.archive_size_ or 0
        return fitted < MOST_FITTED and 2 * rows >= 3 * fitted

    def share_members_with(self, system: Ranker) -> Ranker:
        """Copy a trained combiner, replacing its members by this model's where the specs agree.

        This model's members have seen the whole forum, and the combiner's only its training
        threads. Any other system is returned as it is.
        """
        if not (system.trained_ and isinstance(system, Learned)):
            return system
        own = {str(each): each for each in self.ranker.members} | {"qa2vec": self.member(Qa2Vec)}
        lent = copy.copy(system)
        lent.members = [own.get(str(each), each) for each in system.members]
        return lent

    def member(self, cls: type[R]) -> R:
        return next(each for each in self.ranker.members if type(each) is cls)

    @property
    def embedders(self) -> list[Ranker]:
        """The members whose vectors of the posts are stored."""
        return [each for each in self.ranker.members if isinstance(each, Qa2Vec | Dense)]

    @property
    def vectors(self) -> QaVectors:
        return self.member(Qa2Vec).vectors_

    @property
    def dense(self) -> Dense | None:
        return self.member(Dense) if self.choices.embeddings else None

    @property
    def lexicon(self) -> Lexicon:
        return self.member(Terms).lexicon_

    def encode_posts(self, threads: Threads, embedded: Mapping[str, Floats] = {}) -> EncodedTexts:
        """Describe the posts of `as_one_thread`. `embedded` has known neural vectors, by text."""
        text = analysed(threads, self.choices.analyser)
        questions, answers = text.candidates("question"), text.candidates("answer")
        vectors = [self.vectors.over(text.vocabulary).pairs(questions, answers)]
        if self.dense:
            texts = threads.texts("question")
            new = [each for each in texts if each not in embedded]
            fresh = dict(zip(new, self.dense.embed(new, "document") if new else (), strict=True))
            vectors.append(np.array([fresh.get(each, embedded.get(each)) for each in texts]))
        words, concepts = self._words(threads, "both", _LEAD), self._concepts(threads, "question")
        return EncodedTexts(words, concepts, vectors, text.vocabulary)

    def encode_questions(self, questions: Sequence[str]) -> EncodedTexts:
        threads = self._as_queries(questions)
        text = analysed(threads, self.choices.analyser)
        vectors = [self.vectors.over(text.vocabulary).texts(text.queries)]
        if self.dense:
            vectors.append(self.dense.embed(questions, "query"))
        words, concepts = self._words(threads, "query", 0.0), self._concepts(threads, "query")
        # Even untrained, qa2vec's vectors find the words that are spelled nearly alike.
        reliabilities = (1.0, self.dense.reliability) if self.dense else (1.0,)
        return EncodedTexts(
            words, concepts, vectors, text.vocabulary, reliabilities, self._analyses(threads)
        )

    def analyses_of_questions(self, questions: Sequence[str]) -> dict[str, bytes]:
        return self._analyses(self._as_queries(questions))

    def _analyses(self, threads: Threads) -> dict[str, bytes]:
        records = analyses_of(threads, "query", self.choices.analyser, self.lexicon)
        return dict(zip(threads.queries, records, strict=True))

    def _as_queries(self, questions: Sequence[str]) -> Threads:
        return Threads(tuple(Thread("", each, ()) for each in questions), language=self.language)

    def _words(self, threads: Threads, part: Part, lead: float) -> HashedTexts:
        weights = self.vectors.weights
        vocabulary = analysed(threads, weights.analyser).vocabulary
        return HashedTexts(topical_vectors(threads, weights, part, lead), hash_words(vocabulary))

    def _concepts(self, threads: Threads, part: Part) -> HashedTexts:
        texts = len(threads) if part == "query" else len(threads.pairs)
        found = concept_tokens(tagged(threads, self.lexicon, part), self.lexicon, texts)
        weights = np.sqrt(found.bags.counts) * self.member(Terms).idf[found.bags.words]
        return HashedTexts(unit_rows(found.matrix(weights)), self._concept_hashes)

    @cached_property
    def _concept_hashes(self) -> Ints:
        return hash_words([f"concept {name}" for name in self.lexicon.ids])


@cache
def shipped_rankers() -> dict[str, ShippedRanker]:
    rankers: dict[str, ShippedRanker] = from_plain(
        dict[str, ShippedRanker], json.loads(SHIPPED.read_bytes()), {}
    )
    return rankers


def shipped_name(choices: Choices, language: Language) -> str:
    if not choices.embeddings:
        return "fast"
    return "best, in English" if language.code == "en" else "best"


def as_candidate(post: Post, facts: Mapping[str, float] = {}) -> Candidate:
    """Make a post a candidate, with its tags at the start of the answer.

    If the post has no question, its answer takes the question's place.
    """
    question, answer = (post.question, post.answer) if post.question else (post.answer, "")
    tagged_answer = "\n".join(filter(None, [", ".join(post.tags), answer]))
    return Candidate(post.id, question, tagged_answer, facts=facts)


def as_one_thread(posts: Sequence[Post], language: Language | None = None) -> Threads:
    return Threads((Thread("", "", tuple(map(as_candidate, posts))),), language=language)


def sample_of(items: Sequence[T], most: int, seed: int = 0) -> list[T]:
    chosen = np.sort(np.random.default_rng(seed).permutation(len(items))[:most])
    return [items[number] for number in chosen.tolist()]


def training_threads(posts: Sequence[Post]) -> Threads:
    """Arrange the posts as threads to fit the rankers on, with one pair for each post.

    The threads are short, so that word counts are trusted as they are in a thread file. Where a
    post has no answer, its body answers its title. A thread's query is its first question.
    """
    pairs = []
    for post in posts:
        split = post.title and not post.answers
        sides = (post.title, post.body) if split else (post.question, post.answer)
        question, answer = (side[:_FITTED_CHARACTERS] for side in sides)
        pairs.append(Candidate(post.id, question, answer))
    groups = (pairs[at : at + _PAIRS_A_THREAD] for at in range(0, len(pairs), _PAIRS_A_THREAD))
    return Threads(tuple(Thread(each[0].id, each[0].question, tuple(each)) for each in groups))


def _configured(member: Ranker, choices: Choices, lexicon: Lexicon) -> Ranker:
    """Give a member the index's analyser, seed, lexicon and neural model."""
    for name in {"analyser", "seed"} & set(options_of(type(member))):
        setattr(member, name, getattr(choices, name))
    if isinstance(member, TaggingRanker):
        member.given_lexicon = lexicon
    if isinstance(member, Dense) and choices.embeddings not in (AUTO, None):
        member.model = str(choices.embeddings)
    return member
