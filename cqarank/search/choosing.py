"""The three ways to choose from a sweep: the best, the recommended, and the best single member."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import Any

import numpy as np

from cqarank.arrays import Floats
from cqarank.combination.fusion import Fusion, Scoring
from cqarank.combination.scaling import Scaling
from cqarank.rankers.base import Ranker
from cqarank.search.measures import measure
from cqarank.search.plan import Plan
from cqarank.search.subsets import Block, Space, members_of, membership
from cqarank.search.sweep import Combinations, Sweep, SweepSummary
from cqarank.threads import Labels, Run

# The recommended combination averages at most this many of the best subsets.
MOST_AVERAGED = 100
# It drops a member that is in a smaller share of them than this.
_LEAST_SHARE = 0.25

Scaler = Callable[[Run, Scoring, Scaling], Floats]
"""`points_of`, or a cache around it."""


@dataclass(frozen=True)
class Choice:
    """A subset of the pool, and the options of its `Fusion`."""

    mask: int
    settings: dict[str, Any]

    def fusion(self, pool: Sequence[Ranker]) -> Fusion:
        return Fusion(members=[pool[member] for member in members_of(self.mask)], **self.settings)

    def run(
        self, pool: Sequence[Ranker], runs: Sequence[Run], labels: Labels, scaler: Scaler
    ) -> Run:
        """Fuse the chosen members' runs. `runs` has one for each member of the pool."""
        chosen = members_of(self.mask)
        fusion = _FusionWithScaler(members=[pool[member] for member in chosen], **self.settings)
        fusion.scaler = scaler
        return fusion.fuse([runs[member] for member in chosen], labels)


class _FusionWithScaler(Fusion):
    """A search fuses the same runs many times, and scaling a deep run is most of that work."""

    scaler: Scaler

    def _points(self, runs: Sequence[Run]) -> Floats:
        return np.array([self.scaler(run, self.scoring, self.scaling) for run in runs])


def choice_of(sweep: Sweep, record: np.void) -> Choice:
    settings = sweep.packed.grid.settings(record["scoring"], record["decision"])
    return Choice(int(record["mask"]), settings)


def choose(sweep: Sweep, summary: SweepSummary, plan: Plan) -> list[dict[str, Choice]]:
    """The three choices for each of the sweep's sets of folds, from those folds' labels alone."""
    singles = Space(sweep.space.members, 1)
    alone = replace(sweep, space=singles).summarise(Block.listing(singles.free))
    averaged = min(ceil(sqrt(summary.subsets)), MOST_AVERAGED)
    weights = [_weights(sweep.space, leaders[:averaged]) for leaders in summary.leaders]
    masks = np.array([np.sum(1 << np.array(list(each))) for each in weights])
    # The kernels measure all these subsets in the time of one.
    measures = measure(sweep.packed, Block.listing(masks))
    choices = []
    for place, folds in enumerate(sweep.fold_sets):
        decision = measures.decision_values(sweep.objective.name, folds)[:, place].argmax()
        settings = _recommended_settings(sweep, int(decision), weights[place], plan)
        choices.append(
            {
                "best": choice_of(sweep, summary.leaders[place][0]),
                "recommended": Choice(int(masks[place]), settings),
                "single": choice_of(sweep, alone.leaders[place][0]),
            }
        )
    return choices


def _weights(space: Space, leaders: Combinations) -> dict[int, float]:
    """The recommended members, each with the share of the leading subsets that hold it.

    The best subset wins partly by luck. A member that is in many good subsets is a safer choice.
    """
    held = membership(leaders["mask"], space.members)
    shares = held.mean(axis=0)
    commonest = np.lexsort((held.argmax(axis=0), -shares))[: space.max_size]
    kept = np.sort(commonest[shares[commonest] >= min(_LEAST_SHARE, shares.max())])
    return dict(zip(kept.tolist(), shares[kept].round(2).tolist(), strict=True))


def _recommended_settings(
    sweep: Sweep, decision: int, weights: dict[int, float], plan: Plan
) -> dict[str, Any]:
    """The grid's first scoring with that decision, and with weights."""
    settings = sweep.packed.grid.settings(0, decision)
    if plan.tune_threshold:
        goal = "f1" if sweep.objective.name == "f1" else "accuracy"
        ranking = {name: settings[name] for name in ("scoring", "scaling")}
        settings = ranking | {"threshold": "tuned", "goal": goal}
    if plan.learn_weights:
        settings["weighting"] = "learned"
    else:
        settings["weights"] = tuple(weights.values())
    return settings
