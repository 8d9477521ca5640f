"""Estimating how long an exhaustive search would take, before it starts."""

import time

import numpy as np

from cqarank.errors import InputError, warn
from cqarank.executors import count_jobs
from cqarank.rankers.base import Ranker
from cqarank.search.selection import Selection
from cqarank.search.subsets import Block
from cqarank.search.sweep import Sweep
from cqarank.threads import Run

_REFUSED_SECONDS = 30 * 60
_WARNED_SECONDS = 60
# Below this many pairs x subsets, a search is over before an estimate would be of use.
_QUICK_WORK = 2 * 10**9


def check_duration(selection: Selection, files: dict[Ranker, Run]) -> None:
    """Warn of a long search, and refuse a very long one unless the plan names its strategy.

    `files` has the runs that already exist. Random scores stand in for the other members.
    """
    plan, space, pairs = selection.plan, selection.space, selection.pairs
    if plan.width or plan.seeds * space.count * len(pairs) < _QUICK_WORK:
        return
    noise = np.random.default_rng(0).random
    runs = [
        files.get(member) or Run(pairs, scores := noise(len(pairs)), scores > 0.5)
        for member in selection.pool
    ]
    sweeps = plan.seeds * (1 + plan.folds * any(member.supervised for member in selection.pool))
    sweep = selection.sweep(runs)
    seconds = sweeps * _seconds_to_enumerate(sweep) / min(count_jobs(plan.jobs), count_jobs(0))
    size = (
        f"{space.count * len(selection.grid):,} combinations would take about {_duration(seconds)}"
    )
    size += " on this machine alone" if plan.scheduler else ""
    if seconds > _REFUSED_SECONDS and not plan.strategy:
        raise InputError(
            f"{size}; use --strategy greedy or --strategy beam, cap the subsets with --max-size, "
            "or insist with --strategy exhaustive"
        )
    if seconds > _WARNED_SECONDS:
        warn(f"{size}; if it is interrupted, the same command resumes" if plan.cache else size)


def _duration(seconds: float) -> str:
    for unit, length in (("years", 365 * 86_400), ("days", 86_400), ("hours", 3_600)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds / 60:.0f} min"


def _seconds_to_enumerate(sweep: Sweep) -> float:
    """An estimate for one core, from the time that a chunk in the middle of the space takes."""
    # One subset is measured first, so that compiling the kernels is not timed.
    sweep.summarise(Block.listing(np.array([sweep.space.forced or 1])))
    chunk = next(sweep.space.chunks(sweep.space.chunk_count // 2))
    started = time.thread_time()
    sweep(chunk)
    return (time.thread_time() - started) * sweep.space.chunk_count
