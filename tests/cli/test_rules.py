import json
import re

import pytest

from tests.support import ARABIC, ENGLISH

MISSED = "يا دكتور دلني على شيء للصداع"
NEW_RULE = """\
  - id: ar.treatment.guide
    pattern: guide_me ..3 <problem>
    match: دلني على شيء للسعال
    no_match: دلني على الطريق
"""


@pytest.fixture
def mine(cli, tmp_path):
    assert cli("rules", "init", tmp_path / "mine").code == 0
    return tmp_path / "mine"


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def add_rule(mine):
    file = mine / "rules" / "ar" / "treatment.yaml"
    edit(file, "words:\n", "words:\n  guide_me:\n    - دلني\n")
    edit(file, "questions:\n", f"questions:\n{NEW_RULE}")


def test_a_copy_is_as_sound_as_the_shipped_files_and_is_never_overwritten(cli, mine):
    copied = cli("rules", "check", "--rules", mine, "--lexicon", mine, "--json").json()
    assert copied == cli("rules", "check", "--json").json()
    cli("rules", "init", mine).refused(mine)


def test_from_a_missed_question_to_a_tested_rule(cli, mine):
    assert cli("rules", "explain", MISSED, "--json").json()["types"] == []
    add_rule(mine)
    assert cli("rules", "test", "--rules", mine, "--json").json()["failures"] == []
    found = cli("rules", "explain", MISSED, "--rules", mine, "--json").json()
    assert found["types"] == ["treatment"]
    assert found["slots"]["treatment"]["problem"][0]["id"] == "headache"


def test_a_term_deleted_from_the_copy_is_gone(cli, mine):
    edit(mine / "lexicons" / "drugs.csv", "|panadol", "")
    assert cli("rules", "explain", "panadol", "--json").json()["terms"]
    assert not cli("rules", "explain", "panadol", "--lexicon", mine, "--json").json()["terms"]


def test_every_command_that_reads_a_broken_file_names_the_mistake(cli, mine):
    file = mine / "rules" / "ar" / "cause.yaml"
    edit(file, "pattern:", "patern:")
    line = file.read_text("utf-8").partition("patern")[0].count("\n") + 1
    for command in (["rules", "check"], ["rules", "test"], ["rerank", ARABIC, "--ranker=rules"]):
        cli(*command, "--rules", mine).refused(f"{file}, line {line}", "did you mean 'pattern'")
    (problem,) = json.loads(cli("rules", "check", "--rules", mine, "--json").out)["problems"]
    assert (problem["file"], problem["line"]) == (str(file), line)


def test_a_failing_example_exits_1_with_its_place_and_reason(cli, mine):
    add_rule(mine)
    edit(mine / "rules" / "ar" / "treatment.yaml", "شيء للسعال", "شيء")
    outcome = cli("rules", "test", "--rules", mine)
    assert outcome.code == 1
    assert "ar.treatment.guide must match, but nothing in the text is <problem>" in outcome.out
    assert "treatment.yaml, line " in outcome.out


def test_explain_shows_terms_rules_and_near_misses(cli):
    out = cli("rules", "explain", "ما هو علاج الصداع بدون حرارة \x1b[2J").out
    for expected in ("headache", "(negated)", "ar.treatment.what", "Near misses"):
        assert expected in out
    assert "\x1b" not in out


def test_explain_extracts_an_answers_value(cli):
    found = cli("rules", "explain", "--answer", "It is due to anemia", "--json").json()
    assert [rule["value"]["text"] for rule in found["rules"]] == ["anemia"]


def test_explain_gives_an_object_for_each_line_of_a_file(cli, tmp_path):
    lines = tmp_path / "lines.txt"
    lines.write_bytes("ما سبب الصداع\r\n\r\nHello\u2028there\r\n".encode("utf-8-sig"))
    found = cli("rules", "explain", "--file", lines, "--json").json()
    assert [(each["types"], len(each["terms"])) for each in found] == [
        (["cause"], 1),
        ([], 0),
        ([], 0),
    ]
    lines.write_text("")
    assert cli("rules", "explain", "--file", lines, "--json").json() == []


def test_missing_inputs_are_refused(cli, tmp_path):
    cli("rules", "explain").refused("TEXT", "--file")
    cli("rules", "check", "--rules", tmp_path).refused("rules init")
    cli("rules", "check", "--lexicon", tmp_path).refused("no term list")
    cli("rules", "check", "--lexicon", tmp_path / "none.csv").refused("none.csv")


def test_stats_agrees_with_rerank_and_evaluate(cli, mine, tmp_path):
    def evaluated():
        run = tmp_path / "run.pred"
        assert cli("rerank", ARABIC, "--ranker=rules", "--rules", mine, "-o", run).code == 0
        return cli("evaluate", ARABIC, run, "--json").json()[0]

    statistics, whole = cli("rules", "stats", ARABIC, "--json").json(), evaluated()
    assert statistics["summary"]["map"] == pytest.approx(whole["map"])
    assert statistics["summary"]["precision"] == pytest.approx(whole["precision"])
    rule = max(statistics["rules"], key=lambda rule: (abs(rule["map_effect"]), rule["pairs"]))
    language, kind, _ = rule["rule"].split(".")
    file = mine / "rules" / language / f"{kind}.yaml"
    block = file.read_text("utf-8").partition(f"  - id: {rule['rule']}\n")[2].split("\n\n")[0]
    edit(file, f"  - id: {rule['rule']}\n{block}", "")
    assert rule["map_effect"] == pytest.approx(whole["map"] - evaluated()["map"])


