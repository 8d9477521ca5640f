"""Questions that each have a paraphrase and a look-alike, which asks something else."""

import csv
import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cqarank.formats.forums.posts import Post
from cqarank.text.linguistic.detection import has_arabic
from cqarank.text.tokens import tokenise
from cqarank.threads import Candidate, Dataset, Labels, Thread, Threads
from experiments.panel.archives import JudgedArchive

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
