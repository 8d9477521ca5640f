"""Members that stand for another ranker, and shield it from their combiner's fitting."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from cqarank.arrays import Floats
from cqarank.rankers.base import Ranker
from cqarank.threads import Run, Threads


@dataclass(eq=False, kw_only=True)
class Proxy(Ranker):
    inner: Ranker

    @property
    def absolute(self) -> bool:  # type: ignore[override]
        return self.inner.absolute

    @property
    def reliability(self) -> float:
        return self.inner.reliability

    def parts(self) -> Iterator[Ranker]:
        yield self
        yield from self.inner.parts()

    def _run(self, threads: Threads) -> Run:
        return replace(self.inner.score(threads), name=str(self))

    def _score(self, threads: Threads) -> Floats:
        return self.score(threads).scores


@dataclass(eq=False, kw_only=True)
class Trained(Proxy):
    """A model as a member: it scores as it was trained to."""

    kind = "trained"

    def fit(self, threads: Threads) -> Self:
        return self


def open_parts(ranker: Ranker) -> list[Ranker]:
    """The parts whose options may be set."""
    parts = list(ranker.parts())
    shielded = {each for part in parts if isinstance(part, Proxy) for each in part.inner.parts()}
    return [part for part in parts if part not in shielded]
