"""Two simulations of labelling, with the gold as the person. Name a part to run only that.

python -m experiments.labels [choosing] [correcting]

Each ranker is scored once. None learns from labels, so no figure here is in sample.
"""

import sys
from functools import cache
from itertools import combinations

import numpy as np

from cqarank.evaluation.metrics import QueryResults, average_precisions, compute_metrics
from cqarank.evaluation.pooling import choose_pairs
from cqarank.evaluation.prediction_powered import Estimate
from cqarank.evaluation.significance import intervals
from cqarank.formats.run_files import gold_of
from cqarank.reports.tables import Table
from cqarank.systems.building import as_ranker
from cqarank.threads import Gold, Labels
from cqarank.workflows.ranking import rerank
from experiments.labelled_sets import labelled
from experiments.measuring import publish

RANKERS = ("bm25", "tfidf", "chargram", "coverage", "lsi", "order")

SUBSETS, SHARE_OF_THREADS = 20, 0.8
SHARES_OF_PAIRS = (0.1, 0.2, 0.4)

DRAWS, HUMAN_THREADS = 300, 50


@cache
def scored(name):
    dataset = labelled(name)
    runs = {kind: rerank(as_ranker(kind), dataset.threads) for kind in RANKERS}
    return gold_of(dataset), runs


def lead(gold, two_runs, rows):
    """The first run's MAP less the second's, with labels for these rows alone."""
    judged = np.zeros(len(gold.pairs), dtype=bool)
    judged[rows] = True
    part, relevant = gold.pairs.where(judged), gold.labels.relevant[judged]
    first, second = (average_precisions(part, relevant, run.scores[judged]) for run in two_runs)
    return round((first - second).mean(), 12)


def picks(gold, two_runs, seed):
    """For each share of the pairs: whether random ones, and judge's fewer, pick the better run."""
    random, threads = np.random.default_rng(seed), len(gold.pairs.sizes)
    subset = np.sort(random.permutation(threads)[: int(SHARE_OF_THREADS * threads)])
    gold, two_runs = gold.take(subset), [run.take(subset) for run in two_runs]
    truth = np.sign(lead(gold, two_runs, slice(None)))
    for share in SHARES_OF_PAIRS:
        budget = int(share * len(gold.pairs))
        choices = [
            random.permutation(len(gold.pairs))[:budget],
            *(choose_pairs(gold.pairs, two_runs, budget // fewer, seed) for fewer in (2, 4)),
        ]
        # A tie is a guess, and right half the time.
        yield [(1 + truth * np.sign(lead(gold, two_runs, rows))) / 2 for rows in choices]


def choosing():
    rows = []
    for name in ("Arabic dev", "B dev", "B train 1", "B train 2"):
        gold, runs = scored(name)
        rivals = list(combinations(runs.values(), 2)) * SUBSETS
        trials = [list(picks(gold, two, seed)) for seed, two in enumerate(rivals)]
        for share, right in zip(SHARES_OF_PAIRS, np.mean(trials, axis=0), strict=True):
            budget = int(share * SHARE_OF_THREADS * len(gold.pairs))
            rows.append([name, f"{budget:,}", *(f"{100 * r:.0f}" for r in right)])
    header = ["set", "labels", "random pairs", "judge, half", "judge, a quarter"]
    publish("labelling.md", "choosing", Table("The better run is picked (%)", header, rows))


def draws(gold, run, verdicts):
    """For each draw: whether it covers, its error and the judge's, and its relative width."""
    predicted = Gold(gold.pairs, Labels(verdicts.astype(int), gold.labels.weights))
    truth, guess = (
        compute_metrics(g, run.scores, None, ["map"]).terms["map"] for g in (gold, predicted)
    )
    random, threads = np.random.default_rng(0), len(gold.pairs.sizes)
    for _ in range(DRAWS):
        sampled = random.permutation(threads)[:HUMAN_THREADS]
        few = truth.take(sampled)
        estimate = Estimate.of(few, guess, sampled)
        alone = intervals(QueryResults({"map": few}))["map"]
        low, high = estimate.interval(alone)
        errors = estimate.value - truth.value, guess.value - truth.value
        yield low <= truth.value <= high, *errors, (high - low) / np.ptp(alone)


def correcting():
    rows = []
    for name in ("Arabic dev", "B train 1"):
        gold, runs = scored(name)
        judges = {kind: runs[kind].decisions for kind in ("chargram", "bm25")}
        judges["gold or bm25"] = gold.labels.relevant | runs["bm25"].decisions
        for kind, verdicts in judges.items():
            found = np.array([list(draws(gold, run, verdicts)) for run in runs.values()])
            covers, error, bias, width = found.mean(axis=1).T
            rows.append(
                [
                    name,
                    kind,
                    f"{100 * abs(bias).max():.1f}",
                    f"{100 * abs(error).max():.1f}",
                    f"{100 * covers.min():.1f} to {100 * covers.max():.1f}",
                    f"{width.mean():.3f}",
                    f"{found[..., -1].max():.3f}",
                ]
            )
    header = ["set", "judge", "its bias", "bias left", "coverage (%)", "mean width", "widest"]
    publish("labelling.md", "correcting", Table("Prediction-powered intervals", header, rows))


if __name__ == "__main__":
    for part in (choosing, correcting):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
