"""Marks, rejections and accepted proposals, as changes to the texts of files."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.errors import InputError
from cqarank.rules.findings import find
from cqarank.rules.loading import load_rules
from cqarank.rules.proposals import Proposal, with_proposal
from cqarank.rules.reviews import (
    parse_marks,
    parse_rejections,
    with_mark,
    with_rejection,
    with_type_renamed,
)
from cqarank.rules.yaml_nodes import RuleError
from cqarank.terminology.files import load_lexicon
from cqarank.workflows.rules.folders import failing_examples
from tests.rules.rule_files import CURE

EASE = Proposal(
    id="0badcafe",
    language="en",
    type="cure",
    confidence=0.9,
    pattern="how ..2 cure",
    words={"how": ["how"], "cure": ["ease", "soothe"]},
    match=["how to ease a cough"],
    no_match=["it began to ease"],
    gained=[],
)
QUESTIONS = st.sampled_from(["no", "a: b", "- x", "#1?", "'", "لماذا؟", "1.0", "*a"]) | st.text(
    st.characters(exclude_categories=["Cs"]), min_size=1
).filter(str.strip)


def verdicts(text):
    return {(" ".join(m.question.split()), m.type): m.right for m in parse_marks(text)}


def accepted(files, *proposals):
    for proposal in proposals:
        files = files | with_proposal(files, proposal, load_lexicon())
    return load_rules(files, load_lexicon())


@given(st.lists(st.tuples(QUESTIONS, st.sampled_from("ab"), st.none() | st.booleans()), max_size=6))
def test_a_file_of_marks_holds_each_last_verdict(changes):
    text, expected = "", {}
    for question, kind, right in changes:
        text = with_mark(text, question, kind, right)
        expected[" ".join(question.split()), kind] = right
    assert verdicts(text) == {key: right for key, right in expected.items() if right is not None}


@pytest.mark.parametrize("start", ["# Mine\n", "\ufeff# Mine\r\nmarks:\r\n", "marks: []  # Mine"])
def test_a_mark_keeps_the_comments_of_a_file_without_marks(start):
    text = with_mark(start, "Why?", "cause", True)
    assert verdicts(text) == {("Why?", "cause"): True}
    assert "# Mine" in text


def test_marks_follow_a_type_that_is_renamed_or_deleted():
    text = with_mark(with_mark("", "Why?", "cause", True), "How?", "cure", False)
    renamed = with_type_renamed(text, "cause", "reason")
    assert verdicts(renamed) == {("Why?", "reason"): True, ("How?", "cure"): False}
    assert verdicts(with_type_renamed(text, "cause", None)) == {("How?", "cure"): False}


def test_opposite_verdicts_are_a_mistake():
    record = "  - {{question: Why, type: cause, verdict: {}}}\n"
    with pytest.raises(RuleError, match="line 3: line 2 has the opposite verdict"):
        parse_marks("marks:\n" + record.format("Right") + record.format("wrong"))


def test_a_mark_that_would_make_the_file_unreadable_is_refused():
    with pytest.raises(InputError, match="remove some first"):
        with_mark("", "why " * 300_000, "cause", True)


def test_a_rejection_is_written_once():
    text = with_rejection(with_rejection("", EASE), EASE)
    assert [each.pattern for each in parse_rejections(text)] == [EASE.pattern]


def test_an_accepted_proposal_leaves_the_lists_and_comments_of_its_file_alone():
    rule_set = accepted({"en/cure.yaml": f"# Mine\n{CURE}"}, EASE, replace(EASE, type="Cure"))
    assert list(rule_set.files) == ["en/cure.yaml"]
    text = rule_set.files["en/cure.yaml"]
    assert text.startswith("# Mine\n")
    assert text.count("ease | soothe") == 1
    assert failing_examples(rule_set) == []
    (soothing, curing) = find(["How to soothe it", "How to cure it"], rule_set)
    assert [each.rule for each in soothing.rules] == ["en.cure.proposed", "en.cure.proposed_2"]
    assert curing.types == []


def test_a_shipped_type_that_the_folder_lacks_gets_its_description_and_slots():
    kind = accepted({}, replace(EASE, type="treatment")).types["en", "treatment"]
    assert "treat" in kind.about
    assert kind.slot_for("disease")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"pattern": "how ..2 cur"}, "unknown word list 'cur'"),
        ({"words": {"how": ["how"], "cure": ["?"]}}, "holds no word"),
        ({"words": {"how": ["how"], "cure": ["a " * 13]}}, "over 12 words"),
        ({"no_match": []}, "`no_match` is missing"),
        ({"type": "_words"}, "name the type"),
    ],
)
def test_an_unsound_edit_is_refused(edit, message):
    with pytest.raises(InputError, match=message):
        accepted({}, replace(EASE, **edit))
