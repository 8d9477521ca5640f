"""Editing the tables of opposites."""

import numpy as np
import pytest

from cqarank.errors import InputError
from cqarank.systems.building import build_system
from cqarank.threads import Dataset, Labels
from cqarank.workbench.opposite_editing import RoleDraft, find_roles, roles_of
from cqarank.workbench.serving import Service
from cqarank.workbench.workbench import Workbench
from cqarank.workbench.workspace import Workspace
from cqarank.workflows.rules.folders import init_rules
from tests.support import make_threads

FINISH = RoleDraft("Finish", [("matt", "matt\nمطفي"), ("", ""), ("gloss", "gloss, glossy")])


def changed(workspace, role, **values):
    saved = roles_of(workspace.lexicon())[role]
    typed = [(value, "\n".join(names)) for value, names in (saved | values).items() if names]
    return RoleDraft(role, typed, role, saved)


@pytest.fixture(params=["copy", "blank", "addition"])
def workspace(request, tmp_path):
    if request.param == "addition":
        (tmp_path / "list.txt").write_text("zorbex\n")
    else:
        init_rules(tmp_path, blank=request.param == "blank")
    rules = None if request.param == "addition" else tmp_path
    return Workspace(build_system(rankers="bm25"), rules, [tmp_path])


def test_a_role_is_added_changed_and_deleted_and_no_other_changes(workspace, request):
    before = roles_of(workspace.lexicon())
    FINISH.save(workspace)
    changed(workspace, "finish", gloss=["shiny"], satin=["satin"]).save(workspace)
    finish = {"matt": ["matt", "مطفي"], "gloss": ["shiny"], "satin": ["satin"]}
    assert roles_of(workspace.lexicon()) == before | {"finish": finish}
    assert [each["role"] for each in find_roles(workspace.lexicon(), "مطف")] == ["finish"]
    changed(workspace, "finish", matt=[], gloss=[], satin=[]).save(workspace)
    assert roles_of(workspace.lexicon()) == before

    high = [*before["level"]["high"], "sky high"]
    changed(workspace, "level", high=high).save(workspace)
    assert {*roles_of(workspace.lexicon())["level"]["high"]} == {*high}
    shorter = changed(workspace, "level", high=high[1:])
    if "addition" in request.node.name:
        with pytest.raises(InputError, match="rules init"):
            shorter.save(workspace)
    else:
        shorter.save(workspace)
        assert high[0] not in roles_of(workspace.lexicon())["level"]["high"]
        with pytest.raises(InputError, match="changed on disk"):
            shorter.save(workspace)


def test_a_preview_shows_the_candidates_that_come_to_differ():
    asked = "How to clean matt paint on a wall"
    threads = make_threads((asked, [asked, asked.replace("matt", "glossy")]))
    dataset = Dataset(threads, Labels(np.array([1, 0]), np.ones(2)))
    bench = Workbench(Service(Workspace(build_system(rankers="bm25"))), dataset)
    (change,) = bench.preview_role(FINISH)["effect"]["changes"]
    assert (change["name"], change["direction"], change["count"]) == ("matt ≠ glossy", "gained", 1)
    (problem,) = bench.preview_role(RoleDraft("finish", [("a", "x"), ("b", "x")]))["problems"]
    assert "its own opposite" in problem["message"]


def test_opposites_are_edited_in_the_browser(tab, address, restored):
    tab.open(f"{address}/#terms/opposites")
    tab.find("[aria-label='Find a role']").click()
    tab.type("benign")
    tab.find(".list[aria-busy=false] .entry", "growth").click()
    tab.tab_to("textarea", "benign")
    tab.type("CONTROL+END", "ENTER", "harmless")
    tab.find(".preview .good", "Changes growth")
    tab.type("CONTROL+s")
    tab.find(".status .good", "Saved in opposites.csv")
    assert "|harmless," in (restored / "lexicons/opposites.csv").read_text("utf-8")
