"""`fast` on input unlike a benchmark's: unrelated, repeated, badly ordered or barely labelled.

python -m experiments.judgement
"""

from dataclasses import replace

import numpy as np

from cqarank.reports.tables import Table, percent
from cqarank.systems.building import build_system
from cqarank.threads import Dataset, Threads
from cqarank.workflows.ranking import rerank, train
from experiments.labelled_sets import judged, labelled
from experiments.measuring import publish
from experiments.panel.examples import fitted_member
from experiments.panel.fitting import fitted_without

ALONE, DRAWS = 150, 10


def swapped(threads: Threads) -> Threads:
    """Each query with the candidates of the thread before it."""
    others = np.roll(np.arange(len(threads)), 1)
    pairs = zip(threads, threads.take(others), strict=True)
    return Threads(tuple(own._replace(candidates=other.candidates) for own, other in pairs))


def repeating(threads: Threads, others: int) -> Threads:
    """Each thread's first candidate repeats the query, beside so many unrelated ones."""
    return Threads(
        tuple(
            t._replace(candidates=(first._replace(question=t.query), *rest[:others]))
            for t in swapped(threads)
            for first, *rest in [t.candidates]
        )
    )


def decisions_each_way(threads: Threads, model) -> list[list[np.ndarray]]:
    """Each thread's decisions: in a file, a thread at a time, and with a model."""
    fast = build_system()
    whole, trained = rerank(fast, threads), rerank(model, threads)
    alone = [rerank(fast, threads.take([n])).decisions for n in range(min(ALONE, len(threads)))]
    slices = list(threads.pairs.slices())
    return [[whole.decisions[s] for s in slices], alone, [trained.decisions[s] for s in slices]]


def made_up_pairs() -> None:
    rows = []
    for name in ("Arabic dev", "2017 text", "B dev", "B train 2", "B train 1", "LiveQA-Med"):
        threads, model = labelled(name).threads, train(build_system(), labelled(name))
        unrelated = [
            np.concatenate(way).mean() for way in decisions_each_way(swapped(threads), model)
        ]
        repeats = [
            min(np.mean([own[0] for own in way]) for way in ways)
            for ways in (decisions_each_way(repeating(threads, n), model) for n in (0, 99))
        ]
        rows.append([name, *map(percent, [*unrelated, *repeats])])
    header = ["set", "swapped: file", "thread", "model", "repeat: alone", "among unrelated"]
    publish("results.md", "made-up pairs", Table("Called true", header, rows))


def ordered_by(spec: str, name: str) -> Dataset:
    dataset = labelled(name)
    threads = dataset.threads
    ranks = iter(threads.pairs.ranks(fitted_member(spec, name).score(threads).scores).tolist())
    items = [
        t._replace(candidates=tuple(c._replace(position=next(ranks)) for c in t.candidates))
        for t in threads
    ]
    return replace(dataset, threads=Threads(tuple(items)))


def orders() -> None:
    engines = ("bm25", "tfidf", "bm25:field=question,analyser=word", "chargram")
    sets = {f"Arabic dev, in {spec}'s order": ordered_by(spec, "Arabic dev") for spec in engines}
    sets |= {name: labelled(name) for name in ("B dev", "B train 1", "B train 2")}
    rows = []
    for name, dataset in sets.items():
        runs = (rerank(build_system(order=way), dataset.threads) for way in ("auto", "ignore"))
        rows.append([name, *(percent(judged(dataset, run).metrics()["map"]) for run in runs)])
    publish("results.md", "orders", Table("MAP", ["input", "auto", "ignore"], rows))


def few_labels() -> None:
    """Trained on some threads of one half of dev, and scored on the other half."""
    dev, random, rows = labelled("Arabic dev"), np.random.default_rng(0), []
    system = fitted_without("fast", "Arabic dev")
    for count in (1, 5, 10, 25):
        figures = []
        for _ in range(DRAWS):
            order = random.permutation(len(dev.threads))
            few, test = dev.take(order[:count]), dev.take(order[len(order) // 2 :])
            bare = replace(few, labels=few.labels.hiding(few.labels.known))
            found = [judged(test, train(system, each).score(test.threads)) for each in (bare, few)]
            figures.append([each.metrics()[metric] for metric in ("map", "f1") for each in found])
        rows.append([str(count), *map(percent, np.mean(figures, axis=0))])
    header = ["threads", "MAP without labels", "with", "F1 without labels", "with"]
    publish("results.md", "few labels", Table("Few labels", header, rows))


if __name__ == "__main__":
    made_up_pairs()
    orders()
    few_labels()
