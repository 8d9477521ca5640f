"""Whether the doses that `answers` reports say what their sources say.

With --unlabelled, it prints the doses of the sample that have no verdict yet, in their context.
"""

import random
import sys
from collections import Counter
from pathlib import Path

from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.registry import parse_spec
from cqarank.reports.tables import Table
from cqarank.workflows.answering import thread_answers
from experiments.measuring import arabic_dev, data, publish
from experiments.negation_in_answers import alone
from experiments.question_sets import LIVEQA, checksum, rows_of

LABELS = Path(__file__).with_name("doses_labels.tsv")
"""Model-labelled: an answer's checksum, a dose's offsets in it, and one of the `VERDICTS`."""
VERDICTS = ("whole", "lacks a time", "differs")
"""A dose differs if its number, unit, range or "per" is not the source's. One that lacks a time has
those right, and leaves out some of how often to take it."""
SAMPLE = {"Arabic dev": 130, "LiveQA-Med": 70}


def sample(path, size):
    """A seeded sample of the doses, each as its answer's checksum, its offsets and the answer."""
    candidates = read_dataset(path).threads.candidates
    threads = alone({checksum(each.answer): each for each in candidates})
    results = thread_answers(parse_spec("order"), threads, top=1000, all_slots=True)
    doses = [
        (thread.id, source.start, source.end, thread.candidates[0].answer)
        for thread, result in zip(threads, results, strict=True)
        for value in result.values
        if value.slot == "dose"
        for source in value.sources
    ]
    # A dose keeps its place in the sample when others come or go.
    return sorted(doses, key=lambda dose: random.Random(f"{dose[0]} {dose[1]}").random())[:size]


if __name__ == "__main__":
    verdicts = {
        (x["answer"], int(x["start"]), int(x["end"])): x["verdict"] for x in rows_of(LABELS)
    }
    rows = []
    for (name, size), path in zip(SAMPLE.items(), (arabic_dev(), data(LIVEQA)), strict=True):
        doses = sample(path, size)
        counts = Counter(verdicts.get(dose[:3], "unlabelled") for dose in doses)
        rows.append([name, str(len(doses)), *(str(counts[x]) for x in (*VERDICTS, "unlabelled"))])
        for answer, start, end, text in doses:
            if "--unlabelled" in sys.argv and (answer, start, end) not in verdicts:
                shown = f"{text[:start][-45:]}⟦{text[start:end]}⟧{text[end:][:45]}"
                print(answer, start, end, " ".join(shown.split()), sep="\t")
    publish("results.md", "doses", Table("Doses", ["", "doses", *VERDICTS, "unlabelled"], rows))
