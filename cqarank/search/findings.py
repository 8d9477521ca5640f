"""All that a search found: what reports show, and what pandas and JSON get."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from cqarank.combination.fusion import Fusion
from cqarank.errors import InputError
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.search.choosing import Choice, choice_of
from cqarank.search.grid import DECISIONS
from cqarank.search.measures import measure
from cqarank.search.plan import Plan
from cqarank.search.selection import Outcome
from cqarank.search.subsets import members_of
from cqarank.search.sweep import Records, Summary, Sweep

if TYPE_CHECKING:
    import pandas as pd

METRICS = ("map", "accuracy", "f1")
_EVERY_COMBINATION_HAS = ("scoring", "threshold", "level", "result")


@dataclass(frozen=True)
class Member:
    name: str
    map: float
    accuracy: float
    f1: float
    """These three are the member's own, alone."""
    shapley: float | None
    """Known only where every subset was tried."""
    seconds: float | None
    """Unknown for a run file."""


@dataclass(frozen=True, eq=False)
class Findings:
    plan: Plan
    pool: Sequence[Ranker]
    members: list[Member]
    chance: float
    """A random order's expected MAP."""
    outcomes: dict[str, Outcome]
    """For "best", "recommended" and "single"."""
    sweep: Sweep
    summary: Summary

    def __repr__(self) -> str:
        return f"<{self.searched:,} combinations; the best is {self.system()}>"

    @property
    def searched(self) -> int:
        return self.summary.subsets * len(self.plan.grid)

    @property
    def top(self) -> list[dict[str, Any]]:
        """The best subsets, each with its best settings."""
        return self._rows(self.summary.leaders[0][: self.plan.top])

    @property
    def by_size(self) -> list[dict[str, Any]]:
        return self._rows(self.summary.by_size)

    @property
    def sample(self) -> list[dict[str, Any]]:
        """At most 2,000 of the combinations searched, drawn evenly, for plots."""
        return self._rows(self.summary.sample)

    def system(self, way: str = "best") -> Fusion:
        """For `rerank`, `train`, `crossval` or `fuse`."""
        return self.outcomes[way].choice.fusion(self.pool)

    def describe(self, choice: Choice) -> dict[str, Any]:
        names = [self.members[member].name for member in members_of(choice.mask)]
        return {"members": names} | dict.fromkeys(_EVERY_COMBINATION_HAS) | choice.settings

    def record(self) -> dict[str, Any]:
        """As plain values, for JSON."""
        ways = {}
        for way, outcome in self.outcomes.items():
            tested = ("intervals", "gain", "p", "significant")
            held_out = outcome.held_out | {name: getattr(outcome, name) for name in tested}
            ways[way] = self.describe(outcome.choice) | outcome.in_sample | {"held_out": held_out}
        return {
            "searched": self.searched,
            "strategy": self.plan.strategy or "exhaustive",
            "objective": self.plan.objective,
            "folds": self.plan.folds,
            "held_out": ways["best"].pop("held_out"),
            **ways,
            "chance_map": self.chance,
            "members": [vars(member) for member in self.members],
            "by_size": self.by_size,
            "top": self.top,
        }

    def frame(self) -> pd.DataFrame:
        """Every combination, a row each. `frames` gives the same in parts."""
        import pandas as pd

        return pd.concat(self.frames(), ignore_index=True)

    def frames(self) -> Iterator[pd.DataFrame]:
        import pandas as pd

        check_enumerates(self.plan)
        space, view = self.sweep.space, self.sweep.views[0]
        grid = [(scoring, *each) for scoring in self.plan.grid.scorings for each in DECISIONS]
        settings = pd.DataFrame(grid, columns=list(_EVERY_COMBINATION_HAS))
        for chunk in track(space.chunks(), "Listing combinations", space.chunk_count):
            measures = measure(self.sweep.packed, space.block(chunk))
            rows = np.flatnonzero(space.holds(measures.masks))
            names = [self.describe(Choice(mask, {}))["members"] for mask in measures.masks[rows]]
            subsets = pd.DataFrame({"members": map(" + ".join, names), "size": map(len, names)})
            decided = {
                metric: np.tile(measures.decided(metric, view, rows).T, len(measures.precisions))
                for metric in ("accuracy", "f1")
            }
            yield subsets.merge(settings, how="cross").assign(
                map=measures.maps(view)[:, rows].T.repeat(len(DECISIONS)),
                **{metric: values.ravel() for metric, values in decided.items()},
            )

    def _rows(self, records: Records) -> list[dict[str, Any]]:
        return [
            self.describe(choice_of(self.sweep, record)) | {m: float(record[m]) for m in METRICS}
            for record in records
        ]


def check_enumerates(plan: Plan) -> None:
    if plan.width:
        raise InputError(f"a {plan.strategy} search cannot list every combination; use --top")
