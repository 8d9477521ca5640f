"""Searching for the best combination of a pool's members, and writing what was found."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from cqarank.combination.leaks import without_leaks
from cqarank.errors import InputError
from cqarank.evaluation.chance import chance
from cqarank.evaluation.coverage import skipped_queries, without
from cqarank.evaluation.folds import assign_folds
from cqarank.evaluation.metric_names import parse_metric, warn_of_namesakes
from cqarank.executors import Mapper, count_jobs, map_in_threads, open_mapper
from cqarank.formats.alignment import (
    in_order_of,
    locate,
    locate_queries,
    unjudged_queries,
    warn_of_unjudged,
    widened,
)
from cqarank.formats.run_files import gold_of, read_gold
from cqarank.formats.tabular.tables import as_inert_text
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.order import counts_rows
from cqarank.search.duration import check_duration
from cqarank.search.findings import Findings, Member
from cqarank.search.plan import Plan
from cqarank.search.score_table import MemberScores, ScoreTable
from cqarank.search.selection import Selection
from cqarank.search.shapley import shapley_values
from cqarank.storage.atomic import write_chunks, write_text
from cqarank.storage.encodings import with_main
from cqarank.storage.reading import PathLike
from cqarank.threads import Dataset, Gold, Run
from cqarank.workflows.inputs import Reading
from cqarank.workflows.recipe_writing import recipe_text

_NO_TEXT = "this has labels but no text to rank; give labelled threads, or only --run files"


def read_search_input(path: PathLike, pool: Sequence[Ranker], reading: Reading) -> Dataset | Gold:
    """Rankers need the threads' text, while run files need only the labels."""
    if all(member.given_run for member in pool) and not reading.gold:
        return read_gold(path, reading.task, with_main(reading.encoding, path))
    try:
        dataset = read_dataset(path, reading.task, with_main(reading.encoding, path))
    except InputError as error:
        if _is_bare_gold(path, reading):
            raise InputError(_NO_TEXT, path) from error
        raise
    return reading.complete(dataset)


def search(labelled: Dataset | Gold, pool: Sequence[Ranker], plan: Plan) -> Findings:
    if isinstance(labelled, Dataset):
        labelled = without_leaks(labelled, rows=any(map(counts_rows, pool)))
    whole = labelled if isinstance(labelled, Gold) else labelled.gold or gold_of(labelled)
    # Run files are checked, and the time estimated, before any ranker's long work.
    given = {member: run for member in pool if (run := member.given_run)}
    skipped = np.zeros(len(whole.pairs.sizes), dtype=bool)
    for run in given.values():
        skipped |= skipped_queries(whole, run, plan.missing)
    if skipped.all():
        raise InputError("no query is whole in every run; try --missing zero")
    warn_of_unjudged(whole, (q for r in given.values() for q in unjudged_queries(whole, r.pairs)))
    selection, files = _selection(labelled, without(whole, skipped), pool, given, plan)
    check_duration(selection, files)
    # Processes start slowly, and import the calling script again, so they are only used if asked.
    with open_mapper(1 if plan.jobs is None else plan.jobs, plan.scheduler) as mapper:
        rankers = [member for member in pool if member not in files]
        computed = {member: MemberScores(run) for member, run in files.items()}
        computed |= dict(_score(labelled, selection.gold, rankers, plan, mapper))
        scores = [computed[member] for member in pool]
        sweeper = mapper if plan.scheduler else partial(map_in_threads, count_jobs(plan.jobs))
        sweep, summary, outcomes = selection.run(scores, sweeper)
    retrieved = np.any([each.run.retrieved for each in scores], axis=0)
    floor = chance(selection.gold, retrieved, selection.ranking_metric)
    powerset = selection.space.whole and not plan.width
    values = shapley_values(summary.value_sums, floor).tolist() if powerset else [None] * len(pool)
    members = [_member(selection, *each) for each in zip(pool, scores, values, strict=True)]
    judged = whole.source, len(selection.gold.pairs.sizes), whole.pairs.queries_named(skipped)
    return Findings(*judged, plan, pool, members, floor, outcomes, sweep, summary)


