import csv
from collections import Counter

import openpyxl
import pytest

from cqarank.errors import InputError, InputWarning
from cqarank.terminology.files import (
    SHIPPED_OPPOSITES,
    SHIPPED_TERMS,
    load_lexicon,
    term_list_files,
)
from cqarank.terminology.lexicon import CATEGORIES, CUES
from cqarank.terminology.sheets import read_shipped_rows, read_term_rows
from cqarank.terminology.tagger import find_terms
from cqarank.text.analysers import analyse

SHIPPED_LISTS = [file for file in term_list_files(SHIPPED_TERMS) if file != SHIPPED_OPPOSITES]
HEADER = "id,category,broader,english,arabic\n"
TABLE = HEADER + "zorblax,drug,analgesic,zorblax|zorb forte,زوربلاكس|زورب\n"
SAVED = {
    "Notepad": TABLE.replace("\n", "\r\n").encode(),
    "CSV UTF-8": TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "semicolons": TABLE.replace(",", ";").encode("utf-8-sig"),
    "tabs": TABLE.replace(",", "\t").encode(),
    "sep line": ("sep=;\n" + TABLE.replace(",", ";")).encode(),
    "title and empty rows": ("My drugs,,,,\n,,,,\n" + TABLE + ",,,,\n\n").encode(),
    "titles in capitals": TABLE.replace(HEADER, HEADER.upper()).replace("drug", "Drugs").encode(),
    "spaces": TABLE.replace(",", " , ").replace("|", " | ").encode(),
    "line breaks in a cell": TABLE.replace("زوربلاكس|زورب", '"زوربلاكس\nزورب"').encode(),
    "Arabic commas": TABLE.replace("زوربلاكس|", "زوربلاكس، ").encode(),
}


def tagged(text, *paths, encoding=None):
    return [(t.id, t.category) for t in find_terms([text], load_lexicon(paths, encoding))[0]]


