"""Regenerate docs/results.md from the SemEval files anywhere under CQARANK_DATA.

python -m experiments.results [arabic] [ablations] [english] [official]

The files keep their official names, gzipped or not. NAME-en.jsonl beside an Arabic file, as
`translate` writes it, is taken as its translation.
"""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import cqarank
from cqarank.api import as_ranker
from cqarank.combination.ensemble import cross_validated
from cqarank.evaluation.folds import assign_folds
from cqarank.evaluation.metrics import QueryResults, judge
from cqarank.evaluation.significance import intervals, paired_p_value
from cqarank.formats.run_files import gold_of
from cqarank.rankers.base import Ranker
from cqarank.rankers.registry import atomic_kinds
from cqarank.reports.tables import Table, p_value, percent, percent_range
from cqarank.threads import Dataset, Run
from cqarank.workflows.inputs import Reading
from cqarank.workflows.ranking import rerank, train
from experiments.measuring import data, publish

FOLDS, REPEATS = 5, 5
ARABIC_TRAIN, ARABIC_DEV = "*CQA-MD-train.xml", "*CQA-MD-dev.xml"
ARABIC_TEST, TEST_GOLD = "*2017*CQA-MD-test-input.xml", "*2017*CQA-MD-test*.relevancy"
ENGLISH_DEV, ENGLISH_TRAIN = "*CQA-QL-dev.xml", "*CQA-QL-train-part2.xml"
PUBLISHED_2017 = [
    ["GW_QA-primary", "61.16", "", "60.77", ""],
    ["UPC-USMBA-primary", "57.73", "", "66.24", ""],
    ["QU_BIGIR-primary", "56.69", "", "49.64", ""],
]
HEADER = ["system", "MAP", "95% interval", "accuracy", "F1"]
# Signals that `fast` does without.
CANDIDATES = ["bm25", "lsi", "rules", "dense", "cross-encoder:tokens=112"]


def find(pattern: str) -> Path | None:
    return min([*data().rglob(pattern), *data().rglob(f"{pattern}.gz")], default=None)


def load(*patterns: str, task=None, gold: Path | None = None) -> Dataset:
    paths = [find(pattern) or sys.exit(f"No {pattern} under {data()}.") for pattern in patterns]
    copies = [path.with_name(path.name.partition(".xml")[0] + "-en.jsonl") for path in paths]
    translation = copies if all(copy.exists() for copy in copies) else []
    return Reading(task, gold=[gold] if gold else [], translation=translation).load(*paths)


@cache
def arabic_dev() -> Dataset:
    return load(ARABIC_DEV)


@cache
def fitted_on_dev(name: str) -> Ranker:
    return as_ranker(name).fit(arabic_dev().threads)


def judged(dataset: Dataset, run: Run) -> QueryResults:
    return judge(gold_of(dataset), run.scores, run.decisions)


def held_out(fitted: Ranker, dataset: Dataset, repeats: int = REPEATS) -> QueryResults:
    """Each query's mean result over several splits into folds."""
    threads, labels = dataset.threads, dataset.labels
    runs = (cross_validated(fitted, threads, labels, FOLDS, seed) for seed in range(repeats))
    return QueryResults.average([judged(dataset, run) for run in runs])


def row(name: str, results: QueryResults) -> list[str]:
    figures = results.metrics()
    bounds = percent_range(intervals(results)["map"])
    return [
        name,
        percent(figures["map"]),
        bounds,
        *(percent(figures[m]) for m in ("accuracy", "f1")),
    ]


def contrastive(*datasets: Dataset) -> tuple[str, Ranker]:
    system = as_ranker("paper-contrastive")
    if all(dataset.threads.translation for dataset in datasets):
        return "paper-contrastive", system
    system.members = [member for member in system.members if member.side == "original"]
    return "paper-contrastive, its Arabic half", system


