"""Pairs whose labels are known without asking, and that labelled threads lack."""

from dataclasses import replace
from zlib import crc32

import numpy as np

from cqarank.memo import per_input
from cqarank.threads import Thread, Threads

_DECOY_THREADS = 100
# Lists of several lengths, since a short one is taken to be the top of a long one.
_STRANGERS = (8, 2, 12)


@per_input
def decoys(threads: Threads, repeats: bool) -> Threads:
    """Some of the queries, each with another query's candidates. A thread's id is its number.

    With `repeats`, every second one has a first candidate that repeats the query.
    """
    order = sorted(np.flatnonzero(threads.pairs.sizes).tolist(), key=threads.queries.__getitem__)
    shifted = np.roll(order, len(order) // 2).tolist()
    chosen = list(zip(order, shifted, strict=True))[:: 1 + len(order) // (_DECOY_THREADS + 1)]

    def strangers(own: int, other: int, repeated: int, count: int) -> list[int]:
        candidates = threads.items[other].candidates
        # By checksum, so that neither the rows' order nor a text's first word has a say.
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
            rows = strangers(own, other, repeated, _STRANGERS[number % len(_STRANGERS)])
            taken = [side.items[other].candidates[row] for row in rows]
            repeat = [each._replace(question=query) for each in taken[:repeated]]
            items.append(Thread(str(own), query, (*repeat, *taken[repeated:])))
        return replace(
            side, items=tuple(items), translation=side.translation and build(side.translation)
        )

    return build(threads)
