"""What follows from a change of the verdicts: the posts' wordings, and the weights they teach."""

import copy
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cqarank.archive.building import FEWEST_LINKS, examples_of, taught
from cqarank.archive.model import ForumModel, as_candidate, sample_of
from cqarank.archive.retrieval import Search
from cqarank.archive.scoring import Shortlist
from cqarank.archive.snapshot import Snapshot
from cqarank.archive.store import Store
from cqarank.archive.verdicts import (
    StoredVerdict,
    add_verdicts,
    erase_verdicts,
    majorities,
    mark_wordings,
    naming,
    stored_verdicts,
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
    """What the verdicts last taught. The fitted model stays apart, so that this can be undone."""

    confirmations: int = 0
    weights: Weights | None = None
    """None unless they beat the model's own in cross-validation."""


def last_training(store: Store) -> Training:
    if store.database.execute("SELECT 1 FROM settings WHERE name = 'training'").fetchone():
        return store.setting("training", Training)
    return Training()


def with_training(model: ForumModel, store: Store) -> ForumModel:
    """The fitted model, with the weights that the store's verdicts taught."""
    if not (weights := last_training(store).weights):
        return model
    ranker = copy.copy(model.ranker)
    ranker.weights_ = weights
    return replace(model, ranker=ranker)


def change_verdicts(
    store: Store, model: ForumModel, added: Sequence[StoredVerdict] = (), erased: Iterable[int] = ()
) -> None:
    """Within a writing transaction. `model` is the fitted one, without `with_training`."""
    erase_verdicts(store, erased)
    add_verdicts(store, model, added)
    counted = majorities(stored_verdicts(store))
    mark_wordings(store, counted)
    confirmations = [each for each in counted.values() if each.helpful]
    count = len(confirmations) if len(confirmations) >= FEWEST_LINKS else 0
    before = last_training(store).confirmations
    if abs(count - before) > _RETRAINING_SHARE * before:
        examples = _examples(store, model, confirmations) if count else None
        store.set("training", Training(count, _learned_weights(model, examples)))


def forget_posts(store: Store, model: ForumModel, ids: Collection[str]) -> None:
    """Erase the verdicts on posts that were deleted."""
    if ids and (numbers := naming(stored_verdicts(store), ids)):
        change_verdicts(store, model, erased=numbers)


def asks_alike(old: Post, new: Post) -> bool:
    """Whether their questions differ at most in spacing, punctuation and letter case."""
    before, after = (normal_words(as_candidate(post).question) for post in (old, new))
    return before == after


def warn_of_erased(count: int) -> None:
    if count:
        verdicts = plural(count, "verdict")
        warn(f"erased {verdicts} on posts that are gone, or now ask something else")


def _examples(
    store: Store, model: ForumModel, confirmations: Sequence[StoredVerdict]
) -> Examples | None:
    """Each question is asked of the posts' own texts, and all but those that helped are wrong."""
    by_question = defaultdict[str, list[StoredVerdict]](list)
    for each in confirmations:
        by_question[each.asked].append(each)
    snapshot, judged = Snapshot.of(store), []
    for same in track(sample_of(list(by_question.values()), _MOST_QUESTIONS), "Learning weights"):
        question, hidden = same[0].question, list(store.rows_of([same[0].like]).values())
        for post in store.posts(np.array(hidden)):
            question = as_candidate(post).question
        helped = np.array(list(store.rows_of(each.post for each in same).values()), np.int64)
        retrieved = Search(store, snapshot, model.of_questions([question]), hidden=hidden).nearest()
        right = np.isin(retrieved.originals, snapshot.links.originals_of(helped))
        if right.any() and not right.all():
            judged.append((Shortlist.read(question, retrieved, store, snapshot), right))
    return examples_of(model, judged) if len(judged) >= FEWEST_LINKS else None


def _learned_weights(model: ForumModel, examples: Examples | None) -> Weights | None:
    """They change the order, and leave the first posts as probable as they were on the whole.

    A confirmed question always has an answer, so a calibrator fitted to them would claim too many.
    """
    learned = taught(model, examples)
    if not examples or learned is model:
        return None
    old, new = model.ranker.weights_, learned.ranker.weights_
    before, after = (examples.pairs.highest(w.scores(examples.signals)).mean() for w in (old, new))
    evidences = (new.evidences * before / after).tolist()
    signals = [replace(s, evidence=tuple(e)) for s, e in zip(old.signals, evidences, strict=True)]
    return replace(old, signals=signals)
