import csv
from math import log2
from statistics import fmean

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, f1_score

from cqarank.formats.typed_questions.predicted_types import Prediction
from cqarank.formats.typed_questions.questions import Question
from cqarank.qtypes.scoring import score_types
from cqarank.workflows.question_types import read_hierarchy, read_labelled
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


def test_a_boolean_needs_no_type_and_unknown_types_are_skipped_even_if_all_are():
    gold = [Question(1, "?", ("boolean",)), Question(2, "?", ("resource",), ("ex:Unknown",))]
    given = [Prediction(["boolean"], ["boolean"], {}), Prediction(["resource"], ["ex:Drug"], {})]
    assert score_types(gold, given, TREE).metrics["ndcg5"] == 1
    assert "ndcg5" not in score_types(gold[1:], given[1:], TREE).metrics


def test_the_lenient_ndcg_matches_a_plain_reading_of_its_definition(data):
    table = data / "question-types/dbpedia_types.tsv"
    rows = {r["Type"]: r for r in csv.DictReader(table.read_text().splitlines(), delimiter="\t")}
    height = max(int(row["Depth"]) for row in rows.values())

    def path(name):
        return [name, *path(rows[name]["Parent"])] if name in rows else []

    paths = {name: path(name) for name in rows}

    def gain(name, golds):
        steps = [
            paths[a].index(b) for g in golds for a, b in ((name, g), (g, name)) if b in paths[a]
        ]
        return 1 - min(steps) / height if steps else 0

    def dcg(gains):
        return sum(each / log2(rank + 1) for rank, each in enumerate(gains[:5], 1))

    def plain_ndcg(question, given):
        known = [name for name in question.types if name in rows]
        golds = [name for name in known if not any(name in paths[other][1:] for other in known)]
        if list(question.labels) != given.labels:
            return 0
        if given.labels != ["resource"]:
            return given.labels == ["boolean"] or given.types[0] == question.types[0]
        ideal = dcg(sorted((gain(name, golds) for name in rows), reverse=True))
        return dcg([gain(name, golds) for name in given.types]) / ideal if golds else None

    gold = read_labelled(data / "question-types/smarttask_dbpedia_test.json")[:600]
    # Each question gets its neighbour's answer.
    given = [
        Prediction(list(each.labels), [t for t in each.types if t != "dbo:Location"], {})
        for each in gold[1:] + gold[:1]
    ]
    expected = fmean(each for each in map(plain_ndcg, gold, given) if each is not None)
    found = score_types(gold, given, read_hierarchy(table)).metrics["ndcg5"]
    assert found == pytest.approx(expected)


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
