"""Our figures beside the official scorer's, and beside ir_measures."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import cqarank
from cqarank.evaluation.significance import holm, paired_p_value

TEAMS = ["ConvKN", "QU-IR", "RDI_team", "SLS"]
OFFICIAL_RUNS = [
    *(f"{team}-{run}" for team in TEAMS for run in ("primary", "contrastive1", "contrastive2")),
    "UPC_USMBA-primary",
    *(f"baseline-{name}" for name in ("false", "random", "true")),
]


@pytest.mark.parametrize("name", OFFICIAL_RUNS)
def test_official_scores_to_their_last_digit(cli, data, name):
    folder = data / "official-2016"
    run = folder / f"{name}.pred"
    [ours] = cli("evaluate", folder / "gold.relevancy", run, "--missing=skip", "--json").json()
    ours["mrr"] *= 100
    order = ["map", "avg_rec", "mrr", "precision", "recall", "f1", "accuracy"]
    theirs = re.search("ALL SCORES:(.*)", run.with_suffix(".score").read_text())[1].split()
    assert [f"{ours[metric]:.4f}" for metric in order] == theirs


def test_the_file_order_baseline_is_the_official_one(data):
    folder = data / "official-2016"
    table = cqarank.evaluate(folder / "gold.relevancy", folder / "SLS-primary.pred", baselines=True)
    assert table.loc["file order, all false", "map"] == pytest.approx(0.2888, abs=5e-5)
    assert table.loc["file order, all false", "accuracy"] == pytest.approx(0.8076, abs=5e-5)


def frames(queries):
    rows = [
        (f"q{number}", f"c{99 - place}", label, score, score > 2)
        for number, query in enumerate(queries)
        for place, (label, score) in enumerate(query)
    ]
    table = pd.DataFrame(rows, columns=["query_id", "candidate_id", "label", "score", "decision"])
    return table.drop(columns="decision"), table.drop(columns="label")


pairs = st.tuples(st.booleans(), st.integers(0, 5))


@given(st.lists(st.lists(pairs, min_size=1, max_size=25), min_size=1, max_size=5))
def test_official_map_and_mrr_equal_their_definitions(queries):
    precisions, reciprocals = [], []
    for query in queries:
        top = [label for label, _ in sorted(query, key=lambda pair: -pair[1])[:10]]
        hits = [sum(top[:rank]) / rank for rank, label in enumerate(top, 1) if label]
        precisions.append(np.mean(hits or [0]))
        reciprocals.append(1 / (top.index(True) + 1) if hits else 0)
    ours = cqarank.evaluate(*frames(queries)).iloc[0]
    assert ours["map"] == pytest.approx(np.mean(precisions))
    assert ours["mrr"] == pytest.approx(np.mean(reciprocals))


def test_standard_metrics_equal_ir_measures():
    measures = pytest.importorskip("ir_measures")
    random = np.random.default_rng(0)
    queries = [
        list(zip([True, *(random.random(size) < 0.3)], random.random(size + 1), strict=True))
        for size in random.integers(1, 40, 30)
    ]
    gold, run = frames(queries)
    names = {"full_map": "AP", "trec_map10": "AP@10", "ndcg": "nDCG", "ndcg10": "nDCG@10"}
    theirs = measures.calc_aggregate(
        map(measures.parse_measure, names.values()),
        [measures.Qrel(q, c, int(label)) for q, c, label, _ in gold.itertuples(index=False)],
        [measures.ScoredDoc(q, c, score) for q, c, score, _ in run.itertuples(index=False)],
    )
    ours = cqarank.evaluate(gold, run).iloc[0]
    for name, measure in names.items():
        assert ours[name] == pytest.approx(theirs[measures.parse_measure(measure)])


def test_the_paired_test_agrees_with_scipys_exact_one():
    first, second = np.random.default_rng(1).random((2, 12))
    exact = stats.permutation_test(
        [first - second + 0.1], np.mean, permutation_type="samples", n_resamples=np.inf
    )
    assert paired_p_value(first + 0.1, second) == pytest.approx(exact.pvalue, abs=0.02)
    assert paired_p_value(first, first) == 1


def test_holms_correction():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_an_interval_is_about_two_standard_errors_each_way(data):
    files = (data / "official-2016/gold.relevancy", data / "official-2016/SLS-primary.pred")
    low, high = cqarank.evaluate(*files).iloc[0]["intervals"]["map"]
    precisions = cqarank.evaluate(*files, per_query=True)["ap"]
    assert (low + high) / 2 == pytest.approx(precisions.mean(), abs=0.003)
    assert (high - low) / 2 == pytest.approx(1.96 * precisions.sem(), rel=0.1)
