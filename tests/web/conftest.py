import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from cqarank.workflows.rule_tools import init_rules


@contextmanager
def _serving(*arguments):
    """`cqarank serve` in its own process. The client's `stop()` gives all that it printed."""
    pytest.importorskip("fastapi")
    httpx = pytest.importorskip("httpx")
    command = [sys.executable, "-m", "cqarank", "serve", "--port=0", *map(str, arguments)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, **streams) as process:
        log = ""

        def stop():
            process.terminate()
            return log + process.stdout.read()

        try:
            while not (address := re.search(r"Serving on (http://[^/]+)", log)):
                line = process.stdout.readline()
                assert line, log
                log += line
            with httpx.Client(base_url=address[1], timeout=120, trust_env=False) as client:
                client.stop, client.pid = stop, process.pid
                yield client
        finally:
            process.kill()


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(_serving(*arguments))


@pytest.fixture(scope="module")
def serve_for_module():
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(_serving(*arguments))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """An editable copy of the rules and terms. `restored` undoes a test's edits."""
    path = tmp_path_factory.mktemp("work") / "mine"
    init_rules(path)
    (path / "rules/ar/own.yaml").write_text(OWN_RULES, "utf-8")
    shutil.copytree(path, path.with_name("pristine"))
    return path


@pytest.fixture
def restored(folder):
    yield folder
    shutil.rmtree(folder)
    shutil.copytree(folder.with_name("pristine"), folder)


OWN_RULES = """\
# تعليق يجب أن يبقى: a comment that must stay
slots:
  problem: [disease, symptom]   # and one at the end of a line

words:
  asked:
    - معد | معدية

questions:
  - id: ar.own.asked
    pattern: asked
    match:
      - هل الصدفية معدية
    no_match:
      - هل Ibuprofen 400 آمن
"""
