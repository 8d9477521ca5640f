"""A function, an instance, a DataFrame, a model or a preset's name serves wherever a spec does."""

import subprocess
import sys
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import pytest

import cqarank
from cqarank.rankers.base import fitted
from cqarank.rankers.words.bm25 import Bm25
from tests.support import ARABIC

PAIRS = cqarank.read(ARABIC)
LENGTHS = PAIRS["question"].str.len().tolist()


def longest(pairs):
    return pairs["question"].str.len()


class Longest(cqarank.Ranker):
    def __init__(self, sign=1):
        self.sign = sign

    def _score(self, threads):
        return [self.sign * len(text) for text in threads.texts("question")]


FORMS = {
    "function": longest,
    "instance": Longest(),
    "frame": PAIRS.assign(score=LENGTHS).sample(frac=1, random_state=0),
    "model": cqarank.train(ARABIC, Longest()),
}


@pytest.fixture(params=FORMS)
def own(request):
    return FORMS[request.param]


def scores(system):
    return cqarank.rerank(PAIRS, system)["score"].to_numpy()


def scaled(values):
    grouped = pd.Series(values).groupby(PAIRS["query_id"])
    return grouped.transform(lambda v: (v - v.min()) / (v.max() - v.min())).to_numpy()


def test_it_serves_alone_in_lists_and_in_recipes(own):
    assert scores(own).tolist() == scores([own]).tolist() == LENGTHS
    assert scores(cqarank.train(PAIRS, own)).tolist() == LENGTHS
    assert cqarank.crossval(PAIRS, own)["score"].tolist() == LENGTHS
    mine, bm25 = scaled(LENGTHS), scaled(scores("bm25"))
    assert scores([own, "bm25"]) == pytest.approx((mine + bm25) / 2)
    recipe = {"members": [own, "bm25"], "scoring": "max"}
    for system in (recipe, cqarank.build_system(recipe=recipe)):
        assert scores(system) == pytest.approx(np.maximum(mine, bm25))


def test_it_is_searched_learned_and_added_to_a_preset(own):
    found = cqarank.search(PAIRS, {"mine": own, "other": "bm25"}, folds=2, include=["mine"])
    alone = cqarank.evaluate(PAIRS, cqarank.rerank(PAIRS, longest))["map"].iloc[0]
    assert found.members[0].metrics["map"] == pytest.approx(alone)
    assert len(scores(found.system())) == len(PAIRS)
    extended = cqarank.build_system(preset="fast", rankers={"mine": own})
    assert not np.allclose(scores(extended), scores("fast"))
    assert any("mine" in name for name in cqarank.train(PAIRS, extended).learned_weights())


def test_a_preset_is_a_member_by_its_name(cli, tmp_path):
    fused = (scaled(scores("fast")) + scaled(scores("bm25"))) / 2
    (recipe := tmp_path / "r.toml").write_text('members = ["fast", "bm25"]')
    assert scores(["fast", "bm25"]) == pytest.approx(fused)
    assert scores(cqarank.build_system(recipe=recipe)) == pytest.approx(fused)
    assert cli("rerank", ARABIC, "--ranker=fast").out == cli("rerank", ARABIC).out
    assert cli("rerank", ARABIC, "--ranker=fast:prior=0.05") == cli(
        "rerank", ARABIC, "--prior=0.05"
    )
    cli("rerank", ARABIC, "--ranker=fsat").refused("did you mean 'fast'")

    members = ["--ranker=fast", "--ranker=bm25", "--include=fast", "--folds=3", "--seed=4"]
    found = cli("search", ARABIC, *members, "-o", recipe, "--json").json()
    assert [member["name"] for member in found["members"]] == ["fast", "bm25"]
    assert '"fast:seed=4"' in recipe.read_text()
    assert cli("train", ARABIC, "--recipe", recipe, "-o", tmp_path / "model").code == 0
    assert cli("rerank", ARABIC, "--model", tmp_path / "model", "--explain").code == 0


def test_a_preset_is_described(cli):
    shown = cli("rankers", "fast", "paper").out
    assert all(word in shown for word in ("qa2vec", "comments", "learned", "lda:analyser=lemma"))


def test_a_model_stays_as_trained_among_members(tmp_path):
    model = cqarank.train(PAIRS.head(20), "lexical")
    both = cqarank.train(PAIRS, cqarank.build_system(rankers=[model, "bm25"], seed=3))
    cqarank.save_model(both, tmp_path)
    expected = (scaled(scores(model)) + scaled(scores("bm25"))) / 2
    assert scores(cqarank.load_model(tmp_path)) == pytest.approx(expected)


def test_a_model_keeps_a_frames_scores_until_a_run_replaces_them(tmp_path):
    model, run = tmp_path / "model", tmp_path / "run.pred"
    cqarank.save_model(cqarank.train(PAIRS, [FORMS["frame"], "bm25"]), model)
    assert scores(cqarank.load_model(model)).tolist() == scores([longest, "bm25"]).tolist()
    cqarank.write_run(cqarank.rerank(PAIRS, "tfidf"), run)
    replaced = cqarank.build_system(model=model, runs=f"scores={run}")
    assert scores(replaced) == pytest.approx(scores(["tfidf", "bm25"]), abs=1e-4)


def test_an_instance_is_left_as_it_was():
    given = Bm25()
    cqarank.rerank(PAIRS, cqarank.build_system(rankers=[given], language="fr"))
    assert str(given) == "bm25"


