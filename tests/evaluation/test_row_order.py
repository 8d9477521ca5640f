"""Outside SemEval's own files, the order of rows changes no result."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cqarank
from tests.support import ARABIC


def tables(seed):
    """Labels, and three runs full of ties."""
    random = np.random.default_rng(seed)
    ids = pd.DataFrame({"query_id": np.arange(48) // 6, "candidate_id": np.arange(48) % 6 + 7})
    gold = ids.assign(label=random.integers(3, size=48) * (random.random(48) < 0.5))
    scores = random.integers(3, size=(3, 48))
    return gold, {f"m{n}": ids.assign(score=x, relevant=x > 1) for n, x in enumerate(scores)}


def shuffled(gold, runs, seed):
    runs = {name: run.sample(frac=1, random_state=seed) for name, run in runs.items()}
    return gold.sample(frac=1, random_state=seed).sort_values("label", ascending=False), runs


def flat(value):
    if isinstance(value, dict):
        return [each for key in value for each in flat(value[key])]
    return [x for each in value for x in flat(each)] if isinstance(value, list | tuple) else [value]


@settings(max_examples=4)
@given(st.integers(0, 1000))
def test_metrics_baselines_intervals_and_tests(seed):
    given = tables(seed)
    first, second = (
        cqarank.evaluate(*each, baselines=True) for each in (given, shuffled(*given, seed))
    )
    assert flat(second.to_dict()) == pytest.approx(flat(first.to_dict()))
    assert list(first.index[3:]) == ["random order, all false", "random"]


@settings(max_examples=10)
@given(st.integers(0, 1000), st.sampled_from(["rrf", "borda"]))
def test_fusions_by_rank(seed, scoring):
    gold, runs = tables(seed)
    first, second = (
        cqarank.fuse(each, scoring=scoring).set_index(["query_id", "candidate_id"]).sort_index()
        for each in (runs, shuffled(gold, runs, seed)[1])
    )
    pd.testing.assert_frame_equal(first, second)


def test_the_search_and_its_folds():
    gold, runs = tables(0)
    runs["constant"] = runs["m0"].assign(score=0)
    first, second = (
        cqarank.search(labels, runs=members, scorings=["ave", "rrf"]).record()
        for labels, members in ((gold, runs), shuffled(gold, runs, 1))
    )
    assert flat(second) == pytest.approx(flat(first))


def test_the_folds_of_crossval():
    pairs = cqarank.read(ARABIC).drop(columns="position")
    first, second = (
        cqarank.crossval(each, "lexical", folds=3).set_index(["query_id", "candidate_id"])
        for each in (pairs, pairs[::-1])
    )
    assert second["score"][first.index].tolist() == pytest.approx(first["score"], abs=1e-4)


def test_a_written_run_ranks_ties_as_trec_eval_does(tmp_path):
    run = pd.DataFrame({"query_id": 1, "candidate_id": [10, 9, 11], "score": 0.5})
    cqarank.write_run(run, tmp_path / "run.txt")
    lines = map(str.split, (tmp_path / "run.txt").read_text().splitlines())
    assert [line[2:4] for line in lines] == [["9", "1"], ["11", "2"], ["10", "3"]]
