"""Searching for the best combination of a pool's members, and writing what was found."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from cqarank.errors import InputError, warn
from cqarank.evaluation.folds import assign_folds
from cqarank.evaluation.metrics import judge
from cqarank.executors import Mapper, count_jobs, map_in_threads, open_mapper
from cqarank.formats.alignment import align_run
from cqarank.formats.run_files import gold_of, read_gold
from cqarank.formats.tables import as_inert_text
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.base import Ranker
from cqarank.search.findings import METRICS, Findings, Member
from cqarank.search.plan import Plan
from cqarank.search.score_table import MemberScores, ScoreTable
from cqarank.search.selection import Selection
from cqarank.search.shapley import chance_map, shapley_values
from cqarank.search.strategies import seconds_to_enumerate
from cqarank.storage.atomic import write_chunks, write_text
from cqarank.storage.encodings import with_main
from cqarank.storage.reading import PathLike
from cqarank.threads import Dataset, Gold, Run
from cqarank.workflows.inputs import Reading
from cqarank.workflows.recipes import recipe_text

LONGEST_UNASKED_SECONDS = 30 * 60
_NOTABLE_SECONDS = 60
# Below this many pairs x subsets, a search is over before an estimate would be of use.
_QUICK_WORK = 2 * 10**9
_TASKS_A_THREAD = 32
_NO_TEXT = "this has labels but no text to rank; give labelled threads, or only --run files"


def read_labelled(path: PathLike, pool: Sequence[Ranker], reading: Reading) -> Dataset | Gold:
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
    gold = labelled if isinstance(labelled, Gold) else gold_of(labelled)
    fold_of = assign_folds(gold.pairs, gold.labels, plan.folds, plan.seed)
    selection = Selection(gold, pool, plan.space([member.label for member in pool]), fold_of, plan)
    # Run files are checked, and the time estimated, before any ranker's long work.
    files = {
        member: MemberScores(align_run(run, gold.pairs, gold.source))
        for member in pool
        if (run := member.given_run)
    }
    _check_duration(selection)
    # Processes start slowly, and import the calling script again, so they are only used if asked.
    with open_mapper(1 if plan.jobs is None else plan.jobs, plan.scheduler) as mapper:
        rankers = [member for member in pool if member not in files]
        computed = files | dict(_score(labelled, gold, rankers, plan, mapper))
        scores = [computed[member] for member in pool]
        sweeper = mapper if plan.scheduler else partial(map_in_threads, count_jobs(plan.jobs))
        sweep, summary, outcomes = selection.run(scores, sweeper)
    chance = chance_map(gold)
    whole = selection.space.whole and not plan.width
    values = shapley_values(summary.worth, chance).tolist() if whole else [None] * len(pool)
    members = [_member(gold, *each) for each in zip(pool, scores, values, strict=True)]
    return Findings(plan, pool, members, chance, outcomes, sweep, summary)


def write_recipe(findings: Findings, path: PathLike, way: str = "best") -> None:
    outcome, objective = findings.outcomes[way], findings.plan.objective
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


def _score(
    labelled: Dataset | Gold, gold: Gold, rankers: list[Ranker], plan: Plan, mapper: Mapper
) -> Iterator[tuple[Ranker, MemberScores]]:
    if not rankers:
        return
    if isinstance(labelled, Gold):
        raise InputError(_NO_TEXT, labelled.source)
    table = ScoreTable(labelled, plan.folds, plan.seed, plan.cache)
    for ranker, row in zip(rankers, table.rows(rankers, mapper), strict=True):
        # The gold has the same pairs, less the threads that have none.
        run, *nested = (replace(each, pairs=gold.pairs) for each in (row.run, *row.nested))
        yield ranker, MemberScores(run, nested, row.seconds)


def _check_duration(selection: Selection) -> None:
    plan, space, pairs = selection.plan, selection.space, selection.gold.pairs
    if plan.width or space.count * len(pairs) < _QUICK_WORK:
        return
    noise = np.random.default_rng(0).random((space.members, len(pairs)))
    sweeps = 1 + plan.folds * any(member.supervised for member in selection.pool)
    sweep = selection.sweep([Run(pairs, scores, scores > 0.5) for scores in noise])
    seconds = sweeps * seconds_to_enumerate(sweep) / min(count_jobs(plan.jobs), count_jobs(0))
    size = f"{space.count * len(plan.grid):,} combinations would take about {_duration(seconds)}"
    size += " on this machine alone" if plan.scheduler else ""
    if seconds > LONGEST_UNASKED_SECONDS and not plan.strategy:
        raise InputError(
            f"{size}; use --strategy greedy or --strategy beam, cap the subsets with --max-size, "
            "or insist with --strategy exhaustive"
        )
    if seconds > _NOTABLE_SECONDS:
        warn(f"{size}; if it is interrupted, the same command resumes" if plan.cache else size)


def _duration(seconds: float) -> str:
    for unit, length in (("years", 365 * 86_400), ("days", 86_400), ("hours", 3_600)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds / 60:.0f} min"


def _member(gold: Gold, member: Ranker, scores: MemberScores, shapley: float | None) -> Member:
    alone = judge(gold, scores.run.scores, scores.run.decisions).metrics()
    metrics = {name: alone[name] for name in METRICS}
    return Member(member.label, **metrics, shapley=shapley, seconds=scores.seconds)
