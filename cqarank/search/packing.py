"""The members' runs and the labels, rearranged into the plain arrays that the kernels read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, offsets_of, ratio, spans
from cqarank.combination.fusion import Scoring, bounds_of, points_of, votes_of
from cqarank.evaluation.hits import Hits, discount, divisors, hits_at_each_depth, tied_by_id
from cqarank.evaluation.metric_names import Metric
from cqarank.formats.alignment import locate
from cqarank.search.grid import THRESHOLDS, Grid
from cqarank.storage.cache import content_key
from cqarank.threads import Gold, Run

_WORD_BITS = 64
_HASHED_AT_ONCE = 1 << 20


@dataclass(frozen=True, eq=False)
class Packed:
    """There is a row for each pair that some member retrieved.

    Within a query, the relevant rows come first and the irrelevant ones follow. Within each of the
    two, an earlier row wins a tie. Most metrics are one mean over the queries, and so have one
    *part*. avg_rec has ten, one for each depth (see `Fractions`).
    """

    grid: Grid
    metric: Metric
    """The metric that judges rankings."""
    points: tuple[Floats, ...]
    """For each scoring, rows x members: what the member contributes to the row's score.

    When the metric is map, the points of `max` are replaced by their ranks within the query.
    """
    queries: Ints
    """For each query that has a relevant row: its first row, rows, relevant rows, and fold."""
    irrelevant_before: Ints
    """For each relevant row, how many irrelevant rows would win a tie with it."""
    retrievers: Ints
    """For each row, the mask of the members that retrieved it."""
    gains: Floats
    """For each relevant row, what it adds to its query's value before any discount."""
    discounts: Floats
    """Parts x ranks, from rank 0 to one past the last that counts. Both ends are 0."""
    denominators: Floats
    """Parts x folds: what the sum of the queries' values is divided by, usually their number."""
    words: Ints
    """Thresholds x words x members: the votes, with a bit for each pair."""
    strata: Ints
    """For each word, the place of its pairs in (irrelevant, relevant) x folds."""
    fold_pairs: Ints
    """(Irrelevant, relevant) x folds: the number of pairs."""

    def key(self) -> str:
        """A cache key for all the content. Arrays are hashed in pieces, to avoid large copies."""
        arrays = [value for value in vars(self).values() if isinstance(value, np.ndarray)]
        digests = [
            content_key(str(array.shape), flat[start : start + _HASHED_AT_ONCE].tobytes())
            for array in {id(array): array for array in [*self.points, *arrays]}.values()
            for flat in [array.ravel()]
            for start in range(0, len(flat), _HASHED_AT_ONCE)
        ]
        return content_key(repr((self.grid, self.metric)), *digests)

    @cached_property
    def all_retrieved(self) -> bool:
        """Whether every member retrieved every row."""
        return bool((self.retrievers == (1 << self.points[0].shape[1]) - 1).all())


def pack(
    gold: Gold, runs: Sequence[Run], fold_of: Ints, folds: int, grid: Grid, metric: Metric
) -> Packed:
    """The runs must share one order of pairs. `fold_of` has a fold for each of the gold's queries.

    Pairs that the gold lacks take part in scaling the scores, and in nothing else.
    """
    judged = locate(gold.pairs, runs[0].pairs)
    retrievers = np.zeros(len(judged), dtype=np.int64)
    for member, run in enumerate(runs):
        retrievers |= run.retrieved[judged].astype(np.int64) << member
    pairs = (gold.pairs if metric.official else tied_by_id(gold.pairs)).where(retrievers != 0)
    in_tie_order = np.flatnonzero(retrievers)[pairs.best_first(np.zeros(len(pairs)))]
    relevant = gold.labels.grades[in_tie_order] >= metric.level
    order = np.lexsort((~relevant, pairs.thread_of))
    rows, found = in_tie_order[order], pairs.total(relevant).astype(np.int64)
    points = _points(runs, judged[rows], grid)
    if metric.family == "map" and "max" in points:
        points["max"] = np.concatenate([_ranks(points["max"][own]) for own in pairs.slices()])
    ideal = Hits.ideal(gold.pairs, gold.labels.grades)
    gains = gold.labels.grades[rows] if metric.family == "nDCG" else 1
    by_depth = metric.family == "avg_rec"
    denominators = hits_at_each_depth(ideal) if by_depth else np.ones((len(fold_of), 1))
    stratum_of = gold.labels.relevant * folds + fold_of[gold.pairs.thread_of]
    words: Ints = np.zeros(0, dtype=np.int64)
    strata = words
    if grid.votes:
        words, strata = _as_words(_votes(runs)[..., judged], stratum_of, 2 * folds)
    return Packed(
        grid=grid,
        metric=metric,
        points=tuple(points.values()),
        queries=np.column_stack([pairs.offsets[:-1], pairs.sizes, found, fold_of])[found > 0],
        # A relevant pair moves up past exactly the irrelevant ones that were before it.
        irrelevant_before=order - np.arange(len(order)),
        retrievers=retrievers[rows],
        gains=ratio(gains, divisors(metric, ideal)[pairs.thread_of]),
        discounts=_discounts(metric, int(pairs.sizes.max())),
        denominators=denominators.T @ np.eye(folds)[fold_of],
        words=words,
        strata=strata,
        fold_pairs=np.bincount(stratum_of, minlength=2 * folds).reshape(2, folds),
    )


def _points(runs: Sequence[Run], rows: Ints, grid: Grid) -> dict[Scoring, Floats]:
    """A table of rows x members for each scoring."""
    tables: dict[Scoring, Floats] = {}
    for scoring in grid.scorings:
        # The scorings that use scaled scores come first in the grid, and share one table.
        if tables and scoring not in ("rrf", "borda"):
            tables[scoring] = tables[grid.scorings[0]]
            continue
        tables[scoring] = np.empty((len(rows), len(runs)))
        for member, run in enumerate(runs):
            tables[scoring][:, member] = points_of(run, scoring, grid.scaling)[rows]
    return tables


def _ranks(points: Floats) -> Floats:
    """Small whole numbers with the same order and the same ties as the points.

    A maximum depends on nothing else, and the kernel can compare these exactly in float32.
    """
    order = points.argsort(axis=None)
    ascending, ranks = points.take(order), np.zeros(points.shape)
    ranks.put(order[1:], (ascending[1:] > ascending[:-1]).cumsum())
    return ranks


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
    """Thresholds x members x pairs."""
    members = [(run, bounds_of(run)) for run in runs]
    return np.array(
        [
            [votes_of(run, threshold, level or 0, bounds) for run, bounds in members]
            for threshold, level in THRESHOLDS
        ]
    )


def _as_words(votes: Bools, stratum_of: Ints, strata: int) -> tuple[Ints, Ints]:
    """Returns `Packed.words` and `Packed.strata`. False votes fill each stratum's last word."""
    sizes = np.bincount(stratum_of, minlength=strata)
    lengths = -(-sizes // _WORD_BITS)
    bits = np.zeros((*votes.shape[:2], lengths.sum() * _WORD_BITS), dtype=bool)
    places = spans(offsets_of(lengths)[:-1] * _WORD_BITS, sizes)
    bits[..., places] = votes[..., np.argsort(stratum_of)]
    words = np.packbits(bits, axis=-1).view(np.int64).transpose(0, 2, 1)
    return np.ascontiguousarray(words), np.repeat(np.arange(strata), lengths)
