"""Members that many variants of a combiner share, so that each does its work once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar

from cqarank.rankers.base import Ranker
from cqarank.rankers.given.trained import Proxy
from cqarank.storage.cache import content_key
from cqarank.threads import Labels, Run, Threads

R = TypeVar("R", bound=Ranker)


@dataclass(eq=False, kw_only=True)
class Shared(Proxy):
    """A member that is fitted once, and learns once from each set of labels. Clones share it."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.alias_, self._needs_labels = self.inner.label, self.inner.needs_labels
        self._fitted_on: Threads | None = None
        self._labels: Labels | None = None
        self._learned: Labels | None = None

    @property
    def supervised(self) -> bool:
        return self.inner.supervised

    @property
    def needs_labels(self) -> bool:
        return self._needs_labels

    def clone(self) -> Self:
        return self

    def fit(self, threads: Threads) -> Self:
        self._labels = None
        if threads is not self._fitted_on:
            self._fitted_on, self._learned = threads, None
            self.inner = self.inner.clone().fit(threads)
            if not self._needs_labels:
                self.score(threads)  # Cache the untrained scores before any labels change them.
        return self

    def learn(self, threads: Threads, labels: Labels) -> Self:
        """Note the labels. Learning waits until scores are wanted that are not cached."""
        self._labels = labels if self.supervised else None
        return self

    def score(self, threads: Threads) -> Run:
        labels_key = content_key(self._labels.grades.tobytes()) if self._labels else ""
        return threads.memo.get_or_compute(
            (self.inner, Shared, labels_key), lambda: self._learned_run(threads)
        )

    def _learned_run(self, threads: Threads) -> Run:
        if self._fitted_on is not None and self._labels and self._labels is not self._learned:
            self.inner.learn(self._fitted_on, self._labels)
            self._learned = self._labels
        return self._run(threads)


def sharing(system: R, varies: Callable[[Ranker], bool] = lambda _: False) -> R:
    """Clone a system so that its further clones share its members, except those that vary."""
    return system.clone().with_members(lambda each: each if varies(each) else Shared(inner=each))
