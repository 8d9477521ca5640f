"""Finding concepts, and changing their names."""

import pytest

from cqarank.errors import InputError
from cqarank.systems.building import build_system
from cqarank.terminology.files import load_lexicon
from cqarank.workbench.categories import CategoryChange
from cqarank.workbench.concepts import find_concepts
from cqarank.workbench.serving import Service
from cqarank.workbench.term_editing import TermDraft
from cqarank.workbench.term_rows import Concept
from cqarank.workbench.workbench import Workbench
from cqarank.workbench.workspace import Workspace
from tests.web.editing import contents

HEADER = "id,category,broader,english,arabic\n"


def workspace_of(folder, encoding=None):
    return Workspace(build_system(), None, [folder], encoding)


def concept_in(workspace, name):
    lexicon = workspace.lexicon()
    return Concept.at(lexicon, lexicon.ids.index(name)) if name in lexicon.ids else None


@pytest.mark.parametrize("whole_copy", [True, False])
def test_names_are_added_and_removed_in_one_row(restored, tmp_path, whole_copy):
    (tmp_path / "list.txt").write_text("zorbex\n")
    workspace = workspace_of(restored if whole_copy else tmp_path)
    migraine = concept_in(workspace, "migraine")
    for draft, names in (
        (TermDraft("stairs", 'صعود الدرج\n=climbing "stairs"', "symptom", "Migraine"), 2),
        (TermDraft("Stairs", "طلوع السلم؛ 1,25 steps,going upstairs, صعود الدرج"), 5),
        (TermDraft("stairs", "صعود الدّرج", removed=["صعود الدرج", "going upstairs"]), 4),
        (TermDraft("migraine", "وجع نص الراس", removed=migraine.names[:1]), len(migraine.names)),
    ):
        before = contents(restored) if whole_copy else {}
        file = draft.save(workspace)
        assert len(concept_in(workspace, draft.concept.lower()).names) == names
        assert ",=" not in file.read_text("utf-8").replace('"', "")
        assert file.read_bytes().startswith(b"\xef\xbb\xbf")
        assert len({*before.get(file, b"").splitlines()} - {*file.read_bytes().splitlines()}) <= 1
    stairs = ['=climbing "stairs"', "1,25 steps", "طلوع السلم", "صعود الدّرج"]
    assert concept_in(workspace, "stairs") == ("stairs", "symptom", "migraine", stairs)
    assert migraine.names[0] not in concept_in(workspace, "migraine").names


def test_a_concept_goes_with_its_last_name(restored):
    workspace, before = workspace_of(restored), contents(restored)
    TermDraft("", "Zorbex", "drug").save(workspace)
    TermDraft("zorbex", "", removed=["Zorbex"]).save(workspace)
    assert contents(restored) == before


def test_many_names_with_commas_are_listed_and_load(restored):
    brands = [f"Zorbex {letter}{other}" for letter in "bcdfgh" for other in "klmnpq"]
    workspace, draft = workspace_of(restored), TermDraft("zorbex", ", ".join(brands), "drug")
    preview = Workbench(Service(workspace)).preview_term(draft)
    assert [name["text"] for name in preview["names"]] == brands
    draft.save(workspace)
    assert concept_in(workspace, "zorbex").names == brands


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        ({"names": " \n"}, "no name"),
        ({"names": "!!"}, "in letters"),
        ({"names": "x " * 200}, "lexicons/added.csv, line 2: a name has over 300"),
        ({"names": "الشقيقه"}, "already read as the concept migraine"),
        ({"concept": "", "names": "Measles"}, "nothing would change"),
        ({"concept": "a,b"}, "needs an id"),
        ({"concept": "negation_no"}, "steers"),
        ({"category": "drugs"}, "did you mean 'drug'"),
        ({"broader": "migrane"}, "did you mean 'migraine'"),
    ],
)
def test_a_wrong_term_is_explained_and_not_saved(folder, change, phrase):
    draft = TermDraft(**{"concept": "zorbex", "names": "zorbex", "category": "drug"} | change)
    before, workspace = contents(folder), workspace_of(folder)
    [problem] = Workbench(Service(workspace)).preview_term(draft)["problems"]
    assert phrase in problem["message"]
    with pytest.raises(InputError, match=phrase):
        draft.save(workspace)
    assert contents(folder) == before


