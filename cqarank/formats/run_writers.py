"""Writing runs: SemEval, TREC, JSON Lines, CSV and TSV."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

import numpy as np

from cqarank.errors import InputError
from cqarank.formats.json_lines import json_line, ranking_objects
from cqarank.formats.tables import csv_text
from cqarank.storage.atomic import write_chunks
from cqarank.storage.reading import PathLike
from cqarank.threads import Run

RunFormat = Literal["semeval", "trec", "jsonl", "csv", "tsv"]

_SUFFIXES: dict[str, RunFormat] = {
    ".trec": "trec",
    ".run": "trec",
    ".jsonl": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
}
_DELIMITERS = {"csv": ",", "tsv": "\t"}
_HEADER = ("query_id", "candidate_id", "rank", "score", "relevant")


def format_of(path: PathLike) -> RunFormat:
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    if suffix in (".xlsx", ".xls", ".xml", ".html"):
        raise InputError(f"runs are not written as {suffix}; name it .pred, .csv or .jsonl", path)
    return _SUFFIXES.get(suffix, "semeval")


def write_runs(batches: Iterable[Run], path: PathLike, form: RunFormat | None = None) -> None:
    """Write the parts of one run. The format follows the file's name unless it is given."""
    write_chunks(_chunks(batches, form or format_of(path)), path)


def _chunks(batches: Iterable[Run], form: RunFormat) -> Iterator[str]:
    if form in _DELIMITERS:
        yield csv_text([_HEADER], _DELIMITERS[form])
    for run in batches:
        if form == "jsonl":
            yield "".join(map(json_line, ranking_objects(run)))
        elif form in _DELIMITERS:
            yield csv_text(_rows(run, best_first=True), _DELIMITERS[form])
        elif form == "trec":
            _check_ids(run)
            rows = _rows(run, best_first=True)
            yield "".join(f"{q} Q0 {c} {rank} {score!r} cqarank\n" for q, c, rank, score, _ in rows)
        else:
            _check_ids(run)
            yield "".join(
                # The official checker allows no plus sign in a score.
                f"{query}\t{candidate}\t{rank}\t{repr(score).replace('+', '')}\t{decision}\n"
                for query, candidate, rank, score, decision in _rows(run, best_first=False)
            )


def _rows(run: Run, *, best_first: bool) -> Iterator[tuple[str, str, int, float, str]]:
    keys, ranks = run.pairs.keys, run.pairs.ranks(run.scores).tolist()
    scores, decisions = run.scores.tolist(), run.decisions.tolist()
    order = run.pairs.best_first(run.scores) if best_first else np.arange(len(keys))
    for row in order.tolist():
        yield *keys[row], ranks[row], scores[row], "true" if decisions[row] else "false"


def _check_ids(run: Run) -> None:
    for name in (*run.pairs.query_ids, *run.pairs.candidate_ids):
        if len(name.split()) != 1:
            raise InputError(
                f"the id {name!r} holds white space, which SemEval and TREC runs cannot; "
                "change it, or write .csv or .jsonl"
            )
