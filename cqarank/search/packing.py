"""Members' runs as the plain arrays that the kernels read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, offsets_of, ratio, spans
from cqarank.combination.fusion import bounds_of, points_of, votes_of
from cqarank.evaluation.hits import Hits, discount, divisors, hits_at_each_depth, tied_by_id
from cqarank.evaluation.metric_names import Metric
from cqarank.formats.alignment import locate
from cqarank.search.grid import BALLOTS, Grid
from cqarank.storage.cache import content_key
from cqarank.threads import Gold, Run

_WORD = 64


@dataclass(frozen=True, eq=False)
class Packed:
    """Rows are the pairs that some member retrieved."""

    grid: Grid
    metric: Metric
    """What rankings are judged by."""
    points: Floats
    """Scorings x rows x members. Within a query, the relevant pairs come first."""
    queries: Ints
    """For each query with a relevant row: its first row, rows, relevant rows, and fold."""
    irrelevant_before: Ints
    """For each relevant row, the irrelevant ones that win a tie with it."""
    holders: Ints
    """For each row, the mask of the members that retrieved it."""
    gains: Floats
    """For each relevant row, what a hit adds to its query's value before any discount."""
    discounts: Floats
    """The metric's parts (see `Terms`) x ranks, from 0 to one past the last that counts."""
    fold_bottoms: Floats
    """Parts x folds."""
    words: Ints
    """Words x members: the votes, a bit a pair."""
    groups: Ints
    """Each word's place in ballots x (irrelevant, relevant) x folds."""
    fold_pairs: Ints
    """(Irrelevant, relevant) x folds."""

    def key(self) -> str:
        arrays = [value for value in vars(self).values() if isinstance(value, np.ndarray)]
        return content_key(repr((self.grid, self.metric)), *(array.tobytes() for array in arrays))

    @cached_property
    def all_retrieved(self) -> bool:
        return bool((self.holders == (1 << self.points.shape[2]) - 1).all())


def pack(
    gold: Gold, runs: Sequence[Run], fold_of: Ints, folds: int, grid: Grid, metric: Metric
) -> Packed:
    """The runs share one order of pairs, and `fold_of` has a fold for each of the gold's queries.

    Pairs that the gold lacks take part in scaling the scores, and in nothing else.
    """
    judged = locate(gold.pairs, runs[0].pairs)
    holders = np.sum([run.retrieved[judged].astype(np.int64) << n for n, run in enumerate(runs)], 0)
    pairs = (gold.pairs if metric.official else tied_by_id(gold.pairs)).where(holders != 0)
    tied = np.flatnonzero(holders)[pairs.best_first(np.zeros(len(pairs)))]
    relevant = gold.labels.grades[tied] >= metric.level
    order = np.lexsort((~relevant, pairs.thread_of))
    rows, found = tied[order], pairs.total(relevant).astype(np.int64)
    points = np.empty((len(grid.scorings), len(rows), len(runs)))
    for (table, scoring), member in product(enumerate(grid.scorings), range(len(runs))):
        # The scorings that scale scores come first in the grid, and share their points.
        if table and scoring not in ("rrf", "borda"):
            points[table, :, member] = points[0, :, member]
        else:
            points[table, :, member] = points_of(runs[member], scoring, grid.scaling)[judged[rows]]
    ideal = Hits.ideal(gold.pairs, gold.labels.grades)
    gains = gold.labels.grades[rows] if metric.family == "nDCG" else 1
    bottoms = (
        hits_at_each_depth(ideal) if metric.family == "avg_rec" else np.ones((len(fold_of), 1))
    )
    group_of = gold.labels.relevant * folds + fold_of[gold.pairs.thread_of]
    words: Ints = np.zeros(0, dtype=np.int64)
    groups = words
    if grid.votes:
        words, groups = _as_words(_votes(runs)[..., judged], group_of, 2 * folds)
    return Packed(
        grid,
        metric,
        points,
        np.column_stack([pairs.offsets[:-1], pairs.sizes, found, fold_of])[found > 0],
        # A relevant pair moves up past exactly the irrelevant ones before it.
        order - np.arange(len(order)),
        holders[rows],
        ratio(gains, divisors(metric, ideal)[pairs.thread_of]),
        _discounts(metric, int(pairs.sizes.max())),
        bottoms.T @ np.eye(folds)[fold_of],
        words,
        groups,
        np.bincount(group_of, minlength=2 * folds).reshape(2, folds),
    )


def _discounts(metric: Metric, longest: int) -> Floats:
    ranks = np.arange(1, min(metric.cutoff, longest) + 1)
    if metric.family == "avg_rec":
        table = np.tri(metric.cutoff, len(ranks))
    elif metric.family in ("P", "R"):
        table = np.ones((1, len(ranks)))
    else:
        table = np.array([discount(ranks) if metric.family == "nDCG" else 1 / ranks])
    return np.pad(table, ((0, 0), (1, 1)))


def _votes(runs: Sequence[Run]) -> Bools:
    members = [(run, bounds_of(run)) for run in runs]
    return np.array(
        [
            [votes_of(run, threshold, level or 0, bounds) for run, bounds in members]
            for threshold, level in BALLOTS
        ]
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
