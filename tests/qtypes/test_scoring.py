from math import log2

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, f1_score

from cqarank.formats.predicted_types import Prediction
from cqarank.formats.questions import Question
from cqarank.qtypes.scoring import score_types
from cqarank.workflows.question_types import read_hierarchy
from tests.support import ROOT

TREE = read_hierarchy(ROOT / "examples" / "answer_types.tsv")


def test_gains_fall_along_the_path_of_the_most_specific_gold_type():
    expected = {"ex:Person": 1, "ex:Agent": 2 / 3, "ex:Physician": 2 / 3}
    assert TREE.gains(["ex:Agent", "ex:Person", "ex:Unknown"]) == pytest.approx(expected)


def test_the_lenient_ndcg_of_each_kind_of_question():
    cases = [
        ("boolean", ["boolean"], "boolean", ["boolean"]),
        ("literal", ["date"], "literal", ["number"]),
        ("literal", ["date"], "resource", ["ex:Drug"]),
        ("resource", ["ex:Unknown"], "resource", ["ex:Drug"]),
        (
            "resource",
            ["ex:Drug", "ex:Substance"],
            "resource",
            ["ex:Substance", "ex:Agent", "ex:Drug"],
        ),
    ]
    gold = [Question(1, "?", (label,), tuple(types)) for label, types, _, _ in cases]
    given = [Prediction([label], types, {}) for _, _, label, types in cases]
    last = (2 / 3 + 1 / log2(4)) / (1 + 2 / 3 / log2(3))
    metrics = score_types(gold, given, TREE).metrics
    assert metrics["accuracy"] == 0.8
    assert metrics["ndcg5"] == metrics["ndcg10"] == pytest.approx((1 + 0 + 0 + last) / 4)


def test_metrics_of_several_labels_match_scikit_learn():
    gold, given = np.random.default_rng(0).random((2, 200, 4)) < 0.4
    gold[:, 0] |= ~gold.any(axis=1)
    names = np.array(list("abcd"))
    scores = score_types(
        [Question(1, "?", tuple(names[row])) for row in gold],
        [Prediction(list(names[row]), [], {}) for row in given],
    )
    f1 = {f"{mean}_f1": f1_score(gold, given, average=mean) for mean in ("micro", "macro")}
    assert scores.metrics == pytest.approx({"accuracy": accuracy_score(gold, given), **f1})
