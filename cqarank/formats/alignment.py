"""Matching the pairs of one file with those of another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat

import numpy as np

from cqarank.arrays import Ints
from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.tabular.values import whole_id
from cqarank.threads import (
    DIRECT,
    IRRELEVANT,
    UNLABELLED,
    Dataset,
    Gold,
    Labels,
    Pairs,
    Run,
    Threads,
)


def locate(wanted: Pairs, present: Pairs) -> Ints:
    """Where each wanted pair stands among those present, or -1. The id 7.0 finds 7, and 7 7.0."""
    if wanted.same_as(present):
        return np.arange(len(wanted))
    rows = np.fromiter(chain.from_iterable(_located(wanted, present)), np.int64, len(wanted))
    sides = (wanted, present)
    if (rows < 0).any() and any(".0\n" in "\n".join(p.candidate_ids) + "\n" for p in sides):
        whole = (replace(p, candidate_ids=list(map(whole_id, p.candidate_ids))) for p in sides)
        return _second_choice(rows, np.fromiter(chain.from_iterable(_located(*whole)), np.int64))
    return rows


def locate_queries(wanted: Pairs, present: Pairs) -> Ints:
    """As `locate`, for the queries."""
    if wanted.query_ids == present.query_ids:
        return np.arange(len(wanted.sizes))
    found = []
    for spelling in (str, whole_id):
        places = {spelling(query): place for place, query in enumerate(present.query_ids)}
        found.append(np.array([places.get(spelling(q), -1) for q in wanted.query_ids], np.int64))
    return _second_choice(*found)


def covers(present: Pairs, wanted: Pairs) -> bool:
    """Whether it has each wanted pair, of the queries that it has at all."""
    judged = np.flatnonzero(locate_queries(wanted, present) >= 0)
    # The first query nearly always shows that it does not.
    return all((locate(wanted.take(part)[0], present) >= 0).all() for part in (judged[:1], judged))


def overlaps(first: Pairs, second: Pairs) -> bool:
    """Whether they share a pair. A query at a time, since the first nearly always shows it."""
    places = locate_queries(first, second)
    return any(
        (locate(first.take(own)[0], second.take(places[own])[0]) >= 0).any()
        for own in np.argwhere(places >= 0)
    )


def union(first: Pairs, others: Sequence[Pairs], *, more_queries: bool = True) -> Pairs:
    """The first's pairs in their order, each query's followed by those that others add to it."""
    pairs = first
    for other in others:
        queries = locate_queries(other, pairs)
        added = np.flatnonzero((queries < 0) & more_queries)
        queries[added] = len(pairs.sizes) + np.arange(len(added))
        new = other.where((locate(other, pairs) < 0) & (queries[other.thread_of] >= 0))
        if len(new):
            query_ids = pairs.query_ids + [other.query_ids[query] for query in added]
            thread_of = np.append(pairs.thread_of, queries[new.thread_of])
            ids = np.array(pairs.candidate_ids + new.candidate_ids, dtype=object)
            sizes = np.bincount(thread_of, minlength=len(query_ids))
            pairs = Pairs(query_ids, ids[np.argsort(thread_of, kind="stable")].tolist(), sizes)
    return pairs


def in_order_of(pairs: Pairs, run: Run) -> Run:
    """What the run lacks is not retrieved. Its ties fall as before, where the order allows."""
    rows = locate(pairs, run.pairs)
    pairs = replace(pairs, semeval=False) if pairs.semeval and not run.pairs.semeval else pairs
    # Row -1 picks the value that is appended.
    scores, decisions = np.append(run.scores, -np.inf), np.append(run.decisions, False)
    return replace(run, pairs=pairs, scores=scores[rows], decisions=decisions[rows])


def widened(gold: Gold, others: Sequence[Pairs]) -> Gold:
    """With the others' unjudged pairs too, as irrelevant ones."""
    pairs = union(gold.pairs, others, more_queries=False)
    if pairs is gold.pairs:
        return gold
    return replace(gold, pairs=pairs, labels=labels_of(pairs, gold), positions=None)


