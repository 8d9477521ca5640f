"""Made-up labels and runs, as DataFrames and as files."""

import numpy as np
import pandas as pd


def made_up_gold(queries=40, size=12, seed=0):
    random, count = np.random.default_rng(seed), queries * size
    share = random.beta(1.5, 3, queries).repeat(size)
    ids = {"query_id": np.arange(count) // size, "candidate_id": np.arange(count)}
    return pd.DataFrame(ids).assign(label=(random.random(count) < share) * 1)


def made_up_run(gold, signal, seed):
    """Noise, with `signal` added to the relevant pairs."""
    scores = np.random.default_rng(seed).normal(size=len(gold)) + signal * gold["label"]
    return gold[["query_id", "candidate_id"]].assign(score=scores, relevant=scores > 0.8)


def as_labels(gold, origin="human-labelled", judge=""):
    """With the columns of a labels file."""
    return gold.assign(label_origin=origin, judge=judge)


def saved(folder, **frames):
    """The paths of these frames as CSV files."""
    for name, frame in frames.items():
        frame.to_csv(folder / f"{name}.csv", index=False)
    return [folder / f"{name}.csv" for name in frames]
