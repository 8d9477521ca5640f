"""Reading runs and gold labels: SemEval's, TREC's and MS MARCO's lines, tables, and our own."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextvars import copy_context
from dataclasses import replace

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.errors import InputError, warn
from cqarank.executors import count_jobs, map_in_threads
from cqarank.formats.detection import OBJECTS, XML, format_of
from cqarank.formats.entries import assemble
from cqarank.formats.fields import Fields
from cqarank.formats.headerless import LineLayout, is_comment, read_bare_lines, split_fields
from cqarank.formats.json_mappings import holds_mapping, read_mapping
from cqarank.formats.judgments import (
    ORIGIN,
    ROLES,
    Judgment,
    gold_of_judgments,
    judgments_of_fields,
    judgments_of_gold,
)
from cqarank.formats.semeval_xml import Task
from cqarank.formats.tabular.columns import TITLES, Cells, Columns
from cqarank.formats.tabular.records import Record, holds_objects, read_objects
from cqarank.formats.tabular.rows import holds_rows, read_rows
from cqarank.formats.tabular.tables import is_workbook, pick_columns, read_table
from cqarank.formats.tabular.values import parse_decision, parse_grade, parse_number, parse_position
from cqarank.formats.thread_files import read_entries
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, Source, open_source, unpacked_name
from cqarank.threads import UNLABELLED, Dataset, Gold, Labels, Pairs, Run

# A table whose ids have one of these titles is treated as TREC's files are. BEIR, PyTerrier and
# ir_measures write such tables.
_DOCUMENT_TITLES = ["docno", "doc_id", "corpus_id", "passage_id", "pid"]
_IDS = {
    "query_id": TITLES["query_id"],
    "candidate_id": [title for title in TITLES["candidate_id"] if title not in _DOCUMENT_TITLES],
    "docno": _DOCUMENT_TITLES,
}
_DECISION_TITLES = [title for title in TITLES["relevant"] if title != "label"]
RUN_COLUMNS = Columns(
    {**_IDS, "score": TITLES["score"], "relevant": _DECISION_TITLES, "label": []},
    required=["query_id", "score"],
)
GOLD_COLUMNS = Columns(
    {**_IDS, "label": [*TITLES["label"], "score"], "position": TITLES["position"]}
    | dict.fromkeys(ROLES, ()),
    required=["query_id", "label"],
)

_SEMEVAL_RUN = LineLayout(("query_id", "candidate_id", "(rank)", "score", "relevant"))
_TREC_RUN = LineLayout(("query_id", "(Q0)", "docno", "(rank)", "score", "(tag)"), spare=True)
_MS_MARCO_RUN = LineLayout(("query_id", "docno", "rank"))
_SEMEVAL_GOLD = LineLayout(("query_id", "candidate_id", "official_rank", "(score)", "label"))
_QRELS = LineLayout(("query_id", "(iteration)", "docno", "label"))
_BEIR_QRELS = LineLayout(("query_id", "docno", "label"))

_NUMBER = re.compile(r"[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?")
_OTHER_GRADE = re.compile(r"(?:-[1-9]|[3-9])(?:\.0)?")
_GOLD_FIRST = "GOLD comes first, and then the runs"
_MOST_READERS = 4


def read_run(path: PathLike, encoding: Encodings = None) -> Run:
    with open_source(path, encoding) as source:
        if format_of(source) in XML:
            raise source.error("this is a thread file, not a run; give GOLD first, then the runs")
        if holds_mapping(source):
            return run_of_fields(read_mapping(source, "score"))
        if holds_rows(source):
            return run_of_fields(Fields.of_rows(read_rows(source, RUN_COLUMNS), source.name))
        if holds_objects(source):
            return run_of_fields(Fields.of_rows(_ranking_rows(source), source.name))
        return run_of_fields(_fields(source, _run_layout, RUN_COLUMNS))


def read_runs(paths: Sequence[PathLike], encoding: Encodings = None) -> Iterator[Run]:
    """Read several runs in threads. Unpacking and splitting them release the GIL."""
    tasks = [(copy_context(), path) for path in paths]
    jobs = min(count_jobs(0), _MOST_READERS)
    return map_in_threads(jobs, lambda task: task[0].run(read_run, task[1], encoding), tasks)


def run_of_fields(fields: Fields) -> Run:
    if not len(fields.lines):
        raise InputError("there are no scored pairs; check the path", fields.source)
    ranked = "rank" in fields.columns
    scores, role = fields.numbers("rank" if ranked else "score"), _id_role(fields)
    # In a table of documents, `label` holds the gold label, and not the run's decision.
    verdict = "relevant" if "relevant" in fields.columns or role == "docno" else "label"
    decided = verdict in fields.columns
    decisions = fields.whole_numbers(verdict, parse_decision) if decided else np.zeros(len(scores))
    pairs, rows = fields.pairs(role)
    scores = _scores_of_ranks(fields, pairs, rows, scores[rows]) if ranked else scores[rows]
    return Run(pairs, scores, decisions[rows] > 0, fields.source, decided)


def _scores_of_ranks(fields: Fields, pairs: Pairs, rows: Ints, ranks: Floats) -> Floats:
    """Turn ranks into scores.

    A column that looks like scores or labels is refused, because it would be read backwards.
    """
    queries = np.repeat(np.arange(len(pairs.sizes)), pairs.sizes)
    order, together = np.lexsort((ranks, queries)), np.diff(queries) == 0
    wrong = (ranks % 1 != 0) | (ranks < 0)
    wrong[order[1:]] |= together & (np.diff(ranks[order]) == 0)
    falling = together.any() and (np.diff(ranks)[together] < 0).all()
    if wrong.any() or falling or ranks.min() > 1:
        raise fields.error(
            "with 3 fields, the last must be a rank, as in MS MARCO: 1, 2, 3 in each query; "
            f"if it is a score, add the header qid docno score. {_GOLD_FIRST}",
            rows[wrong.argmax()],
        )
    return 0 - ranks


def read_gold(path: PathLike, task: Task | None = None, encoding: Encodings = None) -> Gold:
    """Read gold labels from a .relevancy file, qrels, a file from `judge`, or a thread file."""
    labelled = _read_labelled(path, task, encoding)
    return gold_of(labelled) if isinstance(labelled, Dataset) else gold_of_fields(labelled)


def read_judgments(
    path: PathLike, task: Task | None = None, encoding: Encodings = None
) -> list[Judgment]:
    """Read each judgment of a labels file. Any other gold file counts as one person's judgments."""
    labelled = _read_labelled(path, task, encoding)
    if isinstance(labelled, Dataset):
        return judgments_of_gold(gold_of(labelled))
    if ORIGIN in labelled.columns:
        return judgments_of_fields(labelled)
    return judgments_of_gold(gold_of_fields(labelled))


