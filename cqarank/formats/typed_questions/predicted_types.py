"""Writing the types predicted for questions."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from cqarank.errors import InputError
from cqarank.formats.json_lines import json_line
from cqarank.formats.tabular.tables import csv_text
from cqarank.formats.typed_questions.questions import Question

TypesFormat = Literal["tsv", "csv", "jsonl", "json", "smart"]

_SUFFIXES: dict[str, TypesFormat] = {".tsv": "tsv", ".csv": "csv", ".jsonl": "jsonl"}


class Prediction(NamedTuple):
    labels: list[str]
    """The labels, likeliest first. There is one, unless training questions had several."""
    types: list[str]
    """The finer types under the label: none, one, or up to ten from an ontology, best first."""
    probabilities: dict[str, float]
    """The probability of every label."""


def types_format(output: Path | None, *, as_json: bool, ranked: bool) -> TypesFormat:
    """Choose the format from the suffix.

    If types are `ranked`, JSON and the default are a SMART submission.
    """
    suffix = output.suffix.lower() if output else ""
    if suffix in (".xlsx", ".xls", ".gz"):
        raise InputError("types are written as .tsv, .csv, .json or .jsonl; choose one", output)
    if suffix in _SUFFIXES and not as_json:
        return _SUFFIXES[suffix]
    return "smart" if ranked else "json" if as_json or suffix == ".json" else "tsv"


def predictions_text(
    questions: Sequence[Question], predictions: Sequence[Prediction], form: TypesFormat
) -> str:
    pairs = zip(questions, predictions, strict=True)
    if form in ("tsv", "csv"):
        rows = [
            [q.id, "; ".join(labels), "; ".join(types), f"{chances[labels[0]]:.4f}", _plain(q.text)]
            for q, (labels, types, chances) in pairs
        ]
        header = ["id", "label", "fine", "probability", "question"]
        return csv_text([header, *rows], "\t" if form == "tsv" else ",")
    if form == "smart":
        records = [{"id": q.id, "category": p.labels[0], "type": p.types} for q, p in pairs]
    else:
        records = [{"id": q.id, "question": q.text, **p._asdict()} for q, p in pairs]
    if form == "jsonl":
        return "".join(map(json_line, records))
    return "[\n" + ",\n".join(json.dumps(each, ensure_ascii=False) for each in records) + "\n]\n"


def _plain(text: str) -> str:
    """Put a text on one line, and make it safe for a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
