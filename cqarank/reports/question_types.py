"""The tables that `qtype evaluate` and `qtype crossval` show."""

from cqarank.qtypes.scoring import TypeScores
from cqarank.reports.tables import Table, percent

_TITLES = {
    "accuracy": "accuracy",
    "fine_accuracy": "fine accuracy",
    "ndcg5": "NDCG@5",
    "ndcg10": "NDCG@10",
    "micro_f1": "micro F1",
    "macro_f1": "macro F1",
}
_WIDEST_MATRIX = 20


def type_tables(results: dict[str, TypeScores]) -> list[Table]:
    details = (_by_label(name, scores) for name, scores in results.items())
    return [summary_table(results), *details]


def summary_table(results: dict[str, TypeScores]) -> Table:
    shown = [key for key in _TITLES if any(key in each.metrics for each in results.values())]
    rows = [
        [
            name,
            f"{each.questions:,}",
            *(percent(each.metrics[key]) if key in each.metrics else "" for key in shown),
        ]
        for name, each in results.items()
    ]
    note = "With several labels, accuracy needs the whole set right." if "micro_f1" in shown else ""
    return Table(
        "Question types (%)", ["model", "questions", *map(_TITLES.get, shown, shown)], rows, note
    )


def _by_label(name: str, scores: TypeScores) -> Table:
    """Each label's results, with the confusion matrix if there is one and it fits."""
    columns = list(scores.confusion) if len(scores.confusion) <= _WIDEST_MATRIX else []
    rows = [
        [
            label,
            *(str(scores.confusion[label][column]) for column in columns),
            *map(str, tally),
            *map(percent, (tally.precision, tally.recall, tally.f1)),
        ]
        for label, tally in scores.tallies.items()
    ]
    title = (
        "confusion matrix (a row a right label, a column a prediction)" if columns else "by label"
    )
    header = ["label", *columns, "gold", "predicted", "right", "P", "R", "F1"]
    return Table(f"{name}: {title}", header, rows)
