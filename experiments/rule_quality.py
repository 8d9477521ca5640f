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
from cqarank.rules.evidence import (
    MIN_SLOT_COSINE,
    concept_statistics,
    gather_evidence,
    question_types,
)
from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.terminology.files import load_lexicon
from experiments.measuring import arabic_dev, publish
from experiments.question_sets import checksum, question_sets, rows_of

VERDICTS = Path(__file__).with_name("rule_verdicts.tsv")
"""Model-labelled: whether each type is right, for a `sample` of each set's held-out questions."""
ASKING = Path(__file__).with_name("rule_asking.tsv")
"""Model-labelled: whether a post asks anything, for a `sample` of untyped dialect posts."""


def sample(texts, rule_set, size, typed=True, seed=3):
    """How the labelled questions were drawn. The English ones have the seed 2."""
    fitting = question_types(texts, rule_set).any(axis=0) == typed
    return random.Random(seed).sample([*compress(texts, fitting)], size)


def types_right(texts, rule_set, file):
    """For each type of each labelled text. A type gained since the labelling counts as wrong."""
    verdicts = {(row["question"], row["type"]): row["verdict"] for row in rows_of(file)}
    labelled = {question for question, _ in verdicts}
    sampled = [text for text in texts if checksum(text) in labelled]
    return [
        verdicts.get((checksum(text), kind)) == "right"
        for text, found in zip(sampled, find(sampled, rule_set), strict=True)
        for kind in found.types
    ]


def type_quality(rule_set):
    rows, totals = [], {"ar": [], "en": []}
    for (language, name), (read, held_out) in question_sets().items():
        right = types_right(held_out, rule_set, VERDICTS)
        typed = [question_types(texts, rule_set).any(axis=0).mean() for texts in (held_out, read)]
        rows.append([name, f"{len(held_out):,}", *map(percent, typed), *judged(right)])
        if name == "Dialect posts":
            asking = np.mean([row["asks"] == "yes" for row in rows_of(ASKING)])
            share = typed[0] / (typed[0] + asking * (1 - typed[0]))
            rows.append(["Those that ask something (estimated)", "", percent(share), "", "", ""])
        totals[language] += right
    rows.append(["All Arabic", "", "", "", *judged(totals["ar"])])
    rows.append(["All English", "", "", "", *judged(totals["en"])])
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
        name = f"Same type, slot cosine from {MIN_SLOT_COSINE + step:.2f}"
        name += " (compatible)" * (not step)
        groups[name] = (same & (evidence.slots >= MIN_SLOT_COSINE + step)).any(axis=0)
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
