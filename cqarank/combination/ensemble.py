"""What every combiner shares: it is a ranker with members."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from cqarank.arrays import Floats
from cqarank.evaluation.folds import out_of_fold, usable_folds
from cqarank.progress import track
from cqarank.rankers.base import Contribution, Ranker
from cqarank.rankers.given.run_file import RunFile
from cqarank.threads import Labels, Run, Threads

INNER_FOLDS = 5


@dataclass(eq=False, kw_only=True)
class Ensemble(Ranker):
    """A combiner implements `_score`, from `member_runs`, and may override any other step."""

    combines = True

    members: list[Ranker]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.score_elsewhere: Callable[[list[Ranker], Threads], list[Run]] | None = None
        """If set, `fit` calls this to compute the members' runs in other processes."""

    def __str__(self) -> str:
        return self.alias_ or f"{super().__str__()}({' + '.join(map(str, self.members))})"

    @property
    def supervised(self) -> bool:
        return any(member.supervised for member in self.members)

    @property
    def needs_labels(self) -> bool:
        return any(member.needs_labels for member in self.members)

    @property
    def used(self) -> list[Ranker]:
        """The members that it runs."""
        return self.members

    def parts(self) -> Iterator[Ranker]:
        yield self
        for member in self.used:
            yield from member.parts()

    def clone(self) -> Self:
        twin = super().clone()
        twin.members = [member.clone() for member in self.members]
        return twin

    def dependencies(self) -> list[str]:
        return [f"{len(self.members)} members"]

    def adding(self, member: Ranker) -> Self:
        """A clone with one more member."""
        twin = self.clone().called("")
        twin.members.append(member)
        return twin

    def removing(self, place: int) -> Self:
        """A clone without the member at this position."""
        twin = self.clone().called("")
        del twin.members[place]
        return twin

    def with_members(self, change: Callable[[Ranker], Ranker]) -> Self:
        twin = self.clone()
        twin.members = list(map(change, self.members))
        return twin

    def score(self, threads: Threads) -> Run:
        """Combine the members' runs. Those are cached, but this is not, as members may change."""
        return self._run(threads)

    def explain(self, threads: Threads) -> dict[str, Contribution]:
        text = self._text(threads)
        own = {run.name: run.scores for run in self.member_runs(text)}
        parts = self._contributions(text) if len(threads.pairs) else {}
        return {name: Contribution(amounts, own.get(name)) for name, amounts in parts.items()}

    def member_runs(self, threads: Threads) -> list[Run]:
        return [member.score(threads) for member in self.used]

    def _fit(self, threads: Threads) -> None:
        for member in track(self.used, "Fitting rankers"):
            if not member.trained_:
                member.fit(threads)
        if self.score_elsewhere:
            for member, run in zip(
                self.used, self.score_elsewhere(self.used, threads), strict=True
            ):
                member.keep_run(threads, run)

    def _learn(self, threads: Threads, labels: Labels) -> None:
        for member in self.used:
            member.learn(threads, labels)

    def _contributions(self, threads: Threads) -> dict[str, Floats]:
        """Measure each member's part as what the score loses if that member's scores all tie."""
        runs, scores = self.member_runs(threads), self._score(threads)
        parts = {}
        for number, run in enumerate(runs):
            flat = RunFile.of(run.name, replace(run, scores=run.pairs.mean(run.scores)))
            without = copy.copy(self)
            without.members = [*self.members[:number], flat, *self.members[number + 1 :]]
            parts[run.name] = scores - without._score(threads)
        return parts | {"the rest": scores - sum(parts.values())}

    def _unseen_runs(self, threads: Threads, labels: Labels, seed: int = 0) -> list[Run]:
        """Return the members' out-of-fold runs, in which no model saw the labels that it scores.

        A combiner that learns needs these, since a member looks better than it is on its own
        training pairs. The caller must train the supervised members again afterwards.
        """
        folds = usable_folds(threads.pairs, labels, INNER_FOLDS)
        return [cross_validated(member, threads, labels, folds, seed) for member in self.used]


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
