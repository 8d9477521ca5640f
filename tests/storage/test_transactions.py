"""A save of several files leaves the old state or the new, wherever it is stopped."""

import errno
import os
import shutil
import sys
from itertools import count

import pytest

from cqarank.errors import InputError, InputWarning
from cqarank.rules.folders import read_rule_files
from cqarank.storage.transactions import finish_saves, save_together
from cqarank.terminology.files import load_lexicon

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]

OLD = {
    "rules/ar/a.yaml": b"old a",
    "rules/ar/b.yaml": b"old b",
    "rules/en/a.yaml": b"old",
    "terms/list.csv": b"printer\n",
}
CHANGES = {
    "rules/ar/a.yaml": b"new a",
    "rules/ar/b.yaml": None,
    "rules/ar/c.yaml": b"new c",
    "rules/en/a.yaml": b"new",
    "terms/list.csv": b"scanner\n",
}
NEW = {name: content for name, content in CHANGES.items() if content}
STEPS = {"open", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.chmod"}


def reset(folder):
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in OLD.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def state(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def save(folder):
    save_together({folder / name: content for name, content in CHANGES.items()})


def killed_at(step, action, folder):
    """Run it in a process that dies before that call on the file system. False if it ends first."""
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert code in (0, 9)
        return code == 9
    steps, code = count(), 1
    os.fsync = lambda _: None  # Which is slow, and a kill loses nothing that it would keep.
    sys.addaudithook(lambda event, _: event in STEPS and next(steps) == step and os._exit(9))
    try:
        action(folder)
        code = 0
    finally:
        os._exit(code)


def half_saved(folder):
    """Kill the save at the first step that leaves one file new."""
    for step in count():
        reset(folder)
        assert killed_at(step, save, folder)
        if state(folder)["rules/ar/a.yaml"] != OLD["rules/ar/a.yaml"]:
            return


def test_a_kill_at_each_step_leaves_the_old_state_or_the_new(tmp_path):
    readers = {"rules": read_rule_files, "terms": lambda folder: load_lexicon([folder])}
    folder, outcomes = tmp_path / "mine", []
    for step in count():
        reset(folder)
        if not killed_at(step, save, folder):
            break
        # Either folder may be read first. The second round clears what the other still needed.
        for name in sorted(readers, reverse=step % 2) * 2:
            readers[name](folder / name)
        assert state(folder) in (OLD, NEW)
        outcomes.append(state(folder) == NEW)
    assert state(folder) == NEW
    assert outcomes == sorted(outcomes)
    assert min(outcomes.count(True), outcomes.count(False)) > 10


def test_the_completion_may_be_killed_too_and_the_folder_moved(tmp_path):
    folder, moved = tmp_path / "mine", tmp_path / "moved"
    half_saved(folder)
    for step in count():
        shutil.rmtree(moved, ignore_errors=True)
        shutil.copytree(folder, moved)
        killed = killed_at(step, finish_saves, moved)
        finish_saves(moved)
        assert state(moved) == NEW
        if not killed:
            break


def test_an_edit_made_after_the_kill_is_kept(tmp_path):
    folder = tmp_path / "mine"
    half_saved(folder)
    (folder / "rules/en/a.yaml").write_bytes(b"mended by hand")
    with pytest.warns(InputWarning, match="its later edit is now in"):
        assert read_rule_files(folder)["en/a.yaml"] == "new"
    assert [file.read_bytes() for file in folder.rglob("*.bak")] == [b"mended by hand"]


def test_a_full_disk_at_each_write_changes_nothing(tmp_path, monkeypatch):
    def fsync(_):
        if next(writes) == full:
            raise OSError(errno.ENOSPC, "No space left on device")

    folder = tmp_path / "mine"
    monkeypatch.setattr(os, "fsync", fsync)
    for full in range(len(CHANGES) + 4):  # noqa: B007
        reset(folder)
        writes = count()
        with pytest.raises(InputError, match="No space left"):
            save(folder)
        assert state(folder) == OLD
