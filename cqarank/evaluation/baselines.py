"""What a system must beat."""

import numpy as np

from cqarank.evaluation.metrics import QueryResults, judge
from cqarank.threads import Gold

_SHUFFLED_PAIRS = 500_000


def baselines(gold: Gold, seed: int = 0) -> dict[str, QueryResults]:
    size = len(gold.pairs)
    random = np.random.default_rng(seed)
    shuffles = int(np.clip(_SHUFFLED_PAIRS // size, 1, 100))
    chance = [judge(gold, random.random(size), random.random(size) < 0.5) for _ in range(shuffles)]
    return {
        "file order, all false": judge(gold, -gold.positions.astype(float), np.zeros(size, bool)),
        "random": QueryResults.average(chance),
    }
