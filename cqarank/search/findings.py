"""The result of a search, as reports, pandas and JSON get it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from cqarank.combination.fusion import Fusion
from cqarank.errors import InputError, plural
from cqarank.evaluation.basis import Basis
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.search.choosing import Choice, choice_of
from cqarank.search.measures import measure
from cqarank.search.plan import Plan
from cqarank.search.selection import Outcome
from cqarank.search.subsets import members_of
from cqarank.search.sweep import Combinations, Sweep, SweepSummary

if TYPE_CHECKING:
    import pandas as pd

_SETTING_NAMES = ("scoring", "threshold", "level", "result")


@dataclass(frozen=True)
class Member:
    """How one member of the pool does alone, and what it is worth to the others."""

    name: str
    metrics: dict[str, float]
    """Its figures when it ranks alone."""
    shapley: float | None
    """Its share of the whole pool's gain over chance. It is None unless every subset was tried."""
    adds: float | None
    """Its mean gain on joining one or more others. Unlike `shapley`, it omits the empty set."""
    seconds: float | None
    """How long its scoring took. It is None for a run file."""

    def record(self) -> dict[str, Any]:
        worth = {"adds": self.adds, "shapley": self.shapley, "seconds": self.seconds}
        return {"name": self.name, **self.metrics, **worth}


@dataclass(frozen=True, eq=False)
class Findings:
    """What a search found: the best combinations, and how they do on held-out queries."""

    basis: Basis
    """The labels and the queries that the figures rest on."""
    plan: Plan
    """What the search was asked to do."""
    pool: Sequence[Ranker]
    """The rankers and run files whose subsets were searched."""
    members: list[Member]
    """The figures of each one in the pool."""
    chance: float
    """The ranking metric's expected value for a random order."""
    outcomes: dict[str, Outcome]
    """The choice and its figures, for each way of choosing: "best", "recommended" and "single"."""
    sweep: Sweep
    summary: SweepSummary

    def __repr__(self) -> str:
        return f"<{plural(self.searched, 'combination')}; the best is {self.system()}>"

    @property
    def dropped(self) -> list[str]:
        """The queries that `--missing skip` left out."""
        return list(self.basis.dropped)

    @property
    def searched(self) -> int:
        """How many combinations were tried. A combination is a subset with its settings."""
        return self.summary.subsets * len(self.sweep.packed.grid)

    @property
    def objective(self) -> str:
        """The name of the metric that chose the best combination."""
        return self.sweep.objective.name

    @property
    def ranking_metric(self) -> str:
        """The metric of rankings: the objective, or map if the objective judges decisions."""
        return self.sweep.packed.metric.name

    @property
    def metrics(self) -> list[str]:
        """The names of the metrics that were measured for every combination."""
        return list(self._fields)

    @property
    def top(self) -> list[dict[str, Any]]:
        """The best subsets, each with its best settings."""
        return self._rows(self.summary.leaders[0][: self.plan.top])

    @property
    def by_size(self) -> list[dict[str, Any]]:
        """The best subset of each size, with its best settings."""
        return self._rows(self.summary.by_size)

    @property
    def sample(self) -> list[dict[str, Any]]:
        """At most 2,000 of the combinations searched, drawn evenly, for plots."""
        return self._rows(self.summary.sample)

    def system(self, way: str = "best") -> Fusion:
        """One of the chosen combinations, as a system for `rerank`, `train`, `crossval` or `fuse`.

        Args:
            way: "best" has the highest figure, "recommended" is the one that is chosen to hold up
                on new threads, and "single" is the best member alone.
        """
        return self.outcomes[way].choice.fusion(self.pool)

    def describe(self, choice: Choice) -> dict[str, Any]:
        """The names of a combination's members, and its settings, as a dict.

        Args:
            choice: The `choice` of one of the `outcomes`.
        """
        names = [self.members[member].name for member in members_of(choice.mask)]
        return {"members": names} | dict.fromkeys(_SETTING_NAMES) | choice.settings

    def record(self) -> dict[str, Any]:
        """All the findings as a plain dict, which is what `cqarank search --json` prints."""
        ways = {}
        for way, outcome in self.outcomes.items():
            tested = ("intervals", "gain", "p", "significant", "verdict")
            held_out = outcome.held_out | {name: getattr(outcome, name) for name in tested}
            if self.plan.seeds > 1:
                held_out |= {"by_seed": outcome.by_seed, "spread": outcome.spread._asdict()}
            ways[way] = self.describe(outcome.choice) | outcome.in_sample | {"held_out": held_out}
        return {
            "searched": self.searched,
            "strategy": self.plan.strategy or "exhaustive",
            "objective": self.objective,
            **self.basis.record(),
            "scaling": self.plan.scaling,
            "scorings": list(self.sweep.packed.grid.scorings),
            "max_size": self.sweep.space.max_size,
            "include": list(self.plan.include),
            "folds": self.plan.folds,
            "seed": self.plan.seed,
            "seeds": self.plan.seeds,
            "held_out": ways["best"].pop("held_out"),
            **ways,
            "chance": self.chance,
            **({"chance_map": self.chance} if self.ranking_metric == "map" else {}),
            "members": [member.record() for member in self.members],
            "by_size": self.by_size,
            "top": self.top,
        }

    def frame(self) -> pd.DataFrame:
        """A DataFrame with a row for every combination. Only an exhaustive search has one."""
        import pandas as pd

        return pd.concat(self.frames(), ignore_index=True)

    def frames(self) -> Iterator[pd.DataFrame]:
        """The rows of `frame()` in several DataFrames, for a search too large to hold at once."""
        import pandas as pd

        check_enumerates(self.plan)
        space, folds, grid = self.sweep.space, self.sweep.fold_sets[0], self.sweep.packed.grid
        places = np.ndindex(len(grid.scorings), grid.decisions)
        settings = pd.DataFrame([grid.settings(*place) for place in places])
        settings = settings[[name for name in _SETTING_NAMES if name in settings]]
        for chunk in track(space.chunks(), "Listing combinations", space.chunk_count):
            measures = measure(self.sweep.packed, space.block(chunk))
            rows = np.flatnonzero(space.contains(measures.masks))
            names = [self.describe(Choice(mask, {}))["members"] for mask in measures.masks[rows]]
            subsets = pd.DataFrame({"members": map(" + ".join, names), "size": map(len, names)})
            columns = {
                self.ranking_metric: measures.ranking_values(folds, rows).T.repeat(grid.decisions)
            }
            for metric in self.metrics[1:]:
                decided = measures.decision_values(metric, folds, rows).T
                columns[metric] = np.tile(decided, len(grid.scorings)).ravel()
            yield subsets.merge(settings, how="cross").assign(**columns, **self.basis.model_mark)

    @property
    def _fields(self) -> dict[str, str]:
        """For each metric, the field of a sweep's records that holds it."""
        fields = {self.ranking_metric: "ranking_value"}
        if self.sweep.packed.grid.votes:
            fields |= {"accuracy": "accuracy", "f1": "f1"}
        return fields | ({self.objective: "decision_value"} if self.sweep.objective.decides else {})

    def _rows(self, records: Combinations) -> list[dict[str, Any]]:
        fields = self._fields.items()
        return [
            self.describe(choice_of(self.sweep, record)) | {m: float(record[f]) for m, f in fields}
            for record in records
        ]


def check_enumerates(plan: Plan) -> None:
    """Only an exhaustive search can list every combination."""
    if plan.width:
        raise InputError(f"a {plan.strategy} search cannot list every combination; use --top")