def arabic() -> None:
    dev, rows = arabic_dev(), []
    for preset in ("best", "fast"):
        system = fitted_on_dev(preset)
        rows.append(row(preset, held_out(system, dev)))
        rows.append(row(f"{preset}, deciding for F1", held_out(replace(system, decide="f1"), dev)))
    rows.append(row("fast, each thread alone", each_thread_alone(dev)))
    rows.append(row("paper", held_out(fitted_on_dev("paper"), dev)))
    name, system = contrastive(dev)
    rows.append(row(name, held_out(system.fit(dev.threads), dev, 1)))
    findings = cqarank.search(find(ARABIC_DEV))
    for way, outcome in findings.outcomes.items():
        figures = [percent(outcome.held_out[metric]) for metric in ("map", "accuracy", "f1")]
        bounds = percent_range(outcome.intervals["map"])
        rows.append([f"search: {way}", figures[0], bounds, *figures[1:]])
    publish("results.md", "systems", Table("Arabic dev: systems", HEADER, rows))
    kinds = [kind for kind in atomic_kinds() if kind not in ("run", "service")]
    kinds += [
        f"{kind}:field={part}" for kind in ("bm25", "lucene") for part in ("question", "answer")
    ]
    rows = [row(kind, held_out(fitted_on_dev(kind), dev, 1)) for kind in kinds]
    publish("results.md", "atomic rankers", Table("Arabic dev: atomic rankers", HEADER, rows))


def each_thread_alone(dev: Dataset) -> QueryResults:
    """As `serve` sees them, with no other thread's text, and the weights of the other folds."""
    system, run = fitted_on_dev("fast"), rerank(as_ranker("order"), dev.threads)
    fold_of = assign_folds(dev.threads.pairs, dev.labels, FOLDS)
    for fold in range(FOLDS):
        system.learn(dev.threads, dev.labels.hiding(fold_of[run.pairs.thread_of] == fold))
        for query, rows in enumerate(run.pairs.slices()):
            if fold_of[query] == fold:
                alone = rerank(system, dev.threads.take([query]))
                run.scores[rows], run.decisions[rows] = alone.scores, alone.decisions
    return judged(dev, run)


def ablations() -> None:
    fast = fitted_on_dev("fast")
    without = {f"without {m}": [n for n in fast.members if n != m] for m in fast.members}
    added = {f"with {kind}": [*fast.members, fitted_on_dev(kind)] for kind in CANDIDATES}
    changes = {name: {"members": members} for name, members in (without | added).items()} | {
        "pairwise objective": {"objective": "pairwise"},
        "plain logistic regression": {"objective": "logistic", "graded": False},
        "Direct equal to Related": {"graded": False},
    }
    whole, rows = held_out(fast, arabic_dev()).ap, []
    for name, change in changes.items():
        changed = held_out(replace(fast, **change), arabic_dev()).ap
        gain, p = (changed - whole).mean(), paired_p_value(changed, whole)
        rows.append([name, percent(changed.mean()), f"{100 * gain:+.2f}", p_value(p)])
    publish("results.md", "ablations", Table("Ablations", ["fast", "MAP", "change", "p"], rows))


def english() -> None:
    sets = {
        "A, dev": load(ENGLISH_DEV, task="A"),
        "B, dev and train part 2": load(ENGLISH_DEV, ENGLISH_TRAIN, task="B"),
        "C, dev": load(ENGLISH_DEV, task="C"),
    }
    rows = []
    for subtask, dataset in sets.items():
        for name in ("order", "bm25", "fast", "best"):
            system = as_ranker(name).fit(dataset.threads)
            rows.append([subtask, *row(name, judged(dataset, system.score(dataset.threads)))])
            if system.supervised:
                rows.append([subtask, *row(f"{name}, trained", held_out(system, dataset))])
    publish("results.md", "english", Table("English", ["subtask", *HEADER], rows))


def official() -> None:
    rows = list(PUBLISHED_2017)
    if all(map(find, (ARABIC_TRAIN, ARABIC_TEST, TEST_GOLD))):
        lessons, test = load(ARABIC_TRAIN), load(ARABIC_TEST, gold=find(TEST_GOLD))
        systems = {name: as_ranker(name) for name in ("order", "fast", "best")}
        rows += [row(n, judged(test, rerank(s, test.threads))) for n, s in systems.items()]
        systems = {name: as_ranker(name) for name in ("paper", "fast", "best")}
        for name, system in [*systems.items(), contrastive(lessons, test)]:
            run = train(system, lessons).score(test.threads)
            rows.append(row(f"{name}, trained", judged(test, run)))
    publish("results.md", "official", Table("SemEval-2017, subtask D", HEADER, rows))


if __name__ == "__main__":
    for part in (arabic, ablations, english, official):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
