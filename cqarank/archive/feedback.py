"""Applying users' feedback: which questions count as confirmed, and refitting the weights."""

import copy
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cqarank.archive.building import FEWEST_LINKS, examples_of, fit_weights
from cqarank.archive.model import ForumModel, as_candidate, sample_of
from cqarank.archive.retrieval import Search
from cqarank.archive.scoring import Shortlist
from cqarank.archive.snapshot import Snapshot
from cqarank.archive.store import Store
from cqarank.archive.stored_feedback import (
    FeedbackRecord,
    add_feedback_records,
    erase_feedback_records,
    majorities,
    mark_wordings,
    read_stored_feedback,
    records_about,
)
from cqarank.combination.fitting import Examples
from cqarank.combination.weights import Weights
from cqarank.errors import plural, warn
from cqarank.formats.forums.posts import Post
from cqarank.progress import track
from cqarank.text.normalise import normal_words

_MOST_QUESTIONS = 1_000
# Training takes seconds, so it waits until the confirmations have changed by this share.
_RETRAINING_SHARE = 0.25


@dataclass(frozen=True)
class Training:
    """The result of the last fit to feedback.

    It is stored apart from the model, so that erasing the feedback restores the model's own
    weights.
    """

    confirmations: int = 0
    weights: Weights | None = None
    """The new weights, or None if they did not beat the model's own in cross-validation."""


def last_training(store: Store) -> Training:
    if store.database.execute("SELECT 1 FROM settings WHERE name = 'training'").fetchone():
        return store.setting("training", Training)
    return Training()


def with_feedback_weights(model: ForumModel, store: Store) -> ForumModel:
    """Return the model with the weights that were fitted to feedback, if there are any."""
    if not (weights := last_training(store).weights):
        return model
    ranker = copy.copy(model.ranker)
    ranker.weights_ = weights
    return replace(model, ranker=ranker)


def change_feedback_records(
    store: Store,
    model: ForumModel,
    added: Sequence[FeedbackRecord] = (),
    erased: Iterable[int] = (),
) -> None:
    """Add and erase verdicts, and refit the weights if enough has changed.

    Call it within a writing transaction. `model` must be as `index` fitted it, without
    `with_feedback_weights`.
    """
    erase_feedback_records(store, erased)
    add_feedback_records(store, model, added)
    counted = majorities(read_stored_feedback(store))
    mark_wordings(store, counted)
    confirmations = [each for each in counted.values() if each.helpful]
    count = len(confirmations) if len(confirmations) >= FEWEST_LINKS else 0
    before = last_training(store).confirmations
    if abs(count - before) > _RETRAINING_SHARE * before:
        examples = _examples(store, model, confirmations) if count else None
        store.set("training", Training(count, _learned_weights(model, examples)))


def forget_posts(store: Store, model: ForumModel, ids: Collection[str]) -> None:
    """Erase the verdicts on posts that were deleted."""
    if ids and (numbers := records_about(read_stored_feedback(store), ids)):
        change_feedback_records(store, model, erased=numbers)


def asks_alike(old: Post, new: Post) -> bool:
    """Whether their questions differ at most in spacing, punctuation and letter case."""
    before, after = (normal_words(as_candidate(post).question) for post in (old, new))
    return before == after


def warn_of_erased(count: int) -> None:
    if count:
        verdicts = plural(count, "verdict")
        warn(f"erased {verdicts} on posts that are gone, or now ask something else")


def _examples(
    store: Store, model: ForumModel, confirmations: Sequence[FeedbackRecord]
) -> Examples | None:
    """Make training examples: each confirmed question is asked, and the posts that helped are
    right.

    The search uses only the posts' own texts, since a confirmed question would find itself.
    """
    by_question = defaultdict[str, list[FeedbackRecord]](list)
    for each in confirmations:
        by_question[each.asked].append(each)
    snapshot, judged = Snapshot.of(store), []
    for same in track(sample_of(list(by_question.values()), _MOST_QUESTIONS), "Learning weights"):
        question, hidden = same[0].question, list(store.rows_of([same[0].like]).values())
        for post in store.posts(np.array(hidden)):
            question = as_candidate(post).question
        helped = np.array(list(store.rows_of(each.post for each in same).values()), np.int64)
        retrieved = Search(
            store, snapshot, model.encode_questions([question]), hidden=hidden
        ).nearest()
        right = np.isin(retrieved.originals, snapshot.links.originals_of(helped))
        if right.any() and not right.all():
            judged.append((Shortlist.read(question, retrieved, store, snapshot), right))
    return examples_of(model, judged) if len(judged) >= FEWEST_LINKS else None


def _learned_weights(model: ForumModel, examples: Examples | None) -> Weights | None:
    """Fit weights that change the order, but keep the mean score of the first posts.

    The calibrator is kept. A confirmed question always has an answer, so a calibrator that was
    fitted to such questions would call too many answered.
    """
    learned = fit_weights(model, examples)
    if not examples or learned is model:
        return None
    old, new = model.ranker.weights_, learned.ranker.weights_
    before, after = (examples.pairs.highest(w.scores(examples.signals)).mean() for w in (old, new))
    evidences = (new.evidences * before / after).tolist()
    signals = [replace(s, evidence=tuple(e)) for s, e in zip(old.signals, evidences, strict=True)]
    return replace(old, signals=signals)