def _read_labelled(path: PathLike, task: Task | None, encoding: Encodings) -> Fields | Dataset:
    with open_source(path, encoding) as source:
        if unpacked_name(path).lower().endswith(".pred"):
            warn(f"{source.name} is named like a run, but is taken for the gold labels")
        if holds_mapping(source):
            return read_mapping(source, "label")
        if holds_rows(source):
            return Fields.of_rows(read_rows(source, GOLD_COLUMNS), source.name)
        if format_of(source) in XML + OBJECTS:
            return assemble(read_entries(source, task), source.name)
        return _fields(source, _gold_layout, GOLD_COLUMNS)


def gold_of_fields(fields: Fields) -> Gold:
    columns, name = fields.columns, fields.source
    if not len(fields.lines):
        raise InputError("there are no labelled pairs; check the path", name)
    if ORIGIN in columns:
        return gold_of_judgments(judgments_of_fields(fields), name)
    role, semeval = _id_role(fields), "official_rank" in columns
    pooled = role == "docno"
    grades = fields.whole_numbers("label", _parse_any_grade if pooled else _parse_label)
    pairs, rows = fields.pairs(role)
    ranks, positions = "official_rank" if semeval else "position", None
    if all(columns.get(ranks, [""])):
        positions = fields.whole_numbers(ranks, parse_position)[rows]
    labels = Labels(grades[rows], np.ones(len(grades)))
    return _judged(Gold(replace(pairs, semeval=semeval), labels, positions, name, pooled))


def gold_of(dataset: Dataset) -> Gold:
    """The labels in a thread file."""
    positions = dataset.threads.positions if dataset.threads.has_positions.all() else None
    return _judged(Gold(dataset.threads.pairs, dataset.labels, positions, dataset.source))


