"""Thread files as their publishers, spreadsheets and other tools write them."""

import json
import lzma
import zipfile

import pandas as pd
import pytest

import cqarank
from cqarank.errors import InputWarning
from cqarank.formats.thread_files import read_dataset
from cqarank.formats.typed_questions.questions import Layout, read_questions
from cqarank.workflows.translating import write_threads
from tests.formats.saving import workbook
from tests.support import messages

HEADER = "query_id,query,candidate_id,question"
pytestmark = pytest.mark.filterwarnings("error::cqarank.errors.InputWarning")


@pytest.fixture
def file(tmp_path):
    def write(content):
        data = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "input").write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / "input"

    return write


def original(subject, number, extra=""):
    return f"""<OrgQuestion ORGQ_ID="Q7"><OrgQSubject>{subject}</OrgQSubject><OrgQBody/>{extra}
    <Thread><RelQuestion RELQ_ID="R{number}" RELQ_RANKING_ORDER="{number}">
    <RelQSubject>Visa</RelQSubject><RelQBody>How\nlong?</RelQBody><RelQClean>Visa // How long?
    </RelQClean></RelQuestion><RelComment RELC_ID="C{number}"><RelCBody>Two\nweeks.</RelCBody>
    <RelCClean>Two weeks.</RelCClean></RelComment></Thread></OrgQuestion>"""


@pytest.mark.parametrize("task", ["B", "C"])
def test_a_restated_query_keeps_its_first_text(file, task):
    first = original("Visa times", 1, "<OrgQClean>Visa times //</OrgQClean>")
    quoted = original('"Visa times', 2)
    pairs = cqarank.read(file(f"<xml>{first}{quoted}</xml>"), task=task)
    assert pairs["query"].tolist() == ["Visa times"] * 2
    assert pairs["question"].tolist() == ["Visa\nHow\nlong?"] * 2
    assert pairs["answer"].tolist() == ["Two weeks."] * 2
    with pytest.warns(InputWarning, match="restated.*Q7"):
        pairs = cqarank.read(file(f"<xml>{first}{original('Visa', 2)}</xml>"), task=task)
    assert pairs["query"].tolist() == ["Visa times"] * 2


@pytest.mark.parametrize(
    "xml",
    [
        '<posts><row Id="1" Body="a"/></posts>',
        "<quiz><Question><Text>a</Text></Question></quiz>",
        '<Document><Focus/><QAPairs><Question qid="1">a</Question></QAPairs></Document>',
        "<html><body><p>a</p></body></html>",
    ],
)
def test_xml_of_another_format_is_called_that(file, xml):
    with pytest.raises(cqarank.InputError, match="unknown format"):
        cqarank.read(file(xml))


@pytest.mark.parametrize(
    "titles",
    [
        ["qid", "query", "docno", "text", "reply", "rank"],
        ["query-id", "Query", "corpus-id", "title", "Answer Text", "Position"],
        ["رقم الاستعلام", "الاستعلام", "doc_id", "السؤال", "الاجابة", "الترتيب"],
    ],
)
def test_the_same_titles_serve_tables_frames_and_json(file, titles):
    rows = [[1, "rash", "a", "itch", "cream", 2], [1, "rash", "b", "cough", "syrup", 1]]
    frame = pd.DataFrame(rows, columns=titles)
    thread = dict(zip(titles[:2], rows[0], strict=False))
    thread["candidates"] = frame.iloc[:, 2:].to_dict("records")
    columns = ["query_id", "query", "candidate_id", "question", "answer", "position"]
    for content in (
        frame.to_csv(),
        frame.to_json(orient="records"),
        frame.to_json(orient="records", lines=True),
        thread,
        json.dumps(thread, indent=2),
    ):
        found = cqarank.read(file(content))[columns].to_numpy().tolist()
        assert found == [["1", *row[1:]] for row in rows]
    # PyTerrier's titles are answered in its own form.
    ranked = cqarank.rerank(frame, "order").rename(columns={"docno": "candidate_id"})
    assert ranked.sort_values("rank")["candidate_id"].tolist() == ["b", "a"]


def test_a_title_and_a_body_make_a_question(file):
    table = file("qid,query,docno,title,text,label\n1,q,a,Rash,It itches.,yes\n")
    assert cqarank.read(table)["question"].tolist() == ["Rash\nIt itches."]
    assert read_questions(table, Layout("text"), labelled=True)[0].text == "It itches."


