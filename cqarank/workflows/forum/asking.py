"""Answering a question from a whole archive."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from threading import Lock

import numpy as np

from cqarank import limits
from cqarank.archive.filters import Condition, parse_conditions
from cqarank.archive.hits import Hit, records
from cqarank.archive.living import Index
from cqarank.archive.model import Description
from cqarank.archive.on_topic import is_on_topic, lacks_subject
from cqarank.archive.readings import Readings, StoredForum, read_question
from cqarank.archive.reply import Reply
from cqarank.archive.retrieval import DEPTH, Search, passing_rows
from cqarank.archive.scoring import as_threads, best_wordings
from cqarank.archive.verdicts import rejected_for
from cqarank.arguments.archives import (
    ArchiveOrFolder,
    Conditions,
    Id,
    Ids,
    as_archive,
    as_ids,
    utf_8,
)
from cqarank.errors import InputError, warn
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.visible_text import without_markup
from cqarank.rankers.base import Ranker
from cqarank.rankers.medical.conflict import differences
from cqarank.spelling.reading import Reading
from cqarank.systems.building import as_ranker
from cqarank.systems.recipes import Members
from cqarank.threads import Candidate, Thread, Threads
from cqarank.validation import checked
from cqarank.workflows.ranking import ready_for

CANDIDATES, TOP = 30, 10

_PROBABLE = 0.5
_DEEPER = 5
_TIED_ANSWERS, _ANSWER_CHARACTERS = 10, 1_000
# A neural model's tokeniser changes its settings as it works, so threads take turns.
_MODELS = Lock()


class NoSuchPostError(InputError):
    """`like` names a post that the index lacks, or that the asker may not see."""


@checked
def ask(
    archive: ArchiveOrFolder,
    question: str | None = None,
    system: Members | None = None,
    *,
    like: Id | None = None,
    top: int = TOP,
    candidates: int | None = None,
    where: Conditions = (),
    exclude: Ids = (),
    partial: bool = False,
    offset: int = 0,
    min_score: float | None = None,
    within: Conditions = (),
) -> Reply:
    """Find the posts of an archive that best answer a question.

    Args:
        archive: An index's folder, or what `load_archive` gave. To ask many questions, load the
            archive once.
        question: The question. It may be misspelt, or written in HTML.
        system: A system that scores the first `candidates` posts again, as `rerank` takes one. By
            default, the index's own model alone scores them.
        like: The id of a post whose question is asked, in place of `question`. That post is left
            out of the reply.
        top: How many posts to give.
        candidates: How many posts `system` scores. The default is 30, or `top` if that is more.
        where: Conditions that every post must meet. Give one such as "votes>=3", a list of them,
            or a dict such as `{"tags": ["asthma", "allergy"]}`, in which any listed value will do.
        exclude: The id of a post to leave out, or a list of ids.
        partial: Whether the last word may be unfinished, as in a search box. The reply then never
            says that the question is `answered`.
        offset: How many posts to pass over first, for a later page.
        min_score: Posts that score lower than this are left out.
        within: Conditions like those of `where`, for an asker who may see only part of the
            archive. A post that fails them is treated as absent: `like` cannot name it, and as a
            closed duplicate it lends its original neither its wording nor its answers.

    Returns:
        A `Reply`. It is a plain dict with the keys `question`, `read_as`, `answered`, `on_topic`
        and `candidates`. Each of the candidates is a `FoundPost`, and the best comes first.

    Raises:
        InputError: If an argument is wrong, or the folder holds no usable index.

    Example:
        >>> archive = cqarank.index("examples/dump", "forum")
        >>> reply = cqarank.ask(archive, "What stops a migraine?", top=3)
        >>> reply["on_topic"], reply["candidates"][0]["id"]
        (True, '1')
    """
    if (question is None) == (like is None):
        raise InputError("give either a question, or with --like the id of a post")
    count, visible = _count(top, candidates, offset), parse_conditions(within)
    conditions = visible + parse_conditions(where)
    ranker = None if system is None else as_ranker(system)
    least = _least_score(min_score, is_probability=ranker is None)
    index = as_archive(archive).current()
    excluded = as_ids("exclude", exclude) + as_ids("like", () if like is None else like)
    if question is None:
        reading = Reading(_question_of(index, excluded[-1], visible))
        with index.reading():
            excluded += rejected_for(index.store, excluded[-1])
    else:
        reading = read_question(index, _as_text(question), conditions, partial=partial)
    text = reading.text
    with _MODELS:
        asked = index.model.of_questions([text])
    reach = count if candidates else -(-(offset + top) // count) * count
    # A system sees whole blocks, however many of the last one are wanted.
    wanted = -(-reach // CANDIDATES) * CANDIDATES if ranker else min(reach, offset + top)
    hits, on_topic, answered = _found(index, reading, asked, conditions, visible, excluded, wanted)
    answers = _best_answers(index, asked, [hit.post for hit in hits])
    hits = [hit._replace(answer=answer) for hit, answer in zip(hits, answers, strict=True)]
    if ranker and hits:
        with _MODELS:
            hits = list(_rescored(index, index.model.lending_to(ranker), text, hits))[:reach]
        # A later page reaches further, but must not reorder what the earlier pages gave.
        blocks = (hits[start : start + count] for start in range(0, len(hits), count))
        hits = [hit for block in blocks for hit in _best_first(block)]
    if answered:
        # A system may put another post first, which must then stand the same test.
        first = _best_first(hits[:top])[0]
        answered = first.relevant and not first.differs and first.score >= least and not partial
    page = [hit for hit in _best_first(hits[offset : offset + top]) if hit.score >= least]
    return {
        "question": question or text,
        "read_as": text,
        "answered": answered,
        "on_topic": on_topic,
        "candidates": records(page, index.model),
    }


def _best_first(hits: list[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)


def _found(
    index: Index,
    reading: Reading,
    asked: Description,
    where: Sequence[Condition],
    visible: Sequence[Condition],
    excluded: list[str],
    count: int,
) -> tuple[list[Hit], bool, bool]:
    """The best posts, whether the question is on topic, and whether the first post answers it.

    A longer list begins with a shorter.
    """
    model, hits, depth = index.model, dict[int, Hit](), DEPTH
    with index.reading() as snapshot:
        hidden = list(index.store.rows_of(excluded).values())
        if visible:
            closed = snapshot.links.duplicates
            hidden += closed[~passing_rows(index.store, snapshot, visible)[closed]].tolist()
        search = Search(index.store, snapshot, asked, where=where, hidden=hidden)
        readings = Readings(reading, StoredForum(index.store, snapshot), model)
        readings.widen(search)
        counts = search.word_counts
        lifts = index.confirmed().lifts(
            reading.text, asked, search.usable, model, index.store, snapshot
        )
        if where and not counts.posts:
            warn("no post meets the conditions, so none was searched; check their values")
        while True:
            shortlists, retrieved, discounts = readings.shortlists(
                search.nearest(depth, lifts.rows), index.store, snapshot
            )
            threads = as_threads(model, shortlists)
            run, differs = model.ranker.score(threads), differences(threads, model.lexicon)
            scores, relevant = lifts.applied(
                retrieved.originals, run.scores * discounts, run.decisions
            )
            questions = [each.question for each in shortlists for _ in each.candidates]
            best = best_wordings(retrieved, scores)
            if depth == DEPTH:
                on_topic = is_on_topic(model, threads, counts)
                covered = not lacks_subject(model, threads, counts, search.known_concepts)
            best = best[~np.isin(retrieved.originals[best], list(hits))][: count - len(hits)]
            rows = retrieved.originals[best]
            for row, post, n in zip(rows, index.shown(snapshot, rows, hidden), best, strict=True):
                # The last digits would vary with the other posts that were retrieved.
                score = round(float(scores[n]), 10)
                hits[row] = Hit(post, score, bool(relevant[n]), differs[n], questions[n])
            if len(hits) >= count or len(retrieved.wordings) < depth:
                break
            depth *= _DEEPER
    found = list(hits.values())
    answered = any(hit.score >= _PROBABLE and not hit.differs for hit in found[:1])
    return found, covered and (on_topic or answered), covered and answered


def _best_answers(index: Index, asked: Description, posts: list[Post]) -> list[Answer | None]:
    """The accepted one, or the most voted, or of equals the nearest to the question."""
    tied = []
    for answers in (post.best_first[:_TIED_ANSWERS] for post in posts):
        tied.append([each for each in answers if each.merit == answers[0].merit])
    texts = [each.text[:_ANSWER_CHARACTERS] for some in tied if len(some) > 1 for each in some]
    vectors = index.model.vectors.embed(texts) if texts else ()
    nearness = {text: row @ asked.vectors[0][0] for text, row in zip(texts, vectors, strict=True)}
    return [
        max(some, key=lambda each: nearness.get(each.text[:_ANSWER_CHARACTERS], 0), default=None)
        for some in tied
    ]


def _rescored(index: Index, system: Ranker, question: str, hits: list[Hit]) -> Iterator[Hit]:
    """The first block is a thread, and each later one is scored as an addition to that thread.

    So no score depends on how many blocks there are. Their order is ours, and no engine's position.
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


def _count(top: int, candidates: int | None, offset: int) -> int:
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
    """A forum's editor gives a new question in the same HTML as the posts."""
    if not question.strip():
        raise InputError("the question is empty; write one")
    if len(question) > limits.TEXT_CHARACTERS:
        raise InputError(f"the question is over {limits.TEXT_CHARACTERS:,} characters; shorten it")
    return without_markup(utf_8(question, "the question"))
