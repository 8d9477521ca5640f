"""Reading runs and gold labels: SemEval's and TREC's lines, and what cqarank itself writes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from cqarank.errors import InputError, some, warn
from cqarank.formats.columns import Columns
from cqarank.formats.entries import assemble
from cqarank.formats.pair_tables import ID_COLUMNS
from cqarank.formats.records import Record, read_objects
from cqarank.formats.semeval_xml import Task
from cqarank.formats.tables import from_inert_text, is_workbook, read_table
from cqarank.formats.thread_files import read_entries
from cqarank.formats.values import parse_decision, parse_grade, parse_number, parse_position
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, Source, open_source
from cqarank.threads import UNLABELLED, Dataset, Gold, Labels, Pairs, Run

T = TypeVar("T")
Rows = Iterable[tuple[int, dict[str, str]]]

RUN_COLUMNS = Columns(
    {**ID_COLUMNS, "score": [], "relevant": ["decision", "prediction", "label"]},
    required=["query_id", "candidate_id", "score"],
)
GOLD_COLUMNS = Columns(
    {**ID_COLUMNS, "label": ["qarel", "relevance", "relevant"], "position": ["rank"]},
    required=["query_id", "candidate_id", "label"],
)

# The fields of a line with no header, by their number.
_RUN_LINES = {
    5: ("query_id", "candidate_id", "rank", "score", "relevant"),
    6: ("query_id", "Q0", "candidate_id", "rank", "score", "tag"),
}
_GOLD_LINES = {
    5: ("query_id", "candidate_id", "position", "score", "label"),
    4: ("query_id", "iteration", "candidate_id", "grade"),
}


def read_run(path: PathLike, encoding: Encodings = None) -> Run:
    with open_source(path, encoding) as source:
        if source.head().startswith("<"):
            raise source.error("this is a thread file, not a run; give GOLD first, then the runs")
        if source.head().startswith("{"):
            return run_of_rows(_ranking_rows(source), source.name)
        return run_of_rows(_rows(source, _RUN_LINES, RUN_COLUMNS), source.name)


def run_of_rows(rows: Rows, name: str) -> Run:
    def parse(line: int, row: dict[str, str]) -> tuple[float, bool | None]:
        decision = parse_decision(row["relevant"], name, line) if "relevant" in row else None
        return parse_number(row["score"], "score", name, line), decision

    pairs, values = _by_query(((line, row, parse(line, row)) for line, row in rows), name)
    if any(decision is None for _, decision in values):
        warn(f"{name} has no true/false column, so every pair counts as false")
    scores = np.array([score for score, _ in values], dtype=np.float64)
    return Run(pairs, scores, np.array([bool(each) for _, each in values], dtype=bool), name)


def read_gold(path: PathLike, task: Task | None = None, encoding: Encodings = None) -> Gold:
    """From a .relevancy file, TREC qrels, or a labelled thread file."""
    with open_source(path, encoding) as source:
        if str(path).lower().removesuffix(".gz").endswith(".pred"):
            warn(f"{source.name} is named like a run, but is taken for the gold labels")
        if source.head().startswith(("<", "{", "[")):
            return gold_of(assemble(read_entries(source, task), source.name))
        return gold_of_rows(_rows(source, _GOLD_LINES, GOLD_COLUMNS), source.name)


def gold_of_rows(rows: Rows, name: str) -> Gold:
    def parse(line: int, row: dict[str, str]) -> tuple[int, int, bool]:
        if "grade" in row:
            grade = int(np.clip(parse_number(row["grade"], "relevance", name, line), 0, 2))
        else:
            grade = parse_grade(row["label"], name, line)
        if grade == UNLABELLED:
            raise InputError("this pair has no label; label it, or remove it", name, line)
        position = parse_position(row["position"], name, line) if row.get("position") else -1
        return grade, position, "score" in row

    pairs, values = _by_query(((line, row, parse(line, row)) for line, row in rows), name)
    if not values:
        raise InputError("there are no labelled pairs; check the path", name)
    grades, positions, official = np.array(values, dtype=np.int64).T
    pairs = replace(pairs, semeval=bool(official.all()))
    stated = positions if positions.min() >= 0 else None
    return Gold(pairs, Labels(grades, np.ones(len(grades))), stated, name)


def gold_of(dataset: Dataset) -> Gold:
    """A thread with no candidates has no line in a gold file, so it is left out here too."""
    pairs, known = dataset.threads.pairs, dataset.labels.known
    if not known.any():
        message = "there are no labels; give a labelled file or a .relevancy file"
        raise InputError(message, dataset.source)
    if not known.all():
        unlabelled = some("/".join(pairs.keys[row]) for row in np.flatnonzero(~known))
        raise InputError(f"no label for {unlabelled}; label or remove them", dataset.source)
    positions = dataset.threads.positions if dataset.threads.positioned.all() else None
    gold = Gold(pairs, dataset.labels, positions, dataset.source)
    return gold if pairs.sizes.all() else gold.take(np.flatnonzero(pairs.sizes))


def _by_query(rows: Iterable[tuple[int, dict[str, str], T]], name: str) -> tuple[Pairs, list[T]]:
    queries: dict[str, dict[str, T]] = {}
    for line, row, value in rows:
        query, candidate = from_inert_text(row["query_id"]), from_inert_text(row["candidate_id"])
        if not query or not candidate:
            raise InputError("an id is empty; give every query and candidate one", name, line)
        if candidate in queries.setdefault(query, {}):
            raise InputError(f"{query}/{candidate} appears twice; keep one line", name, line)
        queries[query][candidate] = value
    candidate_ids = [candidate for candidates in queries.values() for candidate in candidates]
    sizes = np.array([len(candidates) for candidates in queries.values()], dtype=np.int64)
    values = [value for candidates in queries.values() for value in candidates.values()]
    return Pairs(list(queries), candidate_ids, sizes), values


def _rows(source: Source, layouts: dict[int, tuple[str, ...]], columns: Columns) -> Rows:
    """Lines of bare fields, unless a header near the top shows that this is a table."""
    top = source.head().splitlines()[:30]
    if not top:
        raise source.error("the file is empty; check the path, or the program that wrote it")
    if is_workbook(source) or any(columns.locate(re.split("[\t,;|]", line)) for line in top):
        return read_table(source, columns)
    return _bare_lines(source, layouts)


def _bare_lines(source: Source, layouts: dict[int, tuple[str, ...]]) -> Rows:
    names: tuple[str, ...] = ()
    for line, text in enumerate(source.lines(), 1):
        fields = _fields(text)
        if not fields or (len(fields) not in layouts and text.startswith(("#", "sep="))):
            continue
        names = names or layouts.get(len(fields), layouts[5])
        if len(fields) != len(names):
            message = f"{len(fields)} fields; write {len(names)}: {', '.join(names)}"
            raise source.error(message, line)
        yield line, dict(zip(names, fields, strict=True))


def _fields(text: str) -> list[str]:
    """Split at white space, as the official scorer does, or at a spreadsheet's separator."""
    fields = text.split()
    if "\t" not in text and (mark := next((m for m in ";," if text.count(m) >= 3), None)):
        fields = text.strip().rstrip(mark).split(mark)
    if '"' in text or "\t" not in text:
        fields = [field.strip(' "') for field in fields]
    return fields if any(fields) else []


def _ranking_rows(source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    for line, value in read_objects(source):
        ranking = Record(value, "ranking", source.name, line)
        for candidate in ranking.records("candidates", "candidate"):
            row = {key: candidate.text(key, required=True) for key in ("id", "score", "relevant")}
            yield line, row | {"query_id": ranking.text("id"), "candidate_id": row["id"]}