def test_stats_finds_gaps_and_measures_an_edit_without_labels(cli, mine, tmp_path):
    questions = tmp_path / "questions.txt"
    lines = [MISSED, "ما سبب الأرق", "هل سمعتم عن زوربلاكس", "هل سمعتم عن دواء زوربلاكس"]
    questions.write_text("\n".join(lines), "utf-8")
    add_rule(mine)
    command = ["rules", "stats", questions, "--rules", mine, "--against", "shipped"]
    found = cli(*command, "--json").json()
    assert (found["summary"]["typed"], found["edit"]["other"]["typed"]) == (0.5, 0.25)
    assert found["summary"]["map"] is None
    assert [(each["type"], each["first_example"]) for each in found["edit"]["types"]] == [
        ("treatment", MISSED)
    ]
    assert (found["phrasings"][0]["text"], found["phrasings"][0]["questions"]) == ("هل سمعتم عن", 2)
    assert "زوربلاكس" in [gap["text"] for gap in found["words"][:2]]
    shown = cli(*command).out
    assert shown.lstrip().startswith("Types that the edit changes")
    assert re.findall(r"\b(?:ar|en)\.\w+\.\w+", shown) == ["ar.treatment.guide"]


def test_stats_leaves_out_the_rules_of_a_stray_language(cli, tmp_path):
    lines = [f"ما سبب الصداع {number}" for number in range(30)] + ["What causes gout?"]
    (tmp_path / "lines.txt").write_text("\n".join(lines), "utf-8")
    found = cli("rules", "stats", tmp_path / "lines.txt", "--json").json()
    assert {rule["rule"][:2] for rule in found["rules"]} == {"ar"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("archive.csv", "id,question,answer\n7,What causes gout?,Urate\n8,Hello,Hi\n"),
        ("titled.csv", "title,body\nGout,What causes it?\nHello,All\n"),
        ("typed.csv", "question,label\nWhat causes gout?,cause\nHello,other\n"),
        ("typed.label", "DESC:reason What causes gout ?\nDESC:def Hello\n"),
        ("posts.jsonl", '{"question": "What causes gout?"}\n{"question": "Hello"}\n'),
    ],
)
def test_stats_takes_an_archive_or_typed_questions(cli, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    summary = cli("rules", "stats", tmp_path / name, "--json").json()["summary"]
    assert (summary["questions"], summary["typed"]) == (2, 0.5)


def test_stats_names_the_mistake_in_a_file_of_threads(cli, tmp_path):
    (tmp_path / "cut.xml").write_text("<xml><Question")
    cli("rules", "stats", tmp_path / "cut.xml").refused("cut.xml", "line 1")


def test_a_blank_start_has_negation_and_nothing_medical(cli, tmp_path):
    assert cli("rules", "init", tmp_path, "--blank").code == 0
    own = "--rules", tmp_path, "--lexicon", tmp_path
    assert cli("rules", "test", *own, "--json").json() == {
        "examples": 4,
        "marks": 0,
        "failures": [],
    }
    text = "How do I fix a printer? I have a headache and no printer."
    found = cli("rules", "explain", text, *own, "--json").json()
    assert found["types"] == ["repair"]
    assert [term["negated"] for term in found["terms"]] == [False, True]


def test_stats_shows_where_the_languages_disagree(cli, mine):
    (mine / "rules" / "en" / "treatment.yaml").unlink()
    command = ["rules", "stats", ARABIC, "--translation", ENGLISH, "--rules", mine]
    by_type = {each["type"]: each for each in cli(*command, "--json").json()["disagreements"]}
    assert by_type["treatment"]["only_first"] > by_type["treatment"]["both"] == 0
    assert "Where the two languages disagree" in cli(*command).out


def test_the_contrastive_preset_keeps_its_rules_in_the_model(cli, mine, tmp_path):
    model, inputs = tmp_path / "model", [ARABIC, "--translation", ENGLISH]
    trained = cli("train", *inputs, "--preset=paper-contrastive", "--rules", mine, "-o", model)
    assert trained.code == 0, trained.err
    before = cli("rerank", *inputs, "--model", model)
    edit(mine / "rules" / "ar" / "cause.yaml", "pattern:", "patern:")
    assert before.code == 0
    assert cli("rerank", *inputs, "--model", model).out == before.out


def test_edited_terms_that_are_not_selected_get_a_warning(cli, tmp_path):
    cli("rules", "init", tmp_path)
    assert not cli("rules", "check", "--rules", tmp_path).err
    (tmp_path / "lexicons" / "own.txt").write_text("zyxamine\n")
    assert "add --lexicon" in cli("rules", "check", "--rules", tmp_path).err
