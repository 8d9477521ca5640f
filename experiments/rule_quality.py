"""Coverage and precision of the shipped rules and terms, and what they add to a ranking."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from cqarank.evaluation.metrics import average_precisions
from cqarank.evaluation.significance import paired_p_value
from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table, p_value, percent
from cqarank.rules.evidence import COMPATIBLE, concept_statistics, gather_evidence
from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.storage.reading import read_text
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.lexicon import CATEGORIES
from experiments.measuring import arabic_dev, data, publish

VERDICTS = Path(__file__).with_name("rule_verdicts.tsv")
"""Model-labelled: whether each type is right, for a sample of the held-out lines.

The sample is `random.Random(0).sample(lines, 200)` of those that then had a type, in order.
"""


def forum_questions():
    """By line number: those open to reading, and the rest that repeat none of them nor of dev."""
    lines = dict(enumerate(read_text(data("cqa-md/forum-questions.txt.gz")).split("\n")[:-1], 1))
    read = {number: text for number, text in lines.items() if number % 3}
    seen = {*read.values(), *read_dataset(arabic_dev()).threads.texts("question")}
    return read, {number: text for number, text in lines.items() if text not in seen}


def rows_of(path):
    return list(csv.DictReader(read_text(path).split("\n"), delimiter="\t"))


def share(name, flags):
    return [name, f"{sum(flags):,}", f"{len(flags):,}", f"{100 * np.mean(flags):.1f}"]


def type_quality(rule_set):
    read, held_out = forum_questions()
    found = dict(zip(held_out, find(list(held_out.values()), rule_set), strict=True))
    verdicts = {(int(row["line"]), row["type"]): row["verdict"] for row in rows_of(VERDICTS)}
    # A type that the rules have gained since the labelling counts as wrong.
    sample = [
        [verdicts.get((line, kind)) == "right" for kind in found[line].types]
        for line in sorted({line for line, _ in verdicts})
    ]
    mental = rows_of(data("question-types/mentalqa_train_dev.tsv"))
    typed = zip(mental, find([row["question"] for row in mental], rule_set), strict=True)
    labels = [row["final_QT"] for row, each in typed if "treatment" in each.types]
    open_to_reading = find(list(read.values()), rule_set)
    rows = [
        share("Held-out questions with a type", [bool(each.types) for each in found.values()]),
        share("Held-out questions with a term", [bool(each.terms) for each in found.values()]),
        share("The other questions with a type", [bool(each.types) for each in open_to_reading]),
        share("Types right in the sample", [right for own in sample for right in own]),
        share("Sampled questions with every type right", [all(own) for own in sample if own]),
        share("MentalQA: treatment questions with label B", ["B" in own for own in labels]),
    ]
    publish("rules.md", "type quality", Table("Types", ["", "count", "of", "%"], rows))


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
    publish("rules.md", "agreeing pairs", Table("Arabic dev", header, rows))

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
    publish("rules.md", "rule ranking", Table("Arabic dev", ["score", "MAP", "gain", "p"], rows))


def lexicon_size(lexicon):
    names = np.bincount(lexicon.concept_of_name)
    groups = {category: lexicon.of_category(category) for category in CATEGORIES}
    rows = [
        [name, *(f"{n:,}" for n in (own.sum(), names[own].sum(), sum(lexicon.broader[own] >= 0)))]
        for name, own in (groups | {"all": lexicon.of_category(*CATEGORIES)}).items()
    ]
    header = ["category", "concepts", "names", "with a broader concept"]
    publish("lexicons.md", "lexicon size", Table("The shipped lists", header, rows))


def rule_counts(rule_set):
    def count(name, language):
        return str(sum((rule.type, rule.language) == (name, language) for rule in rule_set.rules))

    rows = [
        [name, kind.about, ", ".join(kind.slots), count(name, "ar"), count(name, "en")]
        for name in rule_set.type_names
        for kind in [rule_set.types["en", name]]
    ]
    header = ["type", "asks", "slots", "Arabic rules", "English rules"]
    publish("rules.md", "shipped types", Table("The shipped types", header, rows))


if __name__ == "__main__":
    shipped = open_rules(None, load_lexicon())
    lexicon_size(shipped.lexicon)
    rule_counts(shipped)
    ranking_quality(shipped)
    type_quality(shipped)
