"""Previewing and saving rules, through the routes that the workbench calls."""

import json
import random
import shutil
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import count

import numpy as np
import pytest

from cqarank.errors import InputError
from cqarank.rules.evidence import SIDES, fired_in
from cqarank.rules.folders import read_rule_files
from cqarank.rules.yaml_forms import read_form
from cqarank.storage.shipped import LEXICONS, RULES
from cqarank.systems.building import build_system
from cqarank.terminology.tagger import tagged
from cqarank.workbench.rematching import supply_matches
from cqarank.workbench.rule_editing import RuleDraft, save_rules
from cqarank.workbench.serving import Service
from cqarank.workbench.term_editing import TermDraft
from cqarank.workbench.workbench import Workbench
from cqarank.workbench.workspace import Workspace
from cqarank.workflows.ranking import train
from tests.support import ARABIC
from tests.web.editing import OWN_RULES, TEXTS, contents, mutated

OWN = "ar/own.yaml"


@pytest.fixture(scope="module")
def server(serve_for_module, folder):
    files = "--threads", ARABIC, "--rules", folder, "--lexicon", folder
    return serve_for_module("--ranker", "rules", *files)


@pytest.fixture
def draft(server, restored):
    text = server.get("/workbench/rules").json()[OWN]
    return {"file": OWN, "original": text, "text": text.replace("معد |", "أسباب |")}


def test_a_preview_names_what_is_gained_and_lost_and_writes_nothing(server, draft, restored):
    before = contents(restored)
    preview = server.post("/workbench/rules/preview", json=[draft]).json()
    gained, lost = preview["effect"]["changes"]
    assert (gained["name"], gained["direction"], lost["direction"]) == ("own", "gained", "lost")
    for sample in gained["samples"]:
        thread = server.get("/workbench/thread", params={"id": sample["thread"]}).json()
        texts = {each["id"]: each["question"] for each in thread["candidates"]}
        assert texts.get(sample["candidate"], thread["query"]) == sample["text"]
    assert {s["text"][s["start"] : s["end"]] for s in gained["samples"]} == {"أسباب"}
    assert any("جدري" in sample["text"] for sample in lost["samples"])
    assert (preview["problems"], preview["failures"]) == ([], [])
    assert contents(restored) == before


def test_a_save_keeps_line_ends_and_takes_effect(server, draft, restored):
    def as_notepad_saves(text):
        return text.replace("\n", "\r\n").encode("utf-8-sig")

    file = restored / "rules" / OWN
    file.write_bytes(as_notepad_saves(draft["original"]))
    expected = server.post("/workbench/rules/preview", json=[draft]).json()["effect"]["map_after"]
    assert server.post("/workbench/rules/save", json=[draft]).status_code == 200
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
        "/workbench/rules/save", content=json.dumps([draft | change]), headers=headers
    )
    assert (reply.status_code, phrase in reply.json()["detail"]) == (status, True), reply.text
    assert contents(restored) == before


def test_a_link_out_of_the_folder_is_not_written_through(server, draft, restored, tmp_path):
    outside = shutil.move(restored / "rules" / OWN, tmp_path / "own.yaml")
    (restored / "rules" / OWN).symlink_to(outside)
    assert server.post("/workbench/rules/save", json=[draft]).status_code == 403
    assert outside.read_text("utf-8") == draft["original"]


def test_a_file_that_broke_on_disk_can_be_mended(server, draft, restored):
    (restored / "rules" / OWN).write_text("slots: [")
    mended = draft | {"original": "slots: ["}
    assert server.post("/workbench/rules/preview", json=[mended]).json()["problems"] == []
    assert server.post("/workbench/rules/save", json=[mended]).status_code == 200


@pytest.mark.parametrize(("rules", "lexicons"), [(None, ()), (RULES, [LEXICONS / "terms"])])
def test_the_shipped_files_are_never_written(rules, lexicons):
    workspace = Workspace(build_system(), rules, lexicons)
    # Neither draft is valid, so that a broken guard could do no harm.
    with pytest.raises(InputError, match="rules init"):
        save_rules([RuleDraft("ar/new.yaml", "[")], workspace)
    with pytest.raises(InputError, match="rules init"):
        TermDraft("", "").save(workspace)


