import pytest

from cqarank.errors import InputError
from cqarank.rules.folders import open_rules
from cqarank.rules.loading import load_rules
from cqarank.rules.yaml_nodes import RuleError
from cqarank.terminology.files import load_lexicon
from tests.rules.rule_files import CURE, load, matched, with_pattern

ARABIC = with_pattern("cure <problem>").replace("cure | get rid of", "علاج | حل")
SAVED = {
    "CRLF": ARABIC.replace("\n", "\r\n").encode(),
    "byte-order mark": ARABIC.replace("\n", "\r\n").encode("utf-8-sig"),
    "no last line end": ARABIC.rstrip().encode(),
    "spaces and empty lines": ARABIC.replace("\n", "  \n\n").encode(),
    "direction marks": ARABIC.replace("علاج", "\u200fعلاج\u200e").encode(),
    "Arabic commas": ARABIC.replace(" | ", "، ").encode(),
    "Arabic semicolons": ARABIC.replace(" | ", "؛ ").encode(),
    "a last separator": ARABIC.replace("حل", "حل |").encode(),
    "curly quotes": ARABIC.replace("cure <", "“علاج” <").encode(),
}


def folder_with(tmp_path, content, name="cure.yaml"):
    (tmp_path / "ar").mkdir(exist_ok=True)
    (tmp_path / "ar" / name).write_bytes(content)
    return tmp_path


def problems(text):
    with pytest.raises(RuleError) as caught:
        load(text)
    return [str(problem) for problem in caught.value.problems]


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_is_read_however_it_was_saved(tmp_path, content):
    rule_set = open_rules(folder_with(tmp_path, content), load_lexicon())
    assert matched("ما علاج الصداع", rule_set) == ["علاج الصداع"]


@pytest.mark.parametrize("encoding", ["cp1256", "utf-16"])
def test_another_encoding_is_named_and_leaves_utf8_files_alone(tmp_path, encoding):
    folder_with(tmp_path, ARABIC.encode(encoding))
    folder_with(tmp_path, ARABIC.replace("id: cure", "id: heal").encode(), "heal.yaml")
    with pytest.raises(InputError, match=r"cure\.yaml, line \d+.*--encoding"):
        open_rules(tmp_path, load_lexicon())
    named = {tmp_path / "ar/cure.yaml": encoding}
    assert len(matched("علاج الصداع", open_rules(tmp_path, load_lexicon(), named))) == 2


def test_a_file_that_notepad_named_txt_is_not_passed_over(tmp_path):
    with pytest.raises(RuleError, match=r"cure\.yaml\.txt, line 1: this file would not be read"):
        open_rules(folder_with(tmp_path, ARABIC.encode(), "cure.yaml.txt"), load_lexicon())


@pytest.mark.parametrize(
    ("old", "new", "line", "advice"),
    [
        ("unless", "unles", 11, "did you mean 'unless'"),
        ("questions", "qestions", 8, "did you mean 'questions'"),
        ("[noise]", "[nois]", 11, "did you mean 'noise'"),
        ("..2 cure", "..2 cur", 10, "did you mean 'cure'"),
        ("..2 cure", "..2 علاج", 10, "put the word in a list"),
        ("<problem>", "problem", 10, "write <problem>"),
        ("<drug>", "<drog>", 18, "did you mean 'drug'"),
        ("cure.take", "cure.how", 17, "duplicate id 'cure.how', also at en/cure.yaml, line 9"),
        ("    no_match: Take care\n", "", 17, "`no_match` is missing"),
        ("    no_match: Take care\n", "", 17, "add an example that the rule must not match"),
        ("    extracts: remedy\n", "", 18, "write both or neither"),
        ("    - never", "\t- never", 7, "spaces, not tabs"),
        ("    - never", "    - '...'", 7, "holds no word"),
        ("    - never", "    - " + "very " * 13, 7, "separate them with |"),
        ("    - never", "    - nev\x1aer", 7, "control characters"),
        ("    - never\n", "", 6, "the list 'noise' is empty"),
        ("  noise:", "  cure:\n    - heal\n  noise:", 6, "'cure' is also at line 4"),
        ("[noise]", "*noise", 11, "aliases"),
        ("[noise]", "[" * 5000, 11, "nesting"),
        ("'\"how\" ..2 cure <problem>'", '"how" ..2 cure', 10, "single quotes"),
    ],
)
def test_a_mistake_has_its_file_line_and_a_suggestion(old, new, line, advice):
    (problem,) = problems(CURE.replace(old, new))
    assert problem.startswith(f"en/cure.yaml, line {line}: ")
    assert advice in problem


@pytest.mark.parametrize(
    "pattern",
    ["cure ^ cure", "cure $ cure", "cure? ^ cure", "noise cure", '"|" cure', '"?!"', '"" cure'],
)
def test_a_pattern_that_can_never_match_is_an_error(pattern):
    (problem,) = problems(with_pattern(pattern))
    assert "never match" in problem


@pytest.mark.parametrize("pattern", ["cure?", "..2 cure", "cure ..99 cure", "cure*", "cure " * 25])
def test_a_pattern_that_is_empty_or_unbounded_is_an_error(pattern):
    (problem,) = problems(with_pattern(pattern))
    assert problem.startswith("en/cure.yaml, line 10: ")


def test_all_mistakes_are_reported_together():
    assert len(problems(CURE.replace("unless", "unles").replace("<drug>", "<drog>"))) == 2


def test_shared_lists_serve_their_own_language():
    files = {"en/_words.yaml": "words:\n  ask: [how]\n", "en/cure.yaml": with_pattern("ask cure")}
    assert matched("how cure", load_rules(files, load_lexicon())) == ["how cure"]
    with pytest.raises(RuleError, match="unknown word list 'ask'"):
        load_rules(files | {"ar/cure.yaml": files["en/cure.yaml"]}, load_lexicon())
