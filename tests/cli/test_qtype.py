import csv
import json

import numpy as np
import pytest

from tests.support import ROOT

TREC, ARABIC, SMART, TREE = (
    ROOT / "examples" / name
    for name in ("questions.label", "questions.csv", "answer_types.json", "answer_types.tsv")
)


@pytest.fixture
def train(cli, tmp_path):
    def run(*arguments):
        outcome = cli("qtype", "train", *arguments, "-o", tmp_path / "model")
        assert outcome.code == 0, outcome.err
        return tmp_path / "model"

    return run


@pytest.fixture
def write(tmp_path):
    def run(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return run


def test_two_levels(cli, train, write):
    lines = write("new.txt", "Which village has a spa?\n\nHow many bones are in a hand?\n")
    found = cli("qtype", "predict", train(TREC), lines, "--json").json()
    assert [(each["id"], each["labels"], each["types"]) for each in found] == [
        (1, ["LOC"], ["LOC:city"]),
        (3, ["NUM"], ["NUM:count"]),
    ]
    assert sum(found[0]["probabilities"].values()) == pytest.approx(1)


def test_unseen_labels_count_as_wrong(cli, train, write):
    test = write("test.label", "NUM:count How many ribs ?\nNUM:dist How many miles ?\nDESC:x Why ?")
    outcome = cli("qtype", "evaluate", train(TREC), test, "--json")
    assert outcome.json()["accuracy"] == pytest.approx(2 / 3)
    assert outcome.json()["fine_accuracy"] == pytest.approx(1 / 3)
    assert "never saw, which count as wrong: 1 (DESC)" in outcome.err


def test_several_labels_reach_a_spreadsheet_as_text(cli, train, write, tmp_path):
    lines = write("new.txt", "ما سبب الإمساك وما علاجه؟\n=1+1\x1b[2J\n")
    assert cli("qtype", "predict", train(ARABIC), lines, "-o", tmp_path / "out.csv").code == 0
    both, formula = csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines())
    assert set(both["label"].split("; ")) == {"cause", "treatment"}
    assert formula["question"] == "'=1+1 [2J"


def test_a_smart_submission(cli, train, write):
    model = train(SMART, "--hierarchy", TREE)
    new = [
        {"id": 7, "question": "Which drug treats gout?"},
        {"id": 8, "question": None},
        {"id": "9", "question": "When was penicillin first given?"},
    ]
    outcome = cli("qtype", "predict", model, write("new.json", json.dumps(new)))
    drug, date = outcome.json()
    assert (drug["id"], drug["type"][:2]) == (7, ["ex:Drug", "ex:Substance"])
    assert date == {"id": "9", "category": "literal", "type": ["date"]}
    assert "no text, left out: 1 (8)" in outcome.err
    scores = cli("qtype", "evaluate", model, SMART, "--json").json()
    assert [scores[key] for key in ("accuracy", "ndcg5", "ndcg10")] == pytest.approx([1, 1, 1])


def test_merging_counts_repeats_and_unknown_types(cli, write, tmp_path):
    odd = write("odd.json", '[{"question": "Where?", "category": "resource", "type": ["ex:Spa"]}]')
    outcome = cli("qtype", "train", SMART, SMART, odd, "--hierarchy", TREE, "-o", tmp_path / "m")
    assert outcome.code == 0
    assert "same answer, left out: 13" in outcome.err
    assert "not in the hierarchy, ignored: 1 (ex:Spa)" in outcome.err
    assert "no known type" in outcome.err


def test_labels_that_look_like_slips_are_named(cli, write, tmp_path):
    table = write("slips.csv", "question,label\nWhy?,cause\nHow?,Cause.\nWhen?,time\n")
    outcome = cli("qtype", "train", table, "-o", tmp_path / "m")
    assert "differ only in spelling are separate classes: Cause." in outcome.err


def test_ndcg_needs_a_hierarchy(cli, train):
    model = train(SMART)
    outcome = cli("qtype", "evaluate", model, SMART, "--json")
    assert "ndcg5" not in outcome.json()
    assert "without --hierarchy" in outcome.err
    assert (
        cli("qtype", "evaluate", model, SMART, "--hierarchy", TREE, "--json").json()["ndcg5"] > 0.8
    )


def test_crossval_compares_six_learners(cli):
    outcome = cli("qtype", "crossval", TREC, "--folds", 2, "--json")
    assert len(outcome.json()) == 6
    for result in outcome.json():
        assert [sum(row.values()) for row in result["confusion"].values()] == [8, 8, 8]


def test_crossval_names_classes_rarer_than_the_folds(cli):
    outcome = cli("qtype", "crossval", TREC, "--learner", "svm")
    assert "fewer examples than folds: 3, namely HUM (8), LOC (8), NUM (8)" in outcome.err
    assert "svm: confusion matrix" in outcome.out


def test_crossval_cannot_learn_random_labels(cli, write):
    labels = np.random.default_rng(0).choice(["a", "b"], 200)
    rows = "".join(f"word{n} item{n},{label}\n" for n, label in enumerate(labels))
    table = write("noise.csv", "question,label\n" + 2 * rows)
    [result] = cli("qtype", "crossval", table, "--learner", "svm", "--folds", 4, "--json").json()
    assert result["accuracy"] < 0.65


def test_refusals(cli, train, write, tmp_path):
    cli("qtype", "crossval", TREC, "--folds", 30).refused("24 questions", "30 folds")
    cli("qtype", "crossval", TREC, "--learner", "svn").refused("did you mean 'svm'")
    one_class = write("one.csv", "question,label\nWhy?,a\nHow?,a\n")
    cli("qtype", "train", one_class, "-o", tmp_path / "m").refused("two classes")
    cli("qtype", "train", TREC, "-o", tmp_path).refused("choose another folder")
    cli("qtype", "predict", tmp_path, TREC).refused("no question-type model")
    cli("qtype", "predict", train(TREC), one_class, "-o", one_class).refused("an input too")


def test_trec_reaches_its_targets(cli, train, data):
    model = train(data / "question-types/train_5500.label")
    scores = cli("qtype", "evaluate", model, data / "question-types/TREC_10.label", "--json").json()
    assert scores["accuracy"] >= 0.92
    assert scores["fine_accuracy"] >= 0.85


def test_smart_reaches_its_targets(cli, train, data):
    folder = data / "question-types"
    model = train(
        folder / "smarttask_dbpedia_train.json", "--hierarchy", folder / "dbpedia_types.tsv"
    )
    scores = cli(
        "qtype", "evaluate", model, folder / "smarttask_dbpedia_test.json", "--json"
    ).json()
    assert scores["accuracy"] >= 0.95
    assert scores["ndcg5"] >= 0.76
    assert scores["ndcg10"] >= 0.75


def test_mentalqa_loads_as_it_is(cli, train, data):
    table = data / "question-types/mentalqa_train_dev.tsv"
    scores = cli("qtype", "evaluate", train(table), table, "--json").json()
    assert (scores["questions"], list(scores["labels"])) == (350, list("ABCDEFZ"))