def test_drafts_are_checked_and_saved_together(server, restored):
    """Neither file can be mended, nor a shared list renamed, while the other stays as it is."""
    texts = server.get("/workbench/rules").json()
    drafts = [
        {"file": file, "original": texts[file], "text": texts[file] + addition}
        for file, addition in (
            ("ar/_words.yaml", "  fresh: [جديد]\n"),
            (OWN, "    unless: fresh\n"),
        )
    ]
    before = contents(restored)
    assert server.post("/workbench/rules/save", json=drafts[1:]).status_code == 400
    stale = [drafts[0], drafts[1] | {"original": "an older text"}]
    assert server.post("/workbench/rules/save", json=stale).status_code == 409
    assert contents(restored) == before
    assert server.post("/workbench/rules/save", json=drafts).status_code == 200

    for draft in drafts:
        (restored / "rules" / draft["file"]).write_text("words: [")
    mended = [draft | {"original": "words: ["} for draft in drafts]
    assert server.post("/workbench/rules/save", json=mended).status_code == 200
    assert server.post("/types", json={"question": "هل هو معد"}).status_code == 200


def test_opening_and_saving_each_shipped_file_changes_no_byte(server, restored):
    file = restored / "rules" / OWN
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n", 3))
    before, texts = contents(restored), server.get("/workbench/rules").json()
    forms = server.post("/workbench/rules/forms", json=texts).json()
    assert texts.keys() == {*read_rule_files(), OWN}
    assert all(forms.values())
    drafts = [{"file": f, "text": t, "original": t, "form": forms[f]} for f, t in texts.items()]
    assert server.post("/workbench/rules/save", json=drafts).json() == texts
    assert contents(restored) == before


@pytest.mark.parametrize(
    "name", ["ar/50%.yaml", "fr/x.yaml", "ar/a b.yaml", "ar/.yaml", "ar/OWN.yaml"]
)
def test_a_bad_name_is_refused_before_anything_is_written_under_it(server, name):
    assert server.get("/workbench/rules/new", params={"file": name}).status_code == 400


def test_whatever_is_saved_the_commands_load(tmp_path, cli):
    folder, chance, ids = tmp_path / "mine", random.Random(0), count(-1, -1)
    (folder / "ar").mkdir(parents=True)
    (folder / OWN).write_text(OWN_RULES, "utf-8")
    (folder / "ar/_words.yaml").write_text("words: {other: [غير]}", "utf-8")
    (tmp_path / "terms").mkdir()
    (tmp_path / "terms/list.txt").write_text("zorbex\n")
    workspace, outcomes = Workspace(build_system(), folder, [tmp_path / "terms"]), Counter()

    def edit_rules():
        file, text = chance.choice(sorted(workspace.rule_files().items()))
        form = mutated(read_form(text).field, chance, ids)
        save_rules([RuleDraft(file, text, text, form)], workspace)

    def edit_terms():
        pieces = [*TEXTS, "=1+1", "'=a", "x" * 301, "#x", "???", "id", "english", "1,25 d", '"']
        names = chance.choice(",\n;،|\t ").join(chance.sample(pieces, chance.randint(0, 2)))
        names += chance.choice(["", f" z{-next(ids)}"])
        concept = chance.choice(["", "", "new", "New", "ID", "id", "migraine"])
        held = dict(zip(workspace.lexicon().ids, workspace.lexicon().names, strict=True))
        removed = held.get(concept, "").split("|")[: chance.choice([0, 1, 99])]
        TermDraft(concept, names, "drug", chance.choice(["", "", "", "new"]), removed).save(
            workspace
        )

    for edit in [edit_rules, edit_terms] * 80:
        before = contents(folder)
        try:
            edit()
        except InputError:
            assert contents(folder) == before
            outcomes[edit, "refused"] += 1
        else:
            files = "--rules", folder, "--lexicon", tmp_path / "terms"
            assert cli("rules", "explain", "هل هو معد", *files).code == 0
            outcomes[edit, "saved"] += 1
    assert len(outcomes) == 4
    assert min(outcomes.values()) >= 10


