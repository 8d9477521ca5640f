"""Forums' own exports: a row for each post, hidden posts, other columns, and nested JSON."""

import json
from datetime import datetime

import pytest

from cqarank.errors import InputError, InputWarning
from cqarank.formats.forums.archives import read_archive, read_forum
from cqarank.formats.forums.layout import Layout
from cqarank.formats.thread_files import read_dataset

pytestmark = pytest.mark.filterwarnings(
    "error::cqarank.errors.InputWarning", "ignore:.*hidden, deleted or queued"
)
GOUT = {"1": ("Gout?\nMy toe", ["Ice.", "Rest."])}


@pytest.fixture
def file(tmp_path):
    def write(content, name="export"):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return tmp_path / name

    return write


def texts(path, **titles):
    posts = read_archive(path, titles=titles)
    return {post.id: (post.question, [each.text for each in post.answers]) for post in posts}


ROWS = {
    "parents": "id,parent_id,title,body\n1,,Gout?,My toe\n2,1,Re: Gout?,Ice.\n3,2,,Rest.\n",
    "replies first": "id,parent,title,text\n2,1,\\N,Ice.\n3,1.0,\\N,Rest.\n1,0,Gout?,My toe\n",
    "own columns": "id,parent_id,title,body,answer\n1,,Gout?,My toe,\n2,1,,,Ice.\n3,1,,,Rest.\n",
    "two tables": """id,parent_id,type,title,body,hidden
1,,question,Gout?,My toe,0\n1,1,answer,,x,1\n2,1,answer,,Ice.,0\n3,1,answer,,Rest.,0\n""",
    "letters": """postid,type,parentid,title,content
1,Q,NULL,Gout?,My toe\n2,A,1,NULL,Ice.\n3,A,1,NULL,Rest.\n4,C,1,NULL,Why?\n5,A_HIDDEN,1,NULL,x
6,Q_QUEUED,NULL,x,x\n7,A,6,NULL,x\n""",
    "categories": """ID,post_type,post_status,post_parent,post_title,post_content
8,forum,publish,0,Joints,x\n9,forum,private,0,Staff,x\n1,topic,closed,8,Gout?,My toe
2,reply,publish,1,,Ice.\n3,reply,publish,1,,Rest.\n4,reply,spam,1,,x\n5,topic,publish,9,x,x
6,reply,publish,5,,x\n7,revision,publish,1,x,x\n""",
    "comments": """id,parent_id,type,title,body,deleted_at
1,,story,Gout?,My toe,\n2,t3_1,comment,,Ice.,\n3,t1_2,comment,,Rest.,
4,t3_1,comment,,x,2024-01-01\n5,t1_4,comment,,x,\n6,t3_1,comment,,[removed],\n""",
    "topics": """post_id,topic_id,post_subject,post_text,post_visibility
5,1,Gout?,My toe,1\n1,2,x,x,2\n6,1,Re: Gout?,Ice.,1\n7,2,Re: x,x,1\n8,1,Re: Gout?,x,0
9,1,Another thought,Rest.,1\n""",
    "numbered": """topic_id,post_number,post_type,title,raw,hidden
1,4,1,Gout?,Rest.,f\n1,3,4,Gout?,x,f\n1,2,1,Gout?,Ice.,f\n1,1,1,Gout?,My toe,f
1,5,1,Gout?,x,t\n""",
    "newest first": """thread_id,date,subject,message
1,2024-01-03,,Rest.\n1,2024-01-02,,Ice.\n1,2024-01-01,Gout?,My toe\n""",
}


@pytest.mark.parametrize("shape", ROWS)
def test_replies_become_answers_and_hidden_rows_stay_out(file, shape):
    assert texts(file(ROWS[shape])) == GOUT


@pytest.mark.parametrize("role", ["id", "parent_id", "topic_id"])
def test_the_topics_column_may_be_named_as_any_id(file, role):
    assert texts(file(ROWS["topics"]), **{role: "topic_id"}) == GOUT