def test_labels_reach_neither_a_function_nor_a_frames_decisions():
    seen = set()

    def spy(pairs):
        seen.update(pairs.columns)
        return longest(pairs)

    pairs = PAIRS.assign(gold=PAIRS["label"], votes=LENGTHS)
    cqarank.crossval(pairs, cqarank.build_system(preset="fast", rankers=[spy]), folds=3)
    assert seen == {"query_id", "candidate_id", "query", "question", "answer", "position", "votes"}
    frame = PAIRS.assign(score=LENGTHS, label=PAIRS["label"].clip(upper=1))
    bare = frame[["query_id", "candidate_id", "label", "score"]]
    for each in (bare, frame.rename(columns={"label": "relevant"})):
        pd.testing.assert_frame_equal(cqarank.rerank(PAIRS, each), cqarank.rerank(PAIRS, longest))
    assert "accuracy" not in cqarank.evaluate(PAIRS, frame)


def sorting_in_place(pairs):
    pairs.sort_values("question", inplace=True)
    return longest(pairs).to_numpy()


@pytest.mark.parametrize(
    "function",
    [
        lambda pairs: longest(pairs).sort_values(),
        lambda pairs: longest(pairs).to_numpy()[:, None],
        lambda pairs: map(len, pairs["question"]),
        lambda pairs: pairs.assign(score=longest(pairs)).sort_values("score", ignore_index=True),
        sorting_in_place,
    ],
)
def test_scores_find_their_pairs(function):
    assert scores(function).tolist() == LENGTHS


def renumbering(pairs):
    pairs.sort_values("question", inplace=True, ignore_index=True)
    return longest(pairs)


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (lambda pairs: [1, 2], "lambda gave 2 scores; return one number a pair, for the 30"),
        (lambda pairs: None, "gave None"),
        (lambda pairs: pairs["question"], "non-numeric scores"),
        (lambda pairs: longest(pairs).where(pairs.index != 3), "NaN or infinity for 1 "),
        (lambda pairs: longest(pairs).set_axis(pairs["candidate_id"]), "the index of lambda's"),
        (lambda pairs: pairs.assign(score=1).head(3), "lacks 27"),
        (renumbering, "renumbering changed its pairs"),
        (Longest(np.nan), "longest gave NaN"),
        (Longest, "give an instance"),
        (PAIRS, "no column named score"),
        (FORMS["frame"].head(5), "lacks 25"),
        ([0.5, 0.2], "a float is no ranker"),
        (ARABIC, "a path is no ranker"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_ranker_is_explained(system, message):
    with pytest.raises(cqarank.InputError, match=message):
        cqarank.rerank(PAIRS, system)


def test_an_edit_is_never_answered_from_the_cache():
    def forms(sign):
        frame = PAIRS.assign(score=np.multiply(LENGTHS, sign))
        nested = {"members": [frame]}
        return [lambda pairs: sign * longest(pairs), Longest(sign), frame, nested, Longest(sign)]

    for sign in (1, -1):
        found = cqarank.search(PAIRS, forms(sign), folds=2, max_size=1)
        expected = cqarank.evaluate(PAIRS, cqarank.rerank(PAIRS, Longest(sign)))["map"].iloc[0]
        assert [member.metrics["map"] for member in found.members] == pytest.approx([expected] * 5)
    assert found.members[-1].name == "longest 2"


@pytest.mark.parametrize("member", ["function", "trained", "os:system", "shared"])
def test_a_recipe_file_names_no_code(cli, tmp_path, member):
    (tmp_path / "r.toml").write_text(f'members = ["{member}"]')
    cli("rerank", ARABIC, "--recipe", tmp_path / "r.toml").refused("line 1")


@dataclass(eq=False, kw_only=True)
class Keeper(cqarank.Ranker):
    kind = "keeper"

    kept_: dict[str, float] = fitted()

    def _fit(self, threads):
        self.kept_ = {"factor": 2.0}

    def _score(self, threads):
        return self.kept_["factor"] * threads.positions


class Unnamed(Bm25):
    pass


def keeping(**state):
    model = cqarank.train(PAIRS, Keeper())
    vars(model).update(state)
    return model


@pytest.mark.parametrize(
    ("make", "own_classes", "message"),
    [
        (lambda: cqarank.train(PAIRS, [partial(longest), "bm25"]), True, "longest is a function"),
        (lambda: cqarank.train(PAIRS, Unnamed()), True, "`kind` of its own"),
        (lambda: cqarank.train(PAIRS, [Keeper(), "bm25"]), False, "only this program defines"),
        (lambda: keeping(kept_={"a": object()}), True, "Keeper cannot be saved"),
        (lambda: keeping(kept_={1: 2.0}), True, "keys that are not text"),
        (lambda: keeping(kept_=np.array([None])), True, "array of objects"),
        (lambda: keeping(table=[1]), True, "would lose Keeper.table"),
        (lambda: longest, True, "model cannot take function"),
    ],
)
def test_what_could_not_be_opened_is_not_saved(make, own_classes, message, tmp_path):
    with pytest.raises(cqarank.InputError, match=message):
        cqarank.save_model(make(), tmp_path / "model", own_classes=own_classes)
    assert not list(tmp_path.iterdir())


def test_a_program_that_defines_the_class_opens_its_model(tmp_path):
    cqarank.save_model(keeping(), tmp_path, own_classes=True)
    program = (
        "import cqarank, sys\n"
        "from dataclasses import dataclass, field\n"
        "@dataclass(eq=False, kw_only=True)\n"
        "class Keeper(cqarank.Ranker):\n"
        "    kind = 'keeper'\n"
        "    kept_: dict[str, float] = field(init=False)\n"
        "    _score = None\n"
        "print(cqarank.load_model(sys.argv[1]).kept_)"
    )
    shown = subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True)
    assert shown == "{'factor': 2.0}\n"
