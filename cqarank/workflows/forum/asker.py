"""Asking an archive any number of questions with the same options."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cqarank import limits
from cqarank.archive.filters import Condition, parse_conditions
from cqarank.archive.finding import MODEL_LOCK, Found, Question, find
from cqarank.archive.hits import Hit, records
from cqarank.archive.open_index import Index
from cqarank.archive.readings import read_question
from cqarank.archive.reply import Reply
from cqarank.archive.retrieval import passing_rows
from cqarank.archive.stored_feedback import rejected_for
from cqarank.arguments.archives import Conditions, Id, Ids, as_ids, utf_8
from cqarank.errors import InputError
from cqarank.formats.forums.posts import Answer
from cqarank.formats.forums.visible_text import without_markup
from cqarank.rankers.base import Ranker
from cqarank.spelling.correction import Reading
from cqarank.systems.building import as_ranker
from cqarank.systems.recipes import Members
from cqarank.threads import Candidate, Thread, Threads
from cqarank.workflows.ranking import ready_for

# `CANDIDATES` is the size of the blocks in which a system rescores posts.
CANDIDATES, TOP = 30, 10

_POSTS_AT_ONCE = 1_500


class NoSuchPostError(InputError):
    """`like` names a post that the index lacks, or that the asker may not see."""


class Page(NamedTuple):
    """What was found for one question, before it is worded as a reply."""

    read_as: str
    hits: list[Hit]
    on_topic: bool
    answered: bool


class Asker:
    """Asks an index questions with fixed options. `ask` explains the options."""

    def __init__(
        self,
        system: Members | None = None,
        *,
        top: int = TOP,
        candidates: int | None = None,
        where: Conditions = (),
        exclude: Ids = (),
        partial: bool = False,
        offset: int = 0,
        min_score: float | None = None,
        within: Conditions = (),
    ) -> None:
        self._top, self._offset, self._partial = top, offset, partial
        self._count, self._visible = (
            _checked_count(top, candidates, offset),
            parse_conditions(within),
        )
        self._conditions = self._visible + parse_conditions(where)
        self._ranker = None if system is None else as_ranker(system)
        self._least = _least_score(min_score, is_probability=system is None)
        self._excluded = as_ids("exclude", exclude)
        self._depth = self._count if candidates else _rounded_up(offset + top, self._count)

    @property
    def questions_at_once(self) -> int:
        """How many questions to give `pages` together. More would only take memory."""
        return max(_POSTS_AT_ONCE // self._depth, 1)

    def reply(self, index: Index, question: str | None, like: Id | None) -> Reply:
        asked = self.read(index, question or "") if like is None else self.like(index, like)
        return as_reply(index, self.pages(index, [asked])[0], question)

    def read(self, index: Index, question: str) -> Question:
        """The question as its writer probably meant it."""
        reading = read_question(index, _as_text(question), self._conditions, partial=self._partial)
        return Question(reading, self._excluded)

    def like(self, index: Index, post: Id) -> Question:
        """Make a question of a post. It excludes that post, and any judged to differ from it."""
        [name] = as_ids("like", post)
        reading = Reading(_question_of(index, name, self._visible))
        with index.reading():
            return Question(reading, [*self._excluded, name, *rejected_for(index.store, name)])

    def pages(self, index: Index, questions: Sequence[Question]) -> list[Page]:
        # A system always rescores whole blocks, even if only part of the last one is shown.
        blocks, page = _rounded_up(self._depth, CANDIDATES), self._offset + self._top
        wanted = blocks if self._ranker else min(page, self._depth)
        found = find(index, questions, wanted, self._conditions, self._visible)
        pairs = zip(questions, found, strict=True)
        return [self._page(index, question.reading.text, own) for question, own in pairs]

    def _page(self, index: Index, question: str, found: Found) -> Page:
        hits, answered = list(found.hits.values()), found.answered and not self._partial
        if self._ranker and hits:
            with MODEL_LOCK:
                system = index.model.share_members_with(self._ranker)
                hits = list(_rescored(index, system, question, hits))[: self._depth]
            # A later page reaches further, but must not reorder what the earlier pages gave.
            blocks = (hits[at : at + self._count] for at in range(0, len(hits), self._count))
            hits = [hit for block in blocks for hit in _best_first(block)]
        if answered:
            # A system may have put another post first, so the first post is checked again.
            first = _best_first(hits[: self._top])[0]
            answered = first.relevant and not first.differs and first.score >= self._least
        shown = _best_first(hits[self._offset : self._offset + self._top])
        kept = [hit for hit in shown if hit.score >= self._least]
        return Page(question, kept, found.on_topic, answered)


def as_reply(index: Index, page: Page, typed: str | None) -> Reply:
    """Build a reply. `typed` is the question as it was given, or None if `like` gave it."""
    return {
        "question": typed or page.read_as,
        "read_as": page.read_as,
        "answered": page.answered,
        "on_topic": page.on_topic,
        "candidates": records(page.hits, index.model),
    }


def _rounded_up(number: int, step: int) -> int:
    return -(-number // step) * step


def _best_first(hits: list[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)


def _rescored(index: Index, system: Ranker, question: str, hits: list[Hit]) -> Iterator[Hit]:
    """Score the hits with another system, a block at a time.

    The first block is scored as one thread, and each later block as an addition to that thread. So
    no score depends on how many blocks there are. The candidates get no positions, since their
    order is not a search engine's.
    """

    def thread(some: list[Hit]) -> Threads:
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


def _candidate(hit: Hit) -> Candidate:
    post, answer = hit.post, hit.answer or Answer("")
    facts = {"votes": post.effective_votes, "accepted": answer.accepted or None}
    known = {name: float(value) for name, value in facts.items() if value is not None}
    return Candidate(post.id, post.question, answer.text, facts=known)


def _question_of(index: Index, post_id: str, visible: Sequence[Condition]) -> str:
    with index.reading() as snapshot:
        rows = np.array(list(index.store.rows_of([post_id]).values()), dtype=np.int64)
        posts = index.store.posts(rows[passing_rows(index.store, snapshot, visible)[rows]])
    if not posts:
        raise NoSuchPostError(f"no post has the id {post_id[:40]!r}; check it")
    return posts[0].question or posts[0].answer


def _checked_count(top: int, candidates: int | None, offset: int) -> int:
    """Check the paging options, and return how many posts are sorted together."""
    count = max(CANDIDATES, top) if candidates is None else candidates
    for name, value in (("top", top), ("candidates", count)):
        if not 1 <= value <= limits.CANDIDATES_PER_THREAD:
            raise InputError(f"{name} is {value}; choose 1 to {limits.CANDIDATES_PER_THREAD:,}")
    last = limits.CANDIDATES_PER_THREAD - top
    if not 0 <= offset <= last:
        raise InputError(f"offset is {offset}; choose 0 to {last:,}")
    return count


def _least_score(min_score: float | None, *, is_probability: bool) -> float:
    if min_score is None:
        return -np.inf
    if np.isnan(min_score) or (is_probability and not 0 <= min_score <= 1):
        raise InputError(f"min_score is {min_score}; give a probability, from 0 to 1")
    return float(min_score)


def _as_text(question: str) -> str:
    """Check a question and strip its markup, since a forum's editor may send it as HTML."""
    if not question.strip():
        raise InputError("the question is empty; write one")
    if len(question) > limits.TEXT_CHARACTERS:
        raise InputError(f"the question is over {limits.TEXT_CHARACTERS:,} characters; shorten it")
    return without_markup(utf_8(question, "the question"))
