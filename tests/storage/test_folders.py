"""A saved folder stays whole beside other writers and readers, and after a kill."""

import multiprocessing
import os
import signal
import stat
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from cqarank.cli.app import main
from cqarank.storage.atomic import atomic_file, write_text
from cqarank.storage.folders import MANIFEST
from tests.support import ARABIC, ENGLISH, ROOT

pytest.importorskip("fcntl")

ARCHIVE = ROOT / "examples" / "archive.csv"
BUILDS = {
    "model": [["train", ARABIC, "--ranker=bm25"], ["train", ENGLISH, "--ranker=bm25"]],
    "index": [["index", ARCHIVE], ["index", ENGLISH]],
}
READS = {
    "model": lambda folder: ["inspect", folder, "--json"],
    "index": lambda folder: ["ask", folder, "headache", "--ranker=bm25", "--json"],
}
either = pytest.mark.parametrize("what", BUILDS)


def run(arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return stop.value.code or 0


def write_in_step(arguments, barrier):
    """Both writers have done their computing before either touches the folder."""
    from cqarank.storage import folders

    lock = folders.locked_folder

    def in_step(folder):
        folders.locked_folder = lock
        barrier.wait(600)
        return lock(folder)

    folders.locked_folder = in_step
    return run(arguments)


def modes(folder):
    return {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


@either
def test_thirty_pairs_of_writers_and_a_reader_beside_them(what, cli, tmp_path):
    assert cli(*BUILDS[what][0], "-o", tmp_path / "alone").code == 0
    files = len(list((tmp_path / "alone").iterdir()))
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(2, context) as pool:
        barrier = manager.Barrier(2)
        for number in range(30):
            folder = tmp_path / str(number // 3)  # New every third time.
            existed = folder.exists()
            writers = [
                pool.submit(write_in_step, [*build, "-o", folder], barrier)
                for build in BUILDS[what]
            ]
            while existed and not all(writer.done() for writer in writers):
                assert cli(*READS[what](folder)).json()
            assert [writer.result() for writer in writers] == [0, 0]
            assert cli(*READS[what](folder)).json()
            assert len(list(folder.iterdir())) == files


def test_a_reader_follows_a_writer_that_overtakes_it(cli, tmp_path, monkeypatch):
    from cqarank.storage import folders

    first, second = ([*build, "-o", tmp_path] for build in BUILDS["model"])
    read = folders._read_arrays

    def overtaken(*arguments):
        monkeypatch.setattr(folders, "_read_arrays", read)
        assert run(second) == 0
        return read(*arguments)

    cli(*first)
    monkeypatch.setattr(folders, "_read_arrays", overtaken)
    during = cli("rerank", ENGLISH, "--model", tmp_path)
    assert during.out == cli("rerank", ENGLISH, "--model", tmp_path).out != ""


@pytest.mark.parametrize("command", [["rules", "init"], *([*b[0], "-o"] for b in BUILDS.values())])
def test_an_empty_folder_is_filled_and_not_replaced(command, cli, tmp_path, monkeypatch):
    tmp_path.chmod(0o700)
    before = tmp_path.stat()
    monkeypatch.chdir(tmp_path)
    assert cli(*command, ".").code == 0
    assert os.path.samestat(before, tmp_path.stat())
    assert tmp_path.stat().st_mode == before.st_mode
    assert list(Path.cwd().iterdir())


@either
def test_private_files_stay_private(what, cli, tmp_path):
    cli(*BUILDS[what][0], "-o", tmp_path)
    for file in tmp_path.iterdir():
        file.chmod(0o600)
    assert cli(*BUILDS[what][1], "-o", tmp_path).code == 0
    assert modes(tmp_path) == {0o600}


_KILLED = """
import os, sys
from cqarank.cli.app import main
os.fsync = lambda _: os.kill(os.getpid(), 9)
main(sys.argv[1:])
"""


@pytest.mark.parametrize("command", [["rerank", ARABIC, "--ranker=bm25"], BUILDS["index"][0]])
def test_the_next_writer_clears_up_after_a_killed_one(command, cli, tmp_path):
    arguments = [*map(str, command), "-o", str(tmp_path / "out")]
    assert subprocess.run([sys.executable, "-c", _KILLED, *arguments]).returncode == -signal.SIGKILL
    assert list(tmp_path.rglob(".*"))
    assert cli(*arguments).code == 0
    assert not list(tmp_path.rglob(".*"))


def test_a_living_writer_keeps_its_draft(tmp_path):
    with atomic_file(tmp_path / "run") as stream:
        stream.write(b"slow")
        write_text(tmp_path / "run", "quick")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["slow"]


@either
@pytest.mark.parametrize("manifest", [b"", b'{\n "form', b"\0" * 500, None])
def test_a_damaged_folder_can_be_built_anew(what, manifest, cli, tmp_path):
    cli(*BUILDS[what][0], "-o", tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / MANIFEST).unlink()
    if manifest is not None:
        (tmp_path / MANIFEST).write_bytes(manifest)
    assert cli(*BUILDS[what][1], "-o", tmp_path).code == 0
    assert cli(*READS[what](tmp_path)).json()
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_another_program_s_manifest_is_left_alone(cli, tmp_path):
    (tmp_path / MANIFEST).write_text('{"name": "a web page"}')
    cli("inspect", tmp_path).refused("no model here")
    cli(*BUILDS["model"][0], "-o", tmp_path).refused("holds no cqarank model")
