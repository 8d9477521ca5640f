"""A model's many labels, corrected by people's few."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import cqarank
from cqarank.errors import InputWarning
from cqarank.evaluation.metrics import Fractions
from cqarank.evaluation.prediction_powered import Estimate
from tests.evaluation.pools import as_labels, made_up_gold, made_up_run, saved

GOLD = made_up_gold(200)
RUNS = {"good": made_up_run(GOLD, 2, 1), "fair": made_up_run(GOLD, 0.5, 2)}
FEW = GOLD[GOLD["query_id"] < 40]
# It finds every relevant pair, and also likes whatever `fair` ranks highly.
GENEROUS = as_labels(
    GOLD.assign(label=GOLD["label"] | (RUNS["fair"]["score"] > 1.6)), "model-labelled", "generous"
)
BOTH = pd.concat([as_labels(FEW), GENEROUS])


def by_query(gold, run):
    with pytest.warns(InputWarning) if gold is not GOLD else np.errstate():
        rows = cqarank.evaluate(gold, run, metrics="map", per_query=True)
    return rows["map"].to_numpy()


def test_the_estimate_is_the_regression_estimator_of_survey_sampling():
    found = cqarank.evaluate(BOTH, RUNS, metrics="map").loc["fair"]
    truth, guess = by_query(GOLD, RUNS["fair"]), by_query(GENEROUS, RUNS["fair"])
    line = stats.linregress(guess[:40], truth[:40])
    assert found["map"] == pytest.approx(line.intercept + line.slope * guess.mean())
    low, high = found["intervals"]["map"]
    assert low < truth.mean() < high < guess.mean()
    sources = found["prediction_powered"]
    with pytest.warns(InputWarning):
        alone = cqarank.evaluate(as_labels(FEW), RUNS).loc["fair", "intervals"]["map"]
    assert sources["people_alone_intervals"]["map"] == alone
    assert sources["model_alone"]["map"] == pytest.approx(guess.mean())
    assert high - low <= alone[1] - alone[0] + 1e-12


def test_agreement_is_cohens_kappa():
    from sklearn.metrics import cohen_kappa_score

    found = cqarank.evaluate(BOTH, RUNS).iloc[0]["prediction_powered"]["agreement"]
    expected = cohen_kappa_score(FEW["label"], GENEROUS["label"][: len(FEW)])
    assert (found["pairs"], found["kappa"]) == (len(FEW), pytest.approx(expected))


@pytest.mark.parametrize(
    ("kind", "ratio"),
    [("useful", False), ("useful", True), ("reversed", False), ("constant", True)],
)
def test_intervals_cover_the_truth_and_are_no_wider_whatever_the_model(kind, ratio):
    random, covered, errors = np.random.default_rng(0), [], []
    for _ in range(1500):
        bottom = random.integers(1, 9, 250) * 1.0 if ratio else np.ones(250)
        truth, noise = random.beta(1, 2, (2, 250))
        guesses = {"useful": 0.2 + 0.7 * truth + 0.1 * noise, "reversed": 1 - truth}
        human, predicted = (
            Fractions.of(each * bottom, bottom) for each in (truth, guesses.get(kind, 0 * noise))
        )
        few = human.take(np.arange(50))
        estimate = Estimate.of(few, predicted, np.arange(50))
        assert estimate.standard_error <= Estimate.unaided(few, 250).standard_error + 1e-12
        low, high = estimate.interval(alone=(0, 1))
        covered.append(low <= 1 / 3 <= high)
        errors.append(estimate.value - 1 / 3)
    assert 0.93 <= np.mean(covered) <= 0.97
    assert abs(np.mean(errors)) < 0.005


def test_a_model_that_favours_one_run_does_not_make_it_the_winner():
    flattering = as_labels(GOLD.assign(label=RUNS["fair"]["relevant"] * 1), "model-labelled")
    with pytest.warns(InputWarning, match="model-labelled"):
        assert cqarank.evaluate(flattering, RUNS)["map"].idxmax() == "fair"
    [test] = cqarank.evaluate(pd.concat([as_labels(FEW), flattering]), RUNS).iloc[0]["comparisons"]
    assert (test["run"], test["difference"] > 0, test["p"] < 0.01) == ("good", True, True)


def test_the_two_kinds_of_labels_may_be_in_two_files(cli, tmp_path):
    plain = GENEROUS[["query_id", "candidate_id", "label"]]
    both, few, model, run = saved(tmp_path, both=BOTH, few=FEW, model=plain, run=RUNS["fair"])
    [joined] = cli("evaluate", both, run, "--json").json()
    [apart] = cli("evaluate", few, run, "--model-labels", model, "--json").json()
    assert (apart["map"], apart["intervals"]) == (joined["map"], joined["intervals"])
    done = cli("evaluate", both, run, "--baseline=random", "--report", tmp_path / "table.tex")
    for text in (done.out, (tmp_path / "table.tex").read_text("utf-8")):
        assert "from a model's labels corrected by people's" in text
        assert "The model generous labelled 200 queries. People's labels of 40" in text
        assert f"{100 * joined['map']:.2f}" in text
    assert "kappa" in done.out
    [marked] = saved(tmp_path, marked=GENEROUS)
    cli("evaluate", marked, run, "--model-labels", few).refused("people's labels as GOLD")


def test_only_whole_threads_drawn_at_random_correct_the_model():
    chosen = np.where(FEW["query_id"] < 5, "by runs", "at random")
    people = as_labels(FEW).assign(chosen=chosen).drop(FEW.index[-1])
    people.loc[100, "label"] = np.nan  # The person could not tell, which spoils no thread.
    found = cqarank.evaluate(pd.concat([people, GENEROUS]), RUNS)
    assert found["queries"].tolist() == [34, 34]
    assert "labels of 6 other queries are left out" in found._repr_html_()
    with pytest.warns(InputWarning) as caught:
        found = cqarank.evaluate(pd.concat([people[:100], GENEROUS]), RUNS)
    assert "10 are needed" in str(caught[0].message)
    assert "prediction_powered" not in found
    assert "and not those of generous" in found._repr_html_()