def write(folder, content, name="mine.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def test_the_shipped_concepts_are_many_and_bilingual():
    rows = [
        row
        for file in SHIPPED_LISTS
        for row in csv.DictReader(file.read_text("utf-8-sig").splitlines())
        if row["category"] not in CUES
    ]
    assert len(rows) >= 1500
    assert [row["id"] for row in rows if not (row["english"] and row["arabic"])] == []
    assert Counter(row["category"] for row in rows).keys() == set(CATEGORIES)


def test_every_shipped_name_is_read_as_its_own_concept():
    lexicon = load_lexicon()
    owners = {
        (name, concept)
        for concept, category, names in zip(
            lexicon.ids, lexicon.categories, lexicon.names, strict=True
        )
        if category not in CUES
        for name in names.split("|")
    }
    found = zip(owners, find_terms([name for name, _ in owners], lexicon), strict=True)
    assert [pair for pair, terms in found if [term.id for term in terms] != [pair[1]]] == []


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_list_is_read_however_it_was_saved(tmp_path, content):
    found = tagged("بالزوربلاكس أو زورب أو Zorb Forte للصداع", write(tmp_path, content))
    assert found == [("zorblax", "drug")] * 3 + [("headache", "symptom")]


def test_a_workbook_is_read_while_excel_has_it_open(tmp_path):
    workbook = openpyxl.Workbook()
    for line in ["My drugs", *TABLE.splitlines()]:
        workbook.active.append(line.split(","))
    workbook.save(tmp_path / "mine.xlsx")
    write(tmp_path, b"\x00lock", "~$mine.xlsx")
    assert tagged("زورب", tmp_path) == [("zorblax", "drug")]


@pytest.mark.parametrize("encoding", ["cp1256", "utf-16"])
def test_another_encoding_is_named_and_leaves_utf8_files_alone(tmp_path, encoding):
    write(tmp_path, TABLE.encode(encoding))
    write(tmp_path, "قلبوزين\n", "more.txt")
    with pytest.raises(InputError, match=r"mine\.csv, line \d.*--encoding"):
        load_lexicon([tmp_path])
    found = tagged("زورب قلبوزين", tmp_path, encoding={tmp_path / "mine.csv": encoding})
    assert found == [("zorblax", "drug"), ("قلبوزين", "term")]


@pytest.mark.parametrize(
    "content", ["زورب\n", "# mine\nzorb\tزورب\n", "English,Arabic\nzorb,زورب\n"]
)
def test_a_plain_list_needs_no_ids_or_categories(tmp_path, content):
    assert [category for _, category in tagged("والزورب", write(tmp_path, content))] == ["term"]


def test_a_row_replaces_the_shipped_concept_of_its_id(tmp_path):
    path = write(tmp_path, HEADER + "headache,symptom,,headache,طرقعة الدماغ\n")
    with pytest.warns(InputWarning, match="replaces the shipped concept headache"):
        assert tagged("طرقعة الدماغ", path) == [("headache", "symptom")]
    assert tagged("صداع", path) == []


def test_an_edit_is_seen_at_once(tmp_path):
    assert tagged("aaab", write(tmp_path, "aaab\n")) == [("aaab", "term")]
    assert tagged("aaab", write(tmp_path, "aaac\n")) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TABLE + "zorblax,drug,,other,آخر\n", "line 3: the id 'zorblax' is also at"),
        (TABLE.replace("analgesic", "analgesik"), "line 2: .*did you mean 'analgesic'"),
        (TABLE.replace("drug", "desease"), "line 2: .*did you mean 'disease'"),
        (TABLE.replace("arabic", "arabik"), "line 1: no column named arabic"),
        (HEADER + "a,drug,b,aa,\nb,drug,a,bb,\n", "broader than itself"),
        (HEADER + "a,drug,,,\n", "line 2: this row has no name"),
        (HEADER + "a,drug,,aa,?????\n", "line 2: .*CSV UTF-8"),
        (HEADER + "a,drug,," + "long " * 99 + ",\n", "line 2: a name has over"),
        (HEADER, "holds no term"),
        ("a,b,c\n", "line 1: more than two columns need a header"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load_lexicon([write(tmp_path, content)])


def test_a_large_published_list_is_read_as_it_is(data):
    path = data / "terms" / "hp-ar-synonyms.robot.tsv"
    lexicon = load_lexicon([path])
    assert len(lexicon) > len(load_lexicon()) + 15_000
    concept, english, arabic = path.read_text("utf-8").splitlines()[2].split("\t")
    assert tagged(f"{english} {arabic}", path) == [(concept, "term")] * 2


@pytest.mark.parametrize("kind", ["stop_words", "formulas"])
@pytest.mark.parametrize("name", ["ar.txt", "en.txt"])
def test_copied_stop_words_and_greetings_are_no_concepts(tmp_path, kind, name):
    write(tmp_path, (SHIPPED_TERMS.parent / kind / name).read_bytes(), name)
    write(tmp_path, "zorblax\n")
    with pytest.warns(InputWarning, match=f"{name} is left out"):
        assert len(load_lexicon([tmp_path])) == len(load_lexicon()) + 1


def test_a_stop_list_of_the_users_own_is_known_by_its_name(tmp_path):
    with pytest.warns(InputWarning, match="left out"):
        assert tagged("doctor", write(tmp_path, "doctor\n", "Stop-Words.txt")) == []


def test_the_shipped_lists_pass_the_checks_that_users_lists_do():
    for file in SHIPPED_LISTS:
        assert read_shipped_rows(file) == read_term_rows(file, None)


def test_a_replacement_that_drops_shipped_names_is_reported_except_in_a_copy(tmp_path, recwarn):
    path = write(
        tmp_path, HEADER + "ibuprofen,drug,,ibuprofen|zorvex,\nnegation_no,negation,,no,\n"
    )
    with pytest.warns(InputWarning, match=r"line 2: .* ibuprofen, .*adds_to \(also on line 3"):
        assert tagged("Advil", path) == []
    write(tmp_path, "", "REPLACES-SHIPPED.md")
    assert tagged("Zorvex", tmp_path) == [("ibuprofen", "drug")]
    assert not recwarn


def test_names_are_added_to_a_shipped_concept(tmp_path, recwarn):
    path = write(tmp_path, "adds_to,english\nibuprofen,Zorvex\nibuprofen,Zorval\n")
    assert tagged("Zorvex, Zorval or Advil", path) == [("ibuprofen", "drug")] * 3
    assert not recwarn
    with pytest.raises(InputError, match="line 2: no concept has the id 'ibuprofin'"):
        tagged("", write(tmp_path, "adds_to,english\nibuprofin,Zorvex\n"))
    with pytest.raises(InputError, match="line 2: a row with adds_to only adds names"):
        tagged("", write(tmp_path, "id,adds_to,english\nzorvex,ibuprofen,Zorvex\n"))


@pytest.mark.parametrize(
    "text",
    ["can't sleep", "it won't cause a rash", "I'm sure he doesn't have a temp", "what's gout"],
)
def test_a_contraction_needs_no_straight_apostrophe(text):
    forms = [text, text.replace("'", ""), text.replace("'", "’")]
    terms = [[(t.id, t.negated) for t in each] for each in find_terms(forms, load_lexicon())]
    assert terms[0]
    assert terms == [terms[0]] * 3
    words = analyse(forms).lists()
    assert words == [words[0]] * 3


def test_a_temperature_is_a_fever_only_where_someone_has_one():
    assert tagged("She has a temp. I am running a temperature") == [("fever", "symptom")] * 2
    assert tagged("I have a temp job. Keep it at a temperature of 20 degrees") == []
