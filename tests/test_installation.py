"""The core install, in a new environment outside the checkout."""

import os
import shutil
import subprocess
import venv

import pytest

import cqarank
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


def ranks(run):
    return [line.split()[:3] for line in run.splitlines()]


def test_a_wheel_and_a_git_url_do_the_four_jobs(tmp_path, cli):
    # A path to the checkout would hide a file that the package lacks.
    outside = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(program, *arguments, **variables):
        command = [tmp_path / "env" / "bin" / program, *arguments]
        options = {"cwd": tmp_path, "env": outside | variables, "capture_output": True}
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
        assert succeed("cqarank", "--version").split() == ["cqarank", cqarank.__version__]
        succeed("cqarank", "rerank", ARABIC.name, "-o", "run.pred", "--report", "r.html", **offline)
        assert ranks((tmp_path / "run.pred").read_text()) == ranks(cli("rerank", ARABIC).out)
        succeed("cqarank", "index", ROOT / "examples" / "dump", "-o", "forum", **offline)
        assert "dark room" in succeed("cqarank", "ask", "forum", "migrane", "--top=1", **offline)
        assert "held_out" in succeed("cqarank", "search", ARABIC.name, "--json", **offline)
        succeed("cqarank", "rules", "test", **offline)
        assert ".[neural]" in run("cqarank", "rerank", ENGLISH, "--preset=best").stderr
        succeed("pip", "uninstall", "--yes", "cqarank")
