"""The search against a plain brute force."""

from dataclasses import replace
from itertools import combinations, permutations, product

import numpy as np
import pytest

from cqarank.errors import InputError
from cqarank.evaluation.folds import assign_folds
from cqarank.evaluation.metrics import average_precisions, compute_metrics
from cqarank.search import strategies
from cqarank.search.plan import Plan
from cqarank.search.subsets import Space
from cqarank.search.sweep import Sweep
from cqarank.workflows.fusing import build_fusion, fuse
from cqarank.workflows.searching import search
from tests.combination.pools import made_up

RAGGED = [1, 2, 9, 30, 11, 5, 64, 13, 130, 3]
BALLOTS = [("none", None), *product(["global", "local"], [0.2, 0.4, 0.6, 0.8])]
RESULTS = ["max", "voting", "coincidence"]
METRICS = ["map", "accuracy", "f1"]


def scaled(scores):
    low, high = min(scores), max(scores)
    return [(x - low) / (high - low) if high > low else 0.0 for x in scores]


def plain_ap(scores, relevant):
    top = sorted(range(len(scores)), key=lambda row: -scores[row])[:10]
    ranks = [rank for rank, row in enumerate(top, 1) if relevant[row]]
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / max(len(ranks), 1)


def brute_force(gold, pool, queries=None):
    """Every combination in the order that breaks ties, with none of the product's arithmetic."""
    parts, relevant = list(gold.pairs.slices()), gold.labels.relevant
    local = {m: [x for part in parts for x in scaled(m.run.scores[part])] for m in pool}
    scale = {"local": local, "global": {m: scaled(m.run.scores) for m in pool}}
    judged = parts if queries is None else [parts[query] for query in queries]
    rows = np.concatenate([np.arange(part.start, part.stop) for part in judged])
    for size in range(1, len(pool) + 1):
        for subset, scoring in product(combinations(pool, size), ["ave", "max"]):
            table = np.array([local[m] for m in subset])
            scores = sum(table) / size if scoring == "ave" else table.max(axis=0)
            quality = np.mean([plain_ap(scores[part], relevant[part]) for part in judged])
            for (threshold, level), result in product(BALLOTS, RESULTS):
                votes = sum(
                    np.array(scale[threshold][m]) >= level if level else m.run.decisions
                    for m in subset
                )
                true = {"max": votes > 0, "voting": votes > size / 2, "coincidence": votes == size}
                said, truth = true[result][rows], relevant[rows]
                yield {
                    "members": [m.name for m in subset],
                    **{"scoring": scoring, "threshold": threshold, "level": level},
                    "result": result,
                    "map": quality,
                    "accuracy": (said == truth).mean(),
                    "f1": 2 * (said & truth).sum() / max(said.sum() + truth.sum(), 1),
                }


def winner(rows, objective):
    other = "accuracy" if objective == "map" else "map"
    return max(rows, key=lambda row: (round(row[objective], 12), round(row[other], 12)))


def assert_same(found, expected):
    for name, value in expected.items():
        assert found[name] == (pytest.approx(value, abs=1e-12) if name in METRICS else value)


def metrics_of(gold, fusion):
    run = fuse(fusion)
    return compute_metrics(gold, run.scores, run.decisions).metrics()


@pytest.mark.parametrize("seed", range(12))
def test_every_combination_and_the_winner_equal_a_brute_force(seed):
    gold, pool = made_up(seed, 1 + seed % 5, RAGGED, awkward=True)
    objective, expected = METRICS[seed % 3], list(brute_force(gold, pool))
    findings = search(gold, pool, Plan(objective=objective))
    assert findings.searched == len(expected)
    assert_same(findings.record()["best"], winner(expected, objective))
    assert_same(metrics_of(gold, findings.system()), {m: findings.top[0][m] for m in METRICS})
    for size, found in enumerate(findings.by_size, 1):
        assert_same(found, winner([r for r in expected if len(r["members"]) == size], objective))
    by_members = sorted(expected, key=lambda row: " + ".join(row["members"]))
    frame = findings.frame().sort_values("members", kind="stable")
    for metric in METRICS:
        assert frame[metric].tolist() == pytest.approx([row[metric] for row in by_members])
    assert frame.result.tolist() == [row["result"] for row in by_members]


@pytest.mark.parametrize(
    "plan",
    [
        Plan(),
        Plan(scorings=["rrf", "borda", "mnz"]),
        Plan(scaling="zscore"),
        Plan(scaling="rank"),
        Plan(max_size=3),
        Plan(max_size=8, include=["m2", "m12"]),
        Plan(strategy="beam"),
    ],
)
def test_combinations_of_a_large_pool_equal_their_fusions(plan):
    gold, pool = made_up(1, 15, RAGGED, awkward=True)
    findings, by_name = search(gold, pool, plan), {member.name: member for member in pool}
    assert len(findings.sample) <= 2_000
    for row in findings.sample[:60] + findings.by_size:
        expected = {metric: row.pop(metric) for metric in METRICS}
        members = [by_name[name] for name in row.pop("members")]
        assert len(members) <= (plan.max_size or 15)
        assert set(plan.include) <= {member.name for member in members}
        assert_same(metrics_of(gold, build_fusion(members, **row)), expected)


def test_a_thread_of_thousands_is_ranked_exactly():
    gold, pool = made_up(3, 3, [3_000, 4, 900, 41, 40], awkward=True)
    assert_same(search(gold, pool, Plan()).top[0], winner(list(brute_force(gold, pool)), "map"))


