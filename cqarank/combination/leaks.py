"""Removing label leaks: positions or facts that give the labels away.

They arise, for example, when a file of duplicates is joined with a file of negatives.
"""

from collections.abc import Callable
from dataclasses import replace
from math import lgamma, log

import numpy as np

from cqarank.arrays import Bools, Floats
from cqarank.errors import warn
from cqarank.threads import Candidate, Dataset, Threads

_SORTED_SHARE = 0.9
_LOG_CHANCE = log(0.01)


def without_leaks(dataset: Dataset, *, rows: bool = False) -> Dataset:
    """Drop any positions or facts that sort the labels, with a warning.

    With `rows`, the order of the rows is checked too, where no position is stated.
    """
    threads = dataset.threads
    if _sorts_labels(threads.positions.astype(float), dataset, among=threads.has_positions | rows):
        warn(
            f"{dataset.source}: its positions put the labels in order, which no search engine "
            "does, so they are ignored"
        )
        threads = _changed(threads, lambda each: each._replace(position=1))
    leaking = {
        n for n in threads.fact_names if _sorts_labels(np.nan_to_num(threads.fact(n)), dataset)
    }
    for name in sorted(leaking):
        warn(f"{dataset.source}: {name!r} puts the labels in order, so it is not learned from")
    if leaking:
        threads = _changed(
            threads,
            lambda each: each._replace(
                facts={n: v for n, v in each.facts.items() if n not in leaking}
            ),
        )
    return replace(dataset, threads=threads)


def _sorts_labels(values: Floats, dataset: Dataset, among: Bools | bool = True) -> bool:
    """Whether nearly every thread has its relevant pairs at one end, beyond chance."""
    pairs, labels = dataset.threads.pairs, dataset.labels
    good, bad = labels.relevant & among, labels.known & ~labels.relevant & among
    goods, bads = pairs.total(good), pairs.total(bad)
    mixed = (goods > 0) & (bads > 0)
    for signed in (values, -values):
        above = signed > pairs.highest(np.where(bad, signed, -np.inf))
        ordered = mixed & (pairs.total(good & above) == goods)
        counts = zip(goods[ordered].tolist(), bads[ordered].tolist(), strict=True)
        chance = sum(lgamma(g + 1) + lgamma(b + 1) - lgamma(g + b + 1) for g, b in counts)
        if ordered.sum() >= _SORTED_SHARE * mixed.sum() and chance < _LOG_CHANCE:
            return True
    return False


def _changed(threads: Threads, change: Callable[[Candidate], Candidate]) -> Threads:
    items = tuple(t._replace(candidates=tuple(map(change, t.candidates))) for t in threads)
    return replace(
        threads,
        items=items,
        translation=threads.translation and _changed(threads.translation, change),
    )
