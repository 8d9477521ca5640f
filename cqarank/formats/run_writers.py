"""Writing runs: SemEval, TREC, JSON Lines, CSV and TSV."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, Literal

import numpy as np

from cqarank.errors import InputError, warn
from cqarank.formats.json_lines import json_line, ranking_objects
from cqarank.formats.tabular.tables import csv_text
from cqarank.storage.atomic import write_chunks
from cqarank.storage.reading import PathLike
from cqarank.threads import Run

RunFormat = Literal["semeval", "trec", "jsonl", "csv", "tsv"]

_SUFFIXES: dict[str, RunFormat] = {
    ".pred": "semeval",
    ".trec": "trec",
    ".run": "trec",
    ".jsonl": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
}
_DELIMITERS = {"csv": ",", "tsv": "\t"}
_HEADER = ("query_id", "candidate_id", "rank", "score", "relevant")


def format_of(path: PathLike, *, decided: bool = True) -> RunFormat:
    """The format that a file's name implies.

    The default is SemEval's, or TREC's for a run with no decisions.
    """
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    if suffix in (".xlsx", ".xls", ".xml", ".html"):
        raise InputError(f"runs are not written as {suffix}; name it .pred, .csv or .jsonl", path)
    return _SUFFIXES.get(suffix, "semeval" if decided else "trec")


def write_runs(batches: Iterable[Run], path: PathLike, form: RunFormat | None = None) -> None:
    """Write the parts of one run. The format follows the file's name unless it is given."""
    write_chunks(_chunks(batches, form or format_of(path)), path)


def write_run(run: Run, path: PathLike, form: RunFormat | None = None) -> None:
    write_runs([run], path, form or format_of(path, decided=run.decided))


def _chunks(batches: Iterable[Run], form: RunFormat) -> Iterator[str]:
    for number, run in enumerate(batches):
        if form == "jsonl":
            yield "".join(map(json_line, _objects(run)))
        elif form in _DELIMITERS:
            table = chain([] if number else [_HEADER], _rows(run, best_first=True))
            yield csv_text((row[: 4 + run.decided] for row in table), _DELIMITERS[form])
        elif form == "trec":
            _check_ids(run)
            for query in (query for query in run.pairs.query_ids if query.startswith("#")):
                raise InputError(f"the id {query!r} would begin a comment in a TREC run; change it")
            rows = _rows(run, best_first=True)
            yield "".join(f"{q} Q0 {c} {rank} {score!r} cqarank\n" for q, c, rank, score, _ in rows)
        else:
            _check_ids(run)
            if not run.decided:
                warn("the run has no decisions, so all are written as false; .trec needs none")
            yield "".join(
                # The official checker allows no plus sign in a score.
                f"{query}\t{candidate}\t{rank}\t{repr(score).replace('+', '')}\t{decision}\n"
                for query, candidate, rank, score, decision in _rows(run, best_first=False)
            )


def _objects(run: Run) -> Iterator[dict[str, Any]]:
    for ranking in ranking_objects(run):
        for candidate in () if run.decided else ranking["candidates"]:
            del candidate["relevant"]
        yield ranking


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
