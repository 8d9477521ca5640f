"""Score `fast`, `best` and the peers on every labelled set. It decides every change to scoring.

python -m experiments.panel [fast] [best]

Each row uses weights that were fitted without its source. With both presets, the tables go into
docs/results.md. The first run of `best` embeds every text, which takes half an hour on two cores.
"""

import sys
import warnings

import numpy as np

from cqarank.reports.tables import Table
from experiments.labelled_sets import COMMENTS, QUESTIONS, RELATED_COMMENTS
from experiments.measuring import publish
from experiments.panel import claims, scores
from experiments.panel.archives import ARCHIVES, PASSAGES
from experiments.panel.examples import PASSAGE_THREADS

PEERS = ("bm25s", "letters", "embedding")
THREADS = (*QUESTIONS, *COMMENTS[:2], *RELATED_COMMENTS, "PerCQA")
FORMS = {
    "threads, MAP": (THREADS, scores.of_threads),
    "passages in threads, MAP": (PASSAGE_THREADS, scores.of_threads),
    "archive, nDCG@10": (ARCHIVES, scores.of_archive),
    "passages, nDCG@10": (PASSAGES, scores.of_archive),
    "pairs, AUC": (["NSURL"], scores.of_pairs),
}


def shown(figures) -> list[str]:
    return ["" if np.isnan(each) else f"{100 * each:.1f}" for each in figures]


def panel(presets: list[str]) -> Table:
    systems, rows, table = [*PEERS[: 2 + ("best" in presets)], *presets], [], []
    for form, (names, score) in FORMS.items():
        for name in names:
            table.append([score(name, system) for system in systems])
            rows.append([name, form, *shown(table[-1])])
    rows.append(["Mean", "", *shown(np.mean(table, axis=0))])
    return Table("The panel", ["set", "as", *systems], rows)


def main(presets: list[str]) -> None:
    warnings.simplefilter("ignore")
    for name, make in {
        "panel": panel,
        "decisions": claims.decisions,
        "answered": claims.answered,
        "calibration": claims.calibration,
        "look-alikes": claims.look_alikes,
    }.items():
        if len(presets) == 2:
            publish("results.md", name, make(presets))
        else:
            print(make(presets).text(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["fast", "best"])
