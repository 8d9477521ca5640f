"""What a pair's own scores say of it, whatever else is in its thread."""

from collections.abc import Sequence

import numpy as np

from cqarank.arrays import Floats
from cqarank.memo import per_input
from cqarank.threads import Thread, Threads

POWERS = (0.5, 2.0)
"""Of each score. A little overlap is much more than none, and near identity settles the matter."""

_DECOY_THREADS, _STRANGERS = 100, 4


def evidence_terms(scores: Sequence[Floats]) -> Floats:
    """Pairs x members x POWERS. Each term rises with its score."""
    table = np.column_stack(scores)[:, :, None]
    return np.asarray(np.sign(table) * np.abs(table) ** np.array(POWERS))


@per_input
def decoys(threads: Threads) -> Threads:
    """Pairs whose labels are known without asking, and that labelled threads lack.

    A thread's first candidate repeats the query, and the others belong to another query.
    """
    order = sorted(np.flatnonzero(threads.pairs.sizes).tolist(), key=threads.queries.__getitem__)
    shifted = np.roll(order, len(order) // 2).tolist()
    chosen = list(zip(order, shifted, strict=True))[:: 1 + len(order) // (_DECOY_THREADS + 1)]

    def strangers(own: int, other: int) -> list[int]:
        candidates = threads.items[other].candidates
        rows = sorted(range(len(candidates)), key=lambda row: candidates[row].text("both"))
        related = threads.queries[own] == threads.queries[other]
        return rows[: 1 if related else 1 + _STRANGERS]

    def build(side: Threads) -> Threads:
        items = []
        for own, other in chosen:
            first, *rest = (side.items[other].candidates[row] for row in strangers(own, other))
            query = side.queries[own]
            items.append(Thread(str(own), query, (first._replace(question=query), *rest)))
        return Threads(tuple(items), side.translation and build(side.translation))

    return build(threads)
