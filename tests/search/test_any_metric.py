"""The search on any objective, and over runs of different documents, beside fuse and evaluate."""

import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

import cqarank
from cqarank.evaluation.chance import expected_at_random
from cqarank.evaluation.metric_names import parse_metric
from cqarank.evaluation.metrics import QueryResults, compute_metrics
from cqarank.formats.alignment import locate_queries
from cqarank.formats.run_files import read_gold
from cqarank.rankers.given.run_file import RunFile
from cqarank.search.plan import Plan
from cqarank.workflows.evaluating import judge_run
from cqarank.workflows.fusing import build_fusion, fuse
from cqarank.workflows.searching import search
from tests.combination.pools import made_up, pooled
from tests.support import ARABIC, ROOT

SIZES = [1, 2, 9, 30, 11, 5, 64, 13, 130, 3]
RANKING = ["AP", "AP(rel=2)@20", "nDCG", "nDCG@10", "P@5", "R@20", "RR", "RR@2"]
RANKING += ["map", "mrr", "avg_rec"]


def fused_values(gold, pool, metrics, scorings=("ave", "max"), scaling="minmax"):
    subsets = [each for size in range(len(pool)) for each in combinations(pool, size + 1)]
    return {
        (" + ".join(member.name for member in subset), scoring): judge_run(
            gold, fuse(build_fusion(subset, scoring=scoring, scaling=scaling)), metrics
        ).metrics()
        for subset, scoring in product(subsets, scorings)
    }


def assert_search_gives(expected, gold, pool, plan):
    findings, objective = search(gold, pool, plan), plan.objective
    found = findings.frame().set_index(["members", "scoring"])[objective].to_dict()
    values = {key: metrics[objective] for key, metrics in expected.items()}
    assert found == pytest.approx(values, abs=1e-11)
    assert findings.searched == len(values)
    best = findings.outcomes["best"].in_sample[objective]
    assert best == pytest.approx(max(values.values()), abs=1e-11)
    if plan.scorings[0] == "ave":
        everyone = values[" + ".join(member.name for member in pool), "ave"]
        assert sum(m.shapley for m in findings.members) == pytest.approx(everyone - findings.chance)


@pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")
@pytest.mark.parametrize(
    ("scorings", "scaling"),
    [(("ave", "max", "mnz", "rrf", "borda"), "minmax")]
    + [(("ave", "max", "mnz"), scaling) for scaling in ("zscore", "rank")],
)
def test_every_subset_of_runs_that_differ_equals_its_fusion(scorings, scaling):
    gold, pool = pooled(len(scaling), 4, SIZES)
    expected = fused_values(gold, pool, RANKING, scorings, scaling)
    for objective in RANKING:
        plan = Plan(objective=objective, scorings=scorings, scaling=scaling, missing="zero")
        assert_search_gives(expected, gold, pool, plan)


@pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")
@pytest.mark.parametrize("options", [{}, {"scorings": ["mnz", "rrf"]}, {"strategy": "beam"}])
def test_a_pool_with_heads_and_tails_equals_its_fusions(options):
    gold, pool = pooled(1, 10, SIZES)
    findings = search(gold, pool, Plan(missing="zero", **options))
    assert findings.metrics == [findings.objective] == ["AP"]
    for row in findings.sample[:40]:
        members = [member for member in pool if member.name in row["members"]]
        run = fuse(build_fusion(members, scoring=row["scoring"]))
        assert judge_run(gold, run, ["AP"]).metric("AP") == pytest.approx(row["AP"], abs=1e-11)


def test_every_subset_of_five_robust_runs_equals_its_fusion(data):
    """On a fifth of the topics. experiments/trec.py checks them all."""
    folder, topics = data / "trec/robust03", np.arange(0, 100, 5)
    names = ["NLPR03vb10", "humR03dc", "rutcor03100", "oce03noXbmD", "pircRBa1"]
    pool = RunFile.read_all([str(folder / f"{name}.run.gz") for name in names])
    gold = read_gold(folder / "qrels.gz").take(topics)
    for member in pool:
        member.run = member.run.take(locate_queries(gold.pairs, member.run.pairs))
    objectives = ["AP", "nDCG@10", "P@10", "R@100", "RR"]
    expected = fused_values(gold, pool, objectives)
    for objective in objectives:
        assert_search_gives(expected, gold, pool, Plan(objective=objective))


