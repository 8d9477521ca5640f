"""What a pair's own scores say of it, whatever else is in its thread."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

import numpy as np

from cqarank.arrays import Floats
from cqarank.memo import per_input
from cqarank.threads import Thread, Threads

POWERS = (0.5, 2.0)
"""Of each score. A little overlap is much more than none, and near identity settles the matter."""

_DECOY_THREADS, _STRANGERS = 100, 8


def evidence_terms(scores: Sequence[Floats]) -> Floats:
    """Pairs x members x POWERS. Each term rises with its score."""
    table = np.column_stack(scores)[:, :, None]
    return np.asarray(np.sign(table) * np.abs(table) ** np.array(POWERS))


@per_input
def decoys(threads: Threads, repeats: bool) -> Threads:
    """Pairs whose labels are known without asking, and that labelled threads lack.

    The candidates belong to another query. With `repeats`, each thread's first repeats its own.
    """
    order = sorted(np.flatnonzero(threads.pairs.sizes).tolist(), key=threads.queries.__getitem__)
    shifted = np.roll(order, len(order) // 2).tolist()
    chosen = list(zip(order, shifted, strict=True))[:: 1 + len(order) // (_DECOY_THREADS + 1)]

    def strangers(own: int, other: int) -> list[int]:
        candidates = threads.items[other].candidates
        # By checksum, so that neither the rows' order nor a text's first word has a say.
        rows = sorted(
            range(len(candidates)),
            key=lambda n: crc32(candidates[n].text("both").encode(errors="replace")),
        )
        related = threads.queries[own] == threads.queries[other]
        return rows[: repeats + (0 if related else _STRANGERS)]

    def build(side: Threads) -> Threads:
        items = []
        for own, other in chosen:
            query = side.queries[own]
            taken = [side.items[other].candidates[row] for row in strangers(own, other)]
            repeat = [each._replace(question=query) for each in taken[:repeats]]
            items.append(Thread(str(own), query, (*repeat, *taken[repeats:])))
        return replace(
            side, items=tuple(items), translation=side.translation and build(side.translation)
        )

    return build(threads)
