"""Judging an index without labels: how often it finds a known post, and what is wrong with it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cqarank.archive.confirmed import ConfirmedQuestions
from cqarank.archive.faults import faults_of, unlisted_words
from cqarank.archive.model import ForumModel, as_candidate, sample_of
from cqarank.archive.open_index import Archive, Index
from cqarank.archive.self_test import cut, in_memory
from cqarank.archive.store import Store
from cqarank.archive.stored_feedback import majorities, read_stored_feedback
from cqarank.arguments.archives import ArchiveOrFolder, as_archive
from cqarank.arrays import Ints
from cqarank.formats.forums.posts import Post
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.systems.building import as_ranker
from cqarank.systems.recipes import Members
from cqarank.text.linguistic.languages import NAMES
from cqarank.validation import checked
from cqarank.workflows.forum.asking import ask
from cqarank.workflows.forum.results import CheckResult, Fault, Measure

_SAMPLED_POSTS, _MOST_QUESTIONS = 2_000, 200
# With fewer closed duplicates than this, asking for posts by their titles gives a steadier figure.
_ENOUGH_LINKS = 50


class _Trial(NamedTuple):
    """A question to ask, the ids of the posts that are right for it, and those to leave out."""

    question: str
    right: Collection[str]
    hidden: Sequence[str] = ()


@checked
def check(archive: ArchiveOrFolder, system: Members | None = None) -> CheckResult:
    """Measure how well an index finds its own posts, and list what is wrong with it.

    It needs no labels, and changes nothing.

    Args:
        archive: An index's folder, or what `load_archive` gave.
        system: A system that scores the posts again, as in `ask`.

    Returns:
        A `CheckResult`. It is a plain dict whose `figure` is a mean reciprocal rank, and whose
        `faults` say what to mend.

    Raises:
        InputError: If an argument is wrong, or the folder holds no usable index.

    Example:
        >>> result = cqarank.check(cqarank.index("examples/dump", "forum"))
        >>> result["language"], result["figure_from"]
        ('English', 'parts')
    """
    ranker = None if system is None else as_ranker(system)
    index = as_archive(archive).current()
    with index.reading() as snapshot:
        rows = np.setdiff1d(np.flatnonzero(snapshot.live), snapshot.links.duplicates)
    posts = list(index.posts(sample_of(rows.tolist(), _SAMPLED_POSTS)))
    attempts = {
        "links": _measured(index, _trials_of_links(index), ranker, proxy=False),
        "feedback": _measured(*_trials_of_feedback(index), ranker, proxy=True),
        "parts": _measured(*_trials_of_parts(posts, index.model), ranker, proxy=True),
    }
    measures = {name: each for name, each in attempts.items() if each}
    enough = "links" in measures and measures["links"]["questions"] >= _ENOUGH_LINKS
    source = "parts" if "parts" in measures and not enough else next(iter(measures), None)
    return {
        "posts": snapshot.size,
        "language": NAMES[index.model.language.code].title(),
        "figure": measures[source]["mrr"] if source else None,
        "figure_from": source,
        "measures": measures,
        "faults": [
            Fault(kind=kind, message=message)
            for kind, message in faults_of(posts, index.layout, index.model)
        ],
        "unlisted_words": unlisted_words(posts, index.model),
    }


def _measured(
    index: Index, trials: Sequence[_Trial], system: Ranker | None, *, proxy: bool
) -> Measure | None:
    if not trials:
        return None
    archive, found = _FixedArchive(index), []
    for question, right, hidden in track(trials, "Asking"):
        shown = ask(archive, question, system, exclude=hidden)["candidates"]
        found.append(next((n for n, post in enumerate(shown, 1) if post["id"] in right), np.inf))
    ranks = np.array(found, float)
    return {
        "proxy": proxy,
        "questions": len(ranks),
        "among": len(archive),
        "first": float(np.mean(ranks == 1)),
        "first_five": float(np.mean(ranks <= 5)),
        "mrr": float(np.mean(1 / ranks)),
        "margin": float(1.96 * np.std(1 / ranks) / np.sqrt(len(ranks))),
    }


def _trials_of_links(index: Index) -> list[_Trial]:
    """Each closed duplicate asks for its originals. It is hidden, so that it cannot find itself."""
    with index.reading() as snapshot:
        rows = sample_of(np.unique(snapshot.links.duplicates).tolist(), _MOST_QUESTIONS)
        posts = index.store.posts(np.array(rows))
        originals = [_ids(index.store, snapshot.links.originals_of(np.array([r]))) for r in rows]
    trials = (
        _Trial(as_candidate(post).question, right, [post.id])
        for post, right in zip(posts, originals, strict=True)
    )
    return [each for each in trials if each.question.strip()]


def _trials_of_feedback(index: Index) -> tuple[Index, list[_Trial]]:
    """Half of the confirmed questions are asked, of an index that knows only the others."""
    with index.reading() as snapshot:
        verdicts, numbers = majorities(read_stored_feedback(index.store)), defaultdict(list)
        for number, each in verdicts.items():
            if each.helpful and each.question:
                numbers[each.asked].append(number)
        asked = sample_of(list(numbers.values()), min((len(numbers) + 1) // 2, _MOST_QUESTIONS))
        trials = []
        for same in asked:
            rows = index.store.rows_of(verdicts[number].post for number in same).values()
            right = _ids(index.store, snapshot.links.originals_of(np.array(list(rows))))
            trials.append(_Trial(verdicts[same[0]].question, right))
    return _IndexWithoutVerdicts(index, (number for same in asked for number in same)), trials


def _trials_of_parts(posts: Sequence[Post], model: ForumModel) -> tuple[Index, list[_Trial]]:
    """Each post's title or opening asks for the rest of that post, in an index of those rests.

    If several posts have the same opening, any of them is a right result.
    """
    parts, askers = list(map(cut, posts)), defaultdict(list)
    for part, rest in parts:
        askers[part].append(rest.id)
    trials = [_Trial(part, ids) for part, ids in askers.items() if part and len(ids) < len(posts)]
    index = Index(in_memory([rest for _, rest in parts], model))
    index.model = model
    return index, sample_of(trials, _MOST_QUESTIONS)


def _ids(store: Store, rows: Ints) -> set[str]:
    return {post.id for post in store.posts(rows)}


class _IndexWithoutVerdicts(Index):
    """A view of an index that lacks some verdicts. It shares that index's connection and lock."""

    def __init__(self, index: Index, withheld: Iterable[int]) -> None:
        super().__init__(index.store)
        self.model, self._lock = index.model, index._lock
        with index.reading():
            self._known = ConfirmedQuestions.of(self.store, frozenset(withheld))

    def confirmed(self) -> ConfirmedQuestions:
        return self._known


class _FixedArchive(Archive):
    """An archive for `ask` that has one index, and follows no folder."""

    def __init__(self, index: Index) -> None:
        self._fixed = index

    def current(self) -> Index:
        return self._fixed
