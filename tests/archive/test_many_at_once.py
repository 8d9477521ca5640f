"""Sharing work between questions, batches or processes changes no result."""

import json

import pytest

import cqarank
from cqarank.archive import batches, written_words
from cqarank.workflows.forum import asker
from tests.support import ROOT

ARCHIVE = ROOT / "examples" / "archive.csv"
QUESTIONS = [
    "عندي حموضة",
    "What stops a migrane?",
    "the",
    "ما علاج ارتفاع ضغط الدم؟",
    "Is warfarin safe for a child?",
    "ما علاج انخفاض ضغط الدم؟",
    "cheap flights to Oslo",
]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_gets_the_replies_that_its_questions_get_alone(jobs, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(asker, "_POSTS_AT_ONCE", 4 * asker.CANDIDATES)
    archive = cqarank.index(ARCHIVE, tmp_path / "index")
    (tmp_path / "asked.txt").write_text("\n".join(QUESTIONS), "utf-8")
    done = cli("ask", archive.folder, "--file", tmp_path / "asked.txt", "--jobs", jobs)
    alone = [{"id": str(n), **cqarank.ask(archive, each)} for n, each in enumerate(QUESTIONS, 1)]
    assert list(map(json.loads, done.out.splitlines())) == alone


def test_an_index_is_the_same_however_its_posts_were_shared_out(tmp_path, monkeypatch):
    whole = cqarank.index(ARCHIVE, tmp_path / "whole")
    monkeypatch.setattr(batches, "_CHARACTERS_AT_ONCE", 300)
    shared = cqarank.index(ARCHIVE, tmp_path / "shared", jobs=2)
    for question in QUESTIONS:
        assert cqarank.ask(shared, question) == cqarank.ask(whole, question)


def test_the_written_words_stay_in_few_records_and_lose_no_count(tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "_CHARACTERS_AT_ONCE", 300)
    monkeypatch.setattr(written_words, "_SMALL_RECORD", 0)
    archive = cqarank.index(ARCHIVE, tmp_path)
    for number in range(6):
        cqarank.update(archive, [{"id": f"new {number}", "question": "zorvex itches"}])
    cqarank.update(archive, delete="new 2")
    store = archive.current().store
    assert store.database.execute("SELECT count(*) FROM words").fetchone() == (2,)
    assert written_words.stored_vocabulary(store).count("zorvex") == 5
