import gzip
import json
import math
import os
import re
import sys

import pandas as pd
import pytest

import cqarank
from cqarank.storage.shipped import RULES
from tests.support import ARABIC, ENGLISH, TEST_2017, run_process

OFFICIAL_LINE = re.compile(r"\S+\t\S+\t\d+\t[-\d.eE]+\t(true|false)")


def test_a_run_has_the_official_form_and_order(cli):
    lines = cli("rerank", ARABIC).out.splitlines()
    assert all(map(OFFICIAL_LINE.fullmatch, lines))
    assert [line.split()[:2] for line in lines[:2]] == [["1", "11"], ["1", "12"]]


def test_a_huge_score_is_written_without_a_plus_sign(tmp_path):
    run = pd.DataFrame({"query_id": [1], "candidate_id": [2], "score": [1e30], "relevant": [True]})
    cqarank.write_run(run, tmp_path / "run.pred")
    assert OFFICIAL_LINE.fullmatch((tmp_path / "run.pred").read_text().strip())


@pytest.mark.parametrize("name", ["a.trec", "a.jsonl", "a.csv", "a.tsv", "a.pred.gz"])
def test_every_run_format_scores_alike(cli, tmp_path, name):
    runs = [tmp_path / "a.pred", tmp_path / name]
    for run in runs:
        assert cli("rerank", ARABIC, "-o", run).code == 0
    first, second = cli("evaluate", ARABIC, *runs, "--json").json()
    assert first["map"] == second["map"] > 0.7


def test_gzip_on_standard_input(cli):
    done = run_process("rerank", "-", input=gzip.compress(ARABIC.read_bytes()), encoding=None)
    assert done.stdout.decode() == cli("rerank", ARABIC).out


def test_a_terminal_gets_a_readable_ranking(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    first = cli("rerank", ENGLISH).out.splitlines()[:3]
    assert first[0].startswith("Query 1:")
    assert first[2].split()[0] == "1"
    assert "migraine" in first[2]


def test_repeated_pairs_get_one_line_and_one_warning(cli, data):
    done = cli("rerank", data / TEST_2017, "--ranker", "bm25")
    assert len(done.out.splitlines()) == 12_581
    assert done.err.count("warning") == 1
    assert "19 repeated" in done.err


def test_empty_texts_and_empty_threads_are_ordinary(cli, tmp_path):
    threads = [
        {"id": "1", "query": "", "candidates": [{"id": "a", "question": ""}]},
        {"id": "2", "query": "fever", "candidates": []},
    ]
    (tmp_path / "in").write_text("\n".join(map(json.dumps, threads)))
    done = cli("rerank", tmp_path / "in", "--format=jsonl")
    assert [len(json.loads(line)["candidates"]) for line in done.out.splitlines()] == [1, 0]
    assert not done.err


def test_an_id_cannot_run_as_a_formula(cli, tmp_path):
    thread = {"id": "=1+1", "query": "a", "candidates": [{"id": "@x", "question": "a", "label": 1}]}
    source, run = tmp_path / "in", tmp_path / "run.csv"
    source.write_text(json.dumps(thread))
    cli("rerank", source, "-o", run)
    assert run.read_text().splitlines()[1].startswith("'=1+1,'@x,")
    assert cli("evaluate", source, run, "--json").json()[0]["map"] == 1


def test_the_input_is_never_overwritten(cli, tmp_path):
    source = tmp_path / "in.jsonl"
    source.write_bytes(ENGLISH.read_bytes())
    cli("rerank", source, "-o", source).refused("an input too")
    assert source.read_bytes() == ENGLISH.read_bytes()


def test_a_model_is_never_overwritten_by_its_run(cli, tmp_path):
    cli("train", ARABIC, "--ranker=bm25", "-o", tmp_path)
    cli("rerank", ARABIC, "--model", tmp_path, "-o", tmp_path / "manifest.json").refused("input")


def test_options_override_a_recipes_own(cli, tmp_path):
    (tmp_path / "r.toml").write_text('members = ["rules:rules=moved"]')
    assert cli("rerank", ARABIC, "--recipe", tmp_path / "r.toml", "--rules", RULES).code == 0


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        (["--ranker", "bm52"], "did you mean 'bm25'"),
        (["--ranker", "bm25:feild=both"], "did you mean 'field'"),
        (["--ranker", "bm25:b=2"], "from 0 to 1"),
        (["--preset", "fats"], "did you mean 'fast'"),
        (["--preset", "fast", "--model", "some"], "only one"),
        (["--preset", "fast", "--ranker", "terms"], "has terms already"),
        (["--ranker", "lexical"], "run `train`"),
        (["--ranker", "bm25:side=translation"], "--translation"),
        (["--prior", "2"], "prior"),
        (["-o", "no/folder/x.pred"], "does not exist"),
    ],
)
def test_a_bad_option_is_refused(cli, options, phrase):
    cli("rerank", ARABIC, *options).refused(phrase)


