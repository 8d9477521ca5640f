"""The core install, in a new environment outside the checkout."""

import os
import shutil
import subprocess
import venv

import pytest

from tests.support import ARABIC, ENGLISH, ROOT

pytestmark = pytest.mark.skipif(
    not os.environ.get("CQARANK_TEST_INSTALL"),
    reason="downloads packages; set CQARANK_TEST_INSTALL=1",
)

NO_NETWORK = """
import os, sys

def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(99)

sys.addaudithook(refuse)
"""


def test_a_wheel_and_a_git_url_do_the_three_jobs(tmp_path):
    def run(program, *arguments, **variables):
        command = [tmp_path / "env" / "bin" / program, *arguments]
        options = {"cwd": tmp_path, "env": os.environ | variables, "capture_output": True}
        return subprocess.run(command, text=True, **options)

    def succeed(*command, **variables):
        done = run(*command, **variables)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    venv.create(tmp_path / "env", with_pip=True)
    shutil.copy(ARABIC, tmp_path)
    (tmp_path / "guard").mkdir()
    (tmp_path / "guard" / "sitecustomize.py").write_text(NO_NETWORK)
    offline = {"PYTHONPATH": str(tmp_path / "guard")}
    succeed("pip", "wheel", "--no-deps", ROOT)
    for source in (next(tmp_path.glob("*.whl")), f"git+{ROOT.as_uri()}"):
        succeed("pip", "install", "--no-compile", source)
        assert not {"torch", "pyserini", "pyjnius"} & set(succeed("pip", "list").split())
        assert len(succeed("cqarank", "rerank", ARABIC.name, **offline).splitlines()) == 30
        assert "held_out" in succeed("cqarank", "search", ARABIC.name, "--json", **offline)
        succeed("cqarank", "rules", "test", **offline)
        assert ".[neural]" in run("cqarank", "rerank", ENGLISH, "--preset=best").stderr
        succeed("pip", "uninstall", "--yes", "cqarank")
