"""What a release stored must open in every later one. A new format gets a new folder.

Each folder's scores, hits and types are what that release gave for the files beside them. A
converted model runs on today's code, so its scores may move a little.
"""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import cqarank
from cqarank.workflows.forum.indexing import load_archive
from tests.support import ENGLISH

pytestmark = pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("format-*")), ids=lambda p: p.name
)


def agreement(run, stored):
    """The mean rank correlation within a query."""
    queries = pd.DataFrame({"new": run["score"], "old": stored}).groupby(run["query_id"])
    return pd.Series([each["new"].corr(each["old"], "spearman") for _, each in queries]).mean()


def read_json(path):
    return json.loads(path.read_bytes())


def test_a_stored_model_and_its_recipe_rank_as_they_did(folder, tmp_path):
    stored = pd.read_csv(folder / "run.csv").sort_values("candidate_id")["score"].to_numpy()
    run = cqarank.rerank(ENGLISH, model := cqarank.load_model(folder / "model"))
    assert agreement(run, stored) > 0.9
    assert (run["score"] - stored).abs().mean() < 0.1
    cqarank.save_model(model, tmp_path / "again")
    assert cqarank.rerank(ENGLISH, cqarank.load_model(tmp_path / "again")).equals(run)
    retrained = cqarank.train(ENGLISH, cqarank.build_system(recipe=folder / "recipe.toml"))
    assert agreement(cqarank.rerank(ENGLISH, retrained), stored) > 0.8


def test_the_default_model_ranks_arabic_as_it_did_and_can_be_trained_again(folder, monkeypatch):
    monkeypatch.chdir(folder)
    threads, model = folder / "threads.jsonl", cqarank.load_model(folder / "fast")
    stored = pd.read_csv(folder / "scores.csv")["fast"]
    assert agreement(cqarank.rerank(threads, model), stored) > 0.9
    assert cqarank.rerank(threads, cqarank.train(threads, model))["score"].between(0, 1).all()


def test_a_first_release_model_that_the_second_saved_again_opens(folder):
    first = cqarank.load_model(folder.with_name("format-1") / "model")
    again = cqarank.load_model(folder.with_name("format-2") / "resaved")
    assert cqarank.rerank(ENGLISH, first).equals(cqarank.rerank(ENGLISH, again))


def test_each_atomic_ranker_scores_as_it_did(folder):
    stored, fusion = pd.read_csv(folder / "scores.csv"), cqarank.load_model(folder / "atomic")
    for column, model in {"atomic": fusion, **{m.kind: m for m in fusion.members}}.items():
        model.trained_ = True
        scores = cqarank.rerank(folder / "threads.jsonl", model)["score"]
        # Format 1 weighed a number as a rare word, and passages now end elsewhere.
        moved = column in ("atomic", "topical", "lexical", "passage", "entailment")
        # LSI works in single precision.
        assert (scores - stored[column]).abs().median() < (0.05 if moved else 1e-6), column
        assert scores.corr(stored[column]) > (0.8 if moved else 0.999), column


def test_a_fusion_of_ranks_keeps_its_scores_but_for_ties(folder):
    stored, model = pd.read_csv(folder / "ranks.csv"), cqarank.load_model(folder / "ranks")
    scores = cqarank.rerank(folder / "threads.jsonl", model)["score"]
    assert scores.sum() == pytest.approx(stored["score"].sum())
    assert scores.tolist() == pytest.approx(stored["score"].tolist(), rel=0.05)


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
        assert {each["id"] for each in asked.json()["candidates"][:3]} >= set(ids[:2])
    assert sorted(index.iterdir()) == before
    assert cli("update", index, "--json").json()["posts"] == 12
    assert not set(before) & set(index.iterdir()) - {index / "manifest.json"}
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
