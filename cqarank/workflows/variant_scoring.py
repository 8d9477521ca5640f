"""Scoring the variants of a system for `tune` and `ablate`, on threads or on run files alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from cqarank.combination.ensemble import Ensemble, cross_validated
from cqarank.combination.fusion import Fusion
from cqarank.combination.leaks import without_leaks
from cqarank.combination.sharing import sharing
from cqarank.errors import InputError
from cqarank.evaluation.basis import Basis, common_basis
from cqarank.evaluation.comparing import ScoredRun
from cqarank.evaluation.coverage import Missing
from cqarank.evaluation.folds import nested_runs, out_of_fold
from cqarank.evaluation.metric_names import parse_metric, warn_of_semeval_names
from cqarank.evaluation.metrics import QueryResults
from cqarank.formats.alignment import in_order_of, labels_of, union
from cqarank.formats.run_files import gold_of
from cqarank.rankers.base import Ranker
from cqarank.threads import Dataset, Gold, Labels, Pairs, Run, Threads
from cqarank.workflows.evaluating import judge_run

R = TypeVar("R", bound=Ranker)

NO_TEXT = "this has labels but no text to rank; give labelled threads, or only --run files"


@dataclass(frozen=True, eq=False)
class VariantScorer(ABC):
    """The labels and the folds on which every variant is scored, so that their figures compare."""

    gold: Gold
    basis: Basis
    pairs: Pairs
    """Every pair that is ranked, whether or not it has a label."""
    labels: Labels
    folds: int
    seed: int
    decided: bool
    """Whether variants have true/false decisions to judge."""

    def metrics(self, names: Sequence[str]) -> list[str]:
        """Check the metrics' names, and drop repeats. The default is map, or AP for TREC runs."""
        trec = self.gold.pooled and not self.decided
        metrics = [parse_metric(name) for name in names or ["AP" if trec else "map"]]
        for name in (metric.name for metric in metrics if metric.decides and not self.decided):
            raise InputError(f"{name} needs every run's true/false column; choose one such as AP")
        if trec:
            warn_of_semeval_names([metric.name for metric in metrics])
        return list(dict.fromkeys(metric.name for metric in metrics))

    def sharing(self, system: R, varies: Callable[[Ranker], bool] = lambda _: False) -> R:
        """A clone whose variants share each member's work, except where that member `varies`."""
        return system.clone()

    def fitted(self, variant: R) -> R:
        return variant.clone()

    def run(self, fitted: Ranker) -> Run:
        """The variant's run, in which each thread is scored without its own labels."""
        return self._cross_validated(fitted, self.labels, self.folds)

    def nested_runs(self, fitted: Ranker, run: Run) -> list[Run]:
        """For each fold, a run made without its labels. It is empty if the variant learns none."""
        if not fitted.supervised:
            return []
        cross_validate = partial(self._cross_validated, fitted)
        return nested_runs(cross_validate, run, self.labels, self.folds, self.seed)

    def judge(self, run: Run, metrics: Sequence[str]) -> QueryResults:
        run = replace(run, decided=self.decided)
        if not (kept := run.retrieved).all():
            scores, decisions = run.scores[kept], run.decisions[kept]
            run = replace(run, pairs=run.pairs.where(kept), scores=scores, decisions=decisions)
        return judge_run(self.gold, run, metrics)

    def scored(self, name: str, run: Run, metrics: Sequence[str]) -> ScoredRun:
        return ScoredRun.of(name, self.gold.pairs, self.judge(run, metrics), self.seed)

    @abstractmethod
    def _cross_validated(self, fitted: Ranker, labels: Labels, folds: int) -> Run: ...


@dataclass(frozen=True, eq=False)
class _OnThreads(VariantScorer):
    """Each variant is fitted on the threads' text, and is scored as by `crossval`."""

    threads: Threads

    def sharing(self, system: R, varies: Callable[[Ranker], bool] = lambda _: False) -> R:
        return sharing(system, varies)

    def fitted(self, variant: R) -> R:
        return variant.clone().fit(self.threads)

    def _cross_validated(self, fitted: Ranker, labels: Labels, folds: int) -> Run:
        return cross_validated(fitted, self.threads, labels, folds, self.seed)


@dataclass(frozen=True, eq=False)
class _OnRuns(VariantScorer):
    """Each variant is a fusion of some of the runs, and is scored as by `fuse`."""

    runs: dict[str, Run]

    def _cross_validated(self, fitted: Ranker, labels: Labels, folds: int) -> Run:
        assert isinstance(fitted, Fusion)
        fuse = partial(fitted.fuse, [self.runs[member.label] for member in fitted.members])
        if not fitted.learns:
            return fuse(labels)
        return out_of_fold(fuse, self.pairs, labels, folds, self.seed)


def fused_members(system: Ranker, additions: Sequence[Ranker] = ()) -> list[Ranker]:
    """A fusion's members, or else the system itself, followed by the additions.

    If all of these are run files, no text is needed to score the system.
    """
    return [*(system.members if isinstance(system, Fusion) else [system]), *additions]


def as_ensemble(system: Ranker) -> Ensemble:
    return system if isinstance(system, Ensemble) else Fusion(members=[system])


def variant_scorer(
    labelled: Dataset | Gold,
    members: Sequence[Ranker],
    folds: int,
    seed: int,
    missing: Missing = "error",
    *,
    uses_row_order: bool = False,
) -> VariantScorer:
    """Choose how to score variants. If `labelled` has no text, all `members` must be run files.

    `uses_row_order` says that some ranker takes the order of the rows for the engine's order.
    """
    if isinstance(labelled, Dataset):
        if missing != "error":
            raise InputError("--missing is for run files alone; beside rankers, give whole runs")
        dataset = without_leaks(labelled, rows=uses_row_order)
        pairs = dataset.threads.pairs
        gold, basis = common_basis(dataset.gold or gold_of(dataset), {}, ranked=[pairs])
        return _OnThreads(gold, basis, pairs, dataset.labels, folds, seed, True, dataset.threads)
    runs = {member.label: run for member in members if (run := member.given_run)}
    if not all(member.given_run for member in members):
        raise InputError(NO_TEXT, labelled.source)
    gold, basis = common_basis(labelled, runs, missing)
    pairs = union(gold.pairs, [run.pairs for run in runs.values()], more_queries=gold.partial)
    aligned = {name: in_order_of(pairs, run) for name, run in runs.items()}
    decided = all(run.decided for run in runs.values())
    return _OnRuns(gold, basis, pairs, labels_of(pairs, gold), folds, seed, decided, aligned)