@pytest.mark.parametrize("space", [Space(15, 15), Space(16, 3), Space(17, 6, 0b1000_0000_0010)])
def test_a_space_lists_each_of_its_subsets_once(space):
    masks = np.concatenate([space.block(chunk).masks() for chunk in space.chunks()])
    expected = [
        mask
        for mask in range(1, 2**space.members)
        if mask.bit_count() <= space.max_size and mask & space.forced == space.forced
    ]
    assert sorted(masks[space.contains(masks)]) == expected
    assert space.count == len(expected)


@pytest.mark.parametrize("objective", METRICS)
def test_the_held_out_figure_is_that_of_choosing_without_each_fold(objective):
    gold, pool = made_up(5, 4, RAGGED * 2)
    fold_of = assign_folds(gold.pairs, gold.labels, 4, seed=2)
    scores, decisions = np.zeros(len(gold.pairs)), np.zeros(len(gold.pairs), bool)
    for fold in range(4):
        chosen = winner(brute_force(gold, pool, np.flatnonzero(fold_of != fold)), objective)
        settings = {name: chosen[name] for name in ("scoring", "threshold", "level", "result")}
        run = fuse(build_fusion([m for m in pool if m.name in chosen["members"]], **settings))
        rows = fold_of[gold.pairs.thread_of] == fold
        scores[rows], decisions[rows] = run.scores[rows], run.decisions[rows]
    outcomes = search(gold, pool, Plan(objective=objective, folds=4, seed=2)).outcomes
    best = outcomes["best"]
    assert best.held_out == compute_metrics(gold, scores, decisions).metrics()
    assert best.gain == pytest.approx(
        best.held_out[objective] - outcomes["single"].held_out[objective]
    )


def test_noise_looks_good_in_sample_and_is_at_chance_held_out():
    searches = [search(*made_up(seed, 10, [20] * 100, signal=0), Plan()) for seed in range(8)]
    best = [(findings.outcomes["best"], findings.chance) for findings in searches]
    assert np.mean([outcome.in_sample["map"] - chance for outcome, chance in best]) > 0.03
    assert abs(np.mean([outcome.held_out["map"] - chance for outcome, chance in best])) < 0.015
    assert not any(outcome.significant for outcome, _ in best)


def test_a_real_gain_is_significant():
    outcomes = search(*made_up(0, 6, [20] * 200), Plan(learn_weights=True)).outcomes
    assert outcomes["best"].significant
    assert outcomes["recommended"].significant


def test_shapley_values_are_the_mean_gains_over_every_order():
    gold, pool = made_up(2, 4, RAGGED, awkward=True)
    findings = search(gold, pool, Plan())
    rows = [row for row in brute_force(gold, pool) if row["scoring"] == "ave"]
    values = {frozenset(row["members"]): row["map"] for row in rows}
    values[frozenset()] = findings.chance
    for member in findings.members:
        orders = permutations(each.name for each in pool)
        before = [frozenset(order[: order.index(member.name)]) for order in orders]
        gains = [values[others | {member.name}] - values[others] for others in before]
        assert member.shapley == pytest.approx(np.mean(gains))
    shuffles = np.random.default_rng(0).random((2_000, len(gold.pairs)))
    maps = [average_precisions(gold.pairs, gold.labels.relevant, each) for each in shuffles]
    assert findings.chance == pytest.approx(np.mean(maps), abs=0.004)


def test_greedy_adds_the_best_member_each_time_and_a_wide_beam_misses_nothing():
    gold, pool = made_up(4, 5, RAGGED)
    rows, so_far = list(brute_force(gold, pool)), set()
    for size, found in enumerate(search(gold, pool, Plan(strategy="greedy")).by_size, 1):
        grown = [r for r in rows if len(r["members"]) == size and so_far < set(r["members"])]
        assert_same(found, winner(grown, "map"))
        so_far = set(found["members"])
    wide, whole = (search(gold, pool, Plan(strategy=each)) for each in ("beam", None))
    assert wide.top == whole.top
    assert wide.outcomes == whole.outcomes


def test_an_interrupted_search_resumes(monkeypatch):
    monkeypatch.setattr(strategies, "_SECONDS_BETWEEN_SAVES", 0)
    gold, pool = made_up(6, 15, [8] * 10)
    fresh, swept, sweep_chunk = search(gold, pool, Plan(cache=False)), [], Sweep.__call__

    def sweep_until_interrupted(sweep, chunk):
        if interrupting and chunk.start >= 2 * len(chunk):
            raise KeyboardInterrupt
        swept.append(chunk.start // len(chunk))
        return sweep_chunk(sweep, chunk)

    monkeypatch.setattr(Sweep, "__call__", sweep_until_interrupted)
    interrupting = True
    with pytest.raises(KeyboardInterrupt):
        search(gold, pool, Plan(jobs=1))
    interrupting = False
    resumed = search(gold, pool, Plan(jobs=3))
    assert sorted(swept) == [0, 1, 2, 3]
    assert resumed.record() == fresh.record()
    assert resumed.sample == fresh.sample


def test_a_pool_too_large_to_enumerate_is_refused_with_other_ways_to_search_it():
    gold, pool = made_up(7, 62, [6] * 8)
    with pytest.raises(InputError, match=r"would take about [\d,]+ years; use --strategy greedy"):
        search(gold, pool, Plan())
    assert search(gold, pool, Plan(max_size=2)).searched == 54 * (62 + 62 * 61 // 2)
    greedy = search(gold, pool, Plan(strategy="greedy", folds=2))
    everyone = greedy.by_size[-1]
    settings = {name: everyone[name] for name in ("scoring", "threshold", "level", "result")}
    expected = {metric: everyone[metric] for metric in METRICS}
    assert_same(metrics_of(gold, build_fusion(pool, **settings)), expected)
    with pytest.raises(InputError, match="at most 62"):
        search(gold, [*pool, replace(pool[0], name="one more")], Plan())
