"""Choosing on all the queries, and again without each fold to see how the choice generalises."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.combination.fusion import points_of
from cqarank.evaluation.comparing import Verdict, verdict_of
from cqarank.evaluation.metric_names import Metric, parse_metric
from cqarank.evaluation.metrics import DEFAULT_METRICS, QueryResults, compute_metrics
from cqarank.evaluation.significance import gains_by_query, held_out_p_value, intervals
from cqarank.evaluation.spread import Spread
from cqarank.executors import Mapper
from cqarank.formats.alignment import in_order_of, labels_of
from cqarank.rankers.base import Ranker
from cqarank.search.choosing import MOST_AVERAGED, Choice, Scaler, choose
from cqarank.search.grid import Grid
from cqarank.search.packing import pack
from cqarank.search.plan import Plan
from cqarank.search.score_table import MemberScores
from cqarank.search.strategies import beam, exhaustive
from cqarank.search.subsets import Space
from cqarank.search.sweep import Sweep, SweepSummary
from cqarank.storage.cache import Cache
from cqarank.threads import Gold, Labels, Pairs, Run


@dataclass(frozen=True, eq=False)
class Trial:
    """The result of one way of choosing, with one seed."""

    choice: Choice
    """The choice that was made on all the queries."""
    in_sample: dict[str, float]
    held_out: QueryResults
    """Each query's figures, under the choice that was made without its fold."""


@dataclass(frozen=True)
class Outcome:
    """What one way of choosing picks, and how it does on queries that it did not choose on.

    With several seeds, the held-out figures rest on each query's mean over the seeds.
    """

    choice: Choice
    """The choice that was made on all the queries, with the first seed."""
    in_sample: dict[str, float]
    """Its metrics on those same queries. They are optimistic."""
    held_out: dict[str, float]
    """The metrics when each fold is answered by the choice that was made without it."""
    intervals: dict[str, tuple[float, float]]
    """A 95% interval for each held-out metric."""
    gain: float
    """The held-out objective, less that of a single member chosen in the same way."""
    p: float
    """The p-value of that gain."""
    by_seed: list[float]
    """The held-out objective with each seed."""

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.gain, self.p)

    @property
    def significant(self) -> bool:
        """Whether it is significantly better than one member. `verdict` also reports a loss."""
        return self.verdict == "better"

    @property
    def spread(self) -> Spread:
        return Spread.of(self.by_seed)


