"""Keeping an index in step with a forum whose replies are rows of their own."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cqarank
from cqarank.errors import InputError, InputWarning
from tests.archive.forums import ids, word
from tests.archive.test_changes import FORMS, files_of, saved, update

TIES = ["parent_id", "topic_id"]
FIRST = {(1, 0): word(1), (1, 1): word(2), (2, 0): word(3)}
"""The text of each row, by its question and its place there. The question's own place is 0."""


def row(tie, question, place, text, status="open"):
    """The ids of topics are also those of other topics' rows, as in a real forum."""
    texts = {"title": "" if place or not text else "Title", "body": text, "status": status}
    if tie == "topic_id":
        return {"id": 3 * place + 4 - question, "topic_id": question, "position": place + 1} | texts
    return {"id": 10 * place + question, "parent_id": question if place else None} | texts


def texts_of(folder):
    posts = cqarank.load_archive(folder).current().posts()
    return {post.id: (post.body, sorted(each.text for each in post.answers)) for post in posts}


def as_posts(rows):
    return {
        str(question): (text, sorted(t for (q, p), t in rows.items() if q == question and p))
        for (question, place), text in rows.items()
        if not place
    }


@pytest.fixture(scope="module", params=TIES)
def forum(request, tmp_path_factory):
    rows = [row(request.param, *key, text) for key, text in FIRST.items()]
    return request.param, cqarank.index(rows, tmp_path_factory.mktemp("forum")).folder


KEYS = st.tuples(st.integers(1, 3), st.integers(0, 2))
TEXTS = st.integers(4, 9).map(word) | st.sampled_from(["hidden", "only its id"])


@pytest.mark.filterwarnings("ignore:.*question is absent")
@settings(max_examples=20)
@given(st.lists(st.tuples(st.dictionaries(KEYS, TEXTS, min_size=1), FORMS), min_size=1, max_size=4))
def test_any_rows_in_any_form_give_the_posts_of_a_dictionary(forum, steps):
    (tie, first), expected = forum, dict(FIRST)
    with tempfile.TemporaryDirectory() as name:
        folder = shutil.copytree(first, Path(name) / "index")
        for drawn, form in steps:
            rows = []
            for key, text in drawn.items():
                if text == "only its id":
                    rows.append(row(tie, *key, "", "deleted") | {tie: None})
                else:
                    rows.append(row(tie, *key, text, "hidden" if text == "hidden" else "open"))
            update(folder, saved(rows, form, Path(name)))
            visible = {k: t for k, t in (expected | drawn).items() if t.startswith("zq")}
            expected = {key: text for key, text in visible.items() if (key[0], 0) in visible}
            assert texts_of(folder) == as_posts(expected)


def test_a_mirror_deletes_what_the_forum_no_longer_has_and_writes_nothing_else(forum, tmp_path):
    (tie, first), folder = forum, tmp_path / "index"
    rows = [row(tie, *key, text) for key, text in FIRST.items()]
    before = files_of(shutil.copytree(first, folder))
    for mirror in (False, True):
        assert cqarank.update(folder, rows, mirror=mirror)["unchanged"] == 2
    with pytest.raises(InputError, match="holds no post"):
        cqarank.update(folder, [], mirror=True)
    assert files_of(folder) == before
    counts = cqarank.update(folder, rows[:1], mirror=True)
    assert (counts["replaced"], counts["deleted"], texts_of(folder)) == (1, 1, {"1": (word(1), [])})


def test_a_reply_is_moved_voted_on_and_erased_alone(tmp_path):
    rows = [
        {"id": 1, "title": "Gout?", "body": "My toe"},
        {"id": 2, "title": "Flu?", "body": "Fever"},
        {"id": 3, "parent_id": 1, "body": "Zebulon's advice"},
    ]
    archive = cqarank.index(rows, tmp_path)
    cqarank.update(archive, [{"id": 3, "parent_id": 2, "body": rows[2]["body"]}])
    cqarank.update(archive, [{"id": 3, "votes": 6}, {"id": 4, "parent_id": 3, "body": "Agreed"}])
    cqarank.update(archive, [{"id": 2, "title": "Flu or a cold?"}])
    posts = {post.id: post for post in archive.current().posts()}
    assert (posts["1"].answers, posts["2"].question) == ((), "Flu or a cold?\nFever")
    assert [(each.id, each.votes) for each in posts["2"].answers] == [("3", 6), ("4", None)]
    cqarank.update(archive, delete=3)
    assert texts_of(tmp_path) == {"1": ("My toe", []), "2": ("Fever", [])}
    assert b"Zebulon" not in b"".join(files_of(tmp_path).values())
    with pytest.warns(InputWarning, match="question is absent: 5"):
        cqarank.update(archive, [{"id": 5, "parent_id": 3, "body": "Late"}])


