"""An update changes the posts that it names, as `index` would read them, and no others."""

import csv
import errno
import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cqarank
from cqarank.archive import migration
from cqarank.archive.store import Store
from cqarank.errors import InputError, InputWarning
from tests.archive.forums import EXAMPLE, ids, made_up, word
from tests.formats.saving import workbook
from tests.support import ROOT

RELEASED = ROOT / "tests" / "stored" / "format-1" / "index"
OWN_TITLES = {"id": "Post no", "answer": "Nurse says"}


def posts_of(folder):
    posts = cqarank.load_archive(folder).current().posts()
    return {post.id: (post.question, post.answer, post.tags) for post in posts}


def files_of(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def saved(rows, form, folder):
    """Rows with the same keys, as that form of input."""
    if form in ("dicts", "frame"):
        return rows if form == "dicts" else pd.DataFrame(rows)
    path, table = folder / "changes", [list(rows[0]), *(list(row.values()) for row in rows)]
    if form == "parquet":
        pd.DataFrame(rows).to_parquet(path)
    elif form == "sqlite":
        with closing(sqlite3.connect(folder / "forum.db")) as database:
            pd.DataFrame(rows).to_sql("changes", database, if_exists="replace", index=False)
        return f"sqlite:///{folder / 'forum.db'}"
    elif form == "xlsx":
        path.write_bytes(workbook(table))
    elif form in ("array", "lines"):
        path.write_text(json.dumps(rows) if form == "array" else "\n".join(map(json.dumps, rows)))
    else:
        with path.open("w", newline="") as stream:
            csv.writer(stream, delimiter=form).writerows(table)
    return path


def update(folder, changes, **options):
    sql = "SELECT * FROM changes" if isinstance(changes, str) else None
    cqarank.update(folder, changes, sql=sql, **options)


_EXTRAS = [
    form for form, needs in [("parquet", "pyarrow"), ("sqlite", "sqlalchemy")] if find_spec(needs)
]
FORMS = st.sampled_from([*_EXTRAS, "dicts", "frame", "xlsx", "array", "lines", ",", "\t", ";"])
WORDS = st.integers(0, 5).map(word)
NUMBERS = st.integers(1, 6)
STEPS = st.tuples(
    st.sampled_from(["whole", "tags", "delete", "refit"]),
    st.dictionaries(NUMBERS, st.tuples(WORDS, WORDS, WORDS), min_size=1, max_size=3),
    FORMS,
)


def own_row(number, question, answer, tag):
    """Its column `id` is no post's id, though it holds the same numbers."""
    texts = {"question": question, "Nurse says": answer, "tags": tag}
    return {"id": 7 - number, "Post no": number} | texts


@pytest.fixture(scope="module")
def with_own_titles(tmp_path_factory):
    rows = [own_row(n, word(n), word(n + 10), "old") for n in (1, 2, 3)]
    return cqarank.index(rows, tmp_path_factory.mktemp("own"), columns=OWN_TITLES).folder


@pytest.mark.filterwarnings("ignore:not in the index")
@settings(max_examples=25)
@given(st.lists(STEPS, min_size=1, max_size=5))
def test_any_updates_in_any_form_give_the_posts_of_a_dictionary(with_own_titles, steps):
    expected = {str(n): (word(n), word(n + 10), ("old",)) for n in (1, 2, 3)}
    with tempfile.TemporaryDirectory() as name:
        folder = shutil.copytree(with_own_titles, Path(name) / "index")
        for step, drawn, form in steps:
            if step == "delete":
                cqarank.update(folder, delete=list(drawn))
                expected = {k: post for k, post in expected.items() if int(k) not in drawn}
            elif step != "tags":
                rows = [own_row(number, *texts) for number, texts in drawn.items()]
                update(folder, saved(rows, form, Path(name)), refit=step == "refit")
                expected |= {str(n): (q, a, (tag,)) for n, (q, a, tag) in drawn.items()}
            elif tags := {str(n): texts[2] for n, texts in drawn.items() if str(n) in expected}:
                rows = [{"Post no": key, "tags": tag} for key, tag in tags.items()]
                update(folder, saved(rows, form, Path(name)))
                expected |= {key: (*expected[key][:2], (tag,)) for key, tag in tags.items()}
            assert posts_of(folder) == expected


def as_threads(pairs, form, folder):
    rows = [
        {"query_id": query, "query": "x", "candidate_id": number, "question": asked, "answer": said}
        for (query, number), (asked, said) in pairs.items()
    ]
    if form == "xml":
        (folder / "threads").write_text("<xml>" + "".join(map(_XML.format_map, rows)) + "</xml>")
        return folder / "threads"
    if form == "threads":
        candidates = ({"id": row["candidate_id"]} | row for row in rows)
        threads = ({"id": c["query_id"], "query": "x", "candidates": [c]} for c in candidates)
        return saved(list(threads), "lines", folder)
    return saved(rows, form, folder)


_XML = (
    '<Question QID="{query_id}"><Qtext>x</Qtext><QApair QAID="{candidate_id}">'
    "<QAquestion>{question}</QAquestion><QAanswer>{answer}</QAanswer></QApair></Question>"
)
PLACES = st.tuples(st.sampled_from(["q1", "q2", "q3"]), st.integers(1, 3))
THREAD_FORMS = FORMS | st.sampled_from(["xml", "threads"])


@pytest.fixture(scope="module")
def of_threads(tmp_path_factory):
    folder = tmp_path_factory.mktemp("threads")
    pairs = {place: (word(n), word(n)) for n, place in enumerate([("q1", 1), ("q1", 2), ("q2", 1)])}
    return cqarank.index(as_threads(pairs, "threads", folder), folder / "index").folder, pairs


@pytest.mark.filterwarnings("ignore:.*other posts have these")
@settings(max_examples=25)
@given(st.lists(st.tuples(st.lists(PLACES, min_size=1, unique=True), THREAD_FORMS), max_size=4))
def test_candidates_whose_ids_repeat_give_the_posts_of_a_dictionary(of_threads, steps):
    expected, fresh = dict(of_threads[1]), map(word, count(10))
    with tempfile.TemporaryDirectory() as name:
        folder = shutil.copytree(of_threads[0], Path(name) / "index")
        for places, form in steps:
            pairs = {place: (next(fresh), next(fresh)) for place in places}
            update(folder, as_threads(pairs, form, Path(name)))
            expected |= pairs
            assert sorted(post[:2] for post in posts_of(folder).values()) == sorted(
                expected.values()
            )


def test_a_candidate_with_its_own_id_is_changed_from_any_thread(tmp_path):
    first = {("q1", 50): ("Why fever?", "A virus."), ("q1", 51): ("Why cough?", "Dust.")}
    cqarank.index(as_threads(first, ",", tmp_path), folder := tmp_path / "index")
    cqarank.update(folder, as_threads({("q9", 50): ("Why fever?", "Flu.")}, ",", tmp_path))
    assert posts_of(folder) == {"50": ("Why fever?", "Flu.", ()), "51": ("Why cough?", "Dust.", ())}


def test_a_column_that_the_index_passed_over_is_not_taken_for_the_id(with_own_titles, tmp_path):
    folder, change = shutil.copytree(with_own_titles, tmp_path / "a"), {"id": 3, "question": "new"}
    with pytest.raises(InputError, match=r"its id from 'Post no'.*--column id=id"):
        cqarank.update(folder, [change])
    cqarank.update(folder, [change | {"answer": "usual title"}], columns={"id": "id"})
    assert posts_of(folder)["3"] == ("new", "usual title", ())


def test_a_row_with_no_text_changes_only_its_fields(tmp_path):
    answers = [{"id": "a", "text": "Rest.", "votes": 1}, {"id": "b", "text": "Tea.", "votes": 2}]
    post = {"id": 1, "title": "Cough?", "answers": answers, "tags": ["flu"], "url": "https://f/1"}
    archive = cqarank.index([post], tmp_path)
    [before] = archive.current().posts()
    cqarank.update(archive, [{"id": 1, "votes": 8, "tags": [], "url": None}])
    assert list(archive.current().posts()) == [before._replace(votes=8, tags=())]
    rows = [{"answer_id": "a", "accepted": True}, {"answer_id": "c", "answer": "Honey."}]
    cqarank.update(archive, [{"id": 1} | row for row in rows])
    [after] = archive.current().posts()
    assert (after.answer, after.votes) == ("Rest.\nTea.\nHoney.", 8)
    with pytest.raises(InputError, match="the index lacks it"):
        cqarank.update(archive, [{"id": 2, "votes": 1}])


@pytest.mark.parametrize("source", [EXAMPLE, ROOT / "examples" / "dump"])
def test_an_unchanged_export_changes_no_byte(tmp_path, source):
    size = len(cqarank.index(source, tmp_path))
    before, counts = files_of(tmp_path), cqarank.update(tmp_path, source)
    assert (counts["unchanged"], counts["replaced"], files_of(tmp_path)) == (size, 0, before)


def fail_at(step, patch):
    """Make the disk full from that write on: any of SQLite's transactions, a sync or a rename."""
    steps, transaction = count(), Store.transaction

    def failing(function):
        def call(*arguments):
            if next(steps) >= step:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return function(*arguments)

        return call

    def with_no_room(store, *, writing=False):
        in_memory = not store.database.execute("PRAGMA database_list").fetchone()[2]
        if writing and not in_memory and next(steps) >= step:
            store.run("PRAGMA max_page_count = 1")
        return transaction(store, writing=writing)

    patch.setattr(Store, "transaction", with_no_room)
    patch.setattr(os, "fsync", failing(os.fsync))
    patch.setattr(Path, "replace", failing(Path.replace))


@pytest.mark.filterwarnings("ignore:.*earlier format")
@pytest.mark.parametrize(("released", "refit"), [(False, True), (False, False), (True, False)])
def test_a_full_disk_at_any_step_leaves_the_old_index(tmp_path, released, refit):
    folder, changes = tmp_path / "index", made_up(40)
    shutil.copytree(RELEASED, folder) if released else cqarank.index(EXAMPLE, folder)
    before, posts = files_of(folder), posts_of(folder)
    gone = max(posts)
    for step in count():
        with pytest.MonkeyPatch.context() as patch:
            fail_at(step, patch)
            try:
                cqarank.update(folder, changes, delete=gone, refit=refit)
                break
            except InputError as error:
                message = str(error)
        assert "free space" in message
        assert files_of(folder) == before
    assert step >= (6 if refit or released else 1)
    assert posts_of(folder).keys() == posts.keys() - {gone} | {str(n) for n in range(40)}


def test_an_open_archive_follows_a_backup_that_is_copied_over_its_files(tmp_path):
    archive = cqarank.index(EXAMPLE, tmp_path / "index")
    backup = shutil.copytree(archive.folder, tmp_path / "backup")
    for folder, gone in ((backup, 116), (archive.folder, 115)):
        cqarank.update(folder, delete=gone)
    assert "115" not in ids(cqarank.ask(archive, "migraine treated", top=99))
    shutil.copytree(backup, archive.folder, dirs_exist_ok=True)
    found = ids(cqarank.ask(archive, "migraine treated", top=99))
    assert (found[0], "116" in found) == ("115", False)


def test_an_original_with_no_answer_shows_that_of_its_duplicate(tmp_path):
    closed = {"id": 2, "question": "Curing hiccups", "answer": "Hold your breath.", "accepted": 1}
    posts = [{"id": 1, "question": "How to stop hiccups?"}, closed | {"duplicate_of": 1}]
    archive = cqarank.index([*posts, {"id": 3, "question": "Gout", "answer": "Rest."}], tmp_path)
    for where in ((), "accepted=yes"):
        first = cqarank.ask(archive, "Curing hiccups", where=where)["candidates"][0]
        assert (first["id"], first["answer"], first["accepted"]) == ("1", closed["answer"], True)
    assert cqarank.ask(archive, "hiccups", exclude=2)["candidates"][0]["answer"] == ""
    cqarank.update(archive, [posts[0] | {"answer": "Sip water."}])
    assert cqarank.ask(archive, "hiccups")["candidates"][0]["answer"] == "Sip water."


def test_posts_of_the_first_release_lose_their_html_and_can_be_deleted(tmp_path, monkeypatch):
    folder = shutil.copytree(RELEASED, tmp_path / "index")
    decoded = migration._Strings.decoded
    stored = iter([["<p>Gout &amp; beer</p>", "Flu", "Cold"], ["", "", ""], ["7.0", "8.0", "8"]])
    with monkeypatch.context() as patch:
        patch.setattr(migration._Strings, "decoded", lambda own: next(stored, None) or decoded(own))
        cqarank.update(folder)
    assert posts_of(folder)["7"][0] == "Gout & beer"
    assert cqarank.update(folder, delete=["7.0", "8.0"])["deleted"] == 2
    assert posts_of(folder) == {"8": ("Cold", "", ())}
    with pytest.warns(InputWarning, match="not deleted: '7'"):
        cqarank.update(folder, delete=7)


def test_a_topics_id_serves_where_posts_have_no_other(tmp_path):
    def row(topic, subject, reply):
        return {"Topic ID": topic, "Subject": subject, "Reply": reply}

    rows = [row(501, "Reset password", "Click it"), row(777, "Cancel plan", "Billing")]
    archive = cqarank.index(saved(rows, ",", tmp_path), tmp_path / "i", url="/t/{id}")
    cqarank.update(archive, [row(777, "Cancel plan", "Write to us"), row(9, "Refunds", "Ask")])
    posts = {post.url: post.answer for post in archive.current().posts()}
    assert posts == {"/t/501": "Click it", "/t/777": "Write to us", "/t/9": "Ask"}
    with pytest.raises(InputError, match=r"no id \(it gives only key, title\).* for a new post"):
        cqarank.update(archive, [{"Key": 5, "Subject": "Invoices"}])
