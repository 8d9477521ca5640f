"""Wrappers that let a ranker be a member without being fitted again by its combiner."""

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
    """A trained model that serves as a member. Fitting its combiner leaves it unchanged."""

    kind = "trained"

    def fit(self, threads: Threads) -> Self:
        return self


def configurable_parts(ranker: Ranker) -> list[Ranker]:
    """List the parts whose options may be set, which are those that no `Proxy` wraps."""
    parts = list(ranker.parts())
    shielded = {each for part in parts if isinstance(part, Proxy) for each in part.inner.parts()}
    return [part for part in parts if part not in shielded]