@pytest.mark.parametrize("how", [{}, {"mirror": True}, {"refit": True}], ids=str)
def test_a_forum_that_had_no_reply_learns_its_ties_from_the_first(tmp_path, how):
    questions = [{"id": n, "title": word(n), "body": "Help"} for n in range(1, 7)]
    cqarank.index(questions, tmp_path)
    replies = [{"id": n, "parent_id": 1, "type": "answer", "body": word(n)} for n in (7, 8, 9)]
    cqarank.update(tmp_path, questions + replies, **how)
    cqarank.update(tmp_path, [{"id": 7, "status": "hidden"}], delete=8)
    cqarank.update(tmp_path, [{"id": 1, "title": "Edited"}])
    cqarank.update(tmp_path, [{"id": 10, "parent_id": 1, "type": "comment", "body": "Thanks"}])
    assert texts_of(tmp_path)["1"] == ("Help", [word(9)])


def test_a_reply_leaves_alone_those_of_other_topics_that_have_its_number(tmp_path):
    rows = [{"topic_id": t, "id": n, "body": word(10 * t + n)} for t in (1, 2) for n in (1, 2)]
    cqarank.index(rows, tmp_path)
    cqarank.update(tmp_path, [{"topic_id": 2, "id": 2, "body": "New"}])
    assert texts_of(tmp_path) == {"1": (word(11), [word(12)]), "2": (word(21), ["New"])}
    with pytest.raises(InputError, match="needs its topic_id"):
        cqarank.update(tmp_path, [{"id": 2, "status": "hidden"}])


def test_a_reply_sent_to_one_post_leaves_the_answer_with_its_id_in_another(tmp_path):
    cqarank.index(
        [{"id": 1, "body": "Gout", "answer_id": 7, "answer": "Ice."}, {"id": 2, "body": "Flu"}],
        tmp_path,
    )
    cqarank.update(tmp_path, [{"id": 7, "parent_id": 2, "body": "Rest."}])
    assert texts_of(tmp_path) == {"1": ("Gout", ["Ice."]), "2": ("Flu", ["Rest."])}


def test_a_subjects_number_is_never_taken_for_a_post(tmp_path):
    rows = [{"id": n, "topic_id": 1, "title": word(n), "body": "a"} for n in (1, 2, 3)]
    cqarank.index(rows, tmp_path)
    cqarank.update(tmp_path, [{"id": 2, "topic_id": 1, "status": "deleted", "position": 1}])
    assert list(texts_of(tmp_path)) == ["1", "3"]


def test_a_reply_may_have_a_column_of_its_own(tmp_path):
    def rows(*values):
        return [
            dict(zip(["id", "parent_id", "question", "answer"], v, strict=True)) for v in values
        ]

    cqarank.index(rows((1, None, "Gout?", None), (2, 1, None, "Ice.")), tmp_path)
    cqarank.update(tmp_path, rows((3, 1, None, "Rest."), (1, None, "Gout again?", None)))
    assert texts_of(tmp_path) == {"1": ("Gout again?", ["Ice.", "Rest."])}


def test_other_columns_serve_conditions_and_are_never_shown(tmp_path):
    rows = [
        {"id": 1, "question": "Gout diet", "answer": "a", "Ward Name": "Zebulon", "views": 9},
        {"id": 2, "question": "Gout pain", "answer": "b", "Ward Name": "East", "views": 120},
    ]
    archive = cqarank.index(rows, tmp_path)

    def found(where):
        return sorted(ids(cqarank.ask(archive, "gout", where=where)))

    assert (
        found("Ward Name=zebulon") == found("views<10") == found({"ward_name": "Zebulon"}) == ["1"]
    )
    assert found(["ward_name!=Zebulon", "views>=120"]) == ["2"]
    assert "Zebulon" not in str(cqarank.ask(archive, "gout"))
    cqarank.update(archive, [{"id": 1, "views": 500}])
    assert (found("views>100"), found("ward_name=Zebulon")) == (["1", "2"], ["1"])
    with pytest.raises(InputError, match="no field 'view'; did you mean 'views'"):
        found("view=9")
    with pytest.raises(InputError, match="only numbers have an order"):
        found("ward_name>East")
