"""From untyped questions to accepted rules, and from marks to tests, through the commands."""

import pytest

from cqarank.storage.shipped import RULES

ILLS = ["الصداع", "الأرق", "السعال", "الإمساك", "الحكة", "الدوخة"]
QUESTIONS = [
    *(f"عندي تعب منذ أيام. ما هو علاج {ill}؟" for ill in ILLS),
    *(f"ما أسباب {ill}؟" for ill in ILLS[:4]),
    *(f"كيف أسدد فاتورة {month}؟" for month in ["مارس", "أبريل", "مايو"]),
    *(f"ابني يشكو من {ill} منذ أسبوع" for ill in ILLS),
]


@pytest.fixture
def mine(cli, tmp_path):
    """A blank folder, whose example has been deleted."""
    cli("rules", "init", tmp_path / "mine", "--blank")
    for file in (tmp_path / "mine").rglob("*.yaml"):
        file.unlink()
    return tmp_path / "mine"


@pytest.fixture
def rules(cli, mine):
    return lambda *arguments: cli("rules", *arguments, "--rules", mine, "--lexicon", mine)


@pytest.fixture
def questions(tmp_path):
    (tmp_path / "questions.txt").write_text("\n".join(QUESTIONS), "utf-8")
    return tmp_path / "questions.txt"


def listed(rules, questions):
    return rules("suggest", questions, "--json").json()["proposals"]


def types_of(rules, text):
    return rules("explain", text, "--json").json()["types"]


def test_proposals_come_by_gain_and_an_unknown_kind_of_question_is_new(rules, questions):
    proposals = listed(rules, questions)
    gains = [(each["type"], len(each["gained"])) for each in proposals]
    assert gains == [("treatment", 6), ("cause", 4), ("", 3)]
    assert sorted(proposals[0]["gained"]) == sorted(QUESTIONS[:6])
    assert all(each["match"] and each["no_match"] for each in proposals)
    printed = rules("suggest", questions, "--limit", 1).out
    assert proposals[0]["id"] in printed
    assert proposals[1]["id"] not in printed


def test_accepted_proposals_are_tested_rules_that_gain_what_they_promised(rules, questions):
    *_, new = listed(rules, questions)
    rules("suggest", questions, "--accept", new["id"]).refused("name the type")
    done = rules("suggest", questions, "--accept=all", f"--accept={new['id']}=billing", "--json")
    assert done.json()["gained"] == 13
    assert rules("stats", questions, "--json").json()["summary"]["typed"] == 13 / len(QUESTIONS)
    assert rules("test").code == 0
    assert types_of(rules, "شو علاج الربو") == ["treatment"]
    assert types_of(rules, "كيف أسدد فاتورة الماء") == ["billing"]
    assert listed(rules, questions) == []
    assert "No proposals" in rules("suggest", questions).out


def test_a_rejection_is_remembered_for_other_questions_too(rules, questions, mine):
    assert rules("suggest", questions, "--reject", listed(rules, questions)[0]["id"]).code == 0
    others = [f"وما العلاج من {ill}" for ill in ILLS]
    questions.write_text("\n".join(QUESTIONS + others), "utf-8")
    assert "treatment" not in [each["type"] for each in listed(rules, questions)]
    (mine / "rules" / "rejected.yaml").unlink()
    assert listed(rules, questions)[0]["type"] == "treatment"


def test_a_refused_decision_changes_no_file(cli, rules, questions, mine):
    first = listed(rules, questions)[0]["id"]
    rules("suggest", questions, "--accept", first, "--reject", "nothing").refused("'nothing'")
    rules("suggest", questions, "--accept", first, "--reject", first).refused("named twice")
    rules("suggest", questions, "--accept", f"{first}=../up").refused("name the type")
    assert not list(mine.rglob("*.yaml"))
    cli("rules", "suggest", questions, "--accept", first).refused("--rules DIR")
    cli("rules", "mark", "Why?", "--right=cause", "--rules", RULES).refused("never changed")


def test_marks_are_test_cases_and_give_a_precision(rules, questions, mine):
    rules("suggest", questions, "--accept=all")
    for text in QUESTIONS[:3]:
        rules("mark", text, "--right=treatment")
    assert "3 of 3 marks hold" in rules("test").out
    rules("mark", "ما نفع علاج الربو", "--right=treatment")
    rules("mark", "شو علاج الأعطال", "--wrong=treatment")
    rules("mark", "ما نفع علاج الربو", "--clear=treatment")
    rules("mark", "دلوني على دواء", "--right=treatment")
    outcome = rules("test")
    assert outcome.code == 1
    assert f"{mine / 'rules' / 'marks.yaml'}, line 14: ar.treatment.proposed gives" in outcome.out
    assert "treatment is marked right, but no rule gives it" in outcome.out
    assert "3 of 5 marks hold" in outcome.out
    figures = rules("stats", questions, "--json").json()["rules"]
    assert [(each["marked"], each["marked_precision"]) for each in figures] == [
        (0, None),
        (4, 0.75),
    ]
    assert "75.00" in rules("stats", questions).out
    rules("mark", "Why?", "--right=caus").refused("did you mean 'cause'")


def test_no_proposal_gives_a_type_that_is_marked_wrong(rules, questions, mine):
    (mine / "rules" / "ar" / "cause.yaml").write_text("slots: {subject: product}", "utf-8")
    rules("mark", QUESTIONS[6], "--wrong=cause")
    assert "cause" not in [each["type"] for each in listed(rules, questions)]


def test_a_mistake_in_the_marks_is_located_and_does_not_stop_the_rules(rules, mine):
    file = mine / "rules" / "marks.yaml"
    file.write_text("marks:\n  - question: Why?\n    type: cause\n    verdict: maybe\n", "utf-8")
    for command in ("check", "test"):
        rules(command).refused(f"{file}, line 4", "write right or wrong")
    assert types_of(rules, "Why?") == []
    file.write_text(file.read_text("utf-8").replace("maybe", "wrong"), "utf-8")
    assert "cause is marked, but is no type" in rules("test").out
