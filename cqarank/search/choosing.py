"""Three ways to choose from a sweep: the best combination, a steadier one, and one member."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import Any

import numpy as np

from cqarank.combination.fusion import Fusion
from cqarank.rankers.base import Ranker
from cqarank.search.plan import Plan
from cqarank.search.subsets import Block, Space, members_of, membership
from cqarank.search.sweep import Combinations, Sweep, SweepSummary
from cqarank.threads import Labels, Run

MOST_AVERAGED = 100
_LEAST_SHARE = 0.25


@dataclass(frozen=True)
class Choice:
    mask: int
    settings: dict[str, Any]

    def fusion(self, pool: Sequence[Ranker]) -> Fusion:
        return Fusion(members=[pool[member] for member in members_of(self.mask)], **self.settings)

    def run(self, pool: Sequence[Ranker], runs: Sequence[Run], labels: Labels) -> Run:
        return self.fusion(pool).fuse([runs[member] for member in members_of(self.mask)], labels)


def choice_of(sweep: Sweep, record: np.void) -> Choice:
    settings = sweep.packed.grid.settings(record["scoring"], record["decision"])
    return Choice(int(record["mask"]), settings)


def choose(sweep: Sweep, summary: SweepSummary, plan: Plan) -> list[dict[str, Choice]]:
    """For each of the sweep's views. No choice reads a label outside its view."""
    singles = Space(sweep.space.members, 1)
    alone = replace(sweep, space=singles).summarise(Block.listing(singles.free))
    averaged = min(ceil(sqrt(summary.subsets)), MOST_AVERAGED)
    return [
        {
            "best": choice_of(sweep, leaders[0]),
            "recommended": _average(sweep.only(view), leaders[:averaged], plan),
            "single": choice_of(sweep, alone.leaders[view][0]),
        }
        for view, leaders in enumerate(summary.leaders)
    ]


def _average(sweep: Sweep, leaders: Combinations, plan: Plan) -> Choice:
    """The best subset won partly by luck, while a member that is in many good ones did not.

    So weight each member by the share of the leading subsets that hold it, and drop the rare.
    """
    held = membership(leaders["mask"], sweep.space.members)
    shares = held.mean(axis=0)
    commonest = np.lexsort((held.argmax(axis=0), -shares))[: sweep.space.max_size]
    kept = np.sort(commonest[shares[commonest] >= min(_LEAST_SHARE, shares.max())])
    mask = np.sum(1 << kept, keepdims=True)
    grid = sweep.packed.grid
    decision = sweep.summarise(Block.listing(mask)).leaders[0][0]["decision"] if grid.votes else 0
    settings = grid.settings(0, decision)
    if plan.tune_threshold:
        goal = "f1" if sweep.objective.name == "f1" else "accuracy"
        ranking = {name: settings[name] for name in ("scoring", "scaling")}
        settings = ranking | {"threshold": "tuned", "goal": goal}
    if plan.learn_weights:
        settings["weighting"] = "learned"
    else:
        settings["weights"] = tuple(shares[kept].round(2).tolist())
    return Choice(int(mask[0]), settings)
