"""JSON Lines with a thread a line. The HTTP API takes and gives the same objects."""

import json
from collections.abc import Iterator
from typing import Any

from cqarank.formats.entries import Entry, EntryPair
from cqarank.formats.records import Record, read_objects
from cqarank.formats.values import parse_grade, parse_position, parse_weight
from cqarank.storage.reading import Source
from cqarank.threads import DIRECT, UNLABELLED, Dataset, Run


def read_json_lines(source: Source) -> Iterator[Entry]:
    return (parse_thread(value, source.name, line) for line, value in read_objects(source))


def parse_thread(value: Any, source: str, line: int | None = None) -> Entry:
    thread = Record(value, "thread", source, line)
    pairs = [
        EntryPair(
            candidate.text("id", required=True),
            candidate.text("question", required=True),
            candidate.text("answer"),
            parse_position(rank, source, line) if (rank := candidate.text("position")) else None,
            parse_grade(candidate.text("label") or candidate.text("relevant"), source, line),
            parse_weight(candidate.text("weight"), source, line),
        )
        for candidate in thread.records("candidates", "candidate")
    ]
    return Entry(thread.text("id", required=True), thread.text("query", required=True), pairs, line)


def thread_objects(dataset: Dataset) -> Iterator[dict[str, Any]]:
    """The threads as `parse_thread` reads them."""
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
