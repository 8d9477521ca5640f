"""What a system must beat."""

import numpy as np

from cqarank.arrays import offsets_of
from cqarank.evaluation.metrics import QueryResults, judge
from cqarank.threads import Gold

_SHUFFLED_PAIRS = 500_000


def baselines(gold: Gold, seed: int = 0) -> dict[str, QueryResults]:
    pairs, size = gold.pairs, len(gold.pairs)
    # Each pair gets the same draws wherever its row stands.
    places = pairs.ranks(np.zeros(size)) - 1
    starts = offsets_of(pairs.sizes[pairs.query_order])[np.argsort(pairs.query_order)]
    draws = starts[pairs.thread_of] + places
    random, false = np.random.default_rng(seed), np.zeros(size, bool)
    shuffles = int(np.clip(_SHUFFLED_PAIRS // size, 1, 100))
    runs = [(random.random(size)[draws], random.random(size)[draws] < 0.5) for _ in range(shuffles)]
    chance = {"random": QueryResults.average([judge(gold, *run) for run in runs])}
    if gold.positions is None:
        silent = QueryResults.average([judge(gold, scores, false) for scores, _ in runs])
        return {"random order, all false": silent} | chance
    return {"file order, all false": judge(gold, -gold.positions.astype(float), false)} | chance
