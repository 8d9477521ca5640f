"""What `qa2vec` gains from more pairs, from a corpus, and on each labelled set."""

import numpy as np

from cqarank.evaluation.metrics import labelled_precisions
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.rankers.latent.qa_vectors import QaVectors
from cqarank.reports.tables import Table
from cqarank.threads import Dataset
from experiments.labelled_sets import QUESTIONS, find, labelled
from experiments.measuring import publish

SEEDS = range(10, 15)
SIZES = (500, 1_000, 2_000, 4_000)


def on_sample(dataset: Dataset, size: int, seed: int) -> Qa2Vec:
    """Word weights too come from the sample alone."""
    pairs = sorted({(each.question, each.answer) for each in dataset.threads.candidates})
    chosen = [pairs[row] for row in np.random.default_rng(seed).permutation(len(pairs))[:size]]
    ranker = Qa2Vec()
    ranker.vectors_ = QaVectors.from_pairs(chosen, ranker.analyser, seed=seed)
    return ranker


def maps(dataset: Dataset, rankers: list[Qa2Vec]) -> np.ndarray:
    runs = [ranker.score(dataset.threads) for ranker in rankers]
    return 100 * np.array(
        [np.nanmean(labelled_precisions(run.pairs, dataset.labels, run.scores)) for run in runs]
    )


def fitted(dataset: Dataset, **options: object) -> list[Qa2Vec]:
    return [Qa2Vec(seed=seed, **options).fit(dataset.threads) for seed in SEEDS]


def row(name: str, dataset: Dataset, rankers: list[Qa2Vec]) -> list[str]:
    found = maps(dataset, rankers)
    spread = f"{found.min():.1f} to {found.max():.1f}"
    return [name, f"{rankers[0].pairs_:,}", f"{found.mean():.1f}", spread]


def main() -> None:
    dev, corpus = labelled("Arabic dev"), find("forum-questions.txt")
    rows = [row("Arabic dev", dev, fitted(dev, epochs=0))]
    for size in SIZES:
        rows.append(row("Arabic dev", dev, [on_sample(dev, size, seed) for seed in SEEDS]))
    rows.append(row("Arabic dev", dev, fitted(dev)))
    if corpus:
        taught = fitted(dev, corpus=(corpus,))
        rows.append(row("Arabic dev, with a corpus of questions", dev, taught))
    for name in QUESTIONS[1:]:
        dataset = labelled(name)
        rows += [row(name, dataset, each) for each in (fitted(dataset, epochs=0), fitted(dataset))]
    publish("results.md", "qa2vec", Table("qa2vec", ["set", "pairs", "MAP", "range"], rows))


if __name__ == "__main__":
    main()
