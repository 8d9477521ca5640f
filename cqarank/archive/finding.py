"""Finding the best posts for some questions, which are analysed and scored together.

Each step has a fixed cost, which many questions can share. No question's result depends on the
others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import NamedTuple

from cqarank.archive.confirmed import Boosts
from cqarank.archive.filters import Condition, why_none_meets
from cqarank.archive.hits import Hit
from cqarank.archive.model import EncodedTexts
from cqarank.archive.on_topic import Nearest, is_on_topic, lacks_subject
from cqarank.archive.open_index import Index
from cqarank.archive.readings import Readings, StoredForum
from cqarank.archive.retrieval import DEPTH, Retrieved, Search, WordCounts, passing_rows
from cqarank.archive.scoring import Shortlist, as_threads, best_wordings
from cqarank.archive.snapshot import Snapshot
from cqarank.arrays import Floats, Ints
from cqarank.errors import warn
from cqarank.formats.forums.posts import Answer, Post
from cqarank.rankers.medical.conflict import differences
from cqarank.spelling.correction import Reading

MODEL_LOCK = Lock()
"""A neural model's tokeniser changes its settings as it works, so threads take turns."""

# A question counts as answered only if its first post has at least this probability.
_ANSWERED_PROBABILITY = 0.5
# A search that finds too few posts is repeated at this many times the depth.
_DEPTH_FACTOR = 5
_TIED_ANSWERS, _ANSWER_CHARACTERS = 10, 1_000


class Question(NamedTuple):
    reading: Reading
    excluded: Sequence[str] = ()
    """The ids of posts that must not be found."""


@dataclass
class Found:
    hits: dict[int, Hit] = field(default_factory=dict)
    """The hits by their rows. Those of a deeper search come last, whatever their scores."""
    on_topic: bool = False
    answered: bool = False


class _Retrieval(NamedTuple):
    """What was retrieved for one question, and all that is needed to judge it."""

    shortlists: list[Shortlist]
    retrieved: Retrieved
    discounts: Floats
    boosts: Boosts
    hidden: list[int]
    word_counts: WordCounts
    known_concepts: Ints


def find(
    index: Index,
    questions: Sequence[Question],
    count: int,
    where: Sequence[Condition] = (),
    visible: Sequence[Condition] = (),
) -> list[Found]:
    """Find up to `count` posts for each question. A larger count only adds posts at the end.

    The posts meet the conditions of `where`. A closed duplicate that fails the conditions of
    `visible` is ignored, so its original gains neither its wording nor its answers.
    """
    with MODEL_LOCK:
        asked = index.model.encode_questions([each.reading.text for each in questions])
    found = [Found() for _ in questions]
    with index.reading() as snapshot:
        finder = _Finder(index, snapshot, asked, where, visible)
        short, depth = list(range(len(questions))), DEPTH
        while short:
            retrievals = [finder.retrieve(number, questions[number], depth) for number in short]
            finder.add_hits(retrievals, [found[n] for n in short], count, judging=depth == DEPTH)
            # Where several wordings lead to one post, a search may yield too few posts.
            short = [
                number
                for number, each in zip(short, retrievals, strict=True)
                if len(found[number].hits) < count and len(each.retrieved.wordings) >= depth
            ]
            depth *= _DEPTH_FACTOR
    for own, vector in zip(found, asked.vectors[0], strict=True):
        answers = _best_answers(index, vector, [hit.post for hit in own.hits.values()])
        own.hits = {row: hit._replace(answer=next(answers)) for row, hit in own.hits.items()}
    return found


@dataclass(frozen=True)
class _Finder:
    """Retrieves and scores posts for some questions, within one transaction."""

    index: Index
    snapshot: Snapshot
    asked: EncodedTexts
    where: Sequence[Condition]
    visible: Sequence[Condition]

    def retrieve(self, number: int, question: Question, depth: int) -> _Retrieval:
        store, model, snapshot = self.index.store, self.index.model, self.snapshot
        hidden = list(store.rows_of(question.excluded).values())
        if self.visible:
            closed = snapshot.links.duplicates
            hidden += closed[~passing_rows(store, snapshot, self.visible)[closed]].tolist()
        search = Search(store, snapshot, self.asked, number, self.where, hidden)
        if self.where and not search.word_counts.posts:
            warn(why_none_meets(self.where, snapshot.facts))
        readings = Readings(question.reading, StoredForum(store, snapshot), model)
        readings.widen(search)
        boosts = self.index.confirmed().boosts(
            question.reading.text, search, model, store, snapshot
        )
        shortlisted = readings.shortlists(search.nearest(depth, boosts.rows), store, snapshot)
        return _Retrieval(*shortlisted, boosts, hidden, search.word_counts, search.known_concepts)

    def add_hits(
        self, retrievals: list[_Retrieval], found: list[Found], count: int, *, judging: bool
    ) -> None:
        """Score the retrieved posts, and add the best to `found`.

        With `judging`, also decide whether each question is on topic and answered.
        """
        model = self.index.model
        shortlists = [shortlist for each in retrievals for shortlist in each.shortlists]
        threads = as_threads(model, shortlists, self.asked.analyses)
        run, differs = model.ranker.score(threads), differences(threads, model.lexicon)
        thread_of, first = threads.pairs.thread_of, 0
        for retrieval, own in zip(retrievals, found, strict=True):
            nearest = Nearest(threads, range(first, first + len(retrieval.shortlists)))
            first, pairs = nearest.readings.stop, nearest.pairs
            originals = retrieval.retrieved.originals
            scores, relevant = retrieval.boosts.applied(
                originals, run.scores[pairs] * retrieval.discounts, run.decisions[pairs]
            )
            ranked = best_wordings(retrieval.retrieved, scores).tolist()
            best = [n for n in ranked if originals[n] not in own.hits][: count - len(own.hits)]
            posts = self.index.shown(self.snapshot, originals[best], retrieval.hidden)
            for n, post in zip(best, posts, strict=True):
                # The last digits would vary with the other posts that were retrieved.
                score, pair = round(float(scores[n]), 10), pairs.start + n
                wording = threads.queries[thread_of[pair]]
                own.hits[originals[n]] = Hit(post, score, bool(relevant[n]), differs[pair], wording)
            counts = retrieval.word_counts
            if judging and not lacks_subject(model, nearest, counts, retrieval.known_concepts):
                leader = next(iter(own.hits.values()), None)
                own.answered = bool(
                    leader and leader.score >= _ANSWERED_PROBABILITY and not leader.differs
                )
                own.on_topic = own.answered or is_on_topic(model, nearest, counts)


def _best_answers(index: Index, question: Floats, posts: list[Post]) -> Iterator[Answer | None]:
    """Each post's accepted answer, or else its most voted one.

    Of answers that tie, the one whose vector is nearest to the question's wins.
    """
    tied = []
    for answers in (post.best_first[:_TIED_ANSWERS] for post in posts):
        tied.append([each for each in answers if each.merit == answers[0].merit])
    texts = [each.text[:_ANSWER_CHARACTERS] for some in tied if len(some) > 1 for each in some]
    vectors = index.model.vectors.embed(texts) if texts else ()
    nearness = {text: row @ question for text, row in zip(texts, vectors, strict=True)}
    return (
        max(some, key=lambda each: nearness.get(each.text[:_ANSWER_CHARACTERS], 0), default=None)
        for some in tied
    )