def write_recipe(findings: Findings, path: PathLike, way: str = "best") -> None:
    outcome, objective = findings.outcomes[way], findings.objective
    comment = (
        f"The {way} combination of a search over {findings.searched:,}.\n{objective}: "
        f"{outcome.in_sample[objective]:.4f} in sample, {outcome.held_out[objective]:.4f} held out."
    )
    write_text(path, recipe_text(findings.system(way), comment))


def write_all(findings: Findings, path: PathLike) -> None:
    """A CSV row for every combination, written part by part."""
    inert = [replace(member, name=str(as_inert_text(member.name))) for member in findings.members]
    parts = enumerate(replace(findings, members=inert).frames())
    write_chunks((frame.to_csv(index=False, header=not number) for number, frame in parts), path)


def _is_bare_gold(path: PathLike, reading: Reading) -> bool:
    try:
        read_gold(path, reading.task, with_main(reading.encoding, path))
    except InputError:
        return False
    return True


def _selection(
    labelled: Dataset | Gold,
    judged: Gold,
    pool: Sequence[Ranker],
    given: dict[Ranker, Run],
    plan: Plan,
) -> tuple[Selection, dict[Ranker, Run]]:
    """What is to be searched, over all the members' pairs, and the given runs in their order."""
    held = [run.pairs for run in given.values()]
    if isinstance(labelled, Dataset) and len(given) < len(pool):
        pairs = labelled.threads.pairs
        # Supervised members make their own folds, which must be these.
        folds = assign_folds(pairs, labelled.labels, plan.folds, plan.seed)
        fold_of, held = folds[locate_queries(judged.pairs, pairs)], [pairs, *held]
    else:
        fold_of = assign_folds(judged.pairs, judged.labels, plan.folds, plan.seed)
    gold = widened(judged, held) if judged.pooled else judged
    files = {member: in_order_of(gold.pairs, run) for member, run in given.items()}
    votes = all(run.decided for run in files.values())
    if votes and gold is not judged:
        # Were a subset to lack some unjudged pairs, its accuracy would be over fewer.
        unjudged = locate(gold.pairs, judged.pairs) < 0
        votes = all((locate(gold.pairs, each)[unjudged] >= 0).all() for each in held)
    objective = parse_metric(plan.objective or ("AP" if gold.pooled and not votes else "map"))
    if objective.decides and not votes:
        raise InputError(
            f"{objective.name} needs every run's true/false column, on the same pairs; choose "
            "another --objective, such as AP"
        )
    if gold.pooled and not votes:
        warn_of_namesakes([objective.name])
    space = plan.space([member.label for member in pool], len(gold.pairs))
    return Selection(gold, pool, space, fold_of, plan, plan.grid(votes=votes), objective), files


def _score(
    labelled: Dataset | Gold, gold: Gold, rankers: list[Ranker], plan: Plan, mapper: Mapper
) -> Iterator[tuple[Ranker, MemberScores]]:
    if not rankers:
        return
    if isinstance(labelled, Gold):
        raise InputError(_NO_TEXT, labelled.source)
    table = ScoreTable(labelled, plan.folds, plan.seed, plan.cache)
    for ranker, row in zip(rankers, table.rows(rankers, mapper), strict=True):
        run, *nested = (in_order_of(gold.pairs, each) for each in (row.run, *row.nested))
        yield ranker, MemberScores(run, nested, row.seconds)


def _member(
    selection: Selection, member: Ranker, scores: MemberScores, shapley: float | None
) -> Member:
    metrics = (selection.ranking_metric.name, "accuracy", "f1", selection.objective.name)
    alone = selection.judge(scores.run, metrics).metrics()
    return Member(member.label, alone, shapley, scores.seconds)
