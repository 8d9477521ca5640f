"""Previewing and saving rules and terms, through the routes that the workbench calls."""

import json
import random
import shutil

import pytest

from cqarank.errors import InputError
from cqarank.rules.folders import open_rules, read_rule_files
from cqarank.rules.loading import load_rules
from cqarank.storage.shipped import LEXICONS, RULES
from cqarank.terminology.files import load_lexicon
from cqarank.workbench.rule_editing import RuleDraft
from cqarank.workbench.rule_preview import Baseline
from cqarank.workbench.term_editing import TermDraft
from cqarank.workbench.workspace import Workspace
from cqarank.workflows.rule_statistics import rule_statistics
from cqarank.workflows.systems import build_system
from tests.support import ARABIC

OWN = "ar/own.yaml"


@pytest.fixture(scope="module")
def server(serve_for_module, folder):
    files = "--threads", ARABIC, "--rules", folder, "--lexicon", folder
    return serve_for_module("--ranker", "rules", *files)


@pytest.fixture
def draft(server, restored):
    text = server.get("/workbench/rules").json()[OWN]
    return {"file": OWN, "original": text, "text": text.replace("معد |", "أسباب |")}


def contents(folder):
    return {file: file.read_bytes() for file in folder.parent.rglob("*") if file.is_file()}


def test_a_preview_names_what_is_gained_and_lost_and_writes_nothing(server, draft, restored):
    before = contents(restored)
    preview = server.post("/workbench/rules/preview", json=draft).json()
    gained, lost = preview["effect"]["changes"]
    assert (gained["name"], gained["direction"], lost["direction"]) == (
        "ar.own.asked",
        "gained",
        "lost",
    )
    assert {s["text"][s["start"] : s["end"]] for s in gained["samples"]} == {"أسباب"}
    assert any("جدري" in sample["text"] for sample in lost["samples"])
    assert (preview["problems"], preview["failures"]) == ([], [])
    assert contents(restored) == before


def test_a_save_keeps_line_ends_and_takes_effect(server, draft, restored):
    def as_notepad_saves(text):
        return text.replace("\n", "\r\n").encode("utf-8-sig")

    file = restored / "rules" / OWN
    file.write_bytes(as_notepad_saves(draft["original"]))
    expected = server.post("/workbench/rules/preview", json=draft).json()["effect"]["map_after"]
    assert server.post("/workbench/rules/save", json=draft).status_code == 200
    assert file.read_bytes() == as_notepad_saves(draft["text"])
    assert "own" in server.post("/types", json={"question": "أسباب الصداع"}).json()["types"]
    assert server.get("/workbench/threads").json()["map"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("change", "headers", "status", "phrase"),
    [
        ({"text": "questions: ["}, {}, 400, "YAML"),
        ({"text": ""}, {}, 400, "missing"),
        ({"text": "# \ud83d"}, {}, 400, ""),
        ({"text": None}, {}, 400, "text"),
        ({"original": "an older text"}, {}, 409, "changed on disk"),
        ({"original": ""}, {}, 409, "changed on disk"),
        ({"file": "../outside.yaml"}, {}, 400, "ar/TYPE.yaml"),
        ({"file": "ar/../../outside.yaml"}, {}, 400, "ar/TYPE.yaml"),
        ({"file": "ar/script.py"}, {}, 400, "ar/TYPE.yaml"),
        ({}, {"Origin": "https://other.example"}, 403, "another site"),
        ({}, {"Host": "other.example"}, 403, "Host"),
    ],
)
def test_a_refused_save_changes_nothing(server, draft, restored, change, headers, status, phrase):
    before, headers = contents(restored), headers | {"Content-Type": "application/json"}
    reply = server.post(
        "/workbench/rules/save", content=json.dumps(draft | change), headers=headers
    )
    assert (reply.status_code, phrase in reply.json()["detail"]) == (status, True), reply.text
    assert contents(restored) == before


def test_a_link_out_of_the_folder_is_not_written_through(server, draft, restored, tmp_path):
    outside = shutil.move(restored / "rules" / OWN, tmp_path / "own.yaml")
    (restored / "rules" / OWN).symlink_to(outside)
    assert server.post("/workbench/rules/save", json=draft).status_code == 403
    assert outside.read_text("utf-8") == draft["original"]


def test_a_file_that_broke_on_disk_can_be_mended(server, draft, restored):
    (restored / "rules" / OWN).write_text("slots: [")
    mended = draft | {"original": "slots: ["}
    assert server.post("/workbench/rules/preview", json=mended).json()["problems"] == []
    assert server.post("/workbench/rules/save", json=mended).status_code == 200


@pytest.mark.parametrize(("rules", "lexicons"), [(None, ()), (RULES, [LEXICONS / "terms"])])
def test_the_shipped_files_are_never_written(rules, lexicons):
    workspace = Workspace(build_system(), rules, lexicons)
    # Neither draft is valid, so that a broken guard could do no harm.
    for draft in (RuleDraft("ar/new.yaml", "["), TermDraft("", "")):
        with pytest.raises(InputError, match="rules init"):
            draft.save(workspace)