def test_a_concept_in_a_list_of_another_layout_is_left_to_its_owner(tmp_path):
    (tmp_path / "list.tsv").write_text("id\tcategory\tenglish\nzorbex\tdrug\tzorbex\n")
    with pytest.raises(InputError, match=r"list\.tsv, line 2.*edit it there"):
        TermDraft("zorbex", "زوربكس").save(workspace_of(tmp_path))


def test_a_list_that_excel_saved_keeps_its_separator_and_becomes_utf8(tmp_path):
    text = f"{HEADER}zorbex,drug,,zorbex,زوربكس\n".replace(",", ";").replace("\n", "\r\n")
    for name in ("list", "other"):
        (tmp_path / f"{name}.csv").write_bytes(text.replace("zorbex", name).encode("cp1256"))
    TermDraft("list", "زوربيكس").save(workspace_of(tmp_path, "cp1256"))
    expected = text.replace("zorbex", "list").replace("زوربكس", "زوربكس|زوربيكس")
    assert (tmp_path / "list.csv").read_bytes() == expected.encode("utf-8-sig")


def test_another_languages_names_get_its_column(tmp_path):
    (tmp_path / "list.csv").write_text("id,category,broader,french\ncough,symptom,,toux\n")
    workspace = Workspace(build_system(language="fr"), None, [tmp_path])
    TermDraft("cough", "quinte").save(workspace)
    TermDraft("fever", "fièvre", "symptom").save(workspace)
    assert sorted(workspace.lexicon().names) == ["fièvre", "toux|quinte"]


@pytest.mark.parametrize(
    ("words", "first"),
    [("الاسهال", "diarrhoea"), ("MEASLES", "measles"), ("ألم", "pain"), ("migrai", "migraine")],
)
def test_a_search_puts_the_exact_name_first(words, first):
    assert find_concepts(load_lexicon(), words)["concepts"][0]["id"] == first


def test_a_saved_concept_changes_its_category_and_broader_concept(restored):
    workspace = workspace_of(restored)
    names = concept_in(workspace, "migraine").names
    TermDraft("migraine", "", "Head trouble", "Pain", reclassify=True).save(workspace)
    assert concept_in(workspace, "migraine") == ("migraine", "head_trouble", "pain", names)
    with pytest.raises(InputError, match="broader than itself"):
        TermDraft("pain", "", "symptom", "migraine", reclassify=True).save(workspace)
    with pytest.raises(InputError, match=r"another broader concept to .*"):
        TermDraft("pain", "", removed=concept_in(workspace, "pain").names).save(workspace)


def test_a_category_is_renamed_in_the_lists_and_in_the_rules(restored):
    def categories(rule_set):
        steps = [step.categories for rule in rule_set.rules for step in rule.steps]
        slots = [held for kind in rule_set.types.values() for held in kind.slots.values()]
        return str([rule_set.lexicon.categories, steps, slots])

    workspace = Workspace(build_system(), restored, [restored])
    before, files = categories(workspace.rule_set()), contents(restored)
    with pytest.raises(InputError, match="these types use it"):
        CategoryChange("drug", None).save(workspace)
    with pytest.raises(InputError, match="a slot is already named 'problem'"):
        CategoryChange("disease", "problem").save(workspace)
    assert contents(restored) == files
    CategoryChange("drug", "medicine").save(workspace)
    assert categories(workspace.rule_set()) == before.replace("'drug'", "'medicine'")


def test_a_category_of_ones_own_is_joined_or_deleted_but_no_shipped_one(tmp_path):
    rows = "a,tool,,zorbex,\nb,kit,,quuxer,\nc,gear,,blorp,\n"
    (tmp_path / "list.csv").write_text(HEADER + rows)
    workspace = workspace_of(tmp_path)
    with pytest.raises(InputError, match="rules init"):
        CategoryChange("drug", "medicine").save(workspace)
    CategoryChange("kit", "tool").save(workspace)
    CategoryChange("tool", None).save(workspace)
    assert (tmp_path / "list.csv").read_text() == f"{HEADER}c,gear,,blorp,\n"
