"""The labelled sets that presets are fitted and judged on."""

import sys
from functools import cache
from pathlib import Path

from cqarank.evaluation.metrics import QueryResults, compute_metrics
from cqarank.formats.run_files import gold_of
from cqarank.formats.thread_files import read_dataset
from cqarank.threads import Dataset, Run
from experiments.measuring import data

_DEV, _TRAIN = "*2016*CQA-QL-dev.xml", "*CQA-QL-train-part2.xml"
FILES = {
    "Arabic dev": ("*CQA-MD-dev.xml", None),
    "LiveQA-Med": ("liveqa-med.jsonl", None),
    "B dev": (_DEV, "B"),
    "B train 1": ("subtask-b-train-part1.jsonl", None),
    "B train 2": (_TRAIN, "B"),
    "A dev": (_DEV, "A"),
    "A train 2": (_TRAIN, "A"),
    "A 2015 dev": ("*2015*CQA-QL-dev-reformatted*.xml", "A"),
    "A 2015 test": ("*2015*CQA-QL-test-reformatted*.xml", "A"),
    "C dev": (_DEV, "C"),
    "C train 2": (_TRAIN, "C"),
    "PerCQA": ("percqa-fa/threads.jsonl", None),
    "2017 text": ("*2017*CQA-MD-test-input-en.xml", None),
}
MEDICAL = ("Arabic dev", "LiveQA-Med")
QUESTIONS = (*MEDICAL, "B dev", "B train 1", "B train 2")
COMMENTS = ("A dev", "A train 2", "A 2015 dev", "A 2015 test")
RELATED_COMMENTS = ("C dev", "C train 2")


def find(pattern: str) -> Path | None:
    return min([*data().rglob(pattern), *data().rglob(f"{pattern}.gz")], default=None)


@cache
def labelled(name: str) -> Dataset:
    pattern, task = FILES[name]
    return read_dataset(find(pattern) or sys.exit(f"No {pattern} under {data()}."), task)


def judged(dataset: Dataset, run: Run) -> QueryResults:
    return compute_metrics(gold_of(dataset), run.scores, run.decisions)
