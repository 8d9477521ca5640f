import json
import os
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

import cqarank
from cqarank.combination.fusion import Fusion
from cqarank.errors import InputError
from cqarank.evaluation.metrics import compute_metrics
from cqarank.systems.building import load_model, save_model
from cqarank.systems.recipes import combine
from cqarank.threads import Run
from cqarank.workflows.fusing import fuse
from cqarank.workflows.ranking import train
from tests.combination.pools import made_up, pooled

# ranx compiles for most of a minute, so its own Python runs uncompiled in another process.
RANX = """
import json, sys, ranx
fused = [
    ranx.fuse([ranx.Run(run) for run in runs], *case).to_dict()
    for runs, case in json.load(sys.stdin)
]
print(json.dumps([{c: float(s) for q in run.values() for c, s in q.items()} for run in fused]))
"""
AS_IN_RANX = [
    ({"scoring": "ave"}, ["min-max", "anz"]),
    ({"scoring": "max"}, ["min-max", "max"]),
    ({"scoring": "mnz"}, ["min-max", "mnz"]),
    ({"scoring": "rrf"}, [None, "rrf"]),
    ({"scoring": "borda"}, [None, "bordafuse"]),
    ({"scaling": "zscore"}, ["zmuv", "anz"]),
    ({"scaling": "rank"}, ["rank", "anz"]),
    ({"weights": (2, 0.5, 1.5)}, ["min-max", "wsum", {"weights": [0.5, 0.125, 0.375]}]),
]
# Its `anz` divides by the runs that hold a document, and its Borda count pays for an absence.
OVER_A_UNION = [
    ({"scoring": "ave"}, ["min-max", "wsum", {"weights": [1 / 3] * 3}]),
    *AS_IN_RANX[1:4],
    AS_IN_RANX[-1],
]


def as_dicts(run):
    nested = {query: {} for query in run.pairs.query_ids}
    for (query, candidate), score in zip(run.pairs.keys, run.scores, strict=True):
        nested[query][candidate] = score
    return nested


@pytest.mark.skipif(not find_spec("ranx"), reason="ranx is not installed")
def test_the_fusion_methods_agree_with_ranx():
    same, different = made_up(0, 3, [2, 9, 30, 5])[1], pooled(0, 3, [20, 30], awkward=False)[1]
    cases = [(same, *each) for each in AS_IN_RANX] + [(different, *each) for each in OVER_A_UNION]
    done = subprocess.run(
        [sys.executable, "-c", RANX],
        input=json.dumps([([as_dicts(m.run) for m in pool], case) for pool, _, case in cases]),
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for (pool, settings, _), theirs in zip(cases, json.loads(done.stdout), strict=True):
        ours = fuse(Fusion(members=pool, **settings))
        found = dict(zip(ours.pairs.candidate_ids, ours.scores, strict=True))
        assert found == pytest.approx(theirs), settings


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"scoring": "borda"}, [2, 3, 1]),
        ({"scaling": "zscore"}, [0, 0, -1]),
        ({"scaling": "rank"}, [0.75, 0.75, 0.5]),
        ({"scoring": "mnz"}, [1, 2, 0]),
    ],
)
def test_a_document_gets_nothing_from_a_run_that_lacks_it(settings, expected):
    fused = cqarank.fuse([{"q": {"a": 5, "b": 3}}, {"q": {"b": -1, "c": -2}}], **settings)
    assert fused.to_dict("list")["doc_id"] == ["a", "b", "c"]
    assert fused["score"].tolist() == expected


def test_learned_weights_find_the_one_useful_member():
    gold, pool = made_up(1, 5, [20] * 60, signal=0)
    useful = pool[3].run.scores + 1.5 * gold.labels.relevant
    pool[3].run = Run(gold.pairs, useful, useful > 1)
    equal, learned = (fuse(Fusion(members=pool, weighting=w), gold) for w in ("fixed", "learned"))
    maps = [
        compute_metrics(gold, run.scores, run.decisions).metrics()["map"]
        for run in (equal, learned)
    ]
    assert maps[1] > maps[0] + 0.05


@pytest.mark.parametrize("goal", ["accuracy", "f1"])
def test_no_cut_beats_the_tuned_one(goal):
    gold, pool = made_up(2, 3, [12] * 10, awkward=True)
    fusion = Fusion(members=pool, threshold="tuned", goal=goal)
    run = fusion.fuse([member.run for member in pool], gold.labels)
    cuts = [
        compute_metrics(gold, run.scores, run.scores >= cut).metrics()[goal]
        for cut in [*run.scores, 2]
    ]
    assert compute_metrics(gold, run.scores, run.decisions).metrics()[goal] == max(cuts)


def test_what_a_fusion_learned_is_kept_in_its_model(example, tmp_path):
    model = train(combine(["bm25", "order"], weighting="learned", threshold="tuned"), example)
    save_model(model, tmp_path / "model")
    before, after = (
        each.score(example.threads) for each in (model, load_model(tmp_path / "model"))
    )
    assert after.scores.tolist() == before.scores.tolist()
    assert after.decisions.tolist() == (before.scores >= model.cut_).tolist()
    assert not np.allclose(model.weights_, 1)


def test_weights_must_match_the_members():
    with pytest.raises(InputError, match="give 2 'weights'"):
        combine(["bm25", "tfidf"], weights=[1])


@pytest.mark.parametrize("scoring", ["ave", "max", "mnz", "rrf", "borda"])
def test_the_members_contributions_add_up_to_the_score(example, scoring):
    fusion = combine(["bm25", "order"], scoring=scoring, weights=[2, 1]).fit(example.threads)
    parts = {name: part.amounts for name, part in fusion.explain(example.threads).items()}
    assert list(parts) == ["bm25", "order"]
    assert sum(parts.values()) == pytest.approx(fusion.score(example.threads).scores)
