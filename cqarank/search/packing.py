"""Members' runs as the plain arrays that the kernels read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, offsets_of, spans
from cqarank.combination.fusion import bounds_of, points_of, votes_of
from cqarank.search.grid import BALLOTS, Grid
from cqarank.storage.cache import content_key
from cqarank.threads import Gold, Run

_WORD = 64


@dataclass(frozen=True, eq=False)
class Packed:
    grid: Grid
    points: Floats
    """Scorings x pairs x members. Within a query, the relevant pairs come first."""
    queries: Ints
    """For each query with a relevant pair: its first row, pairs, relevant pairs, and fold."""
    irrelevant_before: Ints
    """For each row, the irrelevant pairs of its query that win a tie with it."""
    words: Ints
    """Words x members: the votes, a bit a pair."""
    groups: Ints
    """Each word's place in ballots x (irrelevant, relevant) x folds."""
    fold_queries: Ints
    fold_pairs: Ints
    """(Irrelevant, relevant) x folds."""

    def key(self) -> str:
        arrays = [value for value in vars(self).values() if isinstance(value, np.ndarray)]
        return content_key(repr(self.grid), *(array.tobytes() for array in arrays))


def pack(gold: Gold, runs: Sequence[Run], fold_of: Ints, grid: Grid) -> Packed:
    """The runs are in the gold's order, and `fold_of` has a fold for each query."""
    pairs, relevant, folds = gold.pairs, gold.labels.relevant, int(fold_of.max()) + 1
    order = pairs.best_first(relevant.astype(float))
    points = [
        np.column_stack([points_of(run, scoring, grid.scaling)[order] for run in runs])
        for scoring in grid.scorings
    ]
    found = pairs.total(relevant).astype(np.int64)
    group_of = relevant * folds + fold_of[pairs.thread_of]
    votes = [
        [votes_of(run, threshold, level or 0, bounds_of(run)) for run in runs]
        for threshold, level in BALLOTS
    ]
    return Packed(
        grid,
        np.array(points),
        np.column_stack([pairs.offsets[:-1], pairs.sizes, found, fold_of])[found > 0],
        # A relevant pair moves up past exactly the irrelevant ones before it.
        pairs.ranks(np.zeros(len(pairs)))[order] - pairs.ranks(relevant.astype(float))[order],
        *_as_words(np.array(votes), group_of, 2 * folds),
        fold_queries=np.bincount(fold_of),
        fold_pairs=np.bincount(group_of, minlength=2 * folds).reshape(2, folds),
    )


def _as_words(votes: Bools, group_of: Ints, groups: int) -> tuple[Ints, Ints]:
    """From ballots x members x pairs. Each group fills whole words, with false votes to spare."""
    sizes = np.bincount(group_of, minlength=groups)
    lengths = -(-sizes // _WORD)
    bits = np.zeros((*votes.shape[:2], lengths.sum() * _WORD), dtype=bool)
    bits[..., spans(offsets_of(lengths)[:-1] * _WORD, sizes)] = votes[..., np.argsort(group_of)]
    words = np.packbits(bits, axis=-1).view(np.int64).transpose(0, 2, 1)
    word_groups = np.repeat(np.arange(len(votes) * groups), np.tile(lengths, len(votes)))
    return np.ascontiguousarray(words.reshape(-1, votes.shape[1])), word_groups