@dataclass(frozen=True, eq=False)
class Selection:
    """A search that is ready to run: its labels, its members, its folds and its settings."""

    gold: Gold
    pairs: Pairs
    """The pairs of the members' runs, in order. They are the gold's, and any unjudged ones."""
    pool: Sequence[Ranker]
    space: Space
    fold_of: Ints
    """A fold for each of the gold's queries."""
    plan: Plan
    grid: Grid
    objective: Metric

    @property
    def ranking_metric(self) -> Metric:
        return parse_metric("map") if self.objective.decides else self.objective

    def judge(self, run: Run, metrics: Sequence[str] = ()) -> QueryResults:
        run = in_order_of(self.gold.pairs, run)
        decisions = run.decisions if self.grid.votes else None
        return compute_metrics(
            self.gold, run.scores, decisions, metrics or (*DEFAULT_METRICS, self.objective.name)
        )

    def sweep(self, runs: Sequence[Run]) -> Sweep:
        """A sweep of these runs. Its set of folds 0 is all of them, and set 1 + f lacks fold f."""
        plan = self.plan
        fold_sets = ~np.eye(plan.folds + 1, plan.folds, -1, dtype=bool)
        keep = max(plan.top, plan.width or 0, MOST_AVERAGED)
        packed = pack(self.gold, runs, self.fold_of, plan.folds, self.grid, self.ranking_metric)
        return Sweep(packed, self.space, fold_sets, self.objective, keep)

    def run(
        self, scores: Sequence[MemberScores], mapper: Mapper
    ) -> tuple[Sweep, SweepSummary, dict[str, Trial]]:
        """Search once. Returns the sweep, its summary, and a trial for each way of choosing."""
        runs = [member.run for member in scores]
        sweep = self.sweep(runs)
        # One sweep serves every fold, unless the members' scores or the subsets tried differ.
        shared = not self.plan.width and not any(member.nested for member in scores)
        explored = sweep if shared else sweep.only(0)
        summary = self._explore(explored, mapper)
        choices, *by_fold = choose(explored, summary, self.plan)
        by_fold = by_fold or list(self._choose_without_each_fold(scores, mapper))
        scaler, labels = cache(points_of), self.gold.labels
        trials = {
            way: Trial(
                choice,
                self.judge(self._fused(choice, runs, labels, scaler)).metrics(),
                self._held_out([each[way] for each in by_fold], scores, scaler),
            )
            for way, choice in choices.items()
        }
        return sweep, summary, trials

    def outcomes(self, by_seed: Sequence[dict[str, Trial]]) -> dict[str, Outcome]:
        """An outcome for each way of choosing, from each seed's trials."""
        objective, order, seed = self.objective.name, self.gold.pairs.query_order, self.plan.seed
        held_out = {way: [trials[way].held_out for trials in by_seed] for way in by_seed[0]}
        single, outcomes = QueryResults.average(held_out["single"]), {}
        for way, first in by_seed[0].items():
            mean = QueryResults.average(held_out[way])
            gains = gains_by_query(mean.terms[objective], single.terms[objective])[order]
            outcomes[way] = Outcome(
                first.choice,
                first.in_sample,
                mean.metrics(),
                intervals(mean.take(order), seed),
                mean.metric(objective) - single.metric(objective),
                held_out_p_value(gains, seed),
                [each.metric(objective) for each in held_out[way]],
            )
        return outcomes

    def _explore(self, sweep: Sweep, mapper: Mapper) -> SweepSummary:
        if self.plan.width:
            return beam(sweep, self.plan.width, mapper)
        return exhaustive(sweep, mapper, Cache("searches", self.plan.cache))

    def _choose_without_each_fold(
        self, scores: Sequence[MemberScores], mapper: Mapper
    ) -> Iterator[dict[str, Choice]]:
        """The choices that are made without each fold, by a separate search for each."""
        for fold in range(self.plan.folds):
            sweep = self.sweep([member.without_labels_of(fold) for member in scores]).only(1 + fold)
            yield choose(sweep, self._explore(sweep, mapper), self.plan)[0]

    def _held_out(
        self, choices: list[Choice], scores: Sequence[MemberScores], scaler: Scaler
    ) -> QueryResults:
        """The results when each fold is answered by the choice that was made without it."""
        pairs = self.gold.pairs
        combined, decisions = np.zeros(len(pairs)), np.zeros(len(pairs), dtype=bool)
        supervised = any(member.nested for member in scores)
        for fold, choice in enumerate(choices):
            rows: Bools = self.fold_of[pairs.thread_of] == fold
            runs = [member.without_labels_of(fold) for member in scores]
            learns = supervised or choice.fusion(self.pool).learns
            # The same choice gives the same run, unless labels have a part in it.
            if not fold or choice != choices[fold - 1] or learns:
                run = self._fused(choice, runs, self.gold.labels.hiding(rows), scaler)
            combined[rows], decisions[rows] = run.scores[rows], run.decisions[rows]
        return self.judge(Run(pairs, combined, decisions))

    def _fused(self, choice: Choice, runs: Sequence[Run], visible: Labels, scaler: Scaler) -> Run:
        """The choice's run, learned from the `visible` labels. Both are in the gold's order."""
        if self.pairs is not self.gold.pairs:
            visible = labels_of(self.pairs, replace(self.gold, labels=visible))
        return in_order_of(self.gold.pairs, choice.run(self.pool, runs, visible, scaler))
