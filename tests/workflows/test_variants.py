"""`tune` and `ablate`, against the slow way of getting the same figures."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

import cqarank
from cqarank.arguments.threads_and_runs import as_dataset
from cqarank.errors import InputWarning
from cqarank.evaluation.folds import assign_folds
from cqarank.evaluation.significance import holm
from tests.support import ARABIC


def made_up(queries=40):
    random, size = np.random.default_rng(1000), queries * 8
    labels = (random.random(size) < 0.4) * 1
    words = np.array(["fever", "cough", "rash", "pain", "knee", "sleep", "diet", "blood"])
    return pd.DataFrame(
        {
            "query_id": np.arange(size) // 8,
            "query": "fever cough",
            "candidate_id": np.arange(size),
            "question": [" ".join(random.choice(words, random.integers(1, 9))) for _ in labels],
            "votes": labels + random.normal(size=size),
            "label": labels,
        }
    )


PAIRS = made_up()


def votes(pairs):
    return pairs["votes"]


def noise(pairs, draw=0):
    return np.random.default_rng(draw).random(len(pairs))


def figure(run, metric="map"):
    return cqarank.evaluate(PAIRS, run, metrics=metric)[metric].iloc[0]


class Counted(cqarank.Ranker):
    """Perfect on every label that it was shown."""

    supervised = True
    calls = Counter()  # noqa: RUF012

    def _fit(self, threads):
        self.calls["fit"] += 1

    def _learn(self, threads, labels):
        self.calls["learn"] += 1
        self.seen = dict(zip(threads.pairs.keys, labels.relevant, strict=True))

    def _score(self, threads):
        seen = [self.seen.get(key, 0) for key in threads.pairs.keys]
        return seen + noise(seen, int(sum(seen)))


def test_tuning_equals_choosing_without_each_fold():
    tuned = cqarank.tune(PAIRS, noise, {"draw": np.arange(70)}, objective="nDCG@3", folds=4, seed=2)
    runs = {str(n): PAIRS.assign(score=noise(PAIRS, n)) for n in range(70)}
    rows = cqarank.evaluate(PAIRS, runs, metrics="nDCG@3", per_query=True, baseline="0")
    table = rows.pivot(index="query_id", columns="run", values="nDCG@3").sort_index(
        key=pd.to_numeric
    )
    dataset = as_dataset(PAIRS, {})
    fold_of = assign_folds(dataset.threads.pairs, dataset.labels, 4, 2)
    held_out = pd.concat(
        [table[fold_of == f][table[fold_of != f].mean().idxmax()] for f in range(4)]
    )

    record = tuned.record()
    assert record["searched"] == len(tuned.frame()) == 70
    assert tuned.options == {"draw": int(table.mean().idxmax())}
    assert record["best"]["nDCG@3"] == pytest.approx(table.mean().max())
    assert record["best"]["nDCG@3"] == figure(cqarank.rerank(PAIRS, tuned.system()), "nDCG@3")
    assert record["held_out"]["nDCG@3"] == pytest.approx(held_out.mean())
    assert record["held_out"]["gain"] == pytest.approx(held_out.mean() - table["0"].mean())
    assert record["held_out"]["nDCG@3"] < record["best"]["nDCG@3"] - 0.05
    assert "does not beat" in repr(tuned)


def test_a_folds_labels_have_no_part_in_its_choice():
    system = {"members": [Counted(), votes], "weighting": "learned"}
    grid = {"scoring": ["ave", "max", "rrf"], "scaling": ["minmax", "zscore"]}
    Counted.calls.clear()
    tuned = cqarank.tune(PAIRS, system, grid, folds=2)
    assert Counted.calls["fit"] == 1
    assert tuned.trials[0][1] == figure(cqarank.crossval(PAIRS, tuned.system(), folds=2))
    dataset = as_dataset(PAIRS, {})
    first = assign_folds(dataset.threads.pairs, dataset.labels, 2)[PAIRS["query_id"]] == 0
    flipped = PAIRS.assign(label=np.where(first, 1 - PAIRS["label"], PAIRS["label"]))
    assert cqarank.tune(flipped, system, grid, folds=2).by_fold[0] == tuned.by_fold[0]


@pytest.mark.parametrize(
    ("ranker", "tries", "count"),
    [
        ("bm25:b=0.5", ["k1=0, 1,1.0", "Field=question,both", "k1=2"], 6),
        ("fast", ["penalty=1,50", "order=ignore"], 2),
    ],
)
def test_the_recipe_gives_the_best_figure(cli, tmp_path, ranker, tries, count):
    recipe, run = tmp_path / "best.toml", tmp_path / "run.pred"
    line = ["tune", ARABIC, "--ranker", ranker, *(f"--try={each}" for each in tries), "--folds=3"]
    found = cli(*line, "-o", recipe, "--json").json()
    assert found["searched"] == count
    cli("crossval", ARABIC, "--recipe", recipe, "--folds=3", "-o", run)
    assert cli("evaluate", ARABIC, run, "--json").json()[0]["map"] == found["best"]["map"]
    written = cqarank.build_system(recipe=recipe).members[0]
    assert {n: getattr(written, n) for n in found["best"]["options"]} == found["best"]["options"]
    assert "held out" in cli(*line).out


def test_a_bad_grid_is_refused_before_any_work(cli):
    def tune(*line):
        return cli("tune", ARABIC, *line)

    tune("--ranker=bm25", "--try=k2=1").refused("bm25 has no option 'k2'")
    tune("--ranker=bm25", "--try=b=0,7").refused("b cannot be '7'")
    tune("--ranker=bm25", "--try=b").refused("k1=0.6,1.2")
    tune("--try=b=1").refused("one --ranker")
    for grid, message in [({}, "nothing to try"), ({"draw": []}, "no values"), ({"x": 1}, "'x'")]:
        with pytest.raises(cqarank.InputError, match=message):
            cqarank.tune(PAIRS, noise, grid)


def test_each_variant_is_its_own_cross_validation():
    def system(*members):
        return {"combiner": "learned", "members": members}

    counted = Counted()
    Counted.calls.clear()
    found = cqarank.ablate(
        PAIRS, system(counted, "bm25", noise), votes, metrics=["map", "f1"], folds=2
    )
    shared = Counted.calls.copy()
    Counted.calls.clear()
    runs = {"the whole system": cqarank.crossval(PAIRS, system(counted, "bm25", noise), folds=2)}
    assert shared == Counted.calls
    for name, members in {
        "without counted": ("bm25", noise),
        "without bm25": (counted, noise),
        "without noise": (counted, "bm25"),
        "with votes": (counted, "bm25", noise, votes),
    }.items():
        runs[name] = cqarank.crossval(PAIRS, system(*members), folds=2)
    slow = cqarank.evaluate(PAIRS, runs, metrics=["map", "f1"], baseline="the whole system")
    frame = found.frame()
    assert frame[["map", "f1"]].to_dict() == slow[["map", "f1"]].to_dict()
    assert [v["comparisons"] for v in found.record()["variants"]] == list(slow["comparisons"])[1:]
    assert frame["corrected_p"].tolist()[1:] == holm(frame["p"].tolist()[1:])


def test_only_a_ranker_that_knows_something_adds():
    found = cqarank.ablate(PAIRS, "bm25", [votes, noise])
    assert [variant.significant for variant in found.variants] == [True, False]
    assert "votes raises MAP significantly" in repr(found)


def test_a_weighted_fusion_keeps_the_others_weights():
    found = cqarank.ablate(
        PAIRS, {"members": ["bm25", noise, votes], "weights": [1, 2, 6]}, "tfidf"
    )
    for name, members, weights in [
        ("without noise", ["bm25", votes], [1, 6]),
        ("with tfidf", ["bm25", noise, votes, "tfidf"], [1, 2, 6, 3]),
    ]:
        run = cqarank.rerank(PAIRS, {"members": members, "weights": weights})
        assert found.frame().loc[name, "map"] == figure(run)


@pytest.mark.filterwarnings("ignore:no candidate has the fact")
def test_a_fact_that_copies_the_label_earns_nothing():
    with pytest.warns(InputWarning, match="puts the labels in order"):
        found = cqarank.ablate(PAIRS.assign(votes=PAIRS["label"]), "bm25", "fact")
    assert not found.variants[0].significant


def test_one_command_tests_an_addition_to_the_preset(cli, tmp_path):
    mine, run = tmp_path / "mine.pred", tmp_path / "run.pred"
    cli("rerank", ARABIC, "--ranker=chargram", "-o", mine)
    line = ["ablate", ARABIC, "--folds=3", "--add=bm25", "--add=run:name=mine", "--run", mine]
    done = cli(*line, "--json")
    found = done.json()
    assert not done.err
    assert "comment" in found["unused"]
    names = [f"without {member}" for member in found["members"]] + ["with bm25", "with mine"]
    assert [variant["name"] for variant in found["variants"]] == names
    for more, result in [([], found["whole"]), (["--ranker=bm25"], found["variants"][-2])]:
        cli("crossval", ARABIC, "--preset=fast", *more, "--folds=3", "-o", run)
        assert cli("evaluate", ARABIC, run, "--json").json()[0]["map"] == result["map"]
    assert "Holm p" in cli("ablate", ARABIC, "--ranker=bm25", "--ranker=terms").out
    cli("ablate", ARABIC, "--ranker=bm25").refused("no members to remove")
    cli("ablate", ARABIC, "--folds=3", "--add=letters").refused("has letters already")


def test_the_system_may_be_named_without_an_option(cli, tmp_path):
    (recipe := tmp_path / "two.toml").write_text('combiner = "fusion"\nmembers = ["bm25", "terms"]')
    for option, name in (("--preset", "fast"), ("--recipe", recipe), ("--ranker", "bm25:k1=2")):
        line = ["ablate", ARABIC, "--folds=2", "--add=chargram", "--json"]
        assert cli(*line, name).json() == cli(*line, option, name).json()
    cli("ablate", ARABIC, "best", "--preset=fast").refused("chooses the system already")
