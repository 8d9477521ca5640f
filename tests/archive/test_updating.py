"""An index changes whole or not at all, its readers follow, and what is deleted is gone."""

import json
import random
import re
import shutil
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import cqarank
from cqarank.archive import batches, store, writing
from cqarank.errors import InputError, InputWarning
from cqarank.rankers.latent.pieces import split_into_pieces
from cqarank.rankers.medical.terms import Terms
from cqarank.text.hashing import hash_words
from tests.archive.forums import EXAMPLE, ids, made_up, word

NEW = {"id": "new", "question": "Does zinc shorten a cold?", "answer": "By a day at most."}


@pytest.fixture
def archive(tmp_path):
    return cqarank.index(EXAMPLE, tmp_path / "index")


def content_of(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


def posts_of(archive):
    return {post.id: post.question for post in archive.current().posts()}


def test_update_adds_replaces_and_deletes_and_an_open_archive_follows(cli, archive, tmp_path):
    changed = {"id": 116, "question": "Is snoring harmful?"}
    (tmp_path / "changes.jsonl").write_text(f"{json.dumps(NEW)}\n{json.dumps(changed)}\n")
    assert ids(cqarank.ask(archive, "migraine treated"))[0] == "115"
    done = cli("update", archive.folder, tmp_path / "changes.jsonl", "--delete=115", "--delete=9")
    assert done.out.startswith("Added 1, replaced 1 and deleted 1: 16 posts")
    assert "not deleted: '9'" in done.err
    assert "'1,2'; give each id its own" in cli("update", archive.folder, "--delete=1,2").err
    assert "115" not in ids(cqarank.ask(archive, "migraine treated", top=99))
    for question, best in (("zinc for a cold", "new"), ("snoring", "116")):
        reply = cqarank.ask(archive, question)
        assert (ids(reply)[0], reply["answered"]) == (best, True)
    cqarank.index([NEW], archive.folder)
    assert ids(cqarank.ask(archive, "snoring")) == ["new"]
    cqarank.update(archive, delete="new", refit=True)
    reply = cqarank.ask(archive, "zinc")
    assert (reply["answered"], reply["on_topic"], reply["candidates"]) == (False, False, [])


def test_an_index_that_outgrows_its_model_answers_as_a_fresh_one(tmp_path):
    first = [{"id": "first", "question": "Test post"}]
    animals = ["chevaux", "chiens", "chats", "oiseaux", "lapins", "moutons", "poules", "canards"]
    later = [
        {
            "id": each,
            "question": f"Est-ce que les {each} peuvent manger des pommes dans le jardin ?",
        }
        for each in animals
    ]
    grown = cqarank.index(first, tmp_path / "grown")
    with pytest.warns(InputWarning, match="read as French"):
        cqarank.update(grown, later)
    with pytest.warns(InputWarning, match="read as French"):
        fresh = cqarank.index(first + later, tmp_path / "fresh")
    assert cqarank.ask(grown, "un cheval mange une pomme") == cqarank.ask(
        fresh, "un cheval mange une pomme"
    )
    model = grown.current().model
    cqarank.update(grown, [{"id": "one more", "question": "Les vaches dorment"}])
    assert grown.current().model is model


def test_an_open_archive_follows_a_copy_that_takes_its_place(archive, tmp_path):
    copy = shutil.copytree(archive.folder, tmp_path / "copy")
    cqarank.update(copy, delete=115)
    assert len(archive) == 16
    for file in copy.iterdir():
        file.replace(archive.folder / file.name)
    assert len(archive) == 15


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("question\nfever\n", "has no id"),
        ("id,question,answer\n7,a,b\n101,,more\n", "101 has no question"),
        ("id,question\n102,fever\n", "both changed and deleted"),
    ],
)
def test_a_change_that_would_lose_text_is_refused_whole(cli, archive, tmp_path, rows, message):
    before = content_of(archive.folder)
    (tmp_path / "changes.csv").write_text(rows)
    cli("update", archive.folder, tmp_path / "changes.csv", "--delete=102").refused(message)
    assert content_of(archive.folder) == before


