import gzip
import json

import pandas as pd
import pytest

from cqarank import limits
from cqarank.errors import InputError, InputWarning
from cqarank.formats.forums.archives import read_archive
from cqarank.formats.forums.post_fields import parse_tags, parse_votes
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.queries import read_queries
from cqarank.formats.forums.visible_text import without_markup
from cqarank.formats.tabular.dates import parse_date
from tests.formats.saving import workbook
from tests.support import ARABIC, ENGLISH, ROOT, messages

ROWS = [["7", "ما علاج الصداع؟", "الراحة"], ["8", "why fever", "a virus"]]
POSTS = [Post(key, "", question, (Answer(answer),)) for key, question, answer in ROWS]
FULL = Post(
    "1",
    "Fever?",
    "Since Monday",
    (Answer("Rest", "a", 3), Answer("Fluids", "b", 1, True)),
    9,
    "2024-01-31",
    ("flu", "kids"),
    "https://forum.example/1",
    ("5", "6"),
)


@pytest.fixture
def read(tmp_path):
    def read_content(content, reader=read_archive, **options):
        path = tmp_path / "archive"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return reader(path, **options)

    return read_content


def table(header, separator=",", end="\n"):
    return end.join(separator.join(row) for row in [header.split(), *ROWS]) + end


def lines(*objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


OBJECTS = [{"ID": int(key), "Question": q, "Answer": a} for key, q, a in ROWS]
FORMS = {
    "csv": table("id question answer"),
    "tsv": table("QAID QAquestion QAanswer", "\t"),
    "qid": table("qid question reply"),
    "arabic titles": table("الرقم السؤال الجواب"),
    "export": "\ufeffQuestions\r\n\r\n" + table("ID Questions Answers", ";", "\r\n") + ";;\r\n",
    "gzip": gzip.compress(table("id question answer").encode(), mtime=0),
    "json lines": lines(*OBJECTS),
    "json array": json.dumps(OBJECTS, indent=1),
    "workbook": workbook([["Export"], list(OBJECTS[0]), *(list(o.values()) for o in OBJECTS)]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_posts(read, form):
    assert read(FORMS[form]) == POSTS


def test_rows_with_one_id_are_one_post_wherever_they_stand(read):
    content = """\
id,title,body,answer,answer_id,votes,accepted,created,tags,url,duplicate_of
1,Fever?,Since Monday,Rest,a,3,no,2024-02-02,flu,,
2,Cough?,,,,,,,,,
1,,,Fluids,b,1.0,YES,,,,
1,Fever?,Since Monday,,,9,,2024/1/31,"flu, kids",https://forum.example/1,5.0 | 6
"""
    assert read(content) == [FULL, Post("2", "Cough?")]


def test_json_may_list_its_answers_and_so_may_python(read):
    post = FULL._asdict() | {"answers": [each._asdict() for each in FULL.answers]}
    assert read(lines(post)) == read_archive([post]) == [FULL]
    assert read(lines({"question": "a", "answers": ["b", "c"]}))[0].answer == "b\nc"
    frame = pd.DataFrame({"id": [1, 2], "title": ["a", "b"], "answer": ["c", None]})
    frame["created"], frame["duplicate_of"] = pd.Timestamp("2024-01-31"), [None, 1]
    assert read_archive(frame)[1] == Post("2", "b", created="2024-01-31", duplicate_of=("1",))


def test_other_titles_can_be_named(read):
    content = table("key asked said")
    assert read(content, titles={"id": "Key", "question": "asked", "answer": "said"}) == POSTS
    with pytest.warns(InputWarning, match="'said' was not read.*--column answer="):
        read(content, titles={"id": "key", "question": "asked"})
    with pytest.raises(InputError, match="no column named askd"):
        read(content, titles={"question": "askd"})


def test_another_encoding_must_be_named(read):
    content = table("id question answer").encode("cp1256")
    assert read(content, encoding="cp1256") == POSTS
    with pytest.raises(InputError, match="--encoding"):
        read(content)


def test_without_ids_one_question_is_one_post_numbered_as_it_stands(read):
    with pytest.warns(InputWarning, match="repeat an earlier one of the post: 1"):
        posts = read("question,answer\na,b\na,b\nc,\na,d\n")
    assert [(p.id, p.question, p.answer) for p in posts] == [("1", "a", "b\nd"), ("3", "c", "")]


def test_what_is_left_out_is_named(read):
    with pytest.warns(InputWarning, match="hold no text: 9"):
        assert read(table("id question answer") + "9,,\n") == POSTS
    with pytest.warns(InputWarning, match="created is left empty on line 2.*'01/02/2024'"):
        assert read("question,date\na,01/02/2024\n") == [Post("1", "", "a")]


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (parse_votes, "1,250", 1250),
        (parse_votes, "'-3", -3),
        (parse_votes, "١٢", 12),
        (parse_date, "2024-01-31T23:30:00.5-02:00", "2024-02-01T01:30:00"),
        (parse_date, "1706659200", "2024-01-31"),
        (parse_date, "45322.5", "2024-01-31T12:00:00"),
        (parse_date, "Jan 31, 2024 1:05 PM", "2024-01-31T13:05:00"),
        (parse_date, "1.2.2024", "2024-02-01"),
        (parse_tags, "Flu; FLU", ("Flu",)),
        (parse_tags, "<c#><c++>", ("c#", "c++")),
        (parse_tags, "['a b', 'c']", ("a b", "c")),
        (without_markup, "<p>a &lt; b</p><script>x</script><ul><li>c<li>d</ul>", "a < b\nc\nd"),
        (without_markup, "one<br>two", "one\ntwo"),
        (without_markup, "<div>" * 500 + "deep</div>", "deep"),
        (without_markup, "sugar <100, vector<int> or a <br> tag", None),
        (without_markup, "Where does </div> go, in R&D?", None),
        (without_markup, "salt &amp; sugar &lt;5 g", "salt & sugar <5 g"),
    ],
    ids=range(17),
)
def test_fields_and_html(parse, text, value):
    assert parse(text) == (text if value is None else value)


@pytest.mark.parametrize(("other", "date"), [("31/1/2024", "02-01"), ("1/31/2024 9:30", "01-02")])
def test_a_later_date_tells_the_day_from_the_month(read, other, date):
    assert read(f"question,date\na,01/02/2024\nb,{other}\n")[0].created == f"2024-{date}"


def test_cells_that_other_programs_spoil(read):
    quoted = 'question\tanswer\na\tb\n"c or d?\te\nf\tg\n'
    assert [post.question for post in read(quoted)] == ["a", '"c or d?', "f"]
    assert read(workbook([["question"], ["a_x000D_\nb"]]))[0].question.split() == ["a", "b"]


@pytest.mark.parametrize("form", ["xml", "lines", "array"])
def test_a_thread_file_gives_its_candidates(read, form, example):
    threads = example.threads if form == "xml" else example.threads.translation
    content = (ARABIC if form == "xml" else ENGLISH).read_text("utf-8")
    posts = read(f"[{','.join(content.splitlines())}]" if form == "array" else content)
    assert {(p.id, p.question, p.answer) for p in posts} == {c[:3] for c in threads.candidates}


def test_an_id_that_threads_reuse_is_qualified(read):
    content = "query_id,query,candidate_id,question\nq1,x,1,a\nq2,y,1,b\nq3,z,,\n"
    assert [(post.id, post.question) for post in read(content)] == [("1", "a"), ("q2/1", "b")]


def test_a_dump_keeps_fields_and_links_and_drops_the_closing_notice(tmp_path):
    posts = {post.id: post for post in read_archive(ROOT / "examples" / "dump")}
    assert posts["1"][4:9] == (12, "2024-01-05T09:30:00", ("headache", "medication"), "", ())
    assert [each[1:4] for each in posts["1"].best_first] == [("3", 4, True), ("2", 9, False)]
    assert (posts["6"].duplicate_of, posts["4"].duplicate_of) == (("1",), ())
    assert posts["6"].body == "One side of my head throbs and light hurts my eyes."
    content = (ROOT / "examples" / "dump" / "Posts.xml").read_text()
    (tmp_path / "Posts.xml").write_text(content.replace('ParentId="4"', 'ParentId="99"'))
    with pytest.warns(InputWarning) as said:
        read_archive(tmp_path / "Posts.xml")
    assert "no PostLinks.xml" in messages(said)[0]
    assert "question is absent: 5" in messages(said)[1]
    (tmp_path / "Posts.xml").write_text(content[:-50])
    with pytest.raises(InputError, match="dump is broken"), pytest.warns(InputWarning):
        read_archive(tmp_path)


def test_a_table_of_a_sites_posts_gives_what_its_dump_does(data, read):
    dump = data / "stackexchange" / "beer"
    expected = {post.id: (post.question, post.answer, post[4:8]) for post in read_archive(dump)}
    frame = pd.read_xml(dump / "Posts.xml.gz")
    answers_first = frame.sort_values("PostTypeId", ascending=False, kind="stable")
    for posts in (read_archive(frame), read(answers_first.to_csv(index=False))):
        assert {post.id: (post.question, post.answer, post[4:8]) for post in posts} == expected
    with pytest.raises(InputError, match="has no ParentId"):
        read_archive(frame.drop(columns="ParentId"))


def test_a_real_dump(data):
    posts = read_archive(data / "stackexchange" / "beer")
    assert (len(posts), sum(len(post.answers) for post in posts)) == (591, 1_398)
    assert not any("<p>" in post.question + post.answer for post in posts)
    assert sum(bool(post.duplicate_of) for post in posts) > 10


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no post"),
        ("question,answer\n", "holds no post"),
        ("asked,answer\na,b\n", "line 1: no column named question"),
        ("id,question,answer\n1,a,b\n1,c,d\n", "line 3: the id 1 has two questions"),
        ("id,question,answer,answer_id\n1,a,b,7\n1,a,d,7\n", "line 3: the answer_id 7 has two"),
        ("id,question,answer\n1,a,b\n,,d\n", "line 3: only some rows have an id"),
        ("question,answer\n?? ???? ??????,???? ?????\n", "line 2: the letters have turned"),
        (lines({"question": "a"}, {"answer": "c"}), 'line 2: .* no "question"'),
        (lines({"question": "a", "answer": ["b"]}), "must be a string"),
        ('{"question": "a"', "line 1: broken JSON"),
        ("question,answer\na," + "b" * (limits.TEXT_CHARACTERS + 1), "line 2: a text is over"),
    ],
    ids=range(11),
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffa, b?\r\n\r\nc\r\n",
        "1\ta, b?\n3\tc\n",
        "qid\tquery\n1\ta, b?\n3\tc\n",
        lines({"id": 1, "query": "a, b?"}, {"id": "3", "query": "c"}),
    ],
)
def test_queries(read, content):
    assert read(content, read_queries) == {"1": "a, b?", "3": "c"}


def test_rows_added_to_a_sheet_without_ids_are_given_some(tmp_path):
    (tmp_path / "a.csv").write_text("id,question,answer\n2,a,b\n,c,d\n,c,e\n3,f,g\n")
    with pytest.warns(InputWarning, match="2 rows have no id"):
        posts = read_archive(tmp_path / "a.csv")
    assert [(post.id, len(post.answers)) for post in posts] == [("2", 1), ("row-2", 2), ("3", 1)]
