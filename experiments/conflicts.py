"""How many look-alikes the `conflict` ranker flags, and how many real relevant pairs."""

import csv
import gzip
import json
from pathlib import Path

import numpy as np

from cqarank.rankers.medical.conflict import DIFFERS, Conflict
from cqarank.reports.tables import Table, percent
from cqarank.threads import Candidate, Thread, Threads
from experiments.labelled_sets import labelled
from experiments.measuring import data, publish

LOOK_ALIKES = Path(__file__).with_name("look_alikes_development.tsv")
"""Model-written, and read while the ranker was developed."""
FAQS = {
    "ArBanking77, standard": ("arbanking77-ar", "", "-dev-msa"),
    "ArBanking77, Palestinian": ("arbanking77-ar", "", "-dev-pal"),
    "StackFAQ": ("stackfaq-en", "", ""),
    "COVID FAQ": ("covid-faq-en-de", "-en", "-en"),
}


def lines_of(name):
    with gzip.open(data() / name, "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def as_threads(triples):
    """From (query, question, relevant)."""
    items = (Thread(str(n), a, (Candidate("1", b, ""),)) for n, (a, b, _) in enumerate(triples))
    return Threads(tuple(items)), np.array([relevant for *_, relevant in triples])


def faq_pairs(folder, archive, queries):
    """Each query with each of its relevant posts."""
    posts, asked = (
        {str(row["id"]): row for row in map(json.loads, lines_of(f"faq/{folder}/{name}.jsonl.gz"))}
        for name in (f"archive{archive}", f"queries{queries}")
    )
    judged = map(str.split, lines_of(f"faq/{folder}/qrels{queries}.gz"))
    pairs = {(asked[q]["query"], posts[p]["question"]) for q, _, p, grade in judged if int(grade)}
    return [(*pair, True) for pair in sorted(pairs)]


def all_sets():
    rows = [line.split("\t") for line in LOOK_ALIKES.read_text("utf-8").splitlines()[1:]]
    written = [(row[0], row[column], column == 2) for row in rows for column in (1, 2)]
    yield "Model-written look-alikes", *as_threads(written)
    for name in ("Arabic dev", "LiveQA-Med", "B train 1"):
        yield name, labelled(name).threads, labelled(name).labels.relevant
    _, *rows = csv.reader(lines_of("arabic-forums/nsurl-pairs.csv.gz"))
    yield "NSURL pairs", *as_threads([(a, b, label == "1") for a, b, label in rows])
    for name, files in FAQS.items():
        yield name, *as_threads(faq_pairs(*files))


def main():
    rows = []
    for name, threads, relevant in all_sets():
        flagged = Conflict().fit(threads).score(threads).scores <= DIFFERS
        cells = [
            f"{percent(flagged[part].mean())} of {part.sum():,}" if part.any() else ""
            for part in (relevant, ~relevant)
        ]
        rows.append([name, *cells])
    header = ["set", "relevant pairs flagged, %", "irrelevant pairs flagged, %"]
    publish("lexicons.md", "conflicts", Table("Conflicts", header, rows))


if __name__ == "__main__":
    main()
