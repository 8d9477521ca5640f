"""Choosing the pairs that are most worth a person's time to label.

A label can tell two runs apart only where they rank the pair differently, and the more so the
higher one of them puts it. So a pair is worth the gap between its highest and its lowest
reciprocal rank among the runs, with 0 for a rank below the top 10.
"""

from collections.abc import Sequence

import numpy as np

from cqarank.arrays import Ints
from cqarank.evaluation.metric_names import CUTOFF
from cqarank.threads import Pairs, Run


def choose_pairs(pairs: Pairs, runs: Sequence[Run], budget: int | None, seed: int = 0) -> Ints:
    """The rows to judge, in the order to show them. The runs are in the order of `pairs`.

    With no run, these are whole threads, drawn at random. With one, they are the top 10 of such
    threads. With several, they are the pairs that are worth most. With no `budget`, they are all
    the pairs or, where there are runs, all that any has in its top 10.

    The choice depends on no label, and a larger budget keeps all that a smaller one chose. Several
    people thus get the same pairs, and a stopped session resumes with the same ones.
    """
    random = np.random.default_rng(seed)
    thread_draws = np.empty(len(pairs.sizes), dtype=np.int64)
    thread_draws[pairs.query_order] = random.permutation(len(pairs.sizes))
    threads = thread_draws[pairs.thread_of]
    # The file's own order may be an engine's, which must not sway the person.
    shuffled = pairs.ranks(random.random(len(pairs)))
    best_first = np.lexsort((shuffled, threads))
    if runs:
        ranks = np.array([np.where(r.retrieved, pairs.ranks(r.scores), np.inf) for r in runs])
        best = ranks.min(axis=0)
        worth = np.ptp((ranks <= CUTOFF) / ranks, axis=0)
        depth = best if len(runs) > 1 else best > CUTOFF
        best_first = np.lexsort((shuffled, threads, depth, -worth))
        budget = budget or int((best <= CUTOFF).sum())
    return _thread_by_thread(pairs, best_first[:budget], shuffled)


def _thread_by_thread(pairs: Pairs, rows: Ints, shuffled: Ints) -> Ints:
    """Group the rows by query, so that each query is read once.

    The thread with the most valuable pair comes first.
    """
    _, first, thread = np.unique(pairs.thread_of[rows], return_index=True, return_inverse=True)
    return rows[np.lexsort((shuffled[rows], first[thread]))]
