"""What `inspect` shows of a model."""

from typing import Any

from cqarank.rankers.base import Ranker
from cqarank.rankers.options import format_spec
from cqarank.reports.tables import Table


def model_parts(model: Ranker) -> list[dict[str, Any]]:
    """Each part's spec and, where it has a `weights` method, its weights."""
    return [{"part": format_spec(part), "weights": _weights(part)} for part in model.parts()]


def model_tables(model: Ranker) -> list[Table]:
    parts = model_parts(model)
    rows = [[part["part"], str(len(part["weights"]))] for part in parts]
    tables = [Table("Parts", ["part", "weights"], rows)]
    for part in parts:
        if largest_first := sorted(part["weights"].items(), key=lambda item: -abs(item[1])):
            rows = [[name, f"{weight:+.4f}"] for name, weight in largest_first]
            tables.append(Table(part["part"], ["feature", "weight"], rows))
    return tables


def _weights(part: Ranker) -> dict[str, float]:
    # Fusion's `weights` is an option, which its spec shows.
    method = getattr(part, "weights", None)
    return method() if callable(method) else {}
