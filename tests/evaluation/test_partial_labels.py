"""Labels of only some pairs: an unjudged pair is not irrelevant, in any command."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cqarank
from cqarank.arguments.threads_and_runs import as_dataset
from cqarank.formats.thread_reader import ThreadReader
from tests.evaluation.pools import as_labels, made_up_gold, made_up_run, saved
from tests.support import ARABIC

pytestmark = pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")

GOLD = made_up_gold(20, 15)
RUNS = {name: made_up_run(GOLD, 1, seed) for seed, name in enumerate("abc", 1)}
# Some queries have no label at all.
LABELS = as_labels(GOLD[GOLD["query_id"] > 2].sample(frac=0.5, random_state=0))


@settings(max_examples=15)
@given(st.integers(0, 1000), st.floats(0.1, 1))
def test_metrics_equal_trec_evals_on_the_judged_pairs_only(seed, share):
    ir_measures = pytest.importorskip("ir_measures")
    judged, run = GOLD.sample(frac=share, random_state=seed), RUNS["a"].round(1)
    names = {"candidate_id": "doc_id", "label": "relevance"}
    ids = {"query_id": str, "doc_id": str}
    qrels, scores = (frame.rename(columns=names).astype(ids) for frame in (judged, run))
    measures = {
        "AP": ir_measures.AP(judged_only=True),
        "nDCG@10": ir_measures.nDCG(judged_only=True) @ 10,
        "P@3": ir_measures.P(judged_only=True) @ 3,
    }
    theirs = ir_measures.pytrec_eval.calc_aggregate(measures.values(), qrels, scores)
    ours = cqarank.evaluate(as_labels(judged), run, metrics=[*measures, "accuracy"]).iloc[0]
    assert {name: ours[name] for name in measures} == pytest.approx(
        {name: theirs[measure] for name, measure in measures.items()}
    )
    assert ours["accuracy"] == (run["relevant"][judged.index] == judged["label"]).mean()


def test_a_question_mark_in_any_gold_file_is_an_unjudged_pair(cli, tmp_path):
    (run := tmp_path / "run").write_text("1 a 0 3 true\n1 b 0 2 true\n1 c 0 1 false\n")
    golds = {
        "gold.relevancy": "1 a 1 1 ?\n1 b 2 .5 true\n1 c 3 .3 false\n",
        "gold.csv": "query_id,candidate_id,label\n1,a,\n1,b,1\n1,c,0\n",
        "threads.csv": "query_id,query,candidate_id,question,label\n"
        "1,q,a,x,?\n1,q,b,y,1\n1,q,c,z,0",
    }
    for name, text in golds.items():
        (tmp_path / name).write_text(text)
        [found] = cli("evaluate", tmp_path / name, run, "--json").json()
        assert (found["map"], found["accuracy"], found["partly_judged"]) == (1, 1, 1)
        assert "1 query is partly judged" in cli("evaluate", tmp_path / name, run).out


def test_a_run_must_hold_every_judged_pair():
    lacking = RUNS["a"].drop(LABELS.index[0])
    with pytest.raises(cqarank.InputError, match="it lacks 1 "):
        cqarank.evaluate(LABELS, lacking)


@pytest.mark.parametrize("objective", ["map", "nDCG@5"])
def test_a_search_equals_fusing_whole_runs_and_then_evaluating(objective):
    found = cqarank.search(LABELS, runs=RUNS, objective=objective)
    for row in found.frame().sample(12, random_state=0).to_dict("records"):
        names = ("scoring", "threshold", "level", "result")
        options = {name: row[name] for name in names if pd.notna(row[name])}
        fused = cqarank.fuse({name: RUNS[name] for name in row["members"].split(" + ")}, **options)
        slow = cqarank.evaluate(LABELS, fused, metrics=[objective, "accuracy"]).iloc[0]
        assert (row[objective], row["accuracy"]) == pytest.approx(tuple(slow[:2]))
    assert found.outcomes["best"].in_sample[objective] == pytest.approx(found.top[0][objective])
    assert found.record()["queries"] == 17


def test_weights_are_learned_from_the_judged_pairs_alone():
    """The unjudged pairs are the relevant ones that `a` ranks highest."""
    labels = as_labels(GOLD[(RUNS["a"]["score"] < 1.5) | (GOLD["label"] == 0)])
    options = {"weighting": "learned", "threshold": "tuned"}
    fused = cqarank.fuse(RUNS, gold=labels, **options)
    hidden = GOLD.assign(label=labels["label"])
    texts = hidden.assign(query="q", question="x")
    assert fused.equals(cqarank.fuse(RUNS, gold=hidden, **options))
    assert not fused.equals(cqarank.fuse(RUNS, gold=hidden.fillna(0), **options))
    crossed = cqarank.crossval(texts, {"members": RUNS, **options})
    assert crossed["score"].tolist() == pytest.approx(fused["score"].tolist())


def test_rankers_see_whole_threads_and_are_judged_on_the_labelled_pairs(cli, tmp_path):
    pairs = cqarank.read(ARABIC)[["query_id", "candidate_id", "label"]]
    [file] = saved(tmp_path, labels=as_labels(pairs[np.arange(len(pairs)) % 3 > 0]))
    assert ThreadReader(gold=[file]).load(ARABIC).labels.known.tolist() == [False, True, True] * 10
    expected = cqarank.evaluate(file, cqarank.rerank(ARABIC, ["bm25", "length"]))["map"].iloc[0]
    line = [ARABIC, "--gold", file, "--ranker=bm25", "--ranker=length", "--json"]
    forced = ["--include=bm25", "--include=length", "--scoring=ave", "--folds=2"]
    assert cli("search", *line, *forced).json()["best"]["map"] == expected
    assert cli("ablate", *line).json()["whole"]["map"] == expected
    assert cli("crossval", *line).json()["combined"]["map"] == expected
    tuned = cli("tune", *line, "--try=scoring=max", "--folds=2").json()
    assert (tuned["given"]["map"], tuned["partly_judged"]) == (expected, 6)


def test_several_peoples_labels_give_their_median_and_no_model_has_a_say():
    rows = [
        ("a", [2, 0, 1], 1),
        ("b", [2, 0], 0),
        ("c", ["?", 2], 2),
    ]
    table = [
        (1, candidate, grade, "human-labelled", f"person {number}")
        for candidate, grades, _ in rows
        for number, grade in enumerate(grades)
    ]
    table += [(1, candidate, 2, "model-labelled", "m") for candidate in "abd"]
    labels = pd.DataFrame(
        table, columns=["query_id", "candidate_id", "label", "label_origin", "judge"]
    )
    threads = pd.DataFrame(
        {"query_id": 1, "query": "q", "candidate_id": list("abcd"), "question": "x"}
    )
    assert as_dataset(threads, {"gold": labels}).labels.grades.tolist() == [1, 0, 2, -1]
    with pytest.raises(cqarank.InputError, match="line 2: 1/a has two labels from one judge"):
        as_dataset(threads, {"gold": labels.assign(judge="")})
