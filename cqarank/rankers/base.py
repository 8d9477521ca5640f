"""The one abstraction: single rankers, run files and combinations all implement it."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Self, TypeVar

import numpy as np

from cqarank.arrays import Bools, Floats
from cqarank.errors import InputError
from cqarank.rankers.options import format_spec, option
from cqarank.rankers.registry import ranker_class
from cqarank.threads import Labels, Pairs, Run, Threads

T = TypeVar("T")


def fitted() -> Any:
    """Declare fitted state. Its name ends in `_`, and a model saves it."""
    return field(init=False, repr=False)


@dataclass(eq=False, kw_only=True)
class Ranker(ABC):
    """`fit` reads texts, `learn` reads labels, and `score` looks at one thread at a time.

    Subclasses are dataclasses whose constructors only store options. They override the methods
    with a leading underscore, which receive the side of the threads that `side` names. Fitting
    assigns new state and never alters the old, which clones share.
    """

    kind: ClassVar[str]

    side: Literal["original", "translation"] = option("original", "Which language's text to read")

    trained_: bool = field(default=False, init=False, repr=False)
    """Whether the fitted state is frozen, as in a model, so that `rerank` does not fit again."""

    def __post_init__(self) -> None:
        self._fitting = object()

    def __str__(self) -> str:
        return format_spec(self)

    @staticmethod
    def of_kind(kind: str) -> type[Ranker]:
        return ranker_class(kind)

    @property
    def supervised(self) -> bool:
        """Whether `learn` changes anything."""
        return False

    @property
    def needs_labels(self) -> bool:
        """Whether `learn` must come before `score`."""
        return self.supervised

    def fit(self, threads: Threads) -> Self:
        """Learn all that needs no labels: word statistics, topics, score bounds."""
        self._fitting = object()
        self._fit(self._text(threads))
        return self

    def learn(self, threads: Threads, labels: Labels) -> Self:
        """After `fit`, learn afresh from the known labels, forgetting any earlier ones."""
        if self.supervised:
            if len(np.unique(labels.relevant[labels.known & (labels.weights > 0)])) < 2:
                raise InputError(
                    "training needs both relevant and irrelevant pairs; give more labelled "
                    "threads, or their labels with --gold"
                )
            self._learn(self._text(threads), labels)
        return self

    def score(self, threads: Threads) -> Run:
        def compute() -> Run:
            if not len(threads.pairs):
                return Run(threads.pairs, np.zeros(0), np.zeros(0, dtype=bool), str(self))
            text = self._text(threads)
            scores = np.asarray(self._score(text), dtype=np.float64)
            return Run(threads.pairs, scores, self._decide(text, scores), str(self))

        return compute() if self.supervised else self._once(threads, "run", compute)

    def parts(self) -> Iterator[Ranker]:
        """This ranker, and every ranker inside it."""
        yield self

    def clone(self) -> Self:
        """A copy to fit, which leaves this ranker as it is."""
        twin = copy.copy(self)
        twin.trained_, twin._fitting = False, object()
        return twin

    def _fit(self, threads: Threads) -> None:  # noqa: B027
        pass

    def _learn(self, threads: Threads, labels: Labels) -> None:  # noqa: B027
        pass

    @abstractmethod
    def _score(self, threads: Threads) -> Floats:
        """A finite number a pair: higher is more relevant."""

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return top_quartile(threads.pairs, scores)

    def _once(self, threads: Threads, what: str, compute: Callable[[], T]) -> T:
        """Compute something that needs no labels once, however many folds ask for it."""
        return threads.remember((self._fitting, what), compute)

    def _text(self, threads: Threads) -> Threads:
        if self.side == "original":
            return threads
        if threads.translation is None:
            raise InputError(f"{self} reads the translation; give it with --translation FILE")
        return threads.translation


def top_quartile(pairs: Pairs, scores: Floats) -> Bools:
    """The best quarter of each query's pairs, rounded up, with any that tie with them.

    A pair that ties with the query's worst is never among them, unless it is alone and scores.
    """
    last_in = pairs.offsets[:-1] + (pairs.sizes - 1) // 4
    bar = scores[pairs.best_first(scores)][last_in[pairs.thread_of]]
    floor = np.where(pairs.sizes[pairs.thread_of] > 1, pairs.lowest(scores), 0)
    return np.asarray((scores >= bar) & (scores > floor))
