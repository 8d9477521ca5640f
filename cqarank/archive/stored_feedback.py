"""Storing users' verdicts, and deciding which of them count. Use these within a transaction.

Verdicts have a table of their own, so that no count, word list or reply can hold a user's question.
Like posts, they are only appended, and overwritten in place, so erasing one leaves no copy behind.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from cqarank.archive.model import ForumModel
from cqarank.archive.signs import quantise, signs_of
from cqarank.archive.store import Store
from cqarank.formats.forums.feedback import Verdict
from cqarank.text.normalise import normal_words

_QUESTIONS_AT_ONCE = 2_000
_PRIVATE_COLUMNS = ("post", "signs", "content", "vectors")


class FeedbackRecord(NamedTuple):
    post: str
    helpful: bool
    question: str
    like: str
    """The other post, in a verdict on two posts. `post` always has the lower id of the two."""
    voter: str
    """A digest of the user's name with the post's id, or empty."""
    asked: str
    """What was asked: the id `like`, or a digest of the question's normalised words."""

    @staticmethod
    def of(verdict: Verdict) -> "FeedbackRecord":
        post, like = sorted([verdict.post, verdict.like]) if verdict.like else (verdict.post, "")
        asked = f"like {like}" if like else question_digest(verdict.question)
        voter = voter_digest(verdict.user, post)
        return FeedbackRecord(post, verdict.helpful, verdict.question, like, voter, asked)

    @property
    def ballot(self) -> tuple[str, str, str]:
        """The post, question and voter. A later verdict with the same three replaces this one."""
        return self.post, self.asked, self.voter


def question_digest(question: str) -> str:
    return _digest(*(normal_words(question) or [question]))


def voter_digest(user: str, post: str) -> str:
    return user and _digest(user, post)


def read_stored_feedback(store: Store) -> dict[int, FeedbackRecord]:
    """Read the verdicts that were not erased, by their numbers, the oldest first."""
    records = store.database.execute("SELECT number, content FROM feedback ORDER BY number")
    return {number: FeedbackRecord(*json.loads(each)) for number, each in records if each[0]}


def majorities(verdicts: Mapping[int, FeedbackRecord]) -> dict[int, FeedbackRecord]:
    """For each question and post, the latest verdict on the side with more votes. A tie has none.

    Of the questions that one user says a post helped with, only the latest counts.
    """
    votes = {
        (each.post, each.voter) if each.voter and each.helpful and each.question else number: number
        for number, each in verdicts.items()
    }
    leads, latest = Counter[tuple[str, str]](), {}
    for number in sorted(votes.values()):
        each = verdicts[number]
        leads[each.post, each.asked] += 1 if each.helpful else -1
        latest[each.post, each.asked, each.helpful] = number
    winners = sorted(latest[*pair, lead > 0] for pair, lead in leads.items() if lead)
    return {number: verdicts[number] for number in winners}


def judged_pairs(store: Store) -> dict[frozenset[str], bool]:
    """Whether two posts ask the same, for each pair of ids that has a majority."""
    query = "SELECT number, content FROM feedback WHERE NOT length(signs) ORDER BY number"
    found = {n: FeedbackRecord(*json.loads(c)) for n, c in store.database.execute(query) if c[0]}
    return {frozenset([each.post, each.like]): each.helpful for each in majorities(found).values()}


def rejected_for(store: Store, post: str) -> list[str]:
    """The ids of the posts that were judged not to ask what this one does."""
    pairs = (pair for pair, same in judged_pairs(store).items() if post in pair and not same)
    return [other for pair in pairs for other in pair - {post}]


def add_feedback_records(
    store: Store, model: ForumModel, verdicts: Sequence[FeedbackRecord]
) -> None:
    insert = "INSERT INTO feedback VALUES (NULL, 0, ?, ?, ?, ?)"
    for start in range(0, len(verdicts), _QUESTIONS_AT_ONCE):
        some = verdicts[start : start + _QUESTIONS_AT_ONCE]
        kinds = model.encode_questions([each.question for each in some]).vectors
        vectors = np.hstack([quantise(kind) for kind in kinds])
        signs = np.vstack([signs_of(kind) for kind in kinds]).T
        for each, own_signs, vector in zip(some, signs, vectors, strict=True):
            packed = [own.tobytes() if each.question else b"" for own in (own_signs, vector)]
            content = json.dumps(each, ensure_ascii=False).encode()
            store.database.execute(insert, (each.post.encode(), packed[0], content, packed[1]))


def erase_feedback_records(store: Store, numbers: Iterable[int]) -> None:
    wiped = (f"{each} = zeroblob(length({each}))" for each in _PRIVATE_COLUMNS)
    statement = f"UPDATE feedback SET is_wording = 0, {', '.join(wiped)} WHERE number = ?"
    store.database.executemany(statement, zip(numbers))


def mark_wordings(store: Store, counted: Mapping[int, FeedbackRecord]) -> None:
    """Flag the verdicts that make their question a wording of their post, and no others.

    `counted` is the result of `majorities` for all the verdicts.
    """
    wanted = {n for n, each in counted.items() if each.helpful and each.question}
    marked = {n for (n,) in store.database.execute("SELECT number FROM feedback WHERE is_wording")}
    statement = "UPDATE feedback SET is_wording = NOT is_wording WHERE number = ?"
    store.database.executemany(statement, zip(wanted ^ marked))


def records_about(verdicts: Mapping[int, FeedbackRecord], ids: Collection[str]) -> list[int]:
    """The numbers of the verdicts on any of those posts."""
    return [number for number, each in verdicts.items() if each.post in ids or each.like in ids]


def records_within(
    verdicts: Iterable[FeedbackRecord], ids: Collection[str]
) -> list[FeedbackRecord]:
    """Keep the verdicts whose posts are all among these ids."""
    return [each for each in verdicts if each.post in ids and (each.like in ids or not each.like)]


def _digest(*texts: str) -> str:
    return blake2b(json.dumps(texts).encode(), digest_size=12).hexdigest()
