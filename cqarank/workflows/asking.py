"""Answering a question from a whole archive."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from cqarank import limits
from cqarank.archive.answered import support
from cqarank.archive.filters import Condition, Where, parse_conditions
from cqarank.archive.living import Archive, Index
from cqarank.archive.model import Description
from cqarank.archive.relevance import ShippedRelevance
from cqarank.archive.retrieval import Retrieved, Search
from cqarank.arrays import Bools, Floats, Ints
from cqarank.errors import InputError, warn
from cqarank.formats.forums.html_text import without_markup
from cqarank.formats.forums.posts import Answer, Post
from cqarank.rankers.base import Ranker
from cqarank.storage.reading import PathLike
from cqarank.threads import Candidate, Thread, Threads
from cqarank.workflows.archive_arguments import Ids, as_ids, check_arguments, utf_8
from cqarank.workflows.ranking import ready_for
from cqarank.workflows.recipes import Members
from cqarank.workflows.systems import as_ranker

CANDIDATES, TOP = 30, 10

Reply = dict[str, Any]

_TIED_ANSWERS, _ANSWER_CHARACTERS = 10, 1_000
# A neural model's tokeniser changes its settings as it works, so threads take turns.
_MODELS = Lock()


class _Hit(NamedTuple):
    post: Post
    answer: Answer | None
    score: float
    relevant: bool
    on_subject: bool

    def record(self, answered: bool) -> Reply:
        post, answer = self.post, self.answer or Answer("")
        return {
            "id": post.id,
            "question": post.question,
            "answer": answer.text,
            "score": self.score,
            "relevant": answered and self.relevant and self.on_subject,
            "title": post.title or None,
            "answer_id": answer.id or None,
            "accepted": answer.accepted,
            "answers": len(post.answers),
            "votes": post.standing_votes,
            "created": post.created or None,
            "tags": list(post.tags),
            "url": post.url or None,
        }


def ask(
    archive: Archive | PathLike,
    question: str | None = None,
    system: Members | None = None,
    *,
    like: str | int | None = None,
    top: int = TOP,
    candidates: int | None = None,
    where: Where = (),
    exclude: Ids = (),
) -> Reply:
    """The `top` posts for a question, or for that of the post `like`, as plain values.

    A `system` scores the first `candidates` again, in place of the index's own model.
    """
    check_arguments(locals())
    if (question is None) == (like is None):
        raise InputError("give either a question, or with --like the id of a post")
    count, conditions = _count(top, candidates), parse_conditions(where)
    ranker = None if system is None else as_ranker(system)
    index = (archive if isinstance(archive, Archive) else Archive(archive)).current()
    excluded = as_ids("exclude", exclude) + as_ids("like", () if like is None else like)
    text = _question_of(index, excluded[-1]) if question is None else _as_text(question)
    with _MODELS:
        asked = index.model.of_questions([text])
    # A system sees whole blocks, however many of the last one are wanted.
    wanted = -(-count // CANDIDATES) * CANDIDATES if ranker else min(count, top)
    posts, scores, on_subject, answered = _retrieve(index, asked, conditions, excluded, wanted)
    answers, relevant = _best_answers(index, asked, posts), scores >= index.relevance.threshold
    relevant[:1] = answered
    hits = list(map(_Hit, posts, answers, scores.tolist(), relevant.tolist(), on_subject.tolist()))
    if ranker and hits:
        with _MODELS:
            hits = list(_rescored(index, ranker, text, hits))[:count]
    best = sorted(hits, key=lambda hit: -hit.score)[:top]
    records = [hit.record(answered) for hit in best]
    return {"question": question or text, "answered": answered, "candidates": records}


def _retrieve(
    index: Index, asked: Description, where: Sequence[Condition], excluded: list[str], count: int
) -> tuple[list[Post], Floats, Bools, bool]:
    """A longer list begins with a shorter one, and `answered` is the same for both."""
    relevance = index.relevance

    def best_first(evidence: Retrieved, scores: Floats) -> tuple[Ints, Floats, Bools]:
        order = np.argsort(-scores, kind="stable")
        return evidence.rows[order], scores[order], evidence.of("other_subject")[order] == 0

    with index.reading() as snapshot:
        hidden = index.store.rows_of(excluded).values()
        search = Search(index.store, snapshot, asked, where=where, hidden=hidden)
        nearest = search.nearest()
        chances = relevance.probabilities(nearest)
        rows, scores, on_subject = best_first(nearest, chances)
        if len(rows) < count:
            further = search.nearest(limits.CANDIDATES_PER_THREAD)
            more_rows, more_scores, more_on_subject = best_first(
                further, relevance.probabilities(further)
            )
            new = ~np.isin(more_rows, rows)
            rows, scores = np.append(rows, more_rows[new]), np.append(scores, more_scores[new])
            on_subject = np.append(on_subject, more_on_subject[new])
        wording = search.wording()
        if where and not wording.posts:
            warn("no post meets the conditions, so none was searched; check their values")
        answered = support(nearest, wording, chances) >= ShippedRelevance.read().least_support
        posts = index.shown(snapshot, rows[:count], hidden)
        return posts, scores[:count], on_subject[:count], answered


def _best_answers(index: Index, asked: Description, posts: list[Post]) -> list[Answer | None]:
    """The accepted one, or the most voted, or of equals the nearest to the question."""
    tied = []
    for answers in (post.best_first[:_TIED_ANSWERS] for post in posts):
        tied.append([each for each in answers if each.standing == answers[0].standing])
    texts = [each.text[:_ANSWER_CHARACTERS] for some in tied if len(some) > 1 for each in some]
    vectors = index.model.vectors.embed(texts) if texts else ()
    nearness = {text: row @ asked.vectors[0][0] for text, row in zip(texts, vectors, strict=True)}
    return [
        max(some, key=lambda each: nearness.get(each.text[:_ANSWER_CHARACTERS], 0), default=None)
        for some in tied
    ]


def _rescored(index: Index, system: Ranker, question: str, hits: list[_Hit]) -> Iterator[_Hit]:
    """The first block is a thread, and each later one is scored as an addition to that thread.

    So no score depends on how many blocks there are. Their order is ours, and no engine's position.
    """

    def thread(some: list[_Hit]) -> Threads:
        candidates = tuple(map(_candidate, some))
        return Threads((Thread("question", question, candidates),), language=index.model.language)

    context = thread(hits[:CANDIDATES])
    ready = ready_for(system, context)
    for start in range(0, len(hits), CANDIDATES):
        block = hits[start : start + CANDIDATES]
        run = ready.score(thread(hits[:CANDIDATES] + block) if start else context)
        scores, decisions = (each[-len(block) :].tolist() for each in (run.scores, run.decisions))
        for hit, score, decision in zip(block, scores, decisions, strict=True):
            yield hit._replace(score=score, relevant=decision)


def _candidate(hit: _Hit) -> Candidate:
    post, answer = hit.post, hit.answer or Answer("")
    facts = {"votes": post.standing_votes, "accepted": answer.accepted or None}
    known = {name: float(value) for name, value in facts.items() if value is not None}
    return Candidate(post.id, post.question, answer.text, facts=known)


def _question_of(index: Index, post_id: str) -> str:
    with index.reading():
        rows = index.store.rows_of([post_id])
        posts = index.store.posts(np.array(list(rows.values())))
    if not posts:
        raise InputError(f"no post has the id {post_id[:40]!r}; check it")
    return posts[0].question or posts[0].answer


def _count(top: int, candidates: int | None) -> int:
    count = max(CANDIDATES, top) if candidates is None else candidates
    for name, value in (("top", top), ("candidates", count)):
        if not 1 <= value <= limits.CANDIDATES_PER_THREAD:
            raise InputError(f"{name} is {value}; choose 1 to {limits.CANDIDATES_PER_THREAD:,}")
    return count


def _as_text(question: str) -> str:
    """A forum's editor gives a new question in the same HTML as the posts."""
    if not question.strip():
        raise InputError("the question is empty; write one")
    if len(question) > limits.TEXT_CHARACTERS:
        raise InputError(f"the question is over {limits.TEXT_CHARACTERS:,} characters; shorten it")
    return without_markup(utf_8(question, "the question"))
