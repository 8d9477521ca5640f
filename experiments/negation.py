"""How often negation is right, on real sentences that were not read while it was written."""

import random
import re
from pathlib import Path

import numpy as np

from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table, percent
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.tagger import find_terms
from experiments.measuring import arabic_dev, data, publish
from experiments.question_sets import LIVEQA, TEST_2017, checksum, halves, question_sets, rows_of

LABELS = Path(__file__).with_name("negation_labels.tsv")
"""Model-labelled, for each term of `sample`: whether its sentence denies or forbids it."""

SENTENCE = re.compile(r"[^.!?؟؛\n]+")
NEGATION_WORD = re.compile(
    r"\b(no|not|never|without|nor|cannot|\w+n['’]t"
    r"|[وف]?(لا|لم|لن|ليس|ليست|بدون|دون|عدم|غير|مش|مو|مفيش|معنديش))\b",
    re.IGNORECASE,
)
LONGEST = 50


def held_out_sentences():
    """By language: those of answers and questions that have a negation word."""
    answers = {"ar": [arabic_dev()], "en": [data(TEST_2017), data(LIVEQA)]}
    questions, found = question_sets(), {}
    for language, paths in answers.items():
        splits = [halves(read_dataset(path).threads.texts("answer")) for path in paths]
        splits += [split for (own, _), split in questions.items() if own == language]
        read, held_out = (
            {each.strip() for texts in side for text in texts for each in SENTENCE.findall(text)}
            for side in zip(*splits, strict=True)
        )
        fitting = filter(NEGATION_WORD.search, held_out - read)
        found[language] = sorted(each for each in fitting if len(each.split()) <= LONGEST)
    return found


def sample(sentences, size=100):
    """How the labelled ones were drawn, for each language, with the terms of that time."""
    terms = find_terms(sentences, load_lexicon())
    return random.Random(0).sample(
        [s for s, own in zip(sentences, terms, strict=True) if own], size
    )


def outcomes(sentences, labels):
    """The label and the tagger's verdict, for each labelled term. One that is gone is wrong."""
    labelled = [each for each in sentences if checksum(each) in labels]
    for sentence, terms in zip(labelled, find_terms(labelled, load_lexicon()), strict=True):
        verdicts = {term.start: term.negated for term in terms}
        for start, label in labels[checksum(sentence)].items():
            yield label, verdicts.get(start, not label)


def row(name, pairs):
    labels, verdicts = np.array(pairs).T
    shares = labels == verdicts, ~labels, labels[verdicts], verdicts[labels]
    return [name, str(len(labels)), str(labels.sum()), *(percent(each.mean()) for each in shares)]


if __name__ == "__main__":
    labels = {}
    for each in rows_of(LABELS):
        labels.setdefault(each["sentence"], {})[int(each["start"])] = each["negated"] == "yes"
    arabic, english = (list(outcomes(own, labels)) for own in held_out_sentences().values())
    rows = [row("Arabic", arabic), row("English", english), row("Both", arabic + english)]
    header = ["", "terms", "negated", "right (%)", "right if none were", "precision", "recall"]
    publish("results.md", "negation", Table("Negation", header, rows))