def _judged(gold: Gold) -> Gold:
    """Drop the pairs that have no label, and then the queries that have no pair left."""
    known = gold.labels.known
    if not known.any():
        message = "there are no labels; give a labelled file, or make one with `judge`"
        raise InputError(message, gold.source)
    if not known.all():
        gold = replace(gold.where(known), partial=True)
    return gold if gold.pairs.sizes.all() else gold.take(np.flatnonzero(gold.pairs.sizes))


def _id_role(fields: Fields) -> str:
    for role in ("candidate_id", "docno"):
        if role in fields.columns:
            return role
    raise InputError("no column named candidate_id or, as in TREC, docno; add one", fields.source)


def _parse_label(text: str, source: str, line: int) -> int:
    if _OTHER_GRADE.fullmatch(text):
        message = f"the label {text} is not 0, 1 or 2; for qrels, title the ids' column docno"
        raise InputError(message, source, line)
    return parse_grade(text, source, line)


def _parse_any_grade(text: str, source: str, line: int) -> int:
    """Parse a grade of qrels. A negative grade counts as 0, as it does in trec_eval."""
    if not _NUMBER.fullmatch(text):
        if (named := parse_grade(text, source, line)) == UNLABELLED:
            raise InputError("this pair has no label; label it, or remove it", source, line)
        return named
    grade = parse_number(text, "grade", source, line)
    if not grade.is_integer() or grade >= 2**31:
        raise InputError(f"the grade {text[:40]} is not an integer; is this a run?", source, line)
    return max(int(grade), 0)


def _run_layout(fields: list[str]) -> LineLayout:
    """Choose a run's layout from its first line.

    Five fields with Q0 are a TREC line that lacks its tag, and not a SemEval line.
    """
    decided = len(fields) == 5 and fields[4].lower() in ("true", "false")
    if len(fields) == 3:
        return _MS_MARCO_RUN
    if len(fields) < 5:
        return _TREC_RUN._replace(remark=f"Or SemEval's 5, ending in true or false. {_GOLD_FIRST}")
    return _TREC_RUN if len(fields) > 5 or (fields[1] == "Q0" and not decided) else _SEMEVAL_RUN


def _gold_layout(fields: list[str]) -> LineLayout:
    if len(fields) > 5:
        return _QRELS._replace(remark=_GOLD_FIRST)
    if len(fields) == 5 and fields[1] in ("0", "Q0") and not _NUMBER.fullmatch(fields[2]):
        return _QRELS
    return {3: _BEIR_QRELS, 4: _QRELS}.get(len(fields), _SEMEVAL_GOLD)


def _fields(
    source: Source, layout_of: Callable[[list[str]], LineLayout], columns: Columns
) -> Fields:
    """Read the file as a table if there is a header near the top, and otherwise as bare lines."""
    top = source.head()[:10_000].splitlines()[:30]
    if not top:
        raise source.error("the file is empty; check the path, or the program that wrote it")
    rows = [re.split("[\t,;|]", line) for line in top if not is_comment(line)]
    if is_workbook(source) or any(_is_header(cells, columns) for cells in rows):
        return Fields.of_rows(read_table(source, columns), source.name)
    if _is_header(spaced := top[0].split(), columns) and not columns.missing(spaced):
        lines = (
            (n, split_fields(text)) for n, text in enumerate(source.lines(), 1) if text.strip()
        )
        return Fields.of_rows(pick_columns(lines, columns, source.name), source.name)
    return read_bare_lines(source, layout_of)


def _is_header(cells: list[str], columns: Columns) -> bool:
    """Whether a line is a header.

    A pair's id or label may look like a title, but its line always holds a number too.
    """
    if cells[0].startswith("#") or any(_NUMBER.fullmatch(cell.strip(' "')) for cell in cells):
        return False
    return bool(columns.locate(cells))


def _ranking_rows(source: Source) -> Iterator[tuple[int, Cells]]:
    for line, value in read_objects(source):
        ranking = Record(value, "ranking", source.name, line)
        for candidate in ranking.records("candidates", "candidate"):
            row = {
                "query_id": ranking.text("id"),
                "candidate_id": candidate.text("id", required=True),
                "score": candidate.text("score", required=True),
            }
            yield line, row | ({"relevant": vote} if (vote := candidate.text("relevant")) else {})