def concepts_of(lexicon):
    above = [lexicon.ids[number] if number >= 0 else "" for number in lexicon.broader]
    names = [set(names.split("|")) for names in lexicon.names]
    return dict(zip(lexicon.ids, zip(lexicon.categories, above, names, strict=True), strict=True))


@pytest.mark.parametrize("whole_copy", [True, False])
def test_saved_terms_are_the_previewed_ones(restored, tmp_path, whole_copy):
    (tmp_path / "list.txt").write_text("zorbex\n")
    workspace = Workspace(build_system(), None, [restored if whole_copy else tmp_path])
    for draft in (
        TermDraft("stairs", 'صعود الدرج\n=climbing, "stairs"', "symptom", "migraine"),
        TermDraft("stairs", "طلوع السلم؛ going upstairs"),
        TermDraft("migraine", "وجع نص الراس"),
    ):
        expected = concepts_of(draft.lexicon(workspace.lexicon()))
        before = contents(restored) if whole_copy else {}
        file = draft.save(workspace)
        assert concepts_of(workspace.lexicon()) == expected
        assert ",=" not in file.read_text("utf-8").replace('"', "")
        assert len({*before.get(file, b"").splitlines()} - {*file.read_bytes().splitlines()}) <= 1


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        ({"names": " \n"}, "no name"),
        ({"names": "!!"}, "in letters"),
        ({"names": "الشقيقه"}, "already read as the concept migraine"),
        ({"concept": "a,b"}, "needs an id"),
        ({"concept": "negation_no"}, "steers"),
        ({"category": "drugs"}, "did you mean 'drug'"),
        ({"broader": "migrane"}, "did you mean 'migraine'"),
    ],
)
def test_a_wrong_term_is_explained_and_not_saved(server, restored, change, phrase):
    term = {"concept": "zorbex", "names": "zorbex", "category": "drug"} | change
    before = contents(restored)
    [problem] = server.post("/workbench/terms/preview", json=term).json()["problems"]
    assert phrase in problem["message"]
    assert server.post("/workbench/terms/save", json=term).status_code == 400
    assert contents(restored) == before


def test_a_concept_in_a_list_of_another_layout_is_left_to_its_owner(tmp_path):
    (tmp_path / "list.tsv").write_text("id\tcategory\tenglish\nzorbex\tdrug\tzorbex\n")
    with pytest.raises(InputError, match=r"list\.tsv, line 2.*edit it there"):
        TermDraft("zorbex", "زوربكس").save(Workspace(build_system(), None, [tmp_path]))


def test_a_list_in_another_encoding_is_saved_as_utf8(tmp_path):
    file = tmp_path / "list.csv"
    file.write_text("id,category,broader,english,arabic\nzorbex,drug,,zorbex,زوربكس\n", "cp1256")
    TermDraft("zorbex", "زوربيكس").save(Workspace(build_system(), None, [tmp_path], "cp1256"))
    assert file.read_text("utf-8").startswith("\ufeffid,")
    assert file.read_text("utf-8").endswith("زوربكس|زوربيكس\n")


def test_the_quick_preview_equals_a_full_run(dev):
    dataset, files, lexicon = dev.take(range(25)), read_rule_files(), load_lexicon()
    baseline, chance = Baseline(dataset, open_rules(None, lexicon)), random.Random(0)
    drafts = [load_rules(files, TermDraft("new", "الدكتور\nشديد", "symptom").lexicon(lexicon))]
    drafts.append(load_rules(files, TermDraft("migraine", "دائما").lexicon(lexicon)))
    for _ in range(3):
        edited = chance.sample([name for name in files if name.startswith("ar/")], 12)
        edits = {name: files[name].replace("| ", "| ال") for name in edited}
        drafts.append(load_rules(files | edits, lexicon))
    for draft in drafts:
        quick, full = baseline.effect_of(draft), Baseline(dataset, draft).effect_of(draft)
        assert quick.changes
        assert quick.reach == full.reach
        assert quick.map_after == pytest.approx(rule_statistics(dataset, draft).summary.map)


def test_the_list_filters_sorts_and_agrees_with_evaluate(server, restored, cli, tmp_path):
    def listed(**filters):
        return server.get("/workbench/threads", params=filters).json()

    cli("rerank", ARABIC, "--ranker=rules", f"--rules={restored}", "-o", tmp_path / "x.pred")
    [metrics] = cli("evaluate", ARABIC, tmp_path / "x.pred", "--json").json()
    assert listed()["map"] == pytest.approx(metrics["map"])
    precisions = [thread["ap"] for thread in listed(order="worst")["threads"]]
    assert precisions == sorted(precisions) != precisions[::-1]
    assert [thread["id"] for thread in listed(words="اعاني غثيان")["threads"]] == ["1"]
    assert [thread["id"] for thread in listed(kind="contagion")["threads"]] == ["5"]
    assert server.get("/workbench/threads", params={"order": "x"}).status_code == 400
    assert server.get("/workbench/threads/6").status_code == 404
