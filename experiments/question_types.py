"""The question types' figures in docs/. Name a slower table to fill only that one."""

import argparse
import tempfile
import time
import warnings
from dataclasses import replace
from functools import partial
from unittest.mock import patch

from cqarank.errors import InputWarning
from cqarank.formats.typed_questions.predicted_types import Prediction
from cqarank.qtypes.classifier import Training
from cqarank.qtypes.heads import shipped_word_classes
from cqarank.qtypes.learners import LEARNERS
from cqarank.qtypes.scoring import score_types
from cqarank.reports.tables import Table, percent
from cqarank.workflows import question_types as types
from experiments.measuring import CQARANK, data, process_cost, publish, seconds

PAGE = "results.md"
FINE_TUNING = Training(neural="sentence-transformers/all-MiniLM-L6-v2", epochs=2)
SETS = {
    "TREC": ("train_5500.label", "TREC_10.label", None),
    "SMART": ("smarttask_dbpedia_train.json", "smarttask_dbpedia_test.json", "dbpedia_types.tsv"),
}


def path(name):
    return data(f"question-types/{name}")


def load(name):
    train, test, tree = (each and path(each) for each in SETS[name])
    return types.read_labelled(train), types.read_labelled(test), types.read_hierarchy(tree)


def publish_scores(name, results):
    titles = {"accuracy": "accuracy", "fine_accuracy": "fine accuracy"}
    titles |= {"ndcg5": "NDCG@5", "ndcg10": "NDCG@10"}
    shown = [key for key in titles if any(key in each.metrics for each in results.values())]
    rows = [
        [row, *(percent(each.metrics[key]) if key in each.metrics else "" for key in shown)]
        for row, each in results.items()
    ]
    publish(PAGE, name, Table(f"{name} (%)", ["system", *map(titles.get, shown)], rows))


def without_noun_classes():
    meaningless = replace(shipped_word_classes(), meaning={})
    return patch("cqarank.qtypes.classifier.shipped_word_classes", lambda: meaningless)


def train_peer(questions):
    """The usual scikit-learn recipe: a linear SVM on word and character n-grams."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    words = TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\S+", sublinear_tf=True)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    peer = make_pipeline(make_union(words, characters), LinearSVC())
    peer.fit([q.text for q in questions], [(q.types or q.labels)[0] for q in questions])
    return lambda texts: [Prediction([c.split(":")[0]], [c], {}) for c in peer.predict(texts)]


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def test_sets():
    results, speeds = {}, []

    def measure(name, predict, took, test, tree=None):
        texts = [each.text for each in test]
        results[name] = score_types(test, predict(texts), tree)
        many = texts * (5_000 // len(texts))
        rate = len(many) / seconds(partial(predict, many), 3)
        one = 1000 * seconds(partial(predict, texts[:1]), 25)
        speeds.append([name, f"{took:.1f}", f"{rate:,.0f}", f"{one:.1f}"])

    train, test, _ = load("TREC")
    coarse_train, coarse_test = ([q._replace(types=()) for q in part] for part in (train, test))
    given = train_peer(coarse_train)([each.text for each in test])
    results["TREC: scikit-learn recipe, on coarse classes"] = score_types(coarse_test, given)
    measure("TREC: scikit-learn recipe, on fine classes", *timed(train_peer, train), test)
    model, took = timed(types.train_types, train)
    measure("TREC: cqarank", model.predict, took, test)
    with without_noun_classes():
        scores = types.evaluate_types(types.train_types(train), test)
    results["TREC: cqarank, without the classes of nouns"] = scores

    train, test, tree = load("SMART")
    model, took = timed(types.train_types, train, None, tree)
    measure("SMART: cqarank", model.predict, took, test, tree)
    seen = {each.text for each in train}
    scores = types.evaluate_types(model, [each for each in test if each.text not in seen])
    results["SMART: cqarank, on the questions that training lacks"] = scores
    with tempfile.TemporaryDirectory() as folder:
        types.save_type_model(model, folder)
        cost = process_cost(*CQARANK, "qtype", "predict", folder, path(SETS["SMART"][0]))
    whole = f"SMART: the whole command, on {len(train):,} questions"
    speeds.append([whole, "", f"{len(train) / cost.seconds:,.0f}", ""])

    publish_scores("test sets", results)
    header = ["system", "training, s", "questions a second", "one question, ms"]
    publish("speed.md", "question types", Table("speed", header, speeds))


def design():
    questions, svm = load("TREC")[0], LEARNERS["svm"]
    ngrams = svm._replace(views={view: svm.views[view] for view in ("words", "characters")})
    group_weight = partial(patch, "cqarank.qtypes.classifier._GROUP_WEIGHT")
    changes = {
        "the defaults": patch.dict(LEARNERS),
        "without the classes of nouns": without_noun_classes(),
        "word and character n-grams alone": patch.dict(LEARNERS, svm=ngrams),
        "the label first, then a class within it": group_weight(100),
    }
    results = {}
    for name, change in changes.items():
        with change:
            results[name] = types.compare_learners(questions, ["svm"], 4, fine=True)["svm"]
    publish_scores("design", results)


def learners():
    arabic = types.read_labelled(path("mentalqa_train_dev.tsv"))
    trec, mental = map(types.compare_learners, (load("TREC")[0], arabic))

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
    publish(PAGE, "learners", Table("learners (%)", header, rows))


def citysat():
    train, test, tree = load("SMART")
    models = {name: types.train_types(train, Training(name), tree) for name in ("logistic", "mlp")}
    publish_scores("citysat", {name: types.evaluate_types(m, test) for name, m in models.items()})


def neural():
    train, test, tree = load("SMART")
    with tempfile.TemporaryDirectory() as folder:
        types.save_type_model(types.train_types(train, FINE_TUNING, tree), folder)
        scores = types.evaluate_types(types.load_type_model(folder), test)
    publish_scores("neural", {f"SMART, {FINE_TUNING.neural}": scores})


if __name__ == "__main__":
    slower = {each.__name__: each for each in (learners, citysat, neural)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", nargs="?", choices=slower)
    chosen = parser.parse_args().table
    warnings.simplefilter("ignore", InputWarning)
    for fill in [slower[chosen]] if chosen else [test_sets, design]:
        fill()