def test_a_misspelt_key_is_named_once(file):
    candidates = [{"id": n, "question": "q", "anwser": "", "answers": "a"} for n in range(3)]
    with pytest.warns(InputWarning, match="'answers' is not read; if answer is meant") as said:
        cqarank.read(file({"id": 1, "query": "q", "candidates": candidates}))
    assert len(messages(said)) == 1


def test_only_what_uses_labels_needs_to_understand_them(cli, file):
    table = file(f"{HEADER},relevance,confidence\n1,rash,a,cough,NA,high\n1,rash,b,rash,0.87,\n")
    for data in (table, pd.read_csv(table)):
        assert cqarank.rerank(data, "bm25")["rank"].tolist() == [2, 1]
    assert cli("rerank", table, "--ranker=bm25").code == 0
    cli("crossval", table, "--ranker=bm25").refused("line 3", "'0.87'")


def test_ids_that_a_spreadsheet_wrote_with_a_point_are_the_same_ids(file):
    pairs = cqarank.read(file(f"{HEADER}\n1,rash,7,a\n1.0,rash,8,b\n1.5,cough,7,c\n"))
    assert pairs["query_id"].tolist() == ["1", "1", "1.5"]


def test_row_order_never_becomes_a_position(file, tmp_path):
    table = file(f"{HEADER},rank\n1,q,a,x,\n1,q,b,y,NA\n2,r,a,x,5\n2,r,b,y,0\n")
    write_threads(read_dataset(table), tmp_path / "written.jsonl")
    cqarank.read(table).to_csv(tmp_path / "written.csv")
    for path in (table, tmp_path / "written.jsonl", tmp_path / "written.csv"):
        candidates = read_dataset(path).threads.candidates
        assert [each.position for each in candidates] == [None, None, 5, 0]
    with pytest.warns(InputWarning, match="only some candidates a position"):
        assert cqarank.read(file(f"{HEADER},rank\n1,q,a,x,1\n1,q,b,y,\n"))["position"].isna().all()


def test_a_merged_cell_belongs_to_each_of_its_rows(file):
    rows = [["Export"], HEADER.split(","), [1, "q", "a", "x"], [None, None, "b", "y"]]
    path = file(workbook([*rows, [2, "r", "a", "z"]], ["A1:D1", "A3:A4", "B3:B4"]))
    assert cqarank.read(path)["query"].tolist() == ["q", "q", "r"]


def test_a_workbooks_escapes_and_unsaved_formulas_are_text(file):
    rows = [
        HEADER.split(","),
        [1, "a_x000D_\nb_x000D_c _xD83D__xDE00_", "a", "=> it's <5 & rising"],
    ]
    with pytest.warns(InputWarning, match="no saved value.*D2"):
        pairs = cqarank.read(file(workbook(rows)))
    assert pairs.loc[0, ["query", "question"]].tolist() == ["a\nb\nc 😀", "=> it's <5 & rising"]


def test_lost_letters_are_refused_in_every_kind_of_file(cli, file, tmp_path):
    row = {"question": "?? ???? ?????", "answer": "????? ?????? 400 mg", "label": "drug"}
    for content in (pd.DataFrame([row]).to_csv(), row, [row]):
        for command in (["index"], ["qtype", "train"]):
            cli(*command, file(content), "-o", tmp_path / "out").refused("CSV UTF-8")
    cli("rerank", file("??????,??????\n?? ????,??? ??\n")).refused("line 2", "CSV UTF-8")
    cli("rerank", file({"id": 1, "query": "?? ????", "candidates": []})).refused("CSV UTF-8")


def test_a_packed_file_is_not_taken_for_text_in_another_encoding(cli, file, tmp_path):
    table = f"{HEADER}\n1,fever,a,cough\n".encode()
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as package:
        package.writestr("a.csv", table)
    zipped, dump = (tmp_path / "a.zip").read_bytes(), b"7z\xbc\xaf\x27\x1c\x00\x04"
    for packed in (lzma.compress(table), zipped, dump):
        cli("rerank", file(packed)).refused("unpack it")
        cli("index", file(packed), "-o", tmp_path / "index").refused("unpack it")


def test_one_old_post_without_letters_is_only_named(file):
    with pytest.warns(InputWarning, match="on line 3"):
        assert len(cqarank.read(file(f"{HEADER}\n1,صداع,a,ألم\n1,صداع,b,??? ????\n"))) == 2
