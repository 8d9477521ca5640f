"""A quick ranker orders every candidate, and a costly one reads only the top."""

from dataclasses import dataclass, replace
from itertools import accumulate, compress
from typing import Any, NamedTuple, Self

import numpy as np

from cqarank.arrays import Bools, Floats, Ints
from cqarank.combination.ensemble import Ensemble
from cqarank.errors import InputError
from cqarank.memo import per_input
from cqarank.rankers.base import Contribution, Ranker
from cqarank.rankers.options import option
from cqarank.threads import Labels, Pairs, Run, Threads

# The least gap between two scores, as a share of their size. Single precision can still show it.
_GAP = 1e-6


class _Top(NamedTuple):
    ranks: Ints
    """Every pair's rank in the first stage."""
    chosen: Bools
    threads: Threads
    """The chosen pairs alone."""


@dataclass(eq=False, kw_only=True)
class Cascade(Ensemble):
    """The second member rescores the first member's top, and the rest stay below it in order."""

    kind = "cascade"
    absolute = False

    depth: int = option(10, "How many of each query's candidates the second member reads", 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.members) != 2:
            raise InputError(
                'a cascade has two members, as in members = ["fast", "cross-encoder"]',
                key="members",
            )

    @property
    def scores_log_odds(self) -> bool:  # type: ignore[override]
        return self.members[1].scores_log_odds

    def adding(self, member: Ranker) -> Self:
        raise InputError(f"a cascade has two stages; try {member} in one of them alone")

    def removing(self, place: int) -> Any:
        """Return a clone of the other stage, which then reads every candidate."""
        return self.members[1 - place].clone()

    def explain(self, threads: Threads) -> dict[str, Contribution]:
        """Credit each pair's whole score to the stage that placed it."""
        (first, second), text = self.members, self._text(threads)
        scores, chosen = self.score(threads).scores, self._top(text).chosen
        return {
            str(first): Contribution(np.where(chosen, 0, scores), first.score(text).scores),
            f"then {second}": Contribution(np.where(chosen, scores, 0)),
        }

    def _fit(self, threads: Threads) -> None:
        first, second = self.members
        first.fit(threads)
        if not first.needs_labels:
            top = self._top(threads).threads
            second.fit(top)
            if self.score_elsewhere and not second.combines:
                second.keep_run(top, self.score_elsewhere([second], top)[0])

    def _learn(self, threads: Threads, labels: Labels) -> None:
        first, second = self.members
        first.learn(threads, labels)
        top = self._top(threads)
        if first.supervised:
            second.fit(top.threads)
        second.learn(top.threads, labels.take(np.flatnonzero(top.chosen)))

    def _check_labels(self, labels: Labels) -> None:
        """Check nothing here, since each stage checks the labels that it learns from."""

    def _score(self, threads: Threads) -> Floats:
        return self.score(threads).scores

    def _run(self, threads: Threads) -> Run:
        text, pairs = self._text(threads), threads.pairs
        first = self.members[0].score(text)
        top = self._top(text, first)
        second = self.members[1].score(top.threads)
        scores, decisions = np.full(len(pairs), np.inf), first.decisions.copy()
        scores[top.chosen], decisions[top.chosen] = second.scores, second.decisions
        scores = np.where(top.chosen, scores, _below(pairs, scores, top.ranks - self.depth))
        # A pair below the top can be true only if the second stage called all the top true.
        decisions &= top.chosen | (pairs.total(top.chosen & ~decisions) == 0)[pairs.thread_of]
        order = np.lexsort((top.ranks, -scores, pairs.thread_of))
        for rows in pairs.slices():
            scores[order[rows]] = list(accumulate(scores[order[rows]].tolist(), _apart))
        return Run(pairs, scores, decisions, str(self))

    def _top(self, threads: Threads, first: Run | None = None) -> _Top:
        ranks = threads.pairs.ranks((first or self.members[0].score(threads)).scores)
        chosen = ranks <= self.depth
        return _Top(ranks, chosen, _only(threads, chosen.tobytes()))


def _below(pairs: Pairs, top_scores: Floats, places: Ints) -> Floats:
    """Scores for the rest, evenly spaced under the top's lowest. Probabilities stay above 0."""
    lowest = pairs.lowest(top_scores)
    return lowest - places * np.where(lowest > 0, lowest / pairs.sizes[pairs.thread_of], 1)


def _apart(above: float, score: float) -> float:
    """Lower a tied score a little, so that the first stage breaks the second's ties."""
    return min(score, above - _GAP * (abs(above) or 1))


@per_input
def _only(threads: Threads, chosen: bytes) -> Threads:
    """Keep the chosen pairs. The result is cached, so the second stage does its work once."""
    items = tuple(
        thread._replace(candidates=tuple(compress(thread.candidates, chosen[rows])))
        for thread, rows in zip(threads, threads.pairs.slices(), strict=True)
    )
    translation = None if threads.translation is None else _only(threads.translation, chosen)
    return replace(threads, items=items, translation=translation)
