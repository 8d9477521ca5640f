"""The figures in docs/question-types.md.

With --learners or --neural, it fills only that slower table.
"""

import argparse
import tempfile
import time
import warnings
from dataclasses import replace
from unittest.mock import patch

from cqarank.errors import InputWarning
from cqarank.formats.predicted_types import Prediction
from cqarank.qtypes.classifier import Training
from cqarank.qtypes.heads import shipped_word_classes
from cqarank.qtypes.learners import LEARNERS
from cqarank.qtypes.scoring import score_types
from cqarank.reports.tables import Table, percent
from cqarank.workflows import question_types as types
from experiments.measuring import data, publish, seconds

PAGE = "question-types.md"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SETS = {
    "TREC": ("train_5500.label", "TREC_10.label", None),
    "SMART": ("smarttask_dbpedia_train.json", "smarttask_dbpedia_test.json", "dbpedia_types.tsv"),
}
METRICS = {
    "accuracy": "accuracy",
    "fine_accuracy": "fine accuracy",
    "ndcg5": "NDCG@5",
    "ndcg10": "NDCG@10",
}


def read(name):
    return types.read_labelled(data(f"question-types/{name}"))


def load(name):
    train, test, tree = SETS[name]
    return read(train), read(test), types.read_hierarchy(tree and data(f"question-types/{tree}"))


def figures(scores):
    return [percent(scores.metrics[key]) if key in scores.metrics else "" for key in METRICS]


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def peer():
    """The usual scikit-learn recipe: a linear SVM on word and character n-grams."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    words = TfidfVectorizer(ngram_range=(1, 2))
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5))
    return make_pipeline(make_union(words, characters), LinearSVC())


def speed_row(name, took, predict, texts):
    predict(texts[:1])
    rate = len(texts) / seconds(lambda: predict(texts), 3)
    return [
        name,
        f"{took:.1f}",
        f"{rate:,.0f}",
        f"{1000 * seconds(lambda: predict(texts[:1]), 25):.1f}",
    ]


def test_sets():
    quality, speed = [], []
    rival = peer()
    for name in SETS:
        train, test, tree = load(name)
        texts = [question.text for question in test]
        model, took = timed(types.train_types, train, None, tree)
        quality.append([name, *figures(types.evaluate_types(model, test))])
        speed.append(
            speed_row(f"{name}: cqarank", took, model.predict, texts * (5_000 // len(texts)))
        )
        if name == "TREC":
            _, took = timed(rival.fit, [q.text for q in train], [q.types[0] for q in train])
            fine = rival.predict(texts)
            given = [Prediction([each.split(":")[0]], [each], {}) for each in fine]
            quality.append([f"{name}: scikit-learn recipe", *figures(score_types(test, given))])
            speed.append(speed_row(f"{name}: scikit-learn recipe", took, rival.predict, texts * 10))
    publish(PAGE, "test sets", Table("Test sets (%)", ["data", *METRICS.values()], quality))
    header = ["data", "training, s", "questions a second", "one question, ms"]
    publish(PAGE, "speed", Table("Speed", header, speed))


def features():
    questions, svm = read(SETS["TREC"][0]), LEARNERS["svm"]

    def row(name):
        scores = types.compare_learners(questions, ["svm"], 4, fine=True)["svm"]
        return [name, *figures(scores)[:2]]

    rows = [row("all")]
    meaningless = replace(shipped_word_classes(), meaning={})
    with patch("cqarank.qtypes.classifier.shipped_word_classes", lambda: meaningless):
        rows.append(row("without the classes of nouns"))
    plain = {view: svm.views[view] for view in ("words", "characters")}
    with patch.dict(LEARNERS, svm=svm._replace(views=plain)):
        rows.append(row("word and character n-grams alone"))
    publish(
        PAGE, "features", Table("Features (%)", ["features", "accuracy", "fine accuracy"], rows)
    )


def learners():
    trec = types.compare_learners(read(SETS["TREC"][0]), list(LEARNERS))
    arabic = read("mentalqa_train_dev.tsv")
    mental = types.compare_learners(arabic, list(LEARNERS))

    def several(scores):
        return [percent(scores.metrics[key]) for key in ("accuracy", "micro_f1", "macro_f1")]

    rows = [
        [name, percent(trec[name].metrics["accuracy"]), *several(mental[name])] for name in trec
    ]
    tallies = mental["svm"].tallies
    common = Prediction([name for name in tallies if 2 * tallies[name].gold > len(arabic)], [], {})
    rows.append(
        ["always the majority labels", "", *several(score_types(arabic, [common] * len(arabic)))]
    )
    header = ["learner", "TREC coarse", "MentalQA accuracy", "micro F1", "macro F1"]
    publish(PAGE, "learners", Table("Learners (%)", header, rows))


def neural():
    train, test, tree = load("SMART")
    with tempfile.TemporaryDirectory() as folder:
        types.save_type_model(types.train_types(train, Training(neural=ENCODER), tree), folder)
        scores = types.evaluate_types(types.load_type_model(folder), test)
    row = [f"SMART, {ENCODER}", *filter(None, figures(scores))]
    publish(PAGE, "neural", Table("Neural (%)", ["data", "accuracy", "NDCG@5", "NDCG@10"], [row]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", action="store_true")
    parser.add_argument("--neural", action="store_true")
    chosen = parser.parse_args()
    warnings.simplefilter("ignore", InputWarning)
    if chosen.learners:
        learners()
    if chosen.neural:
        neural()
    if not (chosen.learners or chosen.neural):
        test_sets()
        features()