def labels_of(pairs: Pairs, gold: Gold) -> Labels:
    """A pair that the gold lacks has no label, unless qrels have judged others of its query."""
    judged = locate_queries(pairs, gold.pairs)[pairs.thread_of] >= 0
    lacking = np.where(judged & gold.pooled, IRRELEVANT, UNLABELLED)
    rows = locate(pairs, gold.pairs)
    return Labels(np.where(rows >= 0, gold.labels.grades[rows], lacking), np.ones(len(pairs)))


def unjudged_queries(gold: Gold, pairs: Pairs) -> list[str]:
    return pairs.queries_named((locate_queries(pairs, gold.pairs) < 0) & (pairs.sizes > 0))


def warn_of_unjudged(gold: Gold, queries: Iterable[str]) -> None:
    if unjudged := dict.fromkeys(queries):
        count = plural(len(unjudged), "query", "queries")
        warn(f"{gold.source} lacks {count}, left unjudged: {some(unjudged)}")


def _located(wanted: Pairs, present: Pairs) -> Iterator[Iterator[int]]:
    parts = [*present.slices(), slice(0, 0)]
    for query, own in zip(locate_queries(wanted, present).tolist(), wanted.slices(), strict=True):
        part = parts[query]
        rows = dict(zip(present.candidate_ids[part], range(part.start, part.stop), strict=True))
        yield map(rows.get, wanted.candidate_ids[own], repeat(-1))


def _second_choice(first: Ints, second: Ints) -> Ints:
    """For those that found nothing, where no other has taken it."""
    return np.where((first < 0) & ~np.isin(second, first), second, first)


def name_pairs(pairs: Pairs, rows: Ints) -> str:
    listed = some("/".join(pairs.keys[row]) for row in rows)
    return f"{plural(len(rows), '(query/candidate) pair')}: {listed}"


def locate_all(wanted: Pairs, present: Pairs, source: str, remedy: str) -> Ints:
    rows = locate(wanted, present)
    if (rows < 0).any():
        lacking = name_pairs(wanted, np.flatnonzero(rows < 0))
        raise InputError(f"it lacks {lacking}; {remedy}", source)
    return rows


def refuse_extra_pairs(given: Pairs, source: str, pairs: Pairs, reference: str) -> None:
    extra = np.flatnonzero(locate(given, pairs) < 0)
    if len(extra):
        raise InputError(
            f"{reference} does not have its {name_pairs(given, extra)}; check that both "
            "come from the same data set and subtask. If those pairs are unjudged, list them "
            "with the label ?, or give qrels, for which they are irrelevant",
            source,
        )


def with_gold(dataset: Dataset, gold: Gold) -> Dataset:
    pairs = dataset.threads.pairs
    queries = locate_queries(pairs, gold.pairs)[pairs.sizes > 0]
    if gold.pooled and (queries >= 0).any():
        warn_of_unjudged(gold, unjudged_queries(gold, pairs))
        gold = gold.take(queries[queries >= 0])
    elif gold.partial and overlaps(pairs, gold.pairs):
        gold = _within(gold, pairs, dataset.source)
    else:
        rows = locate_all(pairs, gold.pairs, gold.source, f"give the gold file of {dataset.source}")
        gold = gold.where(np.isin(np.arange(len(gold.pairs)), rows)).take(queries)
    if gold.predicted:
        warn(f"{gold.source}: only people's labels are used, not those of {gold.predicted.model}")
    grades = labels_of(pairs, gold).grades.clip(max=DIRECT)
    return replace(dataset, labels=replace(dataset.labels, grades=grades), gold=gold)


def _within(gold: Gold, pairs: Pairs, source: str) -> Gold:
    """The labels of these pairs alone."""
    present = locate(gold.pairs, pairs) >= 0
    if not present.all():
        others = name_pairs(gold.pairs, np.flatnonzero(~present))
        warn(f"{gold.source}: left out, since {source} lacks them, are the labels of {others}")
    gold = gold.where(present)
    return gold.take(np.flatnonzero(gold.pairs.sizes))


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
