"""Each ranker on Arabic dev, what each adds to `fast`, and the 2017 test if its labels are here.

python -m experiments.results [rankers] [ablations] [official]

The files lie anywhere under CQARANK_DATA, with their official names, gzipped or not. NAME-en.jsonl
beside an Arabic file, as `translate` writes it, is taken as its translation.
"""

import sys
from pathlib import Path

from cqarank.api import as_ranker
from cqarank.combination.ensemble import cross_validated
from cqarank.evaluation.metrics import QueryResults
from cqarank.evaluation.significance import paired_p_value
from cqarank.formats.thread_reader import ThreadReader
from cqarank.rankers.base import Ranker
from cqarank.rankers.registry import atomic_kinds
from cqarank.reports.tables import Table, p_value, percent
from cqarank.threads import Dataset
from cqarank.workflows.ranking import rerank, train
from experiments.labelled_sets import find, judged, labelled
from experiments.measuring import publish
from experiments.panel.examples import fitted_member
from experiments.panel.fitting import fitted_without

DEV, FOLDS, SPLITS = "Arabic dev", 5, 3
ARABIC_TRAIN = "*CQA-MD-train.xml"
ARABIC_TEST, TEST_GOLD = "*2017*CQA-MD-test-input.xml", "*2017*CQA-MD-test*.relevancy"
HEADER = ["system", "MAP", "accuracy", "F1"]
# They read what dev does not have.
UNFIT = ("run", "service", "llm", "fact", "comment")
ADDED = ["bm25", "lsi", "rules", "expansion", "passage", "entailment", "qtype", "popularity"]
# Other tables have them.
ELSEWHERE = ("bm25", "order", "qa2vec", "terms", "rules")


def fast() -> Ranker:
    return fitted_without("fast", DEV)


def held_out(fitted: Ranker, splits: int = 1) -> QueryResults:
    """Each query's mean result over several splits into folds."""
    dev = labelled(DEV)
    runs = (cross_validated(fitted, dev.threads, dev.labels, FOLDS, n) for n in range(splits))
    return QueryResults.average([judged(dev, run) for run in runs])


def row(name: str, results: QueryResults) -> list[str]:
    return [name, *(percent(results.metrics()[each]) for each in ("map", "accuracy", "f1"))]


def contrastive(*datasets: Dataset) -> tuple[str, Ranker]:
    system = as_ranker("paper-contrastive")
    if all(dataset.threads.translation for dataset in datasets):
        return "paper-contrastive", system
    system.members = [member for member in system.members if member.side == "original"]
    return "paper-contrastive, Arabic half", system


def rankers() -> None:
    threads, for_f1 = labelled(DEV).threads, fast()
    by_type = fast()
    for_f1.decide, by_type.per_type = "f1", True
    by_type = by_type.clone()
    name, half = contrastive(labelled(DEV))
    rows = [
        row("fast, deciding for F1", held_out(for_f1, SPLITS)),
        row("fast, with per_type", held_out(by_type.fit(threads), SPLITS)),
        row("paper", held_out(as_ranker("paper").fit(threads))),
        row(name, held_out(half.fit(threads))),
    ]
    kinds = [kind for kind in atomic_kinds() if kind not in (*UNFIT, *ELSEWHERE)]
    rows += [row(kind, held_out(fitted_member(kind, DEV))) for kind in kinds]
    publish("results.md", "rankers", Table("Arabic dev", HEADER, rows))


def ablations() -> None:
    whole, threads = fast(), labelled(DEV).threads
    changed = {f"without {member}": whole.removing(n) for n, member in enumerate(whole.members)}
    changed |= {f"with {kind}": whole.adding(as_ranker(kind)) for kind in ADDED}
    before, rows = held_out(whole, SPLITS).ap, []
    for name, system in changed.items():
        system.members = [fitted_member(str(member), DEV) for member in system.members]
        after = held_out(system.fit(threads), SPLITS).ap
        rows.append(
            [name, f"{100 * (after - before).mean():+.2f}", p_value(paired_p_value(after, before))]
        )
    publish("results.md", "ablations", Table("Ablations", ["fast", "MAP", "p"], rows))


def load(pattern: str, gold: Path | None = None) -> Dataset:
    path = find(pattern)
    copy = path.with_name(path.name.partition(".xml")[0] + "-en.jsonl")
    return ThreadReader(gold=[gold] if gold else [], translation=[copy] * copy.exists()).load(path)


def official() -> None:
    if not all(map(find, (ARABIC_TRAIN, ARABIC_TEST, TEST_GOLD))):
        return
    training, test = load(ARABIC_TRAIN), load(ARABIC_TEST, find(TEST_GOLD))
    rows = [row(n, judged(test, rerank(as_ranker(n), test.threads))) for n in ("order", "fast")]
    systems = {name: as_ranker(name) for name in ("paper", "fast")}
    for name, system in [*systems.items(), contrastive(training, test)]:
        rows.append(
            row(f"{name}, trained", judged(test, train(system, training).score(test.threads)))
        )
    print(Table("SemEval-2017, subtask D", HEADER, rows).text())


if __name__ == "__main__":
    for part in (rankers, ablations, official):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
