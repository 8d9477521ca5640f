import json
import os
import subprocess
import sys

import numpy as np
import pytest

from cqarank.combination.fusion import Fusion
from cqarank.errors import InputError
from cqarank.evaluation.metrics import judge
from cqarank.threads import Run
from cqarank.workflows.fusing import fuse
from cqarank.workflows.ranking import train
from cqarank.workflows.recipes import combine
from cqarank.workflows.systems import load_model, save_model
from tests.combination.pools import made_up

# ranx compiles for most of a minute, so its own Python runs uncompiled in another process.
RANX = """
import json, sys, ranx
runs, cases = json.load(sys.stdin)
runs = [ranx.Run(run) for run in runs]
fused = [ranx.fuse(runs, *case).to_dict() for case in cases]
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


def test_the_fusion_methods_agree_with_ranx():
    gold, pool = made_up(0, 3, [2, 9, 30, 5])
    runs = [{query: {} for query in gold.pairs.query_ids} for _ in pool]
    for run, member in zip(runs, pool, strict=True):
        for (query, candidate), score in zip(gold.pairs.keys, member.run.scores, strict=True):
            run[query][candidate] = score
    done = subprocess.run(
        [sys.executable, "-c", RANX],
        input=json.dumps([runs, [case for _, case in AS_IN_RANX]]),
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for (settings, _), theirs in zip(AS_IN_RANX, json.loads(done.stdout), strict=True):
        expected = [theirs[candidate] for candidate in gold.pairs.candidate_ids]
        assert fuse(Fusion(members=pool, **settings)).scores == pytest.approx(expected), settings


def test_learned_weights_find_the_one_useful_member():
    gold, pool = made_up(1, 5, [20] * 60, signal=0)
    useful = pool[3].run.scores + 1.5 * gold.labels.relevant
    pool[3].run = Run(gold.pairs, useful, useful > 1)
    equal, learned = (fuse(Fusion(members=pool, weighting=w), gold) for w in ("fixed", "learned"))
    maps = [judge(gold, run.scores, run.decisions).metrics()["map"] for run in (equal, learned)]
    assert maps[1] > maps[0] + 0.05


@pytest.mark.parametrize("goal", ["accuracy", "f1"])
def test_no_cut_beats_the_tuned_one(goal):
    gold, pool = made_up(2, 3, [12] * 10, awkward=True)
    fusion = Fusion(members=pool, threshold="tuned", goal=goal)
    run = fusion.fuse([member.run for member in pool], gold.labels)
    cuts = [judge(gold, run.scores, run.scores >= cut).metrics()[goal] for cut in [*run.scores, 2]]
    assert judge(gold, run.scores, run.decisions).metrics()[goal] == max(cuts)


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
