"""Matching the pairs of one file with those of another."""

from dataclasses import replace

import numpy as np

from cqarank.arrays import Ints
from cqarank.errors import InputError, some
from cqarank.threads import Dataset, Gold, Pairs, Run, Threads


def locate(wanted: Pairs, present: Pairs) -> Ints:
    """Where each wanted pair stands among those present, or -1."""
    if wanted.same_as(present):
        return np.arange(len(wanted))
    rows = {key: row for row, key in enumerate(present.keys)}
    return np.array([rows.get(key, -1) for key in wanted.keys], dtype=np.int64)


def name_pairs(pairs: Pairs, rows: Ints) -> str:
    listed = some("/".join(pairs.keys[row]) for row in rows)
    return f"{len(rows):,} (query/candidate) pairs: {listed}"


def locate_all(wanted: Pairs, present: Pairs, source: str, remedy: str) -> Ints:
    rows = locate(wanted, present)
    if (rows < 0).any():
        lacking = name_pairs(wanted, np.flatnonzero(rows < 0))
        raise InputError(f"it lacks {lacking}; {remedy}", source)
    return rows


def refuse_extra_pairs(run: Run, pairs: Pairs, reference: str) -> None:
    extra = np.flatnonzero(locate(run.pairs, pairs) < 0)
    if len(extra):
        raise InputError(
            f"{reference} does not have its {name_pairs(run.pairs, extra)}; check that both "
            "come from the same data set and subtask",
            run.name,
        )


def align_run(run: Run, pairs: Pairs, reference: str) -> Run:
    """The run in the order of `pairs`, which it must cover exactly."""
    refuse_extra_pairs(run, pairs, reference)
    rows = locate_all(
        pairs, run.pairs, run.name, f"leave it out, or give it every pair of {reference}"
    )
    return Run(pairs, run.scores[rows], run.decisions[rows], run.name)


def with_gold(dataset: Dataset, gold: Gold) -> Dataset:
    remedy = f"give the gold file of {dataset.source}"
    rows = locate_all(dataset.threads.pairs, gold.pairs, gold.source, remedy)
    return replace(dataset, labels=replace(dataset.labels, grades=gold.labels.grades[rows]))


def with_translation(dataset: Dataset, translated: Dataset) -> Dataset:
    """Only the texts come from the translated copy: order and positions stay the original's."""
    threads, copy = dataset.threads, translated.threads
    remedy = f"give a translation of {dataset.source} with the same ids"
    rows = locate_all(threads.pairs, copy.pairs, translated.source, remedy)
    queries = {thread.id: thread.query for thread in copy}
    candidates = [
        copy.candidates[row]._replace(position=original.position, facts=original.facts)
        for row, original in zip(rows, threads.candidates, strict=True)
    ]
    items = tuple(
        thread._replace(query=queries.get(thread.id, ""), candidates=tuple(candidates[part]))
        for thread, part in zip(threads, threads.pairs.slices(), strict=True)
    )
    return replace(dataset, threads=Threads(threads.items, Threads(items)))
