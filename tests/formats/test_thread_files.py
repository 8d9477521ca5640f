import csv
import gzip
import json

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

import cqarank
from cqarank import limits
from cqarank.errors import InputError, InputWarning
from cqarank.formats.run_files import read_gold
from cqarank.formats.thread_files import read_dataset
from tests.formats.saving import workbook
from tests.support import ARABIC, DEV, ENGLISH, ENGLISH_DEV

XML = ARABIC.read_text("utf-8")
HEADER = "query_id,query,candidate_id,question,answer,label\n"
reusing_files = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow]
)


@pytest.fixture
def read(tmp_path):
    def call(content, **options):
        (tmp_path / "input").write_bytes(content.encode() if isinstance(content, str) else content)
        return cqarank.read(tmp_path / "input", **options)

    return call


def one_pair(question, doctype=""):
    pair = f'<QApair QAID="1"><QAquestion>{question}</QAquestion><QAanswer/></QApair>'
    return f'{doctype}<xml><Question QID="1"><Qtext>q</Qtext>{pair}</Question></xml>'


@pytest.mark.parametrize(
    ("threads", "task", "gold"),
    [
        (DEV, None, "cqa-md/SemEval2016-Task3-CQA-MD-dev-subtaskD.xml.relevancy"),
        (ENGLISH_DEV, "A", "cqa-ql/SemEval2016-Task3-CQA-QL-dev-subtaskA.xml.subtaskA.relevancy"),
        (
            "cqa-ql/SemEval2016-Task3-CQA-QL-dev-subtaskA.xml.gz",
            None,
            "cqa-ql/SemEval2016-Task3-CQA-QL-dev-subtaskA.xml.subtaskA.relevancy",
        ),
        (ENGLISH_DEV, "B", "cqa-ql/SemEval2016-Task3-CQA-QL-dev.xml.subtaskB.relevancy"),
        (ENGLISH_DEV, "C", "cqa-ql/SemEval2016-Task3-CQA-QL-dev.xml.subtaskC.relevancy"),
    ],
)
def test_gold_from_xml_equals_the_official_file(data, threads, task, gold):
    ours = read_gold(data / threads, task)
    lines = [line.split() for line in (data / gold).read_text().splitlines()]
    assert ours.pairs.keys == [(query, candidate) for query, candidate, *_ in lines]
    assert ours.positions.tolist() == [int(line[2]) for line in lines]
    assert ours.labels.relevant.tolist() == [line[4] == "true" for line in lines]


def saved_tables():
    table = cqarank.read(ARABIC)
    plain = table.to_csv(index=False)
    yield "csv", plain
    yield "gzip", gzip.compress(plain.encode(), mtime=0)
    yield "tsv", table.to_csv(index=False, sep="\t")
    yield "excel", "\ufeffsep=;\r\n" + table.to_csv(index=False, sep=";", lineterminator="\r\n")
    yield "title", "Forum export\n\n" + plain + ",,,\n\n"
    yield "capitals", table.rename(columns=lambda c: c.upper().replace("_", " ")).to_csv()
    yield "quoted", table.iloc[:, ::-1].to_csv(index=False, quoting=csv.QUOTE_ALL)
    yield "xlsx", workbook([["Forum export"], [], list(table), *table.to_numpy().tolist()])
    yield "xml with a mark", "\ufeff" + XML.replace("\n", "\r\n")
    yield "utf-16 xml", XML.replace("utf-8", "utf-16").encode("utf-16")
    yield "cp1256 xml", XML.replace("utf-8", "windows-1256").encode("cp1256")


@pytest.mark.parametrize("content", [pytest.param(c, id=name) for name, c in saved_tables()])
def test_every_way_of_saving_gives_the_same_pairs(read, content):
    pd.testing.assert_frame_equal(read(content), cqarank.read(ARABIC))


def test_another_encoding_is_read_when_it_is_named(read):
    table = cqarank.read(ARABIC)
    content = table.to_csv(index=False).encode("cp1256")
    pd.testing.assert_frame_equal(read(content, encoding="cp1256"), table)


