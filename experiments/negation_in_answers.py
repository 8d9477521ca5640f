"""Whether `answers` offers what an answer warns against, on answers that were not read before."""

from collections import Counter
from pathlib import Path

from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.registry import parse_spec
from cqarank.reports.tables import Table
from cqarank.threads import Thread, Threads
from cqarank.workflows.answering import thread_answers
from experiments.measuring import arabic_dev, data, publish
from experiments.question_sets import LIVEQA, TEST_2017, checksum, halves, rows_of

LABELS = Path(__file__).with_name("negation_in_answers_labels.tsv")
"""Model-labelled: what an answer says of a treatment. To blame one is to warn against it.

The answers were drawn after tuning, among those that offer a treatment with or without warnings.
"""
STANCES = ("advised", "warned against", "only mentioned")


def alone(candidates):
    """A thread for each named candidate, in which `order` ranks it first and calls it relevant."""
    items = (Thread(name, c.question, (c._replace(position=1),)) for name, c in candidates.items())
    return Threads(tuple(items))


def held_out(path):
    """A thread for each held-out answer, with its own question as the query."""
    candidates = {each.answer.strip(): each for each in read_dataset(path).threads.candidates}
    own = {checksum(answer): candidates[answer] for answer in halves(candidates).held_out}
    return alone(own)


def offered(threads):
    results = thread_answers(parse_spec("order"), threads, top=1000, all_slots=True)
    return {
        (result.id, value.concept)
        for result in results
        for value in result.values
        if value.slot == "treatment"
    }


def sources():
    return {"Arabic dev": arabic_dev(), "2017 test": data(TEST_2017), "LiveQA-Med": data(LIVEQA)}


def row(name, labels, found):
    totals = Counter(each["stance"] for each in labels)
    hits = Counter(each["stance"] for each in labels if (each["answer"], each["concept"]) in found)
    return [name, *(f"{hits[stance]} of {totals[stance]}" for stance in STANCES)]


if __name__ == "__main__":
    labels = rows_of(LABELS)
    found = {name: offered(held_out(path)) for name, path in sources().items()}
    rows = [row(name, [x for x in labels if x["set"] == name], found[name]) for name in found]
    rows.append(row("All", labels, set().union(*found.values())))
    publish("results.md", "warnings", Table("Treatments offered", ["offered", *STANCES], rows))
