"""`--then` and `--depth`."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cqarank
from cqarank.errors import InputError
from cqarank.systems.building import build_system
from cqarank.systems.recipe_writing import recipe_text
from cqarank.workflows.ranking import rerank
from tests.rankers.test_llm import obedient
from tests.stand_ins import standing_in
from tests.support import ARABIC, ENGLISH, make_threads

SCORES = st.sampled_from([-3e9, -1.0, 0.0, 1e-12, 0.25, 0.5, 1.0, 7.0, 3e9])


def ranking(text):
    """Each query's candidates, best first, from a run in JSON Lines."""
    return [[c["id"] for c in json.loads(line)["candidates"]] for line in text.splitlines()]


@given(st.lists(st.lists(st.tuples(SCORES, SCORES), max_size=7), min_size=1), st.integers(1, 8))
def test_the_top_is_rescored_and_the_rest_keep_their_order(table, depth):
    threads = make_threads(*(("q", [(str(a), str(b)) for a, b in rows]) for rows in table))
    read = []

    def first(pairs):
        return pairs["question"].astype(float)

    def second(pairs):
        read.extend(pairs["answer"])
        return pairs["answer"].astype(float)

    run = rerank(build_system(rankers=first, then=second, depth=depth), threads)
    assert len(read) == sum(min(len(rows), depth) for rows in table)
    for rows, place in zip(table, threads.pairs.slices(), strict=True):
        # Outside SemEval's files, the greater id wins a tie.
        order = sorted(range(len(rows)), key=lambda n: (-rows[n][0], -n))
        order[:depth] = sorted(order[:depth], key=lambda n: -rows[n][1])
        # trec_eval reads scores in single precision.
        assert (np.diff(run.scores[place][order].astype(np.float32)) < 0).all()
        assert run.scores[place][order[:1]].tolist() == [rows[n][1] for n in order[:1]]
        rest = run.decisions[place][order[depth:]]
        assert run.decisions[place][order[:depth]].all() or not rest.any()


def test_a_command_a_recipe_and_a_model_agree(cli, tmp_path):
    recipe, model = tmp_path / "recipe.toml", tmp_path / "model"
    options = ["--ranker=bm25", "--ranker=tfidf", "--then=length", "--depth=3"]
    system = build_system(rankers=["bm25", "tfidf"], then="length", depth=3)
    recipe.write_text(recipe_text(system))
    expected = cli("rerank", ARABIC, *options).out
    assert expected != cli("rerank", ARABIC, *options[:2]).out
    assert cli("train", ARABIC, *options, "-o", model).code == 0
    for choice in (["--recipe", recipe], ["--model", model], [*options, "--jobs=2"]):
        assert cli("rerank", ARABIC, *choice).out == expected
    deeper = cli("rerank", ARABIC, *options[:3], "--depth=4").out
    assert cli("rerank", ARABIC, "--recipe", recipe, "--depth=4").out == deeper != expected
    assert 'members = [\n    "fast",' in recipe_text(build_system(then="bm25"))


def test_a_model_can_be_the_first_stage(cli, tmp_path):
    assert cli("train", ARABIC, "-o", tmp_path).code == 0
    alone, both = (
        ranking(cli("rerank", ARABIC, "--model", tmp_path, "--format=jsonl", *more).out)
        for more in ([], ["--then=length", "--depth=3"])
    )
    assert alone != both
    assert [(set(ids[:3]), ids[3:]) for ids in alone] == [(set(ids[:3]), ids[3:]) for ids in both]


@pytest.mark.parametrize(("first", "second"), [("lexical", "bm25"), ("fast", "lexical")])
def test_either_stage_may_learn(first, second, tmp_path):
    system = build_system(rankers=first, then=second, depth=4)
    with pytest.raises(InputError, match="lexical must learn"):
        cqarank.rerank(ARABIC, system)
    cqarank.save_model(model := cqarank.train(ARABIC, system), tmp_path)
    reloaded = cqarank.load_model(tmp_path)
    assert cqarank.rerank(ARABIC, reloaded).equals(cqarank.rerank(ARABIC, model))
    assert np.isfinite(cqarank.crossval(ARABIC, system, folds=2)["score"]).all()


def test_it_is_explained_and_ablated(cli):
    options = ["--ranker=bm25", "--then=tfidf:side=translation", "--translation", ENGLISH]
    why = cli("rerank", ARABIC, *options, "--depth=2", "--explain", "--format=jsonl").out
    for candidate in json.loads(why.splitlines()[0])["candidates"]:
        stage = "bm25" if candidate["rank"] > 2 else "then tfidf:side=translation"
        assert candidate["members"][stage]["contribution"] == candidate["score"]
    assert "without bm25" in cli("ablate", ARABIC, *options).out


def test_a_typed_second_stage_gives_no_consent_to_a_recipe(cli, tmp_path, example):
    recipe = tmp_path / "recipe.toml"
    with standing_in(obedient) as typed, standing_in(obedient) as written:
        options = ["--recipe", recipe, f"--then=llm:url={typed.url}", "--depth=2"]
        recipe.write_text(f'members = ["llm:url={written.url}"]')
        cli("rerank", ARABIC, *options).refused(written.url, "--service URL")
        assert typed.requests == written.requests == []
        recipe.write_text('members = ["bm25"]')
        assert cli("rerank", ARABIC, *options, "--no-cache").code == 0
        assert len(typed.requests) == 2 * len(example.threads)


def test_mistakes_are_named(cli, tmp_path):
    assert "--depth has no effect" in cli("rerank", ARABIC, "--ranker=bm25", "--depth=3").err
    cli("rerank", ARABIC, "--then=bm25", "--then=tfidf").refused("--then once")
    (tmp_path / "r.toml").write_text('combiner = "cascade"\nmembers = ["bm25"]')
    cli("rerank", ARABIC, "--recipe", tmp_path / "r.toml").refused("line 2", "two members")