@pytest.mark.parametrize("semeval", [True, False])
@pytest.mark.parametrize("objective", ["map", "mrr", "avg_rec", "nDCG@10", "precision", "recall"])
def test_any_objective_keeps_the_votes_where_runs_have_decisions(objective, semeval):
    gold, pool = made_up(3, 3, SIZES, awkward=True, semeval=semeval)
    for member in pool:
        member.run = replace(member.run, pairs=replace(gold.pairs, semeval=False))
    findings = search(gold, pool, Plan(objective=objective, scorings=["ave", "rrf"]))
    everything = findings.frame()
    assert findings.top[0][objective] == everything[objective].max()
    for row in everything.sample(30, random_state=0).replace({np.nan: None}).to_dict("records"):
        members = [member for member in pool if member.name in row["members"]]
        settings = {name: row[name] for name in ("scoring", "threshold", "level", "result")}
        scored = judge_run(gold, fuse(build_fusion(members, **settings)), findings.metrics)
        assert scored.metrics() == pytest.approx({name: row[name] for name in findings.metrics})


@pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")
def test_the_held_out_figure_never_rests_on_a_folds_own_labels():
    searches = [
        search(*pooled(seed, 8, [40] * 40, signal=0), Plan(missing="zero")) for seed in range(5)
    ]
    best = [findings.outcomes["best"] for findings in searches]
    floor = np.mean([findings.chance for findings in searches])
    assert np.mean([each.in_sample["AP"] for each in best]) > floor + 0.01
    assert np.mean([each.held_out["AP"] for each in best]) == pytest.approx(floor, abs=0.01)


def test_chance_is_the_mean_of_random_orders():
    gold, _ = pooled(2, 1, SIZES * 4)
    random = np.random.default_rng(0)
    retrieved = random.random(len(gold.pairs)) < 0.7
    orders = np.where(retrieved, random.random((400, len(retrieved))), -np.inf)
    mean = QueryResults.average(
        [compute_metrics(gold, each, None, RANKING) for each in orders]
    ).metrics()
    exact = {name: expected_at_random(gold, retrieved, parse_metric(name)) for name in RANKING}
    assert exact == pytest.approx(mean, abs=0.006)


def test_trec_runs_go_from_search_to_fuse_to_evaluate(cli, data, tmp_path):
    folder, recipe, page = data / "trec/dl19", tmp_path / "r.toml", tmp_path / "page.html"
    runs = [f"--run={folder / name}.run.gz" for name in ("bm25", "colbert")]
    options = ["--objective=nDCG@10", "--recommended", recipe, "--report", page, "--json"]
    done = cli("search", folder / "qrels", *runs, *options)
    found = done.json()
    assert (found["searched"], found["gold"], done.err) == (6, str(folder / "qrels"), "")
    assert "accuracy" not in done.out + page.read_text("utf-8").lower()
    assert cli("fuse", *runs, "--recipe", recipe, "-o", tmp_path / "fused").code == 0
    [scored] = cli("evaluate", folder / "qrels", tmp_path / "fused", "--json").json()
    assert scored["nDCG@10"] == pytest.approx(found["recommended"]["nDCG@10"], abs=1e-12)
    assert cli("fuse", *runs, "--depth=3").out.count(" Q0 ") == 3 * 43
    cli("search", folder / "qrels", *runs, "--objective=f1").refused("true/false column")


def test_a_search_names_the_queries_that_it_skipped():
    pairs, run = cqarank.read(ARABIC), cqarank.rerank(ARABIC, "bm25")
    with pytest.warns(UserWarning, match="left out: 1"):
        found = cqarank.search(ARABIC, ["tfidf"], {"short": run[1:]}, missing="skip")
    assert found.dropped == ["1"]
    alone = cqarank.evaluate(pairs.query("query_id != '1'"), run.query("query_id != '1'"))
    assert found.members[1].metrics["accuracy"] == alone["accuracy"].item()


def test_rankers_are_searched_on_qrels_that_judge_other_documents_too(tmp_path):
    pairs = cqarank.read(ARABIC).query("label > 0")
    lines = [f"{row.query_id} 0 {row.candidate_id} {row.label}\n" for row in pairs.itertuples()]
    (tmp_path / "qrels").write_text("".join(lines) + "1 0 unretrieved 3\n")
    reading = {"gold": tmp_path / "qrels"}
    found = cqarank.search(ARABIC, ["bm25", "length"], objective="nDCG", reading=reading)
    scored = cqarank.evaluate(tmp_path / "qrels", cqarank.rerank(ARABIC, found.system()))
    assert scored["ndcg"].item() == pytest.approx(found.top[0]["nDCG"])


def test_a_kernel_is_compiled_again_when_a_file_that_it_calls_changes(tmp_path):
    shutil.copytree(ROOT / "cqarank", tmp_path / "cqarank", ignore=lambda *_: ["__pycache__"])
    folder, top = tmp_path / "cqarank/search/kernels", "from .compiling import inlined, kernel\n"
    (folder / "outer.py").write_text(
        f"{top}from .step import step\n@kernel\ndef f(): return step()"
    )
    command = [sys.executable, "-B", "-c", "from cqarank.search.kernels.outer import f; print(f())"]
    for value in ("1", "2"):
        (folder / "step.py").write_text(f"{top}@inlined\ndef step(): return {value}")
        assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == value
