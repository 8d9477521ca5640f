"""Coverage and precision of the shipped rules and terms, and what they add to a ranking."""

import random
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from cqarank.evaluation.metrics import average_precisions
from cqarank.evaluation.significance import paired_p_value
from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table, p_value, percent
from cqarank.rules.evidence import COMPATIBLE, concept_statistics, gather_evidence, question_types
from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.terminology.files import load_lexicon
from experiments.measuring import arabic_dev, publish
from experiments.question_sets import checksum, question_sets, rows_of

VERDICTS = Path(__file__).with_name("rule_verdicts.tsv")
"""Model-labelled: whether each type is right, for the questions of `sample`."""
SAMPLE_SIZES = (30, 40, 10, 20, 40, 60)
"""LiveQA-Med's 40 are all of its held-out questions that have a type."""


def sample(rule_set):
    """How the labelled questions were drawn: from each set's held-out ones that had a type."""
    drawn = []
    for split, size in zip(question_sets().values(), SAMPLE_SIZES, strict=True):
        typed = question_types(split.held_out, rule_set).any(axis=0)
        drawn += random.Random(2).sample([*compress(split.held_out, typed)], size)
    return drawn


def type_quality(rule_set):
    verdicts = {(row["question"], row["type"]): row["verdict"] for row in rows_of(VERDICTS)}
    labelled = {question for question, _ in verdicts}
    rows, totals = [], []
    for (_, name), (read, held_out) in question_sets().items():
        sampled = [text for text in held_out if checksum(text) in labelled]
        # A type that the rules have gained since the labelling counts as wrong.
        right = [
            verdicts.get((checksum(text), kind)) == "right"
            for text, found in zip(sampled, find(sampled, rule_set), strict=True)
            for kind in found.types
        ]
        typed = (question_types(texts, rule_set).any(axis=0).mean() for texts in (held_out, read))
        rows.append([name, f"{len(held_out):,}", *map(percent, typed), *judged(right)])
        totals += right
    rows.append(["All", "", "", "", *judged(totals)])
    header = ["", "held out", "with a type (%)", "of those read", "types judged", "right (%)"]
    publish("results.md", "type quality", Table("Types", header, rows))


def judged(right):
    return str(len(right)), percent(np.mean(right))


def ranking_quality(rule_set):
    dataset = read_dataset(arabic_dev())
    threads, relevant = dataset.threads, dataset.labels.relevant
    evidence = gather_evidence(threads, rule_set, concept_statistics(threads, rule_set.lexicon))
    same = evidence.asked & evidence.offered
    groups = {"All": np.ones_like(relevant), "Same type": same.any(axis=0)}
    for step in (-0.05, 0, 0.05):
        name = f"Same type, slot cosine from {COMPATIBLE + step:.2f}{' (compatible)' * (not step)}"
        groups[name] = (same & (evidence.slots >= COMPATIBLE + step)).any(axis=0)
    rows = [
        [name, f"{held.sum():,}", percent(precision), f"{precision / relevant.mean():.2f}"]
        for name, held in groups.items()
        for precision in [relevant[held].mean()]
    ]
    header = ["pairs", "count", "relevant (%)", "times the base rate"]
    publish("results.md", "agreeing pairs", Table("Arabic dev", header, rows))

    unanswered = replace(evidence, answered=np.zeros_like(evidence.answered))
    scores = {
        "Slots alone, as in terms": evidence.overlap,
        "With types": unanswered.scores(),
        "With types and answer rules, as in rules": evidence.scores(),
    }
    slots, *others = (average_precisions(threads.pairs, relevant, s) for s in scores.values())
    gains = [
        [f"{100 * (each - slots).mean():+.2f}", p_value(paired_p_value(each, slots, 0))]
        for each in others
    ]
    rows = [
        [name, percent(each.mean()), *gain]
        for name, each, gain in zip(scores, [slots, *others], [["", ""], *gains], strict=True)
    ]
    publish("results.md", "rule ranking", Table("Arabic dev", ["score", "MAP", "gain", "p"], rows))


def shipped_types(rule_set):
    rows = [[name, rule_set.types["en", name].about] for name in rule_set.type_names]
    header = ["type", "asks"]
    publish("rules.md", "shipped types", Table("The shipped types", header, rows))


if __name__ == "__main__":
    shipped = open_rules(None, load_lexicon())
    shipped_types(shipped)
    ranking_quality(shipped)
    type_quality(shipped)
