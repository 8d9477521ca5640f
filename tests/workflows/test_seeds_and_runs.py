"""Repeating with several seeds, and trying the variants of run files with no text."""

from dataclasses import dataclass

import numpy as np
import pytest

import cqarank
from cqarank.rankers.options import option
from tests.evaluation.pools import made_up_gold, made_up_run, saved

GOLD = made_up_gold(30, 8)
PAIRS = GOLD.assign(query="fever", question="cough")
RUNS = {
    name: made_up_run(GOLD, signal, 1 + n)
    for n, (name, signal) in enumerate({"a": 2, "b": 1, "c": 0}.items())
}
AS_TREC = {"candidate_id": "docno"}


@dataclass(eq=False, kw_only=True)
class Lucky(cqarank.Ranker):
    seed: int = option(0, "Seeds its scores", 0)

    def _score(self, threads):
        return np.random.default_rng(self.seed).random(len(threads.pairs))


def figure(gold, run, metric="map"):
    return cqarank.evaluate(gold, run, metrics=metric)[metric].iloc[0]


def test_crossval_gives_each_seeds_figure_and_their_mean_scores():
    def system(step):
        return {"members": [Lucky(seed=1 + step), Lucky(seed=5 + step)], "weighting": "learned"}

    averaged = cqarank.crossval(PAIRS, system(0), folds=3, seed=4, seeds=3)
    runs = [cqarank.crossval(PAIRS, system(step), folds=3, seed=4 + step) for step in range(3)]
    maps, record = [figure(GOLD, run) for run in runs], averaged.attrs["seeds"]
    assert [(each["seed"], each["map"]) for each in record["by_seed"]] == list(enumerate(maps, 4))
    assert list(record["spread"]["map"].values()) == pytest.approx(
        [np.mean(maps), np.std(maps, ddof=1), min(maps), max(maps)]
    )
    assert averaged["score"].tolist() == pytest.approx(sum(run["score"] for run in runs) / 3)
    assert record["combined"]["map"] == figure(GOLD, averaged)


def test_the_command_prints_the_spread_and_writes_the_run(cli, tmp_path):
    [file], run = saved(tmp_path, threads=PAIRS), tmp_path / "run.pred"
    line = ["crossval", file, "--ranker=length"]
    assert "standard deviation" in cli(*line, "--seeds=2", "-o", run).out
    assert len(run.read_text().splitlines()) == len(PAIRS)
    cli(*line, "--seeds=0").refused("--seeds must be from 1")
    cli(*line, "--seeds=2", "-o", "-").refused("name a file")


def test_a_search_averages_its_held_out_figures_over_seeds():
    def search(step, **more):
        return cqarank.search(PAIRS, {"lucky": Lucky(seed=3 + step)}, RUNS, seed=3 + step, **more)

    found, singly = (
        search(0, seeds=3, include=["lucky"]),
        [search(n, include=["lucky"]) for n in range(3)],
    )
    for way, outcome in found.outcomes.items():
        maps = [each.outcomes[way].held_out["map"] for each in singly]
        assert outcome.by_seed == maps
        assert outcome.held_out["map"] == pytest.approx(np.mean(maps))
        assert outcome.choice == singly[0].outcomes[way].choice
    assert found.record()["held_out"]["spread"]["deviation"] > 0
    assert "held out, with 3 seeds" in found._repr_html_()


@pytest.mark.parametrize("trec", [False, True])
def test_variants_of_runs_equal_fuse_and_then_evaluate(cli, tmp_path, trec):
    gold, runs, metric = GOLD, RUNS, "AP" if trec else "map"
    if trec:
        gold = GOLD[GOLD["label"] > 0].rename(columns=AS_TREC)
        tops = {name: run[run["score"] > -0.5] for name, run in RUNS.items()}
        runs = {n: r.drop(columns="relevant").rename(columns=AS_TREC) for n, r in tops.items()}
        runs = {n: r[r["query_id"].isin(gold["query_id"])] for n, r in runs.items()}
    file, *files = saved(tmp_path, gold=gold, **runs)
    line = [file, *(f"--run={each}" for each in files), "--json"]
    found = cli("ablate", *line, "--add=run:name=c").json()
    assert (found["members"], found["metrics"]) == (["a", "b"], [metric])
    for variant, names in zip(found["variants"], ("b", "a", "abc"), strict=True):
        assert variant[metric] == figure(gold, cqarank.fuse({n: runs[n] for n in names}), metric)

    recipe = tmp_path / "best.toml"
    tries = ["--try=scoring=ave,rrf", "--try=weighting=fixed,learned"]
    tuned = cli("tune", *line, *tries, "-o", recipe).json()
    for trial in tuned["trials"]:
        fused = cqarank.fuse(runs, gold=gold, **trial["options"])
        assert trial[metric] == pytest.approx(figure(gold, fused, metric))
    best = figure(gold, cqarank.fuse(runs, recipe, gold=gold), metric)
    assert tuned["best"][metric] == pytest.approx(best)
    if trec:
        cli("ablate", *line, "--metric=f1").refused("true/false column")
    cli("ablate", *line, "--add=bm25").refused("no text to rank")
