"""Indexing and asking an archive of the official one's size, beside a plain bm25s script.

python -m experiments.archive_speed [PAIRS]
"""

import random
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from cqarank.formats.json_lines import json_line
from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table
from cqarank.storage.reading import read_text
from cqarank.workflows.archive import ask, load_archive
from cqarank.workflows.systems import build_system
from experiments import plain_archive
from experiments.measuring import CQARANK, arabic_dev, data, publish, seconds, side_by_side

PAIRS = 160_000
PLAIN = [sys.executable, "-m", "experiments.plain_archive"]


def build_large_archive(path: Path, pairs: int = PAIRS) -> Path:
    """Distinct pairs as JSON Lines. Each text joins halves of two real ones, so few repeat."""
    threads = read_dataset(arabic_dev()).threads
    forum = read_text(data("cqa-md/forum-questions.txt.gz")).splitlines()
    questions = _halves(threads.texts("question") + forum)
    answers = _halves(threads.texts("answer"))
    choose = random.Random(0).choice
    seen: set[int] = set()
    with Path(path).open("w", encoding="utf-8") as file:
        while len(seen) < pairs:
            question, answer = (f"{choose(a)} {choose(b)}".strip() for a, b in (questions, answers))
            if (key := hash((question, answer))) not in seen:
                seen.add(key)
                file.write(json_line({"id": len(seen), "question": question, "answer": answer}))
    return path


def _halves(texts: list[str]) -> tuple[list[str], list[str]]:
    split = [words for words in map(str.split, dict.fromkeys(texts)) if words]
    firsts = [" ".join(words[: len(words) // 2]) for words in split]
    return firsts, [" ".join(words[len(words) // 2 :]) for words in split]


def time_commands(source: Path, ours: Path, theirs: Path, question: str) -> list[list[str]]:
    indexing = {
        "cqarank index": [*CQARANK, "index", source, "-o", ours],
        "plain bm25s: index": [*PLAIN, "index", source, theirs],
    }
    asking = {
        "cqarank ask": [*CQARANK, "ask", ours, question],
        "cqarank ask --ranker order (no reranking)": [
            *CQARANK, "ask", ours, question, "--ranker=order"
        ],
        "plain bm25s: ask (no reranking)": [*PLAIN, "ask", theirs, question],
    }  # fmt: skip
    costs = side_by_side(indexing, repeats=1) | side_by_side(asking, repeats=3)
    return [[name, f"{c.seconds:.2f}", f"{c.megabytes:,.0f}"] for name, c in costs.items()]


def time_calls(ours: Path, theirs: Path, questions: list[str]) -> list[list[str]]:
    archive, system, plain = load_archive(ours), build_system(), plain_archive.load(theirs)
    calls = {
        "cqarank: retrieve 30": archive.retrieve,
        "plain bm25s: retrieve 30": partial(plain_archive.retrieve, plain),
        "cqarank: retrieve 30 and rerank with fast": partial(ask, archive, system=system),
    }
    rows = []
    for name, call in calls.items():
        call(questions[-1])
        times = [1000 * seconds(partial(call, question)) for question in questions]
        slow = statistics.quantiles(times, n=20)[-1]
        rows.append([name, f"{statistics.median(times):.1f}", f"{slow:.1f}"])
    return rows


def main(pairs: int = PAIRS) -> None:
    questions = read_dataset(arabic_dev()).threads.queries
    with tempfile.TemporaryDirectory() as scratch:
        source, ours, theirs = (Path(scratch, name) for name in ("pairs.jsonl", "ours", "theirs"))
        build_large_archive(source, pairs)
        size = f"{pairs:,} pairs, {source.stat().st_size / 1e6:,.0f} MB"
        rows = time_commands(source, ours, theirs, questions[0])
        header = [f"whole command ({size})", "seconds", "peak MB"]
        publish("archive.md", "archive-commands", Table("Commands", header, rows))
        rows = time_calls(ours, theirs, questions)
        header = ["one question, with the index open", "median ms", "95th percentile ms"]
        publish("archive.md", "archive-calls", Table("Calls", header, rows))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
