"""The baselines that a system must beat: the search engine's order, and a random one."""

from collections.abc import Sequence

import numpy as np

from cqarank.arrays import offsets_of
from cqarank.evaluation.metrics import QueryResults, compute_metrics, decision_terms
from cqarank.threads import Gold

_SHUFFLED_PAIRS = 500_000


def baselines(
    gold: Gold, metrics: Sequence[str], seed: int = 0, *, decided: bool = True
) -> dict[str, QueryResults]:
    """The baselines' results, by name.

    The engine's order counts only if the gold states positions, because a file's rows may be sorted
    by label.
    """
    false = np.zeros(len(gold.pairs), bool)
    random = _random(gold, metrics, seed, decided)
    if gold.positions is not None:
        order = compute_metrics(
            gold, -gold.positions.astype(float), false if decided else None, metrics
        )
        return {"file order, all false" if decided else "file order": order, "random": random}
    if not decided:
        return {"random": random}
    silent = {name: terms for name, terms in decision_terms(gold, false).items() if name in metrics}
    return {"random order, all false": QueryResults(random.terms | silent), "random": random}


def _random(gold: Gold, metrics: Sequence[str], seed: int, decided: bool) -> QueryResults:
    pairs, size, random = gold.pairs, len(gold.pairs), np.random.default_rng(seed)
    # Each pair gets the same draws wherever its row stands.
    starts = offsets_of(pairs.sizes[pairs.query_order])[np.argsort(pairs.query_order)]
    places = starts[pairs.thread_of] + pairs.ranks(np.zeros(size)) - 1
    results = []
    for _ in range(np.clip(_SHUFFLED_PAIRS // size, 1, 100)):
        scores, votes = random.random((2, size))[:, places]
        results.append(compute_metrics(gold, scores, votes < 0.5 if decided else None, metrics))
    return QueryResults.average(results)
