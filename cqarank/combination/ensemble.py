"""What every combiner shares: it is a ranker with members."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from cqarank.evaluation.folds import out_of_fold
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.threads import Labels, Run, Threads

INNER_FOLDS = 5


@dataclass(eq=False, kw_only=True)
class Ensemble(Ranker):
    members: list[Ranker]

    def __str__(self) -> str:
        return f"{super().__str__()}({' + '.join(map(str, self.members))})"

    @property
    def supervised(self) -> bool:
        return any(member.supervised for member in self.members)

    @property
    def needs_labels(self) -> bool:
        return any(member.needs_labels for member in self.members)

    def parts(self) -> Iterator[Ranker]:
        yield self
        for member in self.members:
            yield from member.parts()

    def clone(self) -> Self:
        twin = super().clone()
        twin.members = [member.clone() for member in self.members]
        return twin

    def member_runs(self, threads: Threads) -> list[Run]:
        return [member.score(threads) for member in self.members]

    def _fit(self, threads: Threads) -> None:
        for member in track(self.members, "Fitting rankers"):
            member.fit(threads)

    def _learn(self, threads: Threads, labels: Labels) -> None:
        for member in self.members:
            member.learn(threads, labels)

    def _unseen_runs(self, threads: Threads, labels: Labels, seed: int = 0) -> list[Run]:
        """The members' runs with no pair scored by a model that saw its label.

        A combiner that learns needs these, since a member looks better than it is on its own
        training pairs. Supervised members are left to be trained again.
        """
        folds = min(INNER_FOLDS, int(np.count_nonzero(threads.pairs.total(labels.known))))
        return [cross_validated(member, threads, labels, folds, seed) for member in self.members]


def cross_validated(ranker: Ranker, threads: Threads, labels: Labels, folds: int, seed: int) -> Run:
    """A fitted ranker's run, in which no thread's labels reached the model that scored it."""
    if not ranker.supervised:
        return ranker.score(threads)
    return out_of_fold(
        lambda visible: ranker.learn(threads, visible).score(threads),
        threads.pairs,
        labels,
        folds,
        seed,
    )
