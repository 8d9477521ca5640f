import gzip
import json

import openpyxl
import pytest

from cqarank import limits
from cqarank.errors import InputError, InputWarning
from cqarank.formats.archives import read_archive
from tests.support import ARABIC, ENGLISH

PAIRS = {"7": ("ما علاج الصداع؟", "الراحة"), "8": ("why fever", "a virus")}
ROWS = [[key, *texts] for key, texts in PAIRS.items()]


@pytest.fixture
def read(tmp_path):
    def read_content(content, **options):
        path = tmp_path / "archive"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_archive(path, **options)

    return read_content


def table(header, separator=",", end="\n"):
    return end.join(separator.join(row) for row in [header.split(), *ROWS]) + end


def lines(*objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


@pytest.mark.parametrize(
    "content",
    [
        table("id question answer"),
        table("QAID QAquestion QAanswer", "\t"),
        table("الرقم السؤال الجواب"),
        "\ufeffQuestions\r\n\r\n" + table("ID Questions Answers", ";", "\r\n") + ";;\r\n",
        gzip.compress(table("id question answer").encode(), mtime=0),
        lines(*({"ID": int(key), "Question": q, "Answer": a} for key, q, a in ROWS)),
    ],
    ids=["csv", "tsv", "arabic titles", "spreadsheet export", "gzip", "json lines"],
)
def test_every_form_gives_the_same_pairs(read, content):
    assert read(content) == PAIRS


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Export"], ["id", "question", "answer"], *([int(k), q, a] for k, q, a in ROWS)]:
        book.active.append(row)
    book.save(tmp_path / "pairs.xlsx")
    assert read_archive(tmp_path / "pairs.xlsx") == PAIRS


def test_another_encoding_must_be_named(read):
    content = table("id question answer").encode("cp1256")
    assert read(content, encoding="cp1256") == PAIRS
    with pytest.raises(InputError, match="--encoding"):
        read(content)


def test_pairs_without_ids_are_numbered_as_they_stand(read):
    with pytest.warns(InputWarning, match="repeat an earlier pair: 2"):
        assert read("question,answer\na,b\na,b\na,\n") == {"1": ("a", "b"), "3": ("a", "")}


def test_a_pair_with_no_text_is_left_out_aloud(read):
    with pytest.warns(InputWarning, match="hold no text: 9"):
        assert read(table("id question answer") + "9,,\n") == PAIRS


@pytest.mark.parametrize("path", [ARABIC, ENGLISH])
def test_a_thread_file_gives_its_candidates(path, example):
    threads = example.threads if path == ARABIC else example.threads.translation
    assert read_archive(path) == {c.id: (c.question, c.answer) for c in threads.candidates}


def test_an_id_that_threads_reuse_is_qualified(read):
    content = "query_id,query,candidate_id,question\nq1,x,1,a\nq2,y,1,b\nq3,z,,\n"
    assert read(content) == {"1": ("a", ""), "q2/1": ("b", "")}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no question-answer pair"),
        ("question,answer\n", "no question-answer pair"),
        ("question,note\na,b\n", "line 1: no column named answer"),
        ("id,question,answer\n1,a,b\n1,c,d\n", "line 3: the id 1 has two texts"),
        ("id,question,answer\n1,a,b\n,c,d\n", "line 3: only some pairs have an id"),
        (lines({"question": "a", "answer": "b"}, {"question": "c"}), 'line 2: .* no "answer"'),
        (lines({"question": "a", "answer": ["b"]}), "must be a string"),
        ('{"question": "a"', "line 1: broken JSON"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_an_overlong_text_is_refused(read):
    with pytest.raises(InputError, match="line 2: a text is over"):
        read("question,answer\na," + "b" * (limits.TEXT_CHARACTERS + 1))