def test_after_any_updates_scores_are_those_of_the_posts_that_remain(tmp_path, monkeypatch):
    for module in (store, writing, batches):
        monkeypatch.setattr(module, "BLOCK", 16)
    posts, others, draw = made_up(40), made_up(40, seed=1), random.Random(0)
    archive = cqarank.index(posts, tmp_path)
    before = [cqarank.ask(archive, post["question"], top=40) for post in posts[:5]]
    for _ in range(4):
        some = draw.sample(range(40), 25)
        cqarank.update(archive, [others[n] for n in some[:15]], delete=some[15:])
        cqarank.update(archive, [posts[n] for n in some])
    assert [cqarank.ask(archive, post["question"], top=40) for post in posts[:5]] == before


def as_key(number):
    """As SQLite writes a key of over 56 bits: eight times seven bits, and then eight."""
    return bytes([*(number >> shift & 127 | 128 for shift in range(57, 7, -7)), number & 255])


def test_no_file_keeps_a_word_an_id_or_a_hash_of_a_deleted_or_replaced_post(tmp_path):
    """Records of many sizes, since SQLite leaves copies of those that it moves between pages."""
    draw, numbers = random.Random(0), iter(range(10**5))

    def post(name=None):
        own = word(next(numbers))
        text, name = f"{own} " * draw.randint(1, 200), name or f"id-{own[::-1].upper()}"
        return {"id": name, "question": f"fever {text}", "answer": text, "tags": own}

    archive = cqarank.index([post() for _ in range(1_500)], tmp_path)
    for _ in range(8):
        some = draw.sample(sorted(posts_of(archive)), 240)
        cqarank.update(archive, [post() for _ in range(100)])
        cqarank.update(archive, map(post, some[:140]), delete=some[140:])
    content, kept = content_of(tmp_path), posts_of(archive)
    words = {question.split()[1] for question in kept.values()}
    assert {each.decode() for each in re.findall(rb"zq[a-p]{5}x", content)} == words
    assert {each.decode() for each in re.findall(rb"id-X[A-P]{5}QZ", content)} == set(kept)
    keys = set(re.findall(rb"(?=([\x80-\xff]{8}.))", content, re.DOTALL))
    ever = list(map(word, range(next(numbers))))
    for hashes in (hash_words(ever), hash_words([f"tags {each}" for each in ever])):
        long = {each: key for each, key in zip(ever, hashes.tolist(), strict=True) if key >> 56}
        assert {each for each, key in long.items() if as_key(key) in keys} == words & set(long)


@pytest.mark.parametrize(("posts", "is_known"), [(4, False), (5, True)])
def test_the_model_holds_nothing_of_a_word_that_few_posts_have(tmp_path, posts, is_known):
    forum = made_up(300)
    for post in forum[:posts]:
        post["question"] += " wojtyla"
    cqarank.index(forum, tmp_path)
    cqarank.update(tmp_path, delete=range(posts))
    hashes = [*hash_words(["wojtyla"]), *split_into_pieces(["wojtyla"]).pieces]
    assert {each.tobytes() in content_of(tmp_path) for each in hashes} == {is_known}


def test_the_models_counts_do_not_tell_whether_one_post_had_a_word(tmp_path):
    def counted(posts):
        forum = [{"question": f"{word(n)} {'asthma' * (n < posts)}"} for n in range(40)]
        model = cqarank.index(forum, tmp_path).current().model
        return model.vectors.weights.of(["asthma"]).tolist(), model.member(Terms).idf.tolist()

    assert counted(11) == counted(12) != counted(20)


def test_refitting_forgets_what_deleted_posts_taught_and_frees_their_room(tmp_path):
    posts = made_up(400)
    archive = cqarank.index(posts, tmp_path / "a", seed=3)
    cqarank.update(archive, delete=range(300, 400), refit=True)
    fresh = cqarank.index(posts[:300], tmp_path / "b", seed=3)
    assert np.array_equal(*(each.current().model.vectors.vectors for each in (archive, fresh)))
    assert len(content_of(archive.folder)) < 1.02 * len(content_of(fresh.folder))