@pytest.mark.parametrize(
    "text",
    [
        'members = ["bm25", "tfidf"]\nscoring = "max"\n',
        '\ufeff# Mine\r\n\r\nMembers = [\r\n  "BM25",\r\n  "tfidf",\r\n]\r\nSCORING = "Max"',
    ],
)
def test_a_recipe_as_people_type_it(cli, tmp_path, text):
    (tmp_path / "r.toml").write_text(text, "utf-8", newline="")
    runs = {name: cqarank.rerank(ARABIC, name) for name in ("bm25", "tfidf")}
    cli("rerank", ARABIC, "--recipe", tmp_path / "r.toml", "-o", tmp_path / "run.csv")
    ours = pd.read_csv(tmp_path / "run.csv").sort_values("candidate_id")["score"]
    assert ours.tolist() == pytest.approx(cqarank.fuse(runs, scoring="max")["score"].tolist())


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ('members = ["bm25"]\nscorng = "max"', ["line 2", "did you mean 'scoring'"]),
        ('members = [\n"bm25",\n"tfdf"]', ["line 3", "did you mean 'tfidf'"]),
        ("members = [bm25]", ["line 1", "not a recipe"]),
        ('format = 2\nmembers = ["bm25"]', ["upgrade"]),
    ],
)
def test_a_bad_recipe_is_refused(cli, tmp_path, text, phrases):
    (tmp_path / "r.toml").write_text(text)
    cli("rerank", ARABIC, "--recipe", tmp_path / "r.toml").refused("r.toml", *phrases)


def test_contributions_add_up_to_each_score(cli):
    record = json.loads(cli("rerank", ARABIC, "--explain", "--format=jsonl").out.splitlines()[0])
    for candidate in record["candidates"]:
        log_odds = sum(part["contribution"] for part in candidate["members"].values())
        assert candidate["score"] == pytest.approx(1 / (1 + math.exp(-log_odds)))


def test_an_explanation_is_printed_beside_the_run(cli, tmp_path):
    done = cli("rerank", ARABIC, "--explain", "-o", tmp_path / "run.pred")
    assert "migraine" in done.out
    assert "ar.treatment" in done.out
    assert (tmp_path / "run.pred").read_text() == cli("rerank", ARABIC).out


@pytest.mark.parametrize("option", ["--rules", "--lexicon"])
def test_rules_and_terms_have_an_effect_on_explanations_alone(cli, tmp_path, option):
    cli("rules", "init", tmp_path / "mine")
    command = "rerank", ARABIC, "--ranker", "bm25", option, tmp_path / "mine"
    assert f"{option} has no effect" in cli(*command).err
    for extra in (["--explain"], ["--report", tmp_path / "report.md"]):
        done = cli(*command, *extra)
        assert (done.code, done.err) == (0, "")


def test_a_members_run_is_never_overwritten(cli, tmp_path):
    run, recipe = tmp_path / "other.pred", tmp_path / "r.toml"
    cli("rerank", ARABIC, "-o", run)
    recipe.write_text('members = ["bm25", "run:name=other"]')
    for command in ("rerank", "crossval"):
        cli(command, ARABIC, "--recipe", recipe, "--run", run, "-o", run).refused("an input too")


def test_help_loads_no_heavy_library():
    done = run_process("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "rerank" in done.stdout
    assert "numpy" not in done.stderr
