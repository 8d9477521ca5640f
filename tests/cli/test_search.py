"""`search` and `fuse`, as commands and from Python."""

import os
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest

import cqarank
from cqarank.formats.run_files import read_run
from cqarank.search.sweep import Sweep
from cqarank.systems.pools import build_pool
from tests.support import ARABIC, ROOT, run_process

THREE = ["ConvKN-primary", "RDI_team-primary", "SLS-primary"]
METRICS = ["map", "avg_rec", "mrr", "accuracy", "precision", "recall", "f1"]


def as_options(files):
    return [f"--run={file}" for file in files]


@pytest.fixture
def official(data):
    return data / "official-2016"


@pytest.fixture
def eleven(official):
    runs = sorted(official.glob("*.pred"))
    return [run for run in runs if not run.name.startswith(("baseline", "ConvKN-contrastive"))]


@pytest.fixture
def runs(cli, tmp_path):
    files = [tmp_path / f"{name}.pred" for name in ("bm25", "chargram", "order")]
    for file in files:
        cli("rerank", ARABIC, "--ranker", file.stem, "-o", file)
    return files


@pytest.mark.parametrize(
    ("threshold", "level", "accuracies"),
    [
        ("none", None, [0.1924, 0.5861, 0.7515]),
        ("global", 0.6, [0.2388, 0.7670, 0.8059]),
        ("local", 0.8, [0.6955, 0.7860, 0.8042]),
    ],
)
def test_the_reference_values_of_three_official_runs(official, threshold, level, accuracies):
    gold, files = official / "gold.relevancy", [official / f"{name}.pred" for name in THREE]
    found = cqarank.search(gold, runs=files).frame().query("size == 3 and threshold == @threshold")
    found = found[found.level == level] if level else found
    assert found.accuracy.round(4).tolist() == accuracies * 2
    assert found["map"].round(4).tolist() == [0.4740] * 3 + [0.4651] * 3
    for row in found.iloc[[0, 4, 2]].itertuples():
        settings = {"scoring": row.scoring, "result": row.result, "threshold": threshold}
        scored = cqarank.evaluate(gold, cqarank.fuse(files, level=level, **settings)).iloc[0]
        assert (scored["map"], scored.accuracy) == pytest.approx((row.map, row.accuracy), abs=1e-12)


def test_the_eleven_official_runs(cli, official, eleven, tmp_path):
    gold, recipe, table = official / "gold.relevancy", tmp_path / "r.toml", tmp_path / "all.csv"
    found = cli("search", gold, *as_options(eleven), "-o", recipe, "--all", table, "--json").json()
    best, everything = found["best"], pd.read_csv(table)
    assert found["searched"] == len(everything) == 110_538
    assert (round(best["map"], 4), best["scoring"]) == (0.4854, "ave")
    assert best["members"] == [
        "ConvKN-primary",
        "RDI_team-contrastive1",
        "SLS-contrastive1",
        "SLS-contrastive2",
        "UPC_USMBA-primary",
    ]
    assert round(everything.query("scoring == 'max'")["map"].max(), 4) == 0.4660
    assert 0.44 < found["held_out"]["map"] < 0.47
    cli("fuse", *as_options(eleven), "--recipe", recipe, "-o", tmp_path / "fused.pred")
    [scored] = cli("evaluate", gold, tmp_path / "fused.pred", "--json").json()
    assert [scored[metric] for metric in METRICS] == [best[metric] for metric in METRICS]


def test_a_recipe_of_rankers_and_runs_goes_into_every_command(cli, runs, tmp_path):
    recipes = {"best": tmp_path / "best.toml", "recommended": tmp_path / "steady.toml"}
    other, out = f"--run=other={runs[2]}", tmp_path / "out.pred"
    members = ["--ranker=bm25", "--ranker=tfidf", other, "--include=other", "--include=tfidf"]
    outputs = ["-o", recipes["best"], "--recommended", recipes["recommended"]]
    found = cli("search", ARABIC, *members, *outputs, "--no-cache", "--json").json()
    assert found["searched"] == 2 * 54
    for way, recipe in recipes.items():
        assert cli("train", ARABIC, "--recipe", recipe, other, "-o", tmp_path / "model").code == 0
        for command in ("rerank", "crossval"):
            assert cli(command, ARABIC, "--recipe", recipe, other, "-o", out).code == 0
            [scored] = cli("evaluate", ARABIC, out, "--json").json()
            assert [scored[metric] for metric in METRICS] == [found[way][m] for m in METRICS]
    cli("fuse", other, "--recipe", recipes["best"]).refused("give it to `rerank`")


def test_the_default_pool_is_searched_and_a_repeat_gives_the_same(cli):
    first, again = (cli("search", ARABIC) for _ in range(2))
    assert first == again
    assert "an exhaustive search" in first.out
    assert "held out" in first.out


def test_any_recipe_from_the_default_pool_can_rerank_unlabelled_threads():
    assert not any(member.needs_labels for member in build_pool([], []))


def test_a_report_is_written_beside_the_tables(cli, runs, tmp_path):
    page = tmp_path / "search.html"
    found = cli("search", ARABIC, *as_options(runs), "--report", page)
    assert "held out" in found.out
    assert "Shapley values" in page.read_text("utf-8")


def test_rankers_scored_in_processes_give_the_same(cli):
    command = ["search", ARABIC, "--ranker=bm25", "--ranker=terms", "--no-cache", "--json"]
    assert cli(*command, "--jobs=2").json()["top"] == cli(*command).json()["top"]


