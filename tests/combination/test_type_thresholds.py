import pickle

import numpy as np
import pytest

from cqarank.systems.recipes import combine
from cqarank.threads import Dataset, Labels
from cqarank.workflows.ranking import crossval, train
from tests.support import ARABIC, make_threads


@pytest.fixture
def uneven():
    """Equal scores in every thread, but three relevant pairs for a cause and one for a cure."""
    candidates = ["acne", "acne soap", "acne soap water", "table"]
    threads = make_threads(*[(q, candidates) for q in ["why acne", "how to treat acne"] * 20])
    grades = np.tile([1, 1, 1, 0, 1, 0, 0, 0], 20)
    return Dataset(threads, Labels(grades, np.ones(len(grades))))


def learned(**options):
    return combine(["bm25"], "learned", order="ignore", **options)


@pytest.mark.parametrize("goal", ["accuracy", "f1"])
def test_each_type_gets_its_own_threshold_and_the_ranking_stays(uneven, goal):
    one, each = (crossval(learned(decide=goal, per_type=on), uneven) for on in (False, True))
    assert each.scores.tolist() == one.scores.tolist()
    relevant = uneven.labels.relevant
    assert (each.decisions == relevant).mean() > (one.decisions == relevant).mean()


def test_a_type_that_training_never_met_keeps_the_common_threshold(uneven):
    model = pickle.loads(pickle.dumps(train(learned(per_type=True), uneven)))
    weights = model.learned_weights()
    assert weights["threshold for cause"] < 0 < weights["threshold for treatment"]
    assert weights["threshold for dosage"] == 0


def test_a_model_keeps_the_users_own_types(cli, tmp_path):
    rule_file, recipe, model = tmp_path / "ar" / "mine.yaml", tmp_path / "r.toml", tmp_path / "m"
    rule_file.parent.mkdir()
    rule = "{id: mine, pattern: '\"هل\"', match: [هل هو], no_match: [هو]}"
    rule_file.write_text(f"slots: {{what: [drug]}}\nquestions: [{rule}]\n", "utf-8")
    recipe.write_text('combiner = "learned"\nper_type = true\nmembers = ["bm25"]\n')
    trained = cli("train", ARABIC, "--recipe", recipe, "--rules", tmp_path, "-o", model)
    assert trained.code == 0
    assert "warning" not in trained.err
    rule_file.unlink()
    assert "threshold for mine" in cli("inspect", model).out
    assert len(cli("rerank", ARABIC, "--model", model).out.splitlines()) == 30