def test_a_subject_or_a_category_joins_no_questions(file):
    posts = read_archive(file("id,topic_id,title,body\n1,7,Gout?,a\n2,7,Flu?,b\n3,8,Acne?,c\n"))
    assert [(post.id, post.fields[0][1]) for post in posts] == [("1", "7"), ("2", "7"), ("3", "8")]
    assert len(read_archive(file("id,parent_id,question,answer\n1,7,a,b\n2,1,c,d\n"))) == 2


def test_replies_without_their_question_are_named_and_never_become_questions(file):
    rows = "id,parent_id,body\n1,,a\n2,9,b\n3,4,c\n4,3,d\n"
    with pytest.warns(InputWarning, match="question is absent: 2, 3, 4"):
        assert list(texts(file(rows))) == ["1"]
    with pytest.warns(InputWarning, match="question is absent: 6"):
        assert list(texts(file("id,topic_id,post_number,body\n5,1,1,a\n6,2,2,b\n"))) == ["1"]


def test_a_reply_keeps_its_author_links_and_votes_and_loses_its_quotations(file):
    said = "> My toe is red\n\n> At most 4 g a day\n\nSee [this](https://a.example)"
    rows = [
        {"id": 1, "title": "Gout?", "body": "My toe is red.", "best_answer_id": 3, "author": "Sam"},
        {"id": 2, "parent_id": 1, "body": said, "score": 4, "author": "a@b.example"},
        {"id": 3, "parent_id": 1, "body": said, "username": "Noor", "license": "CC BY 4.0"},
    ]
    [post] = read_archive(file(rows))
    first, second = post.answers
    assert first.text == second.text == "> At most 4 g a day\nSee this"
    assert (post.author, first.author, first.votes, first.accepted) == ("Sam", "", 4, False)
    assert second[3:7] == (True, "Noor", "CC BY 4.0", (("this", "https://a.example"),))


@pytest.mark.parametrize(
    ("title", "shown", "hidden"),
    [
        ("Status", "Not deleted", "awaiting_moderation"),
        ("status", "unanswered", "Unpublished"),
        ("الحالة", "منشور", "محذوف"),
        ("is_deleted", "FALSE", "1.0"),
        ("DeletionDate", "0000-00-00 00:00:00", "2024-01-31"),
        ("published", "2024-01-31", "no"),
        ("visibility", "public", "private"),
        ("type", "Internal medicine", "private_message"),
        ("archetype", "regular", "private_message"),
    ],
)
def test_a_question_beside_its_answer_may_be_hidden_too(file, title, shown, hidden):
    rows = f"id,question,answer,{title}\n1,a,b,{shown}\n2,c,d,{hidden}\n1,a,e,{hidden}\n3,f,g,\n"
    assert texts(file(rows)) == {"1": ("a", ["b"]), "3": ("f", ["g"])}


def test_a_status_that_may_mean_either_is_refused_with_remedies_that_work(file):
    path = file("id,question,answer,status\n1,a,b,1\n2,c,d,0\n")
    with pytest.raises(InputError, match=r"line 2: .*visible=status.*hidden=status.*status=-"):
        read_archive(path)
    assert [list(texts(path, **{role: "status"})) for role in ("visible", "hidden")] == [
        ["1"],
        ["2"],
    ]
    assert len(texts(path, status="-")) == 2
    with pytest.raises(InputError, match="status 'limbo'"):
        read_archive(file("id,parent_id,body,status\n1,,a,limbo\n"))


def test_a_column_hides_posts_even_as_a_field_until_the_user_says_that_it_does_not(file):
    path = file("id,question,answer,status,private\n1,a,b,open,no\n2,c,d,spam,no\n3,e,f,open,yes\n")
    [post], _ = read_forum(path, Layout(chosen_fields=("status",)))
    assert post.fields == (("status", "open"),)
    assert list(texts(path, hidden="-")) == ["1", "3"]


