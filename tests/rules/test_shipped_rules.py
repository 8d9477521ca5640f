import csv
import gzip
import re

import pytest

from cqarank.evaluation.metrics import average_precisions
from cqarank.rankers.medical.rules import Rules
from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.rules.patterns import phrases_of
from cqarank.terminology.files import load_lexicon
from cqarank.workflows.rules.folders import failing_examples
from tests.support import make_threads


@pytest.fixture
def shipped():
    return open_rules(None, load_lexicon())


def test_every_type_has_question_and_answer_rules_in_both_languages(shipped):
    assert len(shipped.type_names) >= 16
    assert len(shipped.rules) >= 150
    kinds = {(rule.type, rule.language, rule.side) for rule in shipped.rules}
    assert len(kinds) == 4 * len(shipped.type_names)
    for name in shipped.type_names:
        assert shipped.types["ar", name].slots == shipped.types["en", name].slots


def test_every_example_holds(shipped):
    assert failing_examples(shipped) == []


def test_no_pattern_mixes_writing_directions(shipped):
    steps = [step.written for rule in shipped.rules for step in rule.steps]
    assert not re.search("[\u0621-\u064a]", " ".join(steps))


def test_a_bare_complaint_or_greeting_has_no_type(shipped):
    texts = ["عندي صداع منذ يومين", "السلام عليكم", "هل أنت هنا", "I have a headache", ""]
    assert [found.types for found in find(texts, shipped)] == [[]] * 5


@pytest.mark.parametrize(
    ("query", "cause", "other", "answer"),
    [
        ("ما علاج الصداع", "ما سبب الصداع", "ما علاج الإمساك", "يمكنك تناول الباراسيتامول"),
        ("How to treat acne?", "What causes acne?", "How to treat gout?", "Use isotretinoin"),
    ],
)
def test_type_slots_and_answer_each_raise_the_score(query, cause, other, answer):
    threads = make_threads((query, [(query, answer), query, cause, other]))
    run = Rules().fit(threads).score(threads)
    assert run.scores[0] > run.scores[1] > run.scores[2] > run.scores[3]
    assert run.decisions.tolist() == [True, True, False, False]


def test_agreeing_pairs_are_many_and_twice_as_often_relevant(dev):
    run, relevant = Rules().fit(dev.threads).score(dev.threads), dev.labels.relevant
    assert run.decisions.sum() >= 300
    assert relevant[run.decisions].mean() >= 2 * relevant.mean()
    assert average_precisions(dev.threads.pairs, relevant, run.scores).mean() >= 0.38


def test_most_forum_questions_have_a_type_and_a_term(data, shipped):
    with gzip.open(data / "cqa-md" / "forum-questions.txt.gz", "rt", encoding="utf-8") as lines:
        found = find(list(lines)[2::3], shipped)
    assert sum(bool(each.types) for each in found) >= 0.55 * len(found)
    assert sum(bool(each.terms) for each in found) >= 0.9 * len(found)


def test_treatment_questions_carry_mentalqas_treatment_label(data, shipped):
    with (data / "question-types" / "mentalqa_train_dev.tsv").open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    found = zip(rows, find([row["question"] for row in rows], shipped), strict=True)
    labels = [row["final_QT"] for row, each in found if "treatment" in each.types]
    assert sum("B" in own for own in labels) >= 0.8 * len(labels) > 0


def test_a_rules_contraction_matches_without_its_apostrophe_unless_that_is_another_word():
    expected = {("what", "s", "in"), ("whats", "in"), ("can", "t"), ("cant",), ("we", "ll")}
    assert phrases_of("What's in | can’t | we'll") == expected
