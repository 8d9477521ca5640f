"""The weights that a preset ships with: a set for each kind of input."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from cqarank.combination.weights import SignalWeights, Weights
from cqarank.memo import per_input
from cqarank.rankers.features.comment import holds_comments
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.tagger import tagged
from cqarank.text.analysers import is_english
from cqarank.threads import Candidate, Threads

_ADDED_WEIGHT = 0.2
"""The starting weight of a member that a user adds, relative to the preset's whole score."""
_SHORTEST_PASSAGE = 250
"""Candidates count as passages only if they have this many characters on average."""


@dataclass(frozen=True)
class Shipped:
    members: list[int]
    """The positions of the preset's members that are worth running on this kind of input."""
    weights: Weights
    """Those members' weights, followed by the highest weight that the engine's order may get."""

    def adding(self, place: int) -> "Shipped":
        added = SignalWeights(_ADDED_WEIGHT * self.weights.spread)
        return Shipped([*self.members, place], self.weights.adding(added))

    def removing(self, place: int) -> "Shipped":
        owners = zip([*self.members, None], self.weights.signals, strict=True)
        signals = [signal for owner, signal in owners if owner != place]
        places = [each - (each > place) for each in self.members if each != place]
        return Shipped(places, replace(self.weights, signals=signals))


def with_passages_as_questions(threads: Threads) -> Threads:
    """Move the answer into any empty question, since several members read only the question."""
    if all(each.question or not each.answer for each in threads.candidates):
        return threads
    return _with_answers_moved(threads)


@per_input
def _with_answers_moved(threads: Threads) -> Threads:
    def moved(each: Candidate) -> Candidate:
        return each if each.question else each._replace(question=each.answer, answer="")

    items = (thread._replace(candidates=tuple(map(moved, thread.candidates))) for thread in threads)
    return replace(threads, items=tuple(items))


def kind_of_input(threads: Threads) -> str:
    """Tell "questions" (subtasks B and D) from "comments" (A) and "related comments" (C)."""
    if not holds_comments(threads):
        return "questions"
    if not any(each.question and each.answer for each in threads.candidates):
        return "comments"
    questions = sum(len({each.question for each in thread.candidates}) for thread in threads)
    return "related comments" if 2 * questions <= len(threads.pairs) else "questions"


def shipped_kind(kinds: Collection[str], threads: Threads) -> str:
    """Choose the most specific of these kinds that fits, such as "English medical questions"."""
    kind = kind_of_input(threads)
    if kind == "questions" and "passages" in kinds and _holds_passages(threads):
        kind = "passages"
    for word, fits in (("medical", _is_medical), ("English", is_english)):
        kind = f"{word} {kind}" if f"{word} {kind}" in kinds and fits(threads) else kind
    return kind


def _holds_passages(threads: Threads) -> bool:
    """Whether the candidates are long texts without answers, whose topic may come anywhere."""
    if any(each.answer for each in threads.candidates) or not len(threads.pairs):
        return False
    offered, asked = (
        np.mean(list(map(len, t))) for t in (threads.texts("question"), threads.queries)
    )
    return bool(offered >= max(_SHORTEST_PASSAGE, 2 * asked))


def _is_medical(threads: Threads) -> bool:
    """Whether most candidates' questions hold a shipped term."""
    found = tagged(threads, load_lexicon((), None, threads.language), "question")
    return 2 * len(np.unique(found.rows)) > len(threads.pairs)
