"""Whether what we claim is so: decisions, `answered`, probabilities, and look-alikes."""

import tempfile
from itertools import pairwise

import numpy as np

import cqarank
from cqarank.reports.tables import Table
from experiments.labelled_sets import COMMENTS, QUESTIONS, RELATED_COMMENTS
from experiments.panel.archives import ARCHIVES, PASSAGES
from experiments.panel.pairs import LANGUAGES, Triple, triples
from experiments.panel.scores import replies, thread_metrics

# `fast` shares no words with this one's posts, and claims nothing there.
SETS = [name for name in (*ARCHIVES, *PASSAGES) if name != "XQuAD, English to Arabic"]
BINS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.001)


def percent(values) -> str:
    """The mean of those that are defined."""
    defined = [each for each in values if not np.isnan(each)]
    return f"{100 * np.mean(defined):.0f}" if defined else ""


def decisions(presets: list[str]) -> Table:
    rows = [
        [
            name,
            *(
                f"{100 * thread_metrics(name, p)[m]:.1f}"
                for p in presets
                for m in ("accuracy", "f1")
            ),
        ]
        for name in (*QUESTIONS, *COMMENTS[:2], *RELATED_COMMENTS)
    ]
    titles = [title for preset in presets for title in (f"{preset}: accuracy", "F1")]
    return Table("Decisions in threads", ["set", *titles], rows)


def answered(presets: list[str]) -> Table:
    def figures(name: str, preset: str) -> list[float]:
        claimed = np.array([reply.answered for reply in replies(name, preset)])
        right = np.array([reply.right[:1].any() for reply in replies(name, preset)])
        return [right.mean(), right[claimed].mean(), claimed[right].mean()]

    table = np.array([[x for preset in presets for x in figures(name, preset)] for name in SETS])
    rows = [[name, *(percent([x]) for x in row)] for name, row in zip(SETS, table, strict=True)]
    titles = [
        t for p in presets for t in (f"{p}: first is right", "if answered", "right and answered")
    ]
    return Table("Answered", ["set", *titles], [*rows, ["Mean", *map(percent, table.T)]])


def calibration(presets: list[str]) -> Table:
    rows = []
    for low, high in pairwise(BINS):
        row = [f"{low:.1f} to {high:.1f}"]
        for preset in presets:
            found = [reply for name in SETS for reply in replies(name, preset)]
            for depth in (1, 10):
                scores = np.concatenate([reply.scores[:depth] for reply in found])
                right = np.concatenate([reply.right[:depth] for reply in found])
                within = (scores >= low) & (scores < high)
                row.append(f"{percent(right[within])} of {within.sum():,}")
        rows.append(row)
    titles = [title for p in presets for title in (f"{p}: first posts", "first ten")]
    return Table("Right posts (%), by score", ["score", *titles], rows)


def look_alikes(presets: list[str]) -> Table:
    """With the shipped weights, through the public API."""
    rows = []
    for language in LANGUAGES:
        listed = triples("held_out", language)
        for preset in presets:
            found = [*by_rerank(listed, preset), *by_ask(listed, preset)]
            rows.append([language, preset, *map(percent, found)])
    titles = ["rerank: paraphrases", "look-alikes", "ask: paraphrases", "look-alikes"]
    return Table("Called relevant (%)", ["language", "preset", *titles], rows)


def by_rerank(listed: list[Triple], preset: str) -> np.ndarray:
    """Each question is a thread of two candidates."""
    ranked = [cqarank.rank(question, texts, preset) for question, *texts in listed]
    return np.array([each["relevant"].sort_index() for each in ranked]).T


def by_ask(listed: list[Triple], preset: str) -> np.ndarray:
    """The questions are the archive, which is asked each paraphrase and each look-alike."""
    posts = [{"id": n, "question": each.question} for n, each in enumerate(listed)]
    with tempfile.TemporaryDirectory() as folder:
        archive = cqarank.index(posts, folder, preset=preset)

        def finds(text: str, number: int) -> bool:
            found = cqarank.ask(archive, text)["candidates"]
            return any(each["relevant"] and each["id"] == str(number) for each in found)

        return np.array([[finds(text, n) for text in each[1:]] for n, each in enumerate(listed)]).T
