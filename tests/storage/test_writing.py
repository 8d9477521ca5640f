"""A full disk or an interrupt leaves no partial output, and no earlier file damaged."""

import os
import signal
import sqlite3
import stat
import subprocess
import sys
from functools import partial

import pytest

from cqarank.storage.cache import Cache
from tests.support import ARABIC, ENGLISH, run_process, signal_once_waiting, wait_for

resource = pytest.importorskip("resource")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("command", "name"), [("rerank", "run.pred"), ("train", "model")])
@pytest.mark.parametrize("earlier", [True, False])
def test_a_write_that_runs_out_of_room(cli, tmp_path, command, name, earlier):
    if earlier:
        assert cli(command, ENGLISH, "--ranker=tfidf", "-o", tmp_path / name).code == 0
    before = contents(tmp_path)
    done = run_process(
        *(command, ARABIC, "--ranker=bm25", "-o", tmp_path / name),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 2
    assert "free space" in done.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_stream(cli, tmp_path, interrupt):
    cli("train", ARABIC, "--ranker=bm25", "-o", tmp_path / "model")
    output = tmp_path / "run.pred"
    output.write_text("earlier")
    before = contents(tmp_path)
    arguments = ["rerank", "-", "--model", tmp_path / "model", "-o", output]
    with subprocess.Popen(
        [sys.executable, "-m", "cqarank", *arguments],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_for(lambda: any(tmp_path.glob(".*.part")) or process.poll() is not None)
        signal_once_waiting(process, interrupt)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 128 + interrupt
    assert contents(tmp_path) == before


def test_a_private_output_stays_private_and_a_link_a_link(cli, tmp_path):
    target, link = tmp_path / "run.pred", tmp_path / "latest.pred"
    target.touch(mode=0o600)
    link.symlink_to(target)
    cli("rerank", ARABIC, "--ranker=bm25", "-o", link)
    assert link.is_symlink()
    assert target.stat().st_size
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_the_cache_needs_no_returning_clause(monkeypatch):
    """Debian 11 and Ubuntu 20.04 have an SQLite without it."""

    class Old(sqlite3.Connection):
        def execute(self, statement, *values):
            return super().execute(statement.replace("RETURNING", "NOT KNOWN"), *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Old))
    Cache("test").put({"key": b"value"})
    assert Cache("test").get(["key", "other"]) == {"key": b"value"}


def test_the_cache_drops_what_was_used_longest_ago():
    cache = Cache("test", max_bytes=300_000)
    for number in range(10):
        cache.put({str(number): bytes(50_000)})
        assert cache.get(["0"])
    assert set(cache.get(map(str, range(10)))) >= {"0", "9"}
    assert not cache.get(["1"])