def test_refitting_an_emptied_archive_forgets_it_all(tmp_path):
    archive = cqarank.index(made_up(300), tmp_path)
    assert cqarank.update(archive, delete=range(300), refit=True)["posts"] == 0
    learned = archive.current().model.vectors
    assert len(learned.pieces) == len(learned.weights.statistics.frequencies.values) == 0
    cqarank.update(archive, [NEW])
    assert ids(cqarank.ask(archive, "zinc for a cold")) == ["new"]


@pytest.mark.parametrize("name", ["pairs.csv", "pairs.jsonl"])
def test_a_list_of_duplicates_cannot_take_the_place_of_their_posts(cli, archive, tmp_path, name):
    cli("duplicates", archive.folder, "--least=0", "-o", tmp_path / name)
    cli("update", archive.folder, tmp_path / name).refused("a list from `duplicates`")


def test_a_reply_cannot_take_the_place_of_its_posts(archive):
    with pytest.raises(InputError, match="only a post's best answer"):
        cqarank.update(archive, cqarank.ask(archive, "migraine")["candidates"])


def test_an_update_keeps_the_files_private(archive):
    for file in archive.folder.iterdir():
        file.chmod(0o600)
    cqarank.update(archive, [NEW], refit=True)
    assert {stat.S_IMODE(file.stat().st_mode) for file in archive.folder.iterdir()} == {0o600}


_KILLED = """
import os, sys
from cqarank.archive import folder, writing
from cqarank.cli.app import main

def die(*_):
    os.kill(os.getpid(), 9)

def add_and_die(store, *rest, add=writing.add):
    die(add(store, *rest))

# With no cache, the file is half written by then, as in the midst of a commit.
run = folder.Store.run
folder.Store.run = lambda store, sql: run(store, sql.replace("cache_spill = OFF", "cache_size = 1"))

{}
main(sys.argv[1:])
"""


def killed(patch, *arguments):
    command = [sys.executable, "-c", _KILLED.format(patch), *map(str, arguments)]
    assert subprocess.run(command).returncode == -signal.SIGKILL


def test_a_killed_update_changes_nothing(archive, tmp_path):
    (tmp_path / "new.jsonl").write_text("\n".join(map(json.dumps, made_up(5))))
    before, reply = posts_of(archive), cqarank.ask(archive, "migraine")
    (file,) = archive.folder.glob("*.sqlite")
    whole = file.read_bytes()
    killed(
        "writing.add = add_and_die",
        "update",
        archive.folder,
        tmp_path / "new.jsonl",
        "--delete=115",
    )
    assert file.read_bytes() != whole
    assert (posts_of(archive), cqarank.ask(archive, "migraine")) == (before, reply)
    assert len(list(archive.folder.iterdir())) == 2


@pytest.mark.parametrize(
    "patch",
    ["writing.add = add_and_die", "folder._remove_all_but = lambda f: f.name in old or die()"],
)
def test_the_next_writer_removes_the_text_that_a_killed_index_left(archive, patch):
    old = [file.name for file in archive.folder.iterdir()]
    killed(f"old = {old}; {patch}", "index", EXAMPLE, "-o", archive.folder)
    assert len(list(archive.folder.iterdir())) > 2
    assert cqarank.update(archive, delete=115)["posts"] == 15
    assert len(list(archive.folder.iterdir())) == 2
    assert b"dark room" not in content_of(archive.folder)


def test_writers_lose_nothing_and_readers_see_only_whole_updates(archive):
    def write(name):
        for n in range(6):
            pair = [NEW | {"id": f"{name}{n}{half}"} for half in "ab"]
            cqarank.update(archive.folder, pair, refit=n == 3)

    with ThreadPoolExecutor(3) as pool:
        writers = [pool.submit(write, name) for name in "xyz"]
        while not all(writer.done() for writer in writers):
            assert len(cqarank.ask(archive, "zinc", top=99)["candidates"]) % 2 == 0
    assert [writer.result() for writer in writers] == [None] * 3
    assert len(archive) == 16 + 36