def dump(*rows):
    return "<posts>\n" + "".join(f"<row {row} />\n" for row in rows) + "</posts>"


def test_a_dump_loses_its_deleted_posts_and_keeps_its_odd_ones(file):
    file("<postlinks/>", "PostLinks.xml")
    file('<users><row Id="4" DisplayName="Sam"/></users>', "Users.xml")
    gone, odd = 'DeletionDate="2024-01-31T00:00:00"', "a&#x1B;b&#2;c&#xFFFE;" * 9_000
    content = dump(
        'Id="1" PostTypeId="1" Title="t" Tags="|null|na|none|" OwnerUserId="4" ContentLicense="CC"',
        f'Id="2" PostTypeId="2" ParentId="1" Body="{odd}"',
        f'Id="3" PostTypeId="2" ParentId="1" Body="x" {gone}',
        f'Id="4" PostTypeId="1" Title="x" {gone}',
        'Id="5" PostTypeId="2" ParentId="4" Body="x"',
    )
    [post] = read_archive(file(content, "Posts.xml"))
    assert (post.tags, post.author, post.licence) == (("null", "na", "none"), "Sam", "CC")
    assert post.answer.split() == ["a", "b", "c"] * 9_000


def test_a_tag_is_missing_only_as_a_whole_cell_in_a_programs_spelling(file):
    posts = read_archive(file("question,tags\na,null\nb,NULL\nc,NA\nd,na|none\n"))
    assert [post.tags for post in posts] == [("null",), (), (), ("na", "none")]
    assert read_archive([{"question": "a", "tags": ["NA"]}])[0].tags == ("NA",)


@pytest.mark.parametrize("title", ["selftext", "Details", "description", "التفاصيل"])
def test_the_usual_columns_of_prose_are_read(file, title):
    assert texts(file(f"question,{title},answer\nGout?,My toe,Ice.\n"))["1"][0] == "Gout?\nMy toe"


@pytest.mark.parametrize("story", ["It began last week, at night", {"told": "It began last week"}])
def test_any_other_column_of_prose_is_named(file, story):
    with pytest.warns(InputWarning, match="the text of 'story.*--column body="):
        read_archive(
            file([{"question": "Gout?", "story": story, "answer": "Ice.", "city": "Rabat"}])
        )


def test_replies_inside_a_listed_answer_are_named(file):
    inner = {"body": "Ice.", "children": [{"body": "That did not help me"}]}
    with pytest.warns(InputWarning, match="the text of 'answers.children'"):
        read_archive(file([{"question": "Gout?", "answers": [inner]}]))


@pytest.mark.parametrize("last", ["Total,,,", "Summe,2,2,", "المجموع,,٢,"])
def test_a_total_under_threads_is_named_and_left_out(file, last):
    with pytest.warns(InputWarning, match="line 4"):
        data = read_dataset(file(f"qid,query,cid,question\n1,a,1,b\n2,c,,\n{last}\n,,,\n"))
    assert [thread.id for thread in data.threads] == ["1", "2"]


def test_a_total_under_posts_is_named_and_left_out(file):
    with pytest.warns(InputWarning, match="total on line 4"):
        assert len(read_archive(file("question,answer\nTotal,1\nb,c\nTotal:,2\n"))) == 2


def test_short_columns_are_kept_as_fields_unless_they_are_personal(file):
    row = {"id": "a/1", "question": "q", "answer": "a", "Ward No": 7, "contact": "a@b.example"}
    row |= {"user_email": "x", "Patient Name": "Sam", "from": "10.1.2.3", "long": "x" * 101}
    [post], layout = read_forum(file([row]), Layout(url="https://f.example/t/{id}"))
    assert (post.fields, post.url) == ((("ward_no", "7"),), "https://f.example/t/a%2F1")
    assert layout.unread == ("contact", "user_email", "patient name", "from", "long")
    [post], _ = read_forum(file([row]), Layout(chosen_fields=("Contact",)))
    assert post.fields == (("contact", "a@b.example"),)
    with pytest.raises(InputError, match="no column 'wards'"):
        read_forum(file([row]), Layout(chosen_fields=("wards",)))
    with pytest.raises(InputError, match=r"holds \{id\}"):
        Layout(url="javascript:{id}")


