"""A tree of ontology types, and the lenient NDCG of the SMART task.

    gain(type) = 1 - d / h

where d is the number of steps to the nearest gold type on the same path, and h is the tree's
greatest depth. Off those paths the gain is 0.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2


@dataclass(frozen=True, eq=False)
class Hierarchy:
    ancestors: dict[str, list[str]]
    """Each type's ancestors, nearest first. The root is not a type."""

    @cached_property
    def _related(self) -> dict[str, dict[str, float]]:
        """For each gold type, the gain of predicting it, one of its ancestors or a descendant."""
        height = 1 + max(map(len, self.ancestors.values()))
        related: dict[str, dict[str, float]] = defaultdict(dict)
        for name, ancestors in self.ancestors.items():
            for steps, relative in enumerate([name, *ancestors]):
                related[name][relative] = related[relative][name] = 1 - steps / height
        return related

    def most_specific(self, types: Iterable[str]) -> tuple[str, ...]:
        """The known types that are not ancestors of the others."""
        known = {name for name in types if name in self.ancestors}
        return tuple(sorted(known.difference(*(self.ancestors[name] for name in known))))

    def gains(self, gold: Iterable[str]) -> dict[str, float]:
        gains: dict[str, float] = {}
        for name in self.most_specific(gold):
            for relative, gain in self._related[name].items():
                gains[relative] = max(gain, gains.get(relative, 0))
        return gains


def ndcg(ranked: Sequence[str], gains: dict[str, float], cutoff: int) -> float:
    return _dcg([gains.get(name, 0) for name in ranked[:cutoff]]) / ideal_dcg(gains, cutoff)


def ideal_dcg(gains: dict[str, float], cutoff: int) -> float:
    return _dcg(sorted(gains.values(), reverse=True)[:cutoff])


def _dcg(gains: list[float]) -> float:
    return sum(gain / log2(rank + 1) for rank, gain in enumerate(gains, 1))
