"""The pools that both search experiments use."""

import numpy as np

from cqarank.rankers.given.run_file import RunFile
from cqarank.threads import Gold, Labels, Pairs, Run
from experiments.measuring import data

QUERIES = 250
RELEVANT_SHARE = 0.2


def official_runs():
    """The eleven team runs of 2016 that cover every pair."""
    files = sorted(data("official-2016").glob("*.pred"))
    return [file for file in files if not file.name.startswith(("baseline", "ConvKN-contrastive"))]


def random_pool(members, size, signal=0.3, seed=0):
    """Gold labels, and runs that are normal noise with `signal` added to the relevant pairs."""
    random, count = np.random.default_rng(seed), QUERIES * size
    queries, candidates = list(map(str, range(QUERIES))), list(map(str, range(count)))
    pairs = Pairs(queries, candidates, np.full(QUERIES, size), semeval=True)
    relevant = random.random(count) < RELEVANT_SHARE
    gold = Gold(pairs, Labels(relevant.astype(int), np.ones(count)), np.arange(count))
    table = random.normal(size=(members, count)) + signal * relevant
    return gold, [RunFile.of(f"m{n}", Run(pairs, row, row > 0.5)) for n, row in enumerate(table)]
