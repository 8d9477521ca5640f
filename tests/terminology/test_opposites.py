import pytest
from openpyxl import Workbook

from cqarank.errors import InputError
from cqarank.rankers.medical.conflict import Conflict, differences
from cqarank.storage.serialising import from_plain, to_plain
from cqarank.systems.building import load_model, save_model
from cqarank.terminology.files import SHIPPED_OPPOSITES, load_lexicon
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.opposites import read_opposite_rows, read_shipped_opposites
from cqarank.workflows.rules.folders import init_rules
from tests.support import make_threads

HEADER = "role,value,english,arabic\n"
TIDES = HEADER + "tide,in,flow,المد\ntide,out,ebb,الجزر\n"


def differs(query, question, *paths):
    return differences(make_threads((query, [question])), load_lexicon(paths))[0]


def write(folder, text, name="mine.csv"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.mark.parametrize(
    "text",
    [
        TIDES,
        "\ufeffMy table\n\n" + TIDES.replace(",", ";").upper().replace("\n", "\r\n\r\n"),
        "english\tvalue\trole\nflow\tin\ttide\nebb\tout\t Tide \n",
    ],
)
def test_a_users_table_adds_roles_and_no_terms(tmp_path, text):
    assert differs("fish at the flow", "fish at the ebb") == []
    assert differs("fish at the flow", "fish at the ebb", write(tmp_path, text)) == [
        ("flow", "ebb")
    ]
    assert differs("high sugar", "low sugar", tmp_path) == [("high", "low")]
    assert load_lexicon([tmp_path]).ids == load_lexicon().ids


def test_a_workbook_is_read_too(tmp_path):
    book = Workbook()
    for row in TIDES.splitlines():
        book.active.append(row.split(","))
    book.save(tmp_path / "mine.xlsx")
    assert differs("الصيد وقت المد", "الصيد وقت الجزر", tmp_path) == [("المد", "الجزر")]


def test_rows_add_names_to_a_shipped_value_or_move_them_or_make_peace(tmp_path):
    rows = "level,high,through the roof|dip,\nsame,brand,velmorazine|dutrexolam,\n"
    write(tmp_path, HEADER + rows + "ignore,places,low countries,\n")
    assert differs("sugar through the roof", "sugar low", tmp_path) == [("through the roof", "low")]
    assert differs("sugar dip", "sugar high", tmp_path) == []
    assert differs("velmorazine dose", "dutrexolam dose", tmp_path) == []
    assert differs("low countries", "high countries", tmp_path) == []


def test_a_copy_replaces_the_shipped_table_only_while_it_has_one(tmp_path):
    init_rules(tmp_path / "mine")
    assert load_lexicon([tmp_path / "mine"]).opposites == load_lexicon().opposites
    table = write(tmp_path / "mine" / "lexicons", TIDES, "opposites.csv")
    assert differs("swim before lunch", "swim after lunch", tmp_path / "mine") == []
    table.unlink()
    assert differs("swim before lunch", "swim after lunch", tmp_path / "mine")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("role,english\ntide,flow\n", "no column named value"),
        (HEADER + ",in,flow,\n", "line 2.*no role"),
        (HEADER + "tide,,flow,\n", "line 2.*no value"),
        (HEADER + "tide,in,,\n", "line 2.*no name"),
        (HEADER + "tide,in,fl*w,\n", "line 2.*only after"),
        (HEADER + "tide,in,flow|*,\n", "line 2.*is not a name"),
        (HEADER + "age,9-2,young,\n", "line 2.*smaller number first"),
        (HEADER + "tide,in,flow,\ntide,out,Flow,\n", "line 3.*at line 2.*its own opposite"),
    ],
)
def test_a_faulty_table_names_its_line_and_the_remedy(tmp_path, text, message):
    with pytest.raises(InputError, match=f"opposites.csv.*{message}"):
        load_lexicon([write(tmp_path, text, "opposites.csv")])


def test_a_model_keeps_its_opposites(tmp_path):
    threads = make_threads(("fish at the flow", ["fish at the ebb"]))
    model = Conflict(lexicon=(write(tmp_path, TIDES),)).fit(threads)
    model.trained_ = True
    save_model(model, tmp_path / "model")
    (tmp_path / "mine.csv").unlink()
    assert load_model(tmp_path / "model").score(threads).scores.tolist() == [-1]


def test_a_lexicon_stored_without_opposites_gets_the_shipped_ones_and_nothing_else():
    arrays = {}
    stored = to_plain(load_lexicon(), arrays)
    del stored["opposites"]
    assert from_plain(Lexicon, stored, arrays) == load_lexicon()


def test_the_shipped_table_passes_the_checks_that_users_tables_do():
    assert read_shipped_opposites(SHIPPED_OPPOSITES) == read_opposite_rows(SHIPPED_OPPOSITES)
