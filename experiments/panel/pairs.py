"""Pairs of questions that ask the same, and look-alikes, which ask something else."""

import csv
import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cqarank.formats.forums.posts import Post
from cqarank.storage.reading import read_text
from cqarank.text.linguistic.detection import has_arabic
from cqarank.text.tokens import tokenise
from cqarank.threads import Candidate, Dataset, Labels, Thread, Threads
from experiments.measuring import data
from experiments.panel.archives import JudgedArchive, sampled

LANGUAGES = ("Arabic", "English")


class Triple(NamedTuple):
    question: str
    paraphrase: str
    look_alike: str


@cache
def triples(file: str, language: str) -> list[Triple]:
    """`file` is "fitting" or "held_out"."""
    lines = (Path(__file__).with_name("look_alikes") / f"{file}.tsv").read_text("utf-8")
    rows = csv.reader(lines.splitlines()[2:], delimiter="\t", quoting=csv.QUOTE_NONE)
    arabic = language == "Arabic"
    return [Triple(*row) for row in rows if has_arabic(tokenise(row[:1])) == arabic]


def as_threads(listed: list[Triple]) -> Dataset:
    """Each paraphrase and its look-alike, alone or among up to 20 unrelated questions."""
    draw, threads, grades = random.Random(0), [], []
    for number, (question, *own) in enumerate(listed):
        others = [each.paraphrase for each in listed if each.question != question]
        texts = [*own, *draw.sample(others, (0, 8, 20)[number % 3])]
        candidates = tuple(Candidate(str(n), text, "") for n, text in enumerate(texts))
        threads.append(Thread(str(number), question, candidates))
        grades += [1] + [0] * (len(texts) - 1)
    return Dataset(Threads(tuple(threads)), Labels(np.array(grades), np.ones(len(grades))))


def as_archive(listed: list[Triple]) -> JudgedArchive:
    posts = [
        Post(f"{kind} {number}", "", getattr(each, kind))
        for number, each in enumerate(listed)
        for kind in ("paraphrase", "look_alike")
    ]
    questions = {str(number): each.question for number, each in enumerate(listed)}
    return JudgedArchive(posts, questions, {n: {f"paraphrase {n}": 1} for n in questions})


def nsurl_pairs(count: int = 2_000) -> Dataset:
    """Real pairs of questions, each a thread. Those that differ are mostly on one subject."""
    lines = read_text(data("arabic-forums/nsurl-pairs.csv.gz")).splitlines()[1:]
    rows = sampled(csv.reader(lines), count)
    threads = (Thread(str(n), a, (Candidate("1", b, ""),)) for n, (a, b, _) in enumerate(rows))
    grades = np.array([int(label) for *_, label in rows])
    return Dataset(Threads(tuple(threads)), Labels(grades, np.ones(count)))
