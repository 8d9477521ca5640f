"""Paths and builders that many tests share."""

import subprocess
import sys
import time
from pathlib import Path

import psutil

from cqarank.threads import Candidate, Thread, Threads

ROOT = Path(__file__).parent.parent
ARABIC = ROOT / "examples" / "arabic.xml"
ENGLISH = ROOT / "examples" / "english.jsonl"

# Within the folder that the `data` fixture gives.
DEV = "cqa-md/SemEval2016-Task3-CQA-MD-dev.xml.gz"
TEST_2017 = "cqa-md/SemEval2017-Task3-CQA-MD-test-input-en.xml.gz"
ENGLISH_DEV = "cqa-ql/SemEval2016-Task3-CQA-QL-dev.xml.gz"
ENGLISH_TRAIN = "cqa-ql/SemEval2016-Task3-CQA-QL-train-part2.xml.gz"


def make_threads(*threads):
    """From (query, [question or (question, answer), ...]) tuples."""

    def candidate(number, texts):
        question, answer = (texts, "") if isinstance(texts, str) else texts
        return Candidate(str(number), question, answer, number)

    return Threads(
        tuple(
            Thread(f"q{n}", query, tuple(candidate(*each) for each in enumerate(candidates, 1)))
            for n, (query, candidates) in enumerate(threads, 1)
        )
    )


def run_process(*arguments, **options):
    """The command in a process of its own. The `cli` fixture is faster."""
    command = [sys.executable, "-m", "cqarank", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, **{"encoding": "utf-8", **options})


def wait_for(condition):
    """The deadline only ends a test that has failed."""
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def signal_once_waiting(process, number):
    """Python can lose a signal that comes amid an import, or just before it starts to wait."""
    watched = psutil.Process(process.pid)
    wait_for(lambda: watched.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE))
    process.send_signal(number)


def messages(caught):
    """Of recorded warnings, less those that collecting an earlier test's garbage may give."""
    return [str(each.message) for each in caught if each.category is not ResourceWarning]
