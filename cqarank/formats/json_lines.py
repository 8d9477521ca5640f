"""JSON Lines with one thread on each line. The HTTP API takes and returns the same objects."""

import json
from collections.abc import Iterator
from itertools import chain, islice, tee
from typing import Any

from cqarank.formats.entries import Entry
from cqarank.formats.pair_tables import CANDIDATE_ROLES, PAIR_COLUMNS, entries_of_rows, pair_of
from cqarank.formats.tabular.columns import TITLES, Cells, Columns, TitleMatcher, simplify
from cqarank.formats.tabular.records import Record, read_objects
from cqarank.formats.tabular.rows import rows_of_objects
from cqarank.storage.reading import Source
from cqarank.threads import DIRECT, UNLABELLED, Dataset, Run

_THREAD_KEYS = Columns(
    {"id": ["query_id", *TITLES["query_id"]], "query": [*TITLES["query"], "question", "text"]},
    required=["id", "query"],
)
_CANDIDATE_KEYS = Columns(
    {"id": ["candidate_id", *TITLES["candidate_id"]]} | {r: TITLES[r] for r in CANDIDATE_ROLES},
    required=["id", "question"],
    others=True,
)


def read_json_lines(source: Source) -> Iterator[Entry]:
    """Read objects that are either whole threads or single pairs. They may also be in one array."""
    objects = read_objects(source)
    first = list(islice(objects, 1))
    objects = chain(first, objects)
    if any(isinstance(value, dict) and _is_row(value) for _, value in first):
        rows = rows_of_objects(objects, PAIR_COLUMNS, source.name, "pair")
        yield from entries_of_rows(rows, source.name)
        return
    objects, again = tee(objects)
    heads = rows_of_objects(again, _THREAD_KEYS, source.name, "thread")
    keys = TitleMatcher(_CANDIDATE_KEYS, source.name, "candidate")
    for (line, head), (_, value) in zip(heads, objects, strict=True):
        yield _entry(Record(value, "thread", source.name, line), head, keys)


def _is_row(value: dict[str, Any]) -> bool:
    keys = list(map(simplify, value))
    return "candidates" not in keys and "candidate_id" in PAIR_COLUMNS.locate(keys)


def parse_thread(value: Any, source: str, line: int | None = None) -> Entry:
    thread = Record(value, "thread", source, line)
    head = thread.cells(TitleMatcher(_THREAD_KEYS, source, "thread"))
    return _entry(thread, head, TitleMatcher(_CANDIDATE_KEYS, source, "candidate"))


def _entry(thread: Record, head: Cells, keys: TitleMatcher) -> Entry:
    rows = (candidate.cells(keys) for candidate in thread.records("candidates", "candidate"))
    pairs = [pair_of(cells["id"], cells, thread.source, thread.line) for cells in rows]
    return Entry(head["id"], head["query"], pairs, thread.line)


def thread_objects(dataset: Dataset) -> Iterator[dict[str, Any]]:
    """Yield the threads as objects that `parse_thread` can read back."""
    grades, weights = dataset.labels.grades.tolist(), dataset.labels.weights.tolist()
    for thread, rows in zip(dataset.threads, dataset.threads.pairs.slices(), strict=True):
        candidates = [
            {k: v for k, v in each._asdict().items() if v not in (None, {})}
            for each in thread.candidates
        ]
        for candidate, grade, weight in zip(candidates, grades[rows], weights[rows], strict=True):
            if grade != UNLABELLED:
                candidate["label"] = "direct" if grade == DIRECT else bool(grade)
            if weight != 1:
                candidate["weight"] = weight
        yield {"id": thread.id, "query": thread.query, "candidates": candidates}


def ranking_objects(run: Run) -> Iterator[dict[str, Any]]:
    """Each query's candidates, best first."""
    order = run.pairs.best_first(run.scores).tolist()
    ids, scores, decisions = run.pairs.candidate_ids, run.scores.tolist(), run.decisions.tolist()
    for query_id, rows in zip(run.pairs.query_ids, run.pairs.slices(), strict=True):
        ranked = [{"id": ids[r], "score": scores[r], "relevant": decisions[r]} for r in order[rows]]
        yield {"id": query_id, "candidates": ranked}


def json_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"
