"""Searching for the best combination of a pool's members, and writing what was found."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np

from cqarank.arrays import Ints
from cqarank.combination.leaks import without_leaks
from cqarank.errors import InputError
from cqarank.evaluation.basis import common_basis
from cqarank.evaluation.chance import expected_at_random
from cqarank.evaluation.folds import assign_folds
from cqarank.evaluation.metric_names import parse_metric, warn_of_semeval_names
from cqarank.executors import Mapper, count_jobs, map_in_threads, open_mapper
from cqarank.formats.alignment import (
    in_order_of,
    locate,
    locate_queries,
    union,
    with_unjudged_pairs,
)
from cqarank.formats.run_files import gold_of
from cqarank.formats.tabular.tables import escape_formula
from cqarank.formats.thread_reader import ThreadReader
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.order import uses_row_order
from cqarank.search.duration import check_duration
from cqarank.search.findings import Findings, Member
from cqarank.search.plan import Plan
from cqarank.search.score_table import MemberScores, ScoreTable
from cqarank.search.selection import Selection
from cqarank.search.shapley import gains_by_size
from cqarank.storage.atomic import write_chunks, write_text
from cqarank.storage.reading import PathLike
from cqarank.systems.recipe_writing import recipe_text
from cqarank.threads import Dataset, Gold, Pairs, Run
from cqarank.workflows.seeds import reseeded
from cqarank.workflows.variant_scoring import NO_TEXT


def read_search_input(
    path: PathLike, pool: Sequence[Ranker], reader: ThreadReader
) -> Dataset | Gold:
    """Rankers need the threads' text, while run files need only the labels."""
    if all(member.given_run for member in pool) and not reader.gold:
        return reader.load_gold(path)
    try:
        dataset = replace(reader, gold=(), translation=()).load(path)
    except InputError as error:
        if _has_only_labels(path, reader):
            raise InputError(NO_TEXT, path) from error
        raise
    return reader.complete(dataset)


def search(labelled: Dataset | Gold, pool: Sequence[Ranker], plan: Plan) -> Findings:
    """Score each member once, and then measure their combinations.

    With several seeds, the first seed makes the choices, and the held-out figures are the means.
    """
    if isinstance(labelled, Dataset):
        labelled = without_leaks(labelled, rows=any(map(uses_row_order, pool)))
    whole = labelled if isinstance(labelled, Gold) else labelled.gold or gold_of(labelled)
    # Run files are checked, and the time estimated, before any ranker's long work.
    given = {member: run for member in pool if (run := member.given_run)}
    scored_here = isinstance(labelled, Dataset) and len(given) < len(pool)
    ranked = [labelled.threads.pairs] if isinstance(labelled, Dataset) and scored_here else []
    runs = {member.label: run for member, run in given.items()}
    judged, basis = common_basis(whole, runs, plan.missing, ranked)
    folded = labelled if scored_here else judged
    held = [*ranked, *(run.pairs for run in runs.values())]
    selection = _selection(judged, held, pool, plan, _folds(folded, judged, plan))
    files = {member: in_order_of(selection.pairs, run) for member, run in given.items()}
    check_duration(selection, files)
    # Worker processes are used only on request: they start slowly, and import the calling script.
    with open_mapper(1 if plan.jobs is None else plan.jobs, plan.scheduler) as mapper:
        sweeper = mapper if plan.scheduler else partial(map_in_threads, count_jobs(plan.jobs))
        scores = _score(labelled, selection, files, 0, mapper)
        sweep, summary, trials = selection.run(scores, sweeper)
        by_seed = [trials]
        for step in track(range(1, plan.seeds), "Seeds"):
            later = replace(plan, seed=plan.seed + step)
            again = replace(selection, plan=later, fold_of=_folds(folded, judged, later))
            by_seed.append(again.run(_score(labelled, again, files, step, mapper), sweeper)[2])
    retrieved = np.any([each.run.retrieved for each in scores], axis=0)
    retrieved = retrieved[locate(selection.gold.pairs, selection.pairs)]
    floor = expected_at_random(selection.gold, retrieved, selection.ranking_metric)
    powerset = selection.space.whole and not plan.width
    gains = gains_by_size(summary.value_sums, floor).tolist() if powerset else [[]] * len(pool)
    members = [_member(selection, *each) for each in zip(pool, scores, gains, strict=True)]
    return Findings(basis, plan, pool, members, floor, selection.outcomes(by_seed), sweep, summary)


