"""The presets on every labelled set, with weights that no label of that set's file has moved.

python -m experiments.presets [PRESET...]
"""

import sys

from cqarank.combination.ensemble import cross_validated
from cqarank.evaluation.metrics import QueryResults
from cqarank.reports.tables import Table, percent
from experiments.fit_presets import PLANS, fitted_member, fitted_without
from experiments.labelled_sets import (
    COMMENTS,
    QUESTIONS,
    RELATED_COMMENTS,
    from_one_file,
    judged,
    labelled,
)
from experiments.measuring import publish

FOLDS, SPLITS = 5, 5


def untrained(preset: str, name: str) -> dict[str, float]:
    dataset = labelled(name)
    system = fitted_without(preset, name, from_one_file(name))
    return judged(dataset, system.score(dataset.threads)).metrics()


def trained(preset: str, name: str) -> dict[str, float]:
    """Cross-validated on the set's own labels, starting from those weights."""
    dataset = labelled(name)
    system = fitted_without(preset, name, from_one_file(name))
    runs = (
        cross_validated(system, dataset.threads, dataset.labels, FOLDS, n) for n in range(SPLITS)
    )
    return QueryResults.average([judged(dataset, run) for run in runs]).metrics()


def main() -> None:
    presets = sys.argv[1:] or list(PLANS)
    header, rows = ["set", "engine", "bm25"], []
    header += [name for preset in presets for name in (preset, "trained")]
    for name in (*QUESTIONS, *COMMENTS[:2], *RELATED_COMMENTS):
        dataset = labelled(name)
        order, bm25 = (
            judged(dataset, fitted_member(spec, name).score(dataset.threads)).metrics()["map"]
            for spec in ("order", "bm25")
        )
        figures = [way(preset, name) for preset in presets for way in (untrained, trained)]
        maps = [percent(each["map"]) for each in figures]
        decisions = [f"{percent(each['accuracy'])}/{percent(each['f1'])}" for each in figures[:2]]
        engine = percent(order) if dataset.threads.positioned.any() else ""
        rows.append([name, engine, percent(bm25), *maps, *decisions])
    table = Table("Presets", [*header, "decisions", "trained"], rows)
    if sys.argv[1:]:
        print(table.text())
    else:
        publish("results.md", "presets", table)


if __name__ == "__main__":
    main()
