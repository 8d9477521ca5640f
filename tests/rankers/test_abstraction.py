"""What any ranker gets from the base class, ours or a user's."""

import json
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest

import cqarank
from cqarank.combination.ensemble import Ensemble
from cqarank.rankers.base import fitted
from cqarank.rankers.options import option
from cqarank.rankers.words.bm25 import Bm25
from cqarank.workflows.ranking import rerank
from tests.support import ARABIC, ENGLISH


@dataclass(eq=False, kw_only=True)
class Product(Ensemble):
    """The product of the members' scores, each over its highest."""

    kind = "product"

    floor: float = option(0.1, "Added to each factor", 0, 1)
    peaks_: list[float] = fitted()

    def learned_weights(self):
        return {str(m): 1 / peak for m, peak in zip(self.members, self.peaks_, strict=True)}

    def _fit(self, threads):
        super()._fit(threads)
        self.peaks_ = [float(run.scores.max()) for run in self.member_runs(threads)]

    def _score(self, threads):
        runs = zip(self.member_runs(threads), self.peaks_, strict=True)
        return np.prod([run.scores / peak + self.floor for run, peak in runs], axis=0)


def test_a_new_combiner_is_saved_loaded_inspected_and_explained(cli, tmp_path):
    recipe, model, why = tmp_path / "product.toml", tmp_path / "model", tmp_path / "why.jsonl"
    recipe.write_text('combiner = "product"\nfloor = 0.2\nmembers = ["bm25", "terms"]')
    assert cli("train", ARABIC, "--recipe", recipe, "-o", model).code == 0
    whole, *members = cli("inspect", model, "--json").json()
    assert whole["part"] == "product:floor=0.2"
    assert list(whole["weights"]) == [member["part"] for member in members] == ["bm25", "terms"]

    assert cli("rerank", ARABIC, "--model", model, "--explain", "-o", why).code == 0
    best = json.loads(why.read_text().splitlines()[0])["candidates"][0]
    assert sum(p["contribution"] for p in best["members"].values()) == pytest.approx(best["score"])
    assert best["members"]["bm25"]["contribution"] > 0
    direct = cqarank.rerank(ARABIC, cqarank.build_system(recipe=recipe))
    assert best["score"] == direct[direct["rank"] == 1]["score"].iloc[0]


@pytest.mark.parametrize(("name", "value"), [("b", 7), ("field", "nope"), ("k1", "much")])
def test_options_are_checked_however_they_are_set(name, value):
    with pytest.raises(cqarank.InputError, match=f"bm25: {name} cannot be"):
        Bm25(**{name: value})
    with pytest.raises(cqarank.InputError, match=f"bm25: {name} cannot be"):
        setattr(Bm25(), name, value)


@pytest.mark.parametrize("system", [{"rankers": ["bm25"]}, {"rankers": ["rules"]}, {}])
def test_scoring_before_fitting_says_so(system, example):
    with pytest.raises(cqarank.InputError, match="is not fitted; call fit"):
        cqarank.build_system(**system).score(example.threads)


def test_results_follow_an_option_that_changes(example):
    threads = example.threads
    fusion = cqarank.build_system(rankers=["bm25", "tfidf"]).fit(threads)
    before = fusion.score(threads).scores
    fusion.members[0].k1 = 0
    fresh = rerank(cqarank.build_system(rankers=["bm25:k1=0", "tfidf"]), threads).scores
    assert fusion.score(threads).scores.tolist() == fresh.tolist() != before.tolist()


def test_a_seed_of_zero_overrides_a_recipe(cli, tmp_path):
    (tmp_path / "r.toml").write_text('members = ["lsi:seed=5", "bm25"]')

    def first_member(*options):
        cli("train", ARABIC, "--recipe", tmp_path / "r.toml", "-o", tmp_path / "model", *options)
        return cli("inspect", tmp_path / "model", "--json").json()[1]["part"]

    assert (first_member(), first_member("--seed", 0)) == ("lsi:seed=5", "lsi")


GROWTH = """
import gc, sys
import cqarank
from cqarank.formats.thread_reader import ThreadReader
from cqarank.workflows.ranking import rerank

threads = ThreadReader(translation=sys.argv[2:]).load(sys.argv[1]).threads.take([0])
system = cqarank.build_system()

def held_after(reranks):
    for _ in range(reranks):
        rerank(system, threads)
    gc.collect()
    return sys.getallocatedblocks()

before = held_after(50)
print(held_after(1_000) - before)
"""


def test_a_thousand_reranks_of_one_input_do_not_grow_memory(monkeypatch):
    """In a process of its own, where no thread or cache of another test allocates."""
    monkeypatch.setenv("PYTHONHASHSEED", "0")
    # One array kept from each rerank would be over a thousand blocks.
    assert int(subprocess.check_output([sys.executable, "-c", GROWTH, ARABIC, ENGLISH])) < 900