def test_a_preview_gives_the_map_that_the_served_system_then_has(dev, restored):
    def workbench():
        system = build_system(rules=restored, lexicon=[restored])
        return Workbench(Service(Workspace(system, restored, [restored])), dev.take(range(25)))

    def check(preview, save):
        effect = preview["effect"]
        assert effect["affects_system"]
        assert effect["map_before"] == bench.ranked_file().listing()["map"]
        seen.add(effect["map_after"])
        save()
        afresh = workbench()
        maps = [each.ranked_file().listing()["map"] for each in (bench, afresh)]
        assert maps == pytest.approx([effect["map_after"]] * 2)
        assert effect["match_counts"] == afresh.preview_rules([])["effect"]["match_counts"]

    bench, seen = workbench(), set()
    texts = {file: text for file, text in bench.rule_files().items() if file.startswith("ar/")}
    drafts = [RuleDraft(file, text.replace("| ", "| ال"), text) for file, text in texts.items()]
    check(bench.preview_rules(drafts), lambda: save_rules(drafts, bench.workspace))
    for term in (
        TermDraft("new", "الدكتور, شديد", "symptom"),
        TermDraft("new", "", removed=["الدكتور", "شديد"]),
        TermDraft("pain", "مشكلة في, حالتي", removed=["ألم"]),
    ):
        check(bench.preview_term(term), partial(term.save, bench.workspace))
    assert len(seen) > 1


@pytest.mark.parametrize("trained", [False, True])
def test_a_system_that_an_edit_cannot_reach_says_so(example, trained):
    system = build_system(rankers=["rules" if trained else "bm25"])
    bench = Workbench(Service(Workspace(train(system, example) if trained else system)), example)
    previews = bench.preview_term(TermDraft("", "صعود الدرج", "symptom")), bench.preview_rules([])
    assert [change["name"] for change in previews[0]["effect"]["changes"]] == ["صعود_الدرج"]
    for effect in (preview["effect"] for preview in previews):
        assert (effect["affects_system"], effect["map_after"]) == (False, effect["map_before"])


def test_the_quick_matches_equal_a_full_run(dev):
    threads, chance = dev.threads.take(range(12)), random.Random(0)
    workspace = Workspace(build_system())
    saved, words = workspace.rule_set(), " ".join(threads.all_questions()).split()
    compared = 0
    for start in chance.sample(range(len(words)), 20):
        name = " ".join(words[start : start + chance.randint(1, 2)])
        draft = TermDraft(chance.choice(["new", "pregnancy"]), name, "drug")
        with suppress(InputError), draft.staged(workspace) as (rule_set, _):
            supply_matches(threads, saved, rule_set)
            afresh, compared = threads.take(range(12)), compared + 1
            for part in SIDES:
                for find, by in ((tagged, rule_set.lexicon), (fired_in, rule_set)):
                    assert np.array_equal(find(threads, by, part), find(afresh, by, part))
    assert compared > 5


def test_a_file_that_already_equals_the_draft_counts_as_saved(server, draft, restored):
    (restored / "rules" / OWN).write_text(draft["text"], "utf-8")
    assert server.post("/workbench/rules/save", json=[draft]).json() == {OWN: draft["text"]}


def test_a_rule_that_changes_no_type_gains_nothing(server, draft):
    twin = OWN_RULES[OWN_RULES.index("  - id") :].replace("ar.own.asked", "ar.own.twin")
    preview = server.post("/workbench/rules/preview", json=[draft | {"text": OWN_RULES + twin}])
    effect = preview.json()["effect"]
    assert effect["match_counts"]["ar.own.twin"] > 0
    assert (effect["changes"], effect["typed_after"]) == ([], effect["typed_before"])


def test_a_type_is_renamed_or_deleted_unless_its_file_has_changed(server, draft, restored):
    def save(change):
        return server.post("/workbench/rules/save", json=[draft | change]).status_code

    renamed, before = {"file": "ar/new.yaml", "former": OWN}, contents(restored)
    assert save(renamed | {"original": "older"}) == save({"deleted": True, "original": "x"}) == 409
    assert save(renamed | {"file": "ar/cause.yaml"}) == 409
    assert save(renamed | {"former": "../terms.csv"}) == 400
    assert contents(restored) == before
    assert save(renamed) == save(renamed) == 200
    assert {OWN, "ar/new.yaml"} & read_rule_files(restored).keys() == {"ar/new.yaml"}
    assert save({"file": "ar/new.yaml", "original": draft["text"], "deleted": True}) == 200
    assert contents(restored).keys() == before.keys() - {restored / "rules" / OWN}