def test_xml_keeps_the_encoding_that_it_declares(read):
    pd.testing.assert_frame_equal(read(XML, encoding="cp1256"), cqarank.read(ARABIC))


def test_an_array_of_threads_is_read_like_json_lines(read):
    threads = list(map(json.loads, ENGLISH.read_text("utf-8").splitlines()))
    pd.testing.assert_frame_equal(read(json.dumps(threads, indent=2)), cqarank.read(ENGLISH))


def test_an_unquoted_tsv_may_open_a_text_with_a_quotation(read):
    table = f'{HEADER}1,a,1,"Panadol" for migraine,,\n'.replace(",", "\t")
    assert read(table)["question"].tolist() == ['"Panadol" for migraine']


def test_a_misspelt_column_is_not_dropped_in_silence(read):
    with pytest.warns(InputWarning, match="'answers' is not read"):
        read(HEADER.replace("answer", "answers") + "1,a,1,b,c,\n")


def test_markup_inside_a_text_loses_no_words(read):
    text = read(one_pair("a <b>bold</b> claim<br/>and <![CDATA[x < y]]> &amp; z"))["question"][0]
    assert text.split() == ["a", "bold", "claim", "and", "x", "<", "y", "&", "z"]


def test_a_dtd_is_accepted_and_never_opened(read):
    assert len(read(one_pair("a", '<!DOCTYPE xml SYSTEM "absent.dtd">'))) == 1


def test_an_external_entity_is_never_resolved(read, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("private words")
    doctype = f'<!DOCTYPE xml [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(cqarank.InputError, match="external entities") as error:
        read(one_pair("&x;", doctype))
    assert "private" not in str(error.value)


def entity_bomb():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    return one_pair("&e9;", f'<!DOCTYPE xml [<!ENTITY e0 "ha">{levels}]>')


BAD_FILES = {
    "cut short": (lambda: XML[:900], ["line", "cut short"]),
    "cut in a letter": (
        lambda: XML.encode().partition("صداع".encode())[0] + b"\xd8",
        ["cut short"],
    ),
    "lost letters": (lambda: f"{HEADER}1,?? ????,1,??? ??,,\n", ["line 2", "CSV UTF-8"]),
    "unclosed quote": (
        lambda: f'{HEADER}1,a,1,"b,,\n1,a,2,c",,\n'.replace(",", "\t"),
        ["line 2", "takes in the next row"],
    ),
    "endless row": (lambda: HEADER + "," * (5 << 20), ["line 2", "over 4 MB"]),
    "bare ampersand": (lambda: one_pair("a & b"), ["line 1", "&amp;"]),
    "no id": (lambda: XML.replace(' QAID="11"', ""), ["line 6", "QAID"]),
    "misspelt tag": (lambda: XML.replace("QAanswer", "QAnswer"), ["line 8", "<QAnswer>"]),
    "undeclared encoding": (lambda: XML.encode("cp1256"), ["line 5", "declare its encoding"]),
    "cp1256 table": (lambda: f"{HEADER}1,صداع,1,a,,\n".encode("cp1256"), ["line 2", "--encoding"]),
    "missing column": (lambda: "query_id,query,candidate_id\n1,a,2\n", ["line 1", "question"]),
    "stray comma": (lambda: f"{HEADER}1,a, b,1,c,d,true\n", ["line 2", "double quotes"]),
    "two texts": (lambda: f"{HEADER}1,a,1,c,,\n1,b,2,c,,\n", ["line 3", "another text"]),
    "broken json": (lambda: ENGLISH.read_text("utf-8")[:-9], ["line 6", "broken JSON"]),
    "no query": (lambda: '{"id": 1, "candidates": []}', ["line 1", '"query"']),
    "cut gzip": (lambda: gzip.compress(XML.encode())[:-99], ["gzip"]),
    "empty": (lambda: "", ["empty"]),
    "deep json": (lambda: '{"id": ' + "[" * 100_000, ["nested too deeply"]),
    "deep xml": (lambda: one_pair("<b>" * 5_000 + "</b>" * 5_000), ["depth"]),
    "entity bomb": (entity_bomb, ["entit"]),
    "gzip bomb": (
        lambda: gzip.compress(
            (b" " * 9_999 + b"\n").join([b'{"id": 1, "query": 1, "candidates": []}'] * 8_000)
        ),
        ["unpacks to over"],
    ),
    "long text": (lambda: one_pair("a" * (limits.TEXT_CHARACTERS + 1)), ["characters"]),
    "many candidates": (
        lambda: HEADER + "".join(f"1,a,{n},b,,\n" for n in range(limits.CANDIDATES_PER_THREAD + 1)),
        ["candidates"],
    ),
}


@pytest.mark.parametrize("fault", BAD_FILES)
def test_a_bad_file_gets_one_error_and_harms_no_output(cli, tmp_path, fault):
    make, phrases = BAD_FILES[fault]
    source, output, content = tmp_path / "input", tmp_path / "run.pred", make()
    source.write_bytes(content.encode() if isinstance(content, str) else content)
    output.write_text("earlier")
    cli("rerank", source, "-o", output).refused(source, *phrases)
    assert output.read_text() == "earlier"
    assert sorted(tmp_path.iterdir()) == [source, output]


def test_an_unknown_label_is_refused_by_its_line(read):
    with pytest.raises(cqarank.InputError, match="line 10: unknown label 'X'"):
        read(XML.replace('QArel="R"', 'QArel="X"'))


def test_english_xml_needs_a_subtask(cli, data):
    cli("rerank", data / ENGLISH_DEV).refused("--task")


texts = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.sampled_from(',;"\n\t<&'))
threads = st.lists(
    st.tuples(texts, st.lists(st.tuples(texts, texts), min_size=1, max_size=3)),
    min_size=1,
    max_size=3,
)


