"""Choosing pairs, keeping verdicts, labelling with a ranker, and merging."""

import errno
import os

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cqarank
from cqarank.evaluation.pooling import choose_pairs
from cqarank.formats.run_files import read_gold
from cqarank.formats.thread_files import read_dataset
from cqarank.threads import UNLABELLED, Pairs, Run
from cqarank.workflows.labelling.judging import assign
from cqarank.workflows.labelling.label_file import LabelFile
from cqarank.workflows.labelling.session import Session
from tests.evaluation.pools import as_labels, saved
from tests.stand_ins import standing_in
from tests.support import ARABIC

THREADS = read_dataset(ARABIC).threads
GOLD = cqarank.read(ARABIC)[["query_id", "candidate_id", "label"]]


def pairs_of(sizes):
    ids = [list(map(str, range(count))) for count in (len(sizes), sum(sizes))]
    return Pairs(*ids, np.array(sizes))


def run_of(pairs, scores):
    return Run(pairs, np.array(scores, dtype=float), np.zeros(len(pairs), dtype=bool))


def session_on(path, judge="", budget=None):
    return Session(assign(THREADS, budget=budget), LabelFile(path), judge)


def give(session, *grades):
    for grade in grades:
        session.give(session.state()["pair"]["ticket"], grade)


def table(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


@given(st.lists(st.integers(0, 14), min_size=1, max_size=8), st.integers(0, 3), st.integers(1, 60))
def test_a_choice_keeps_to_the_budget_and_a_larger_one_keeps_it(sizes, count, budget):
    pairs = pairs_of([3, *sizes])
    scores = np.random.default_rng(budget).integers(0, 5, (count, len(pairs)))
    runs = [run_of(pairs, each) for each in scores]
    chosen = choose_pairs(pairs, runs, budget)
    assert len(set(chosen)) == len(chosen) == min(budget, len(pairs))
    assert set(chosen) <= set(choose_pairs(pairs, runs, budget + 7))
    threads = pairs.thread_of[chosen]
    assert np.count_nonzero(np.diff(threads)) == len(set(threads)) - 1
    assert chosen.tolist() == choose_pairs(pairs, runs[::-1], budget).tolist()


def test_pairs_on_which_the_runs_differ_at_the_top_come_first():
    pairs = pairs_of([12, 12])
    scores = -np.arange(24)
    swapped = scores[[0, 1, 2, 3, 4, 5, 6, 7, 9, 8, 10, 11, 23, *range(13, 23), 12]]
    runs = [run_of(pairs, scores), run_of(pairs, swapped)]
    assert set(choose_pairs(pairs, runs, 2)) == {12, 23}
    assert set(choose_pairs(pairs, runs, 4)) == {12, 23, 8, 9}
    assert set(choose_pairs(pairs, runs, None)) == set(range(24)) - {10, 11, 22}


def test_with_no_run_whole_threads_are_drawn_and_shuffled():
    pairs = pairs_of([10] * 20)
    draws = [choose_pairs(pairs, [], 30, seed) for seed in range(5)]
    assert all(len(set(pairs.thread_of[rows])) == 3 for rows in draws)
    assert len({frozenset(rows) for rows in draws}) == 5
    assert all(rows[:10].tolist() != sorted(rows[:10]) for rows in draws)


@given(st.lists(st.sampled_from([0, 1, 2, UNLABELLED, "undo", "restart"]), max_size=12))
def test_the_file_always_holds_the_verdicts_that_stand(tmp_path_factory, steps):
    path = tmp_path_factory.mktemp("labels") / "labels.csv"
    session, standing, asked = session_on(path, budget=6), [], {}
    for step in steps:
        state = session.state()
        if step == "restart":
            session = session_on(path, budget=6)
        elif step == "undo" and standing:
            for _ in range(2):
                session.undo(state["last"]["ticket"])
            standing.pop()
        elif step != "undo" and state["pair"]:
            assert asked.setdefault(len(standing), state["pair"]) == state["pair"]
            for _ in range(2):
                session.give(state["pair"]["ticket"], step)
            standing.append(step)
        assert [each.grade for each in LabelFile(path).current().values()] == standing
        assert session.state()["done"] == len(standing)


@pytest.mark.parametrize("name", ["labels.csv", "labels.tsv", "labels.jsonl", "labels", "l.csv.gz"])
def test_the_result_is_a_gold_file(cli, tmp_path, name):
    session = session_on(path := tmp_path / name)
    give(session, *GOLD["label"][session.assignment.rows].tolist())
    assert session.state()["pair"] is None
    cli("rerank", ARABIC, "--ranker=chargram", "-o", run := tmp_path / "run.pred")
    ours, official = (cli("evaluate", gold, run, "--json") for gold in (path, ARABIC))
    assert ours.json()[0]["ndcg"] == pytest.approx(official.json()[0]["ndcg"])
    assert not ours.err


def test_a_verdict_that_cannot_be_written_does_not_count(tmp_path, monkeypatch):
    session = session_on(path := tmp_path / "labels.csv")
    give(session, 2)
    before = session.state(), path.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(cqarank.InputError, match="No space left"):
        give(session, 1)
    assert (session.state(), path.read_bytes()) == before


def test_two_people_may_share_a_file_and_undo_only_their_own(tmp_path):
    path = tmp_path / "labels.csv"
    amal, badr = session_on(path, "Amal"), session_on(path, "=Badr")
    for session in (amal, badr, amal, badr):
        give(session, 1)
    amal.undo(amal.state()["last"]["ticket"])
    assert table(path)["judge"].tolist() == ["Amal", "'=Badr", "'=Badr"]
    assert session_on(path, "=Badr").state()["done"] == 2


def test_a_file_that_a_spreadsheet_saved_resumes_and_keeps_its_notes(tmp_path):
    give(session_on(path := tmp_path / "labels.csv"), 2, UNLABELLED)
    edited = table(path).assign(Note=["unsure; ask", ""]).rename(columns=str.upper)
    edited.to_csv(path, sep=";", index=False, encoding="utf-8-sig")
    give(session := session_on(path), 0)
    assert session.state()["done"] == 3
    assert table(path)[["label", "NOTE"]].to_numpy().tolist() == [
        ["2", "unsure; ask"],
        ["?", ""],
        ["0", ""],
    ]


def test_no_other_file_is_replaced(cli, tmp_path):
    (qrels := tmp_path / "mine.qrels").write_text("1 0 a 1\n")
    gold, threads = saved(tmp_path, gold=GOLD, threads=cqarank.read(ARABIC))
    before = [path.read_bytes() for path in (qrels, gold, threads)]
    for output in (qrels, gold):
        cli("judge", ARABIC, "-o", output, "--with=bm25").refused(output, "choose another -o")
    cli("judge", threads, "-o", threads, "--with=bm25").refused("an input too")
    cli("judge", ARABIC, "-o", tmp_path / "labels.xlsx", "--with=bm25").refused(".csv")
    cli("judge", "-o", tmp_path / "labels.csv").refused("nothing to judge")
    assert [path.read_bytes() for path in (qrels, gold, threads)] == before


def test_a_ranker_labels_and_the_file_says_so(cli, tmp_path):
    give(session_on(path := tmp_path / "labels.csv"), 2)
    done = cli("judge", ARABIC, "-o", path, "--with=bm25", "--budget=7")
    assert "bm25 (model)" in done.out
    person, model = table(path)[:1], table(path)[1:]
    assert (person["label"].item(), person["label_origin"].item()) == ("2", "human-labelled")
    assert (len(model), *set(model["label_origin"]), *set(model["judge"])) == (
        7,
        "model-labelled",
        "bm25",
    )
    both = model.merge(cqarank.rerank(ARABIC, "bm25"))
    assert (both["label"] == "1").tolist() == both["relevant"].tolist()
    cli("judge", ARABIC, "-o", path, "--with=bm25")
    assert len(table(path)) == 1 + len(GOLD)
    assert session_on(path).state()["done"] == 1


def test_a_language_model_is_sent_only_the_budget_and_its_silence_is_no_label(cli, tmp_path):
    unanswered = THREADS.candidates[assign(THREADS, budget=4).rows[0]].question

    def grading(_, request, __):
        reply = "I cannot say." if unanswered in request.fields["messages"][0]["content"] else "2"
        return 200, {"choices": [{"message": {"content": reply}}]}

    with standing_in(grading) as server:
        spec, path = f"llm:url={server.url}/v1,model=small,pause=0.01", tmp_path / "labels.csv"
        done = cli("judge", ARABIC, "-o", path, "--with", spec, "--budget=4")
    assert "llm will make 4 requests" in done.err
    assert table(path)[["label", "judge"]].to_numpy().tolist() == [["2", spec]] * 3


def test_a_run_may_be_the_judge_of_the_pairs_that_others_dispute(cli, tmp_path):
    oracle = GOLD.assign(score=0, relevant=GOLD["label"] > 0).drop(columns="label")
    runs = {name: cqarank.rerank(ARABIC, name) for name in ("bm25", "length")}
    files, path = saved(tmp_path, oracle=oracle, **runs), tmp_path / "labels.csv"
    line = ["judge", ARABIC, "-o", path, "--with=run:name=oracle", "--budget=10"]
    assert cli(*line, *(f"--run={file}" for file in files)).code == 0
    chosen = table(path)[["query_id", "candidate_id", "chosen"]]
    first, second = (chosen.merge(run)["rank"] for run in runs.values())
    assert (first != second).all()
    assert "chosen from runs' rankings" in cli("evaluate", path, *files[1:]).out


def test_merging_keeps_every_verdict_and_reports_agreement(cli, tmp_path):
    from sklearn.metrics import cohen_kappa_score

    other = GOLD.assign(label=np.where(np.arange(30) < 6, (GOLD["label"] == 0) * 1, GOLD["label"]))
    for name, labels in (("amal", GOLD), ("badr", other[:20])):
        (tmp_path / name).mkdir()
        saved(tmp_path / name, labels=as_labels(labels))
    line = ["judge", "-o", merged := tmp_path / "all.csv", "--json"]
    line += [f"--merge={tmp_path / name / 'labels.csv'}" for name in ("amal", "badr")]
    for _ in range(2):
        found = cli(*line).json()
        assert [judge["pairs"] for judge in found["judges"]] == [30, 20]
    [agreement] = found["agreement"]
    kappa = cohen_kappa_score(*((each["label"][:20] > 0).tolist() for each in (GOLD, other)))
    assert (agreement["same_relevance"], agreement["kappa"]) == pytest.approx((0.7, kappa))
    assert found["disputed"] == 6
    assert read_gold(merged).labels.grades.tolist() == [0] * 6 + GOLD["label"][6:].tolist()
    third = cli("judge", ARABIC, "-o", merged, "--merge", ARABIC)
    assert "kappa" in third.out
    assert read_gold(merged).labels.relevant.tolist() == (GOLD["label"] > 0).tolist()


def test_merging_never_turns_a_model_into_a_person(cli, tmp_path):
    cli("judge", ARABIC, "-o", model := tmp_path / "model.jsonl", "--with=bm25")
    cli("judge", "-o", merged := tmp_path / "all.csv", "--merge", model)
    assert set(table(merged)["label_origin"]) == {"model-labelled"}


def test_one_name_with_two_labels_for_a_pair_is_refused(cli, tmp_path):
    old, new = saved(
        tmp_path, old=as_labels(GOLD, judge="A"), new=as_labels(GOLD.assign(label=0), judge="A")
    )
    cli("judge", "-o", tmp_path / "all.csv", "--merge", old, "--merge", new).refused(
        "another label"
    )
    assert not (tmp_path / "all.csv").exists()