def write_recipe(findings: Findings, path: PathLike, way: str = "best") -> None:
    outcome, objective = findings.outcomes[way], findings.objective
    comment = (
        f"The {way} combination of a search over {findings.searched:,}.\n{objective}: "
        f"{outcome.in_sample[objective]:.4f} in sample, {outcome.held_out[objective]:.4f} held out."
    )
    comment += "\nThese figures are model-labelled." if findings.basis.model else ""
    write_text(path, recipe_text(findings.system(way), comment))


def write_all(findings: Findings, path: PathLike) -> None:
    """A CSV row for every combination, written part by part."""
    inert = [replace(member, name=str(escape_formula(member.name))) for member in findings.members]
    parts = enumerate(replace(findings, members=inert).frames())
    write_chunks((frame.to_csv(index=False, header=not number) for number, frame in parts), path)


def _has_only_labels(path: PathLike, reader: ThreadReader) -> bool:
    try:
        reader.load_gold(path)
    except InputError:
        return False
    return True


def _folds(labelled: Dataset | Gold, judged: Gold, plan: Plan) -> Ints:
    """The fold of each judged query.

    Members that learn from labels assign folds themselves, and these must be the same.
    """
    pairs = labelled.pairs if isinstance(labelled, Gold) else labelled.threads.pairs
    folds = assign_folds(pairs, labelled.labels, plan.folds, plan.seed)
    return folds[locate_queries(judged.pairs, pairs)]


def _selection(
    judged: Gold, held: Sequence[Pairs], pool: Sequence[Ranker], plan: Plan, fold_of: Ints
) -> Selection:
    """Set up the search. `held` has the pairs that each member ranks, and all of them take part."""
    gold = with_unjudged_pairs(judged, held) if judged.pooled else judged
    pairs = union(gold.pairs, held) if gold.partial else gold.pairs
    votes = all(run.decided for member in pool if (run := member.given_run))
    if votes and gold is not judged:
        # Accuracies compare only if they cover the same pairs, so every member must have them all.
        unjudged = locate(gold.pairs, judged.pairs) < 0
        votes = all((locate(gold.pairs, each)[unjudged] >= 0).all() for each in held)
    objective = parse_metric(plan.objective or ("AP" if gold.pooled and not votes else "map"))
    if objective.decides and not votes:
        raise InputError(
            f"{objective.name} needs every run's true/false column, on the same pairs; choose "
            "another --objective, such as AP"
        )
    if gold.pooled and not votes:
        warn_of_semeval_names([objective.name])
    space = plan.space([member.label for member in pool], len(gold.pairs))
    return Selection(gold, pairs, pool, space, fold_of, plan, plan.grid(votes=votes), objective)


def _score(
    labelled: Dataset | Gold,
    selection: Selection,
    files: dict[Ranker, Run],
    step: int,
    mapper: Mapper,
) -> list[MemberScores]:
    """The scores of each member, in the pool's order. `step` is added to every ranker's seed."""
    scores = {member: MemberScores(run) for member, run in files.items()}
    if rankers := [member for member in selection.pool if member not in files]:
        if isinstance(labelled, Gold):
            raise InputError(NO_TEXT, labelled.source)
        plan = selection.plan
        table = ScoreTable(labelled, plan.folds, plan.seed, plan.cache)
        rows = table.rows([reseeded(ranker, step) for ranker in rankers], mapper)
        for ranker, row in zip(rankers, rows, strict=True):
            run, *nested = (in_order_of(selection.pairs, each) for each in (row.run, *row.nested))
            scores[ranker] = MemberScores(run, nested, row.seconds)
    return [scores[member] for member in selection.pool]


def _member(
    selection: Selection, member: Ranker, scores: MemberScores, gains: list[float]
) -> Member:
    """Summarise one member.

    `gains` has its mean gain on joining 0, 1, 2 or more others. It is empty unless every subset
    was tried.
    """
    metrics = (selection.ranking_metric.name, "accuracy", "f1", selection.objective.name)
    alone = selection.judge(scores.run, metrics).metrics()
    shapley, adds = (fmean(each) if each else None for each in (gains, gains[1:]))
    return Member(member.label, alone, shapley, adds, scores.seconds)