POST = {"id": 1, "title": "Gout?", "body": "My toe"}
SAID = [{"body": "Ice."}, {"body": "x", "is_deleted": True}, {"body": "Rest."}]
WHOLE = POST | {"answers": SAID}
NESTED = {
    "wrapper": ({"count": 1, "title": "Export", "items": [WHOLE]}, {}),
    "deep wrapper": ({"data": {"children": [{"kind": "t3", "data": WHOLE}]}}, {}),
    "two lists": ({"users": [{"description": "x"}], "topics": [WHOLE]}, {}),
    "keyed by id": ({"1": {"title": "Gout?", "body": "My toe", "answers": SAID}}, {}),
    "lists side by side": (POST | {"answers": {"text": ["Ice.", "Rest."], "score": [1]}}, {}),
    "comments": (POST | {"comments": SAID, "replies": 3, "posts": [{"id": 4}]}, {}),
    "rendered": (WHOLE | {"title": {"rendered": "Gout?"}}, {}),
    "question": ({"question": POST, "answers": SAID}, {}),
    "paths": (
        {"id": 1, "head": {"line": "Gout?"}}
        | {"log": {"all": [{"say": text} for text in ("My toe", "Ice.", "Rest.")]}},
        {"title": "head.line", "body": "log.all[0].say", "answer": "log.all[].say"},
    ),
    "paths through a wrapper": (
        {"out": [{"id": 1, "q": "Gout?", "text": "My toe", "said": ["Ice.", "Rest."]}]},
        {"title": "out.q", "answer": "$.out[*].said"},
    ),
    "path into lists": (
        POST | {"said": {"words": ["Ice.", "Rest."], "ups": [1, 2]}},
        {"answer": "said.words", "votes": "said.ups"},
    ),
}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("shape", NESTED)
def test_nested_json(file, shape, indent):
    value, titles = NESTED[shape]
    assert texts(file(json.dumps(value, indent=indent)), **titles) == GOUT


def test_objects_stand_for_their_names_and_a_wrong_path_is_refused(file):
    path = file([WHOLE | {"labels": [{"id": 4, "name": "feet"}], "user": {"login": "sam"}}])
    [post] = read_archive(path, titles={"tags": "labels"})
    assert (post.tags, post.author) == (("feet",), "sam")
    with pytest.raises(InputError, match=r"user\.nick"):
        read_archive(path, titles={"author": "user.nick"})


@pytest.mark.parametrize("form", ["parquet", "feather", "stream"])
def test_parquet_and_arrow(tmp_path, form):
    arrow, path = pytest.importorskip("pyarrow"), tmp_path / "export"
    table = arrow.Table.from_pylist([WHOLE | {"created": datetime(2024, 1, 31), "tags": ["a"]}])
    if form == "parquet":
        pytest.importorskip("pyarrow.parquet").write_table(table, path)
    else:
        with (arrow.ipc.new_file if form == "feather" else arrow.ipc.new_stream)(
            str(path), table.schema
        ) as writer:
            writer.write_table(table)
    [post] = read_archive(path)
    assert (texts(path), post.created, post.tags) == (GOUT, "2024-01-31", ("a",))
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(InputError, match="file is damaged"):
        read_archive(path)


def test_links_to_made_up_ids_are_reported(file):
    subjects = file("topic_id,question,answer\n7,Gout?,Ice.\n7,Acne?,Soap.\n")
    with pytest.warns(InputWarning, match="--url links to ids that were made up"):
        posts, _ = read_forum(subjects, Layout(url="/t/{id}"))
    assert [post.id for post in posts] == ["1", "2"]
