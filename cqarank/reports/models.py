"""What `inspect` shows of a model."""

from typing import Any

import numpy as np

from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import format_spec
from cqarank.reports.tables import Table
from cqarank.threads import Dataset


def model_parts(model: Ranker) -> list[dict[str, Any]]:
    """Each part's spec, and its weights."""
    return [
        {"part": format_spec(part), "weights": part.learned_weights()} for part in model.parts()
    ]


def model_tables(model: Ranker) -> list[Table]:
    parts = model_parts(model)
    rows = [[part["part"], str(len(part["weights"]))] for part in parts]
    tables = [Table("Parts", ["part", "weights"], rows)]
    for part in parts:
        if largest_first := sorted(part["weights"].items(), key=lambda item: -abs(item[1])):
            rows = [[name, f"{weight:+.4f}"] for name, weight in largest_first]
            tables.append(Table(part["part"], ["feature", "weight"], rows))
    return tables


def feature_rows(model: Ranker, dataset: Dataset) -> list[list[Any]]:
    """A header, and then a row for each pair with its ids, its label and each part's features."""
    parts = {part: found for part in model.parts() if (found := part.features(dataset.threads))}
    if not parts:
        raise InputError("this model has no features; train one with --ranker lexical")
    columns = {
        f"{part}: {name}" if len(parts) > 1 else name: values
        for part, found in parts.items()
        for name, values in found.items()
    }
    labels = [grade if grade >= 0 else None for grade in dataset.labels.grades.tolist()]
    table = np.column_stack(list(columns.values())).tolist()
    rows = zip(dataset.threads.pairs.keys, labels, table, strict=True)
    label = "model_label" if dataset.label_model else "label"
    header = ["query_id", "candidate_id", label, *columns]
    return [header, *([*ids, label, *values] for ids, label, values in rows)]
