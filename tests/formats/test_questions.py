import openpyxl
import pytest

from cqarank.errors import InputError, InputWarning
from cqarank.formats.typed_questions.hierarchies import read_ancestors
from cqarank.formats.typed_questions.questions import Layout, read_questions
from tests.support import messages


@pytest.fixture
def read(tmp_path):
    def run(name, content, *, labelled=True, **layout):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [
            tuple(each[1:]) for each in read_questions(path, Layout(**layout), labelled=labelled)
        ]

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'question,label\nWhy?,"A, B"\n'),
        ("a.csv", "\ufeffMy questions\r\n\r\nLabels;Text\r\nA|B;Why?\r\n;\r\n"),
        ("a.csv", "السؤال,التصنيف\nWhy?,A، B\n"),
        ("a.tsv", "question\tanswer\tfinal_QT\tfinal_AS\nWhy?\tSo.\t['A', 'B']\t['1']\n"),
        ("a.jsonl", '{"Text": "Why?", "labels": ["A", "B", "A"]}\n\n'),
        ("a.json", '[{"question": "Why?", "category": ["A", "B"]}]'),
    ],
)
def test_several_labels_in_every_form(read, name, content):
    assert read(name, content) == [("Why?", ("A", "B"), ())]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.label", b"LOC:city Caf\xe9 ?\r\n\r\n"),
        ("a.txt", "\ufeffLOC:city\tCafé ?"),
        ("a.csv", "label,question\nLOC:city,Café ?\n"),
        ("a.csv", "coarse,fine,question\nLOC,LOC:city,Café ?\n"),
        ("a.json", '[{"question": "Café ?", "category": "LOC", "type": ["LOC:city"]}]'),
    ],
)
def test_two_levels_in_every_form(read, name, content):
    assert read(name, content) == [("Café ?", ("LOC",), ("LOC:city",))]


def test_a_workbook(read, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Question", "Class"], ["Why?", 3]):
        book.active.append(row)
    book.save(tmp_path / "saved.xlsx")
    assert read("a.xlsx", (tmp_path / "saved.xlsx").read_bytes()) == [("Why?", ("3",), ())]


def test_options_name_the_columns_and_separators(read):
    layout = {"text_column": "Body", "label_column": "Clinic", "label_separators": ";"}
    found = read("a.tsv", "body\tlabel\tclinic\nWhy?\tx\tEar, nose; Eye\n", **layout)
    assert found == [("Why?", ("Ear, nose", "Eye"), ())]


def test_plain_lines_keep_their_commas(read):
    found = read("a.txt", "Why, and how?\n\nلماذا؟\n", labelled=False)
    assert [text for text, _, _ in found] == ["Why, and how?", "لماذا؟"]


def test_questions_with_no_text_or_label_are_counted(read):
    content = """[{"id": "a", "question": null, "category": "x"},
        {"id": "b", "question": "Why?", "category": ""}, {"question": "How?", "category": "x"}]"""
    with pytest.warns(InputWarning) as caught:
        assert read("a.json", content) == [("How?", ("x",), ())]
    assert [each.split("with ")[-1] for each in messages(caught)] == [
        "no text, left out: 1 (a)",
        "no label, left out: 1 (b)",
    ]


@pytest.mark.parametrize(
    ("name", "content", "phrase"),
    [
        ("a.csv", "", "no labelled questions"),
        ("a.json", "[]", "no labelled questions"),
        ("a.csv", "question,clinic\nWhy?,x\n", "line 1: no column named label.*--label-column"),
        ("a.label", "A:b Why?\nHow?\n", "line 2: the line has no label"),
        ("a.label", "A:b لماذا\n", "--encoding utf-8"),
        ("a.json", '[{"question": "Why?", "label": "x"}, 3]', "item 2: .* JSON object"),
        ("a.jsonl", '{"question": "Why?"}', 'line 1: a question has no "label"'),
        ("a.jsonl", '{"question": "Why?", "label": [["x"]]}', "string or a number"),
        pytest.param("a.csv", f"question,label\n{'a' * 1_000_001},x", "shorten", id="long"),
    ],
)
def test_bad_files_are_refused_by_name(read, name, content, phrase):
    with pytest.raises(InputError, match=phrase):
        read(name, content)


@pytest.mark.parametrize(
    ("rows", "phrase"),
    [("a\tb\nb\ta\n", "loop"), ("a\tb\na\tc\n", "line 3: a has a second"), ("", "no types")],
)
def test_a_hierarchy_must_be_a_tree(tmp_path, rows, phrase):
    (path := tmp_path / "types.tsv").write_text(f"Type\tParent\n{rows}")
    with pytest.raises(InputError, match=phrase):
        read_ancestors(path)


def test_a_misspelt_parent_is_named(tmp_path):
    (path := tmp_path / "types.tsv").write_text("Type\tParent\nAgent\tThing\nPerson\tAgnet\n")
    with pytest.warns(InputWarning, match="count as roots: Agnet"):
        assert read_ancestors(path) == {"Agent": [], "Person": []}
