"""Made-up training pairs with obvious labels: unrelated candidates, and repeats of the query.

Labelled threads lack such pairs, so a model would not otherwise learn how to score them.
"""

from dataclasses import replace
from zlib import crc32

import numpy as np

from cqarank.memo import per_input
from cqarank.threads import Thread, Threads

_DECOY_THREADS = 100
# The numbers of unrelated candidates in a decoy. They vary, since the calibrator reads the length.
_NEGATIVES = (8, 2, 12)


@per_input
def decoys(threads: Threads, repeats: bool) -> Threads:
    """Make threads of some of the queries, each with another query's candidates.

    A decoy's id is the number of the thread whose query it has. With `repeats`, every second decoy
    has a first candidate that repeats the query.
    """
    order = sorted(np.flatnonzero(threads.pairs.sizes).tolist(), key=threads.queries.__getitem__)
    shifted = np.roll(order, len(order) // 2).tolist()
    chosen = list(zip(order, shifted, strict=True))[:: 1 + len(order) // (_DECOY_THREADS + 1)]

    def negatives(own: int, other: int, repeated: int, count: int) -> list[int]:
        candidates = threads.items[other].candidates
        # Sorting by checksum keeps the rows' order and the alphabet out of the choice.
        rows = sorted(
            range(len(candidates)),
            key=lambda n: crc32(candidates[n].text("both").encode(errors="replace")),
        )
        related = threads.queries[own] == threads.queries[other]
        return rows[: repeated + (0 if related else count)]

    def build(side: Threads) -> Threads:
        items = []
        for number, (own, other) in enumerate(chosen):
            query, repeated = side.queries[own], int(repeats and number % 2 == 0)
            rows = negatives(own, other, repeated, _NEGATIVES[number % len(_NEGATIVES)])
            taken = [side.items[other].candidates[row] for row in rows]
            repeat = [each._replace(question=query) for each in taken[:repeated]]
            items.append(Thread(str(own), query, (*repeat, *taken[repeated:])))
        return replace(
            side, items=tuple(items), translation=side.translation and build(side.translation)
        )

    return build(threads)
