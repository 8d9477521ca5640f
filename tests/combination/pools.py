"""Made-up gold labels and runs."""

import numpy as np

from cqarank.rankers.given.run_file import RunFile
from cqarank.threads import Gold, Labels, Pairs, Run


def made_up(seed, members, sizes, *, signal=0.5, awkward=False, semeval=True):
    """Gold labels and a pool of run files. An awkward pool has ties, a constant and a copy."""
    random, sizes = np.random.default_rng(seed), np.array(sizes)
    count = sizes.sum()
    ids = [f"q{n}" for n in range(len(sizes))], [f"c{n}" for n in range(count)]
    pairs = Pairs(*ids, sizes, semeval)
    relevant = random.random(count) < random.choice([0, 0.2, 0.3, 1], len(sizes))[pairs.thread_of]
    gold = Gold(pairs, Labels(relevant.astype(int), np.ones(count)), np.arange(count))
    scores = random.normal(size=(members, count)) + signal * relevant
    if awkward:
        scores[::2] = scores[::2].round()
        scores[1::4] = scores[1::4].round(1)
        scores[random.integers(members)] = 0.3
        scores[random.integers(members)] = scores[0]
    return gold, [RunFile.of(f"m{n}", Run(pairs, row, row > 0.5)) for n, row in enumerate(scores)]


def pooled(seed, members, sizes, *, signal=0.5, awkward=True):
    """Graded qrels of some of the documents, and TREC runs that each retrieved others."""
    gold, pool = made_up(seed, members, sizes, signal=signal, awkward=awkward, semeval=False)
    random, count = np.random.default_rng([seed, 1]), len(gold.pairs)
    for member in pool:
        kept = random.random(count) < random.uniform(0.3, 0.9)
        run = Run(gold.pairs.where(kept), member.run.scores[kept], ~kept[kept], decided=False)
        member.run = run.take(np.flatnonzero(run.pairs.sizes))
    grades = gold.labels.grades * random.integers(1, 4, count)
    judged = random.random(count) < 0.8
    judged[gold.pairs.offsets[:-1]] = True
    return Gold(gold.pairs, Labels(grades, np.ones(count)), pooled=True).where(judged), pool
