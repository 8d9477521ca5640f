"""Matching the pairs of one file with those of another."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat

import numpy as np

from cqarank.arrays import Ints
from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.tabular.values import canonical_id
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
    """The index of each wanted pair among those present, or -1. The ids 7 and 7.0 match."""
    if wanted.same_as(present):
        return np.arange(len(wanted))
    rows = np.fromiter(chain.from_iterable(_located(wanted, present)), np.int64, len(wanted))
    sides = (wanted, present)
    if (rows >= 0).sum() < min(map(len, sides)) and any(map(_has_decimal_ids, sides)):
        whole = (replace(p, candidate_ids=list(map(canonical_id, p.candidate_ids))) for p in sides)
        return _second_choice(rows, np.fromiter(chain.from_iterable(_located(*whole)), np.int64))
    return rows


def locate_queries(wanted: Pairs, present: Pairs) -> Ints:
    """The index of each wanted query among those present, or -1."""
    if wanted.query_ids == present.query_ids:
        return np.arange(len(wanted.sizes))
    found = []
    for spelling in (str, canonical_id):
        places = {spelling(query): place for place, query in enumerate(present.query_ids)}
        found.append(np.array([places.get(spelling(q), -1) for q in wanted.query_ids], np.int64))
    return _second_choice(*found)


def covers(present: Pairs, wanted: Pairs) -> bool:
    """Whether `present` has every wanted pair of the queries that the two share."""
    judged = np.flatnonzero(locate_queries(wanted, present) >= 0)
    # The first query is tried alone, because it usually reveals any mismatch.
    return all((locate(wanted.take(part)[0], present) >= 0).all() for part in (judged[:1], judged))


def overlaps(first: Pairs, second: Pairs) -> bool:
    """Whether the two share a pair. It goes query by query, since the first usually decides."""
    places = locate_queries(first, second)
    return any(
        (locate(first.take(own)[0], second.take(places[own])[0]) >= 0).any()
        for own in np.argwhere(places >= 0)
    )


def union(first: Pairs, others: Sequence[Pairs], *, more_queries: bool = True) -> Pairs:
    """All the pairs. Each query has those of `first` in order, and then those that others add."""
    query_ids = list(first.query_ids)
    ids = [dict.fromkeys(first.candidate_ids[own]) for own in first.slices()]
    decimal = any(map(_has_decimal_ids, [first, *others]))
    for other in others:
        places = locate_queries(other, replace(first, query_ids=query_ids, sizes=_sizes(ids)))
        for query, place, own in zip(other.query_ids, places.tolist(), other.slices(), strict=True):
            offered = other.candidate_ids[own]
            if place >= 0:
                ids[place] |= dict.fromkeys(_not_among(ids[place], offered) if decimal else offered)
            elif more_queries:
                query_ids.append(query)
                ids.append(dict.fromkeys(offered))
    pairs = Pairs(query_ids, list(chain.from_iterable(ids)), _sizes(ids))
    return pairs if len(pairs) > len(first) else first


def in_order_of(pairs: Pairs, run: Run) -> Run:
    """Rearrange a run to follow `pairs`.

    A pair that it lacks counts as not retrieved, and ties are broken as before where the new order
    allows.
    """
    rows = locate(pairs, run.pairs)
    pairs = replace(pairs, semeval=False) if pairs.semeval and not run.pairs.semeval else pairs
    # Row -1 picks the value that is appended.
    scores, decisions = np.append(run.scores, -np.inf), np.append(run.decisions, False)
    return replace(run, pairs=pairs, scores=scores[rows], decisions=decisions[rows])


def with_unjudged_pairs(gold: Gold, others: Sequence[Pairs]) -> Gold:
    """Add to the gold the pairs that only `others` have, as irrelevant ones."""
    pairs = union(gold.pairs, others, more_queries=False)
    if pairs is gold.pairs:
        return gold
    return replace(gold, pairs=pairs, labels=labels_of(pairs, gold), positions=None)


def labels_of(pairs: Pairs, gold: Gold) -> Labels:
    """The gold's label for each pair.

    A pair that the gold lacks is unlabelled, except that qrels make it irrelevant if they judge its
    query.
    """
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


def _has_decimal_ids(pairs: Pairs) -> bool:
    """Whether an id ends in ".0", as a whole number does after a trip through a spreadsheet."""
    return ".0\n" in "\n".join(pairs.candidate_ids) + "\n"


def _not_among(known: Collection[str], offered: list[str]) -> list[str]:
    """The offered ids of one query that `locate` does not find among the known ones."""
    wanted, present = (Pairs([""], list(ids), _sizes([ids])) for ids in (offered, known))
    return wanted.where(locate(wanted, present) < 0).candidate_ids


def _sizes(ids_by_query: Sequence[Collection[str]]) -> Ints:
    return np.array(list(map(len, ids_by_query)), dtype=np.int64)


def _second_choice(first: Ints, second: Ints) -> Ints:
    """Fill the gaps of `first` from `second`, unless another pair has taken that index."""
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
    """Give a dataset the labels of a separate gold file."""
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
    """Keep only the labels of these pairs, and warn of the rest."""
    present = locate(gold.pairs, pairs) >= 0
    if not present.all():
        others = name_pairs(gold.pairs, np.flatnonzero(~present))
        warn(f"{gold.source}: some labels are left out, since {source} lacks {others}")
    gold = gold.where(present)
    return gold.take(np.flatnonzero(gold.pairs.sizes))


def with_translation(dataset: Dataset, translated: Dataset) -> Dataset:
    """Attach a translated copy. Only its texts are used, and the order stays the original's."""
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
