"""What a release stored must open in every later one. A new format gets a new folder.

Each folder's scores, hits and types are what that release gave for the files beside them.
"""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import cqarank
from cqarank.workflows.archive import load_archive
from tests.support import ENGLISH

pytestmark = pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("format-*")), ids=lambda p: p.name
)


def ranks(run, scores):
    return scores.groupby(run["query_id"]).rank(ascending=False).tolist()


def read_json(path):
    return json.loads(path.read_bytes())


def test_a_stored_model_and_its_recipe_rank_as_they_did(folder):
    stored = pd.read_csv(folder / "run.csv").sort_values("candidate_id")["score"].to_numpy()
    run = cqarank.rerank(ENGLISH, cqarank.load_model(folder / "model"))
    assert run["rank"].tolist() == ranks(run, pd.Series(stored))
    # A recipe holds no analyser, and so takes today's default.
    retrained = cqarank.train(ENGLISH, cqarank.build_system(recipe=folder / "recipe.toml"))
    assert cqarank.rerank(ENGLISH, retrained)["score"].corr(pd.Series(stored), "spearman") > 0.9


def test_the_default_model_ranks_arabic_as_it_did(folder):
    run = cqarank.rerank(folder / "threads.jsonl", cqarank.load_model(folder / "fast"))
    assert run["rank"].tolist() == ranks(run, pd.read_csv(folder / "scores.csv")["fast"])


def test_each_atomic_ranker_scores_as_it_did(folder):
    stored, fusion = pd.read_csv(folder / "scores.csv"), cqarank.load_model(folder / "atomic")
    for column, model in {"atomic": fusion, **{m.kind: m for m in fusion.members}}.items():
        model.trained_ = True
        scores = cqarank.rerank(folder / "threads.jsonl", model)["score"]
        # LSI works in single precision.
        tolerance = 1e-6 if column in ("lsi", "atomic") else 1e-9
        assert scores.tolist() == pytest.approx(stored[column].tolist(), abs=tolerance), column


def test_a_fusion_of_ranks_breaks_its_members_ties_as_it_did(folder, tmp_path):
    stored, model = pd.read_csv(folder / "ranks.csv"), cqarank.load_model(folder / "ranks")
    cqarank.save_model(model, tmp_path / "again")
    for each in (model, cqarank.load_model(tmp_path / "again")):
        scores = cqarank.rerank(folder / "threads.jsonl", each)["score"]
        assert scores.tolist() == pytest.approx(stored["score"].tolist(), abs=1e-12)
    assert cqarank.train(folder / "threads.jsonl", model).kind == "fusion"


def test_rule_and_lexicon_files_give_the_scores_that_they_did(folder):
    files = {"rules": folder / "rules", "lexicon": [folder / "lexicon"]}
    run = cqarank.rerank(folder / "threads.jsonl", cqarank.build_system(rankers="rules", **files))
    assert run["score"].tolist() == pytest.approx(
        pd.read_csv(folder / "scores.csv")["rules"].tolist()
    )


def test_an_index_finds_what_it_did_and_is_converted_only_by_an_update(folder, cli, tmp_path):
    index = shutil.copytree(folder / "index", tmp_path / "index")
    before = sorted(index.iterdir())
    for question, ids in read_json(folder / "retrieved.json").items():
        asked = cli("ask", index, question, "--json")
        assert "cqarank update" in asked.err
        assert {each["id"] for each in asked.json()["candidates"][: len(ids) + 2]} >= set(ids)
    assert sorted(index.iterdir()) == before
    assert cli("update", index, "--json").json()["posts"] == 12
    assert not list(index.glob("*.npz"))
    assert cli("ask", index, question, "--json") == asked._replace(err="")
    pairs = cqarank.read(folder / "threads.jsonl")[["question", "answer"]].to_numpy().tolist()
    kept = [[post.question, post.answer] for post in load_archive(index).current().posts()]
    assert sorted(kept) == sorted(pairs)


def test_a_question_type_model_predicts_as_it_did(folder, cli, tmp_path):
    for stored in read_json(folder / "types.json"):
        (tmp_path / "asked.txt").write_text(stored["question"], "utf-8")
        [found] = json.loads(
            cli("qtype", "predict", folder / "types", tmp_path / "asked.txt", "--json").out
        )
        assert found["probabilities"] == pytest.approx(stored["probabilities"], abs=1e-6)
