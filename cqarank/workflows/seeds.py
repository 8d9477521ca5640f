"""Cross-validating with several seeds, to see how much of a figure is luck."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from cqarank.errors import InputError
from cqarank.evaluation.basis import Basis, common_basis
from cqarank.evaluation.metric_names import OFFICIAL
from cqarank.evaluation.spread import Spread
from cqarank.formats.run_files import gold_of
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.trained import configurable_parts
from cqarank.rankers.options import options_of
from cqarank.search.plan import MAX_SEEDS
from cqarank.threads import Dataset, Run
from cqarank.workflows.evaluating import judge_run
from cqarank.workflows.ranking import crossval

R = TypeVar("R", bound=Ranker)


@dataclass(frozen=True, eq=False)
class SeedResults:
    basis: Basis
    system: str
    folds: int
    by_seed: dict[int, dict[str, float]]
    """Each seed's figures, by metric."""
    run: Run
    """The seeds' mean scores. A pair is true where more than half of them answer so."""
    combined: dict[str, float]
    """The figures of that run. Averaging reduces noise, so it may beat every single seed."""

    @property
    def spreads(self) -> dict[str, Spread]:
        return {m: Spread.of([each[m] for each in self.by_seed.values()]) for m in self.combined}

    def record(self) -> dict[str, Any]:
        """The figures as a plain dict, for JSON."""
        return self.basis.record() | {
            "system": self.system,
            "folds": self.folds,
            "spread": {metric: spread._asdict() for metric, spread in self.spreads.items()},
            "by_seed": [{"seed": seed} | figures for seed, figures in self.by_seed.items()],
            "combined": self.combined,
        }


def crossval_seeds(
    system: Ranker, dataset: Dataset, folds: int, seed: int, seeds: int
) -> SeedResults:
    """Cross-validate `seeds` times. Each time, the folds' seed and every ranker's go up by one."""
    if not 1 <= seeds <= MAX_SEEDS:
        raise InputError(f"--seeds must be from 1 to {MAX_SEEDS:,}")
    gold, basis = common_basis(dataset.gold or gold_of(dataset), {}, ranked=[dataset.threads.pairs])
    scores, votes = np.zeros((2, len(dataset.threads.pairs)))
    by_seed = {}
    for step in track(range(seeds), "Seeds"):
        run = crossval(reseeded(system, step), dataset, folds, seed + step)
        by_seed[seed + step] = judge_run(gold, run, OFFICIAL).metrics()
        scores, votes = scores + run.scores, votes + run.decisions
    run = replace(run, scores=scores / seeds, decisions=votes > seeds / 2, name=str(system))
    combined = judge_run(gold, run, OFFICIAL).metrics()
    return SeedResults(basis, str(system), folds, by_seed, run, combined)


def reseeded(ranker: R, step: int) -> R:
    """A clone with `step` added to every seed. Members that differ only by seed still differ."""
    if not step:
        return ranker
    twin = ranker.clone().called(ranker.label)
    part: Any
    for part in configurable_parts(twin):
        if "seed" in options_of(type(part)):
            part.seed = (part.seed + step) % 2**31
    return twin