def test_a_cluster_finds_the_same_though_a_worker_dies(cli, cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The workers cannot see this file, so the member that names it must be scored here.
    Path("corpus.txt").write_text("صداع نصفي\nعلاج الصداع\n", "utf-8")
    specs = ["lexical", "lsi:corpus=corpus.txt", *(f"bm25:k1={k1}" for k1 in range(1, 14))]
    command = ["search", ARABIC, *(f"--ranker={spec}" for spec in specs), "--folds=2"]
    command += ["--no-cache", "--json"]
    local, merge = cli(*command, "--jobs=1").json(), Sweep.merge

    def merge_and_kill(*arguments):
        cluster.workers[0].kill()
        return merge(*arguments)

    def stay_idle(*_):
        raise AssertionError("the subsets were swept here")

    monkeypatch.setattr(Sweep, "merge", merge_and_kill)
    monkeypatch.setattr(Sweep, "__call__", stay_idle)
    remote = cli(*command, "--scheduler", cluster.address).json()
    assert cluster.workers[0].wait()
    for member in local["members"] + remote["members"]:
        del member["seconds"]
    assert remote == local


def test_a_beam_is_labelled_and_may_learn(cli, runs, tmp_path):
    options = ["--strategy=beam", "--learn-weights", "--tune-threshold", "--objective=f1"]
    recipe = tmp_path / "steady.toml"
    found = cli("search", ARABIC, *as_options(runs), *options, "--recommended", recipe)
    assert "not exhaustive" in found.out
    cli("fuse", *as_options(runs), "--recipe", recipe).refused("need labels", "--gold")
    assert cli("fuse", *as_options(runs), "--recipe", recipe, "--gold", ARABIC).code == 0


def test_fuse_keeps_the_first_runs_line_order(cli, runs, tmp_path):
    runs[0].write_text("".join(reversed(runs[0].read_text().splitlines(keepends=True))))
    assert cli("fuse", *as_options(runs), "--scoring=rrf", "-o", tmp_path / "out.pred").code == 0
    assert read_run(tmp_path / "out.pred").pairs.keys == read_run(runs[0]).pairs.keys


def test_runs_that_cover_different_pairs_are_refused(cli, runs):
    runs[1].write_text("".join(runs[1].read_text().splitlines(keepends=True)[1:]))
    cli("search", ARABIC, *as_options(runs)).refused(runs[1], "lacks 1", "--missing")
    cli("fuse", *as_options(runs)).refused(runs[1], "lacks 1", runs[0])
    for missing, pairs in (("skip", 25), ("zero", 30)):
        assert cli("fuse", *as_options(runs), "--missing", missing).out.count("\n") == pairs


def test_input_that_cannot_be_searched_is_refused(cli, runs, tmp_path):
    unlabelled = tmp_path / "unlabelled.csv"
    cqarank.read(ARABIC).drop(columns="label").to_csv(unlabelled, index=False)
    cli("search", unlabelled).refused("there are no labels")
    cli("search", runs[0], "--ranker=bm25").refused("no text to rank")
    assert cli("search", unlabelled, "--gold", ARABIC, *as_options(runs)).code == 0


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        (["--folds=7"], "6 labelled queries are too few for 7 folds"),
        (["--include=bm26"], "did you mean 'bm25'"),
        (["--include=bm25", "--include=order", "--max-size=1"], "raise --max-size"),
        (["--ranker=bm25"], "2 members are called 'bm25'"),
        (["--scoring=mean"], "scorings cannot be 'mean'"),
        (["-o", "r.toml", "--recommended", "r.toml"], "two outputs"),
        (["--top=0"], "--top must be"),
        (["--strategy=greedy", "--all=all.csv"], "cannot list every combination"),
    ],
)
def test_bad_search_options_are_refused(cli, runs, options, phrase):
    cli("search", ARABIC, *as_options(runs), *options).refused(phrase)


def test_bad_fuse_options_are_refused(cli, runs, tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text('members = ["run:name=bm25", "run:name=absent"]')
    cli("fuse").refused("no runs to fuse")
    cli("fuse", *as_options(runs), "--recipe", recipe).refused("--run absent=FILE")
    cli("fuse", *as_options(runs), "--recipe", recipe, "--result=max").refused("only one")
    cli("fuse", *as_options(runs), "--weight=2").refused("give 3 'weights'")
    cli("fuse", *as_options(runs), "-o", runs[0]).refused("an input too")
    cli("search", ARABIC, *as_options(runs), "-o", runs[0]).refused("an input too")


def test_python_takes_frames_and_fuses_what_it_found():
    pairs = cqarank.read(ARABIC)
    frames = {name: cqarank.rerank(pairs, name) for name in ("bm25", "chargram", "order")}
    found = cqarank.search(pairs, runs=frames, objective="accuracy", include=list(frames))
    scored = cqarank.evaluate(pairs, cqarank.fuse(frames, found.system()))
    assert scored.accuracy.item() == found.top[0]["accuracy"]


def test_only_search_loads_numba(runs):
    done = run_process("fuse", *as_options(runs), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert "numba" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME names the cache only on Linux")
def test_the_kernels_are_cached_where_the_package_folder_cannot_be_written(runs, tmp_path):
    shutil.copytree(ROOT / "cqarank", tmp_path / "cqarank", ignore=lambda *_: ["__pycache__"])
    # A file in the folder's place stops even root from writing there.
    (tmp_path / "cqarank/search/kernels/__pycache__").touch()
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "home")}
    environment.pop("NUMBA_CACHE_DIR", None)
    done = run_process("search", ARABIC, *as_options(runs), cwd=tmp_path, env=environment)
    assert done.returncode == 0
    assert "warning" not in done.stderr
    assert len(list((tmp_path / "home").rglob("*.nbi"))) == 2