@reusing_files
@given(threads)
def test_any_text_survives_every_format(read, threads):
    rows, objects, root = [], [], etree.Element("xml")
    for number, (query, pairs) in enumerate(threads):
        thread = etree.SubElement(root, "Question", QID=str(number))
        etree.SubElement(thread, "Qtext").text = query
        objects.append({"id": number, "query": query, "candidates": []})
        for place, (question, answer) in enumerate(pairs):
            pair = etree.SubElement(thread, "QApair", QAID=str(place))
            etree.SubElement(pair, "QAquestion").text = question
            etree.SubElement(pair, "QAanswer").text = answer
            objects[-1]["candidates"].append({"id": place, "question": question, "answer": answer})
            rows.append([str(number), query, str(place), question, answer])
    columns = ["query_id", "query", "candidate_id", "question", "answer"]
    table = pd.DataFrame(rows, columns=columns).to_csv(index=False)
    for content in (etree.tostring(root), "\n".join(map(json.dumps, objects)), table):
        found = read(content.replace("\ufeff", "") if content is table else content)[columns]
        assert found.map(without_edges).to_numpy().tolist() == [
            list(map(without_edges, row)) for row in rows
        ]


def without_edges(text):
    return text.replace("\ufeff", "").strip()


SAMPLES = [content for _, content in saved_tables()] + [ENGLISH.read_bytes()]


@settings(reusing_files, max_examples=300)
@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4))
@pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")
def test_a_damaged_file_is_read_or_refused_by_name(read, content, where, cut, noise):
    data = content.encode() if isinstance(content, str) else content
    place = int(where * len(data))
    try:
        outcome = "".join(read(data[:place] + noise + data[place + cut :]).columns)
    except cqarank.InputError as error:
        outcome = str(error)
    assert "candidate_id" in outcome or "input" in outcome


def test_y_and_n_are_labels_and_an_empty_id_is_named(tmp_path):
    path = tmp_path / "pairs.csv"
    table = "query_id,query,candidate_id,question,label\n1,gout,a,Gout?,Y\n1,,b,Acne?,N\n"
    path.write_text(table)
    assert read_dataset(path).labels.grades.tolist() == [1, 0]
    for row, column in ((",,c,Flu?,N", "query_id"), ("1,,,Flu?,N", "candidate_id")):
        path.write_text(table + row)
        with pytest.raises(InputError, match=f"line 4: .* fill in {column} in every row"):
            read_dataset(path)
