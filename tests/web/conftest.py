import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

import cqarank
from cqarank.formats.json_lines import json_line, thread_objects
from cqarank.formats.thread_files import read_dataset
from cqarank.workflows.rules.folders import init_rules
from tests.support import ARABIC
from tests.web.editing import MARKUP, OWN_RULES


def _client(httpx, address):
    class Fresh(httpx.BaseTransport):
        """A connection for each request: the server may close an idle one just as it is reused."""

        def handle_request(self, request):
            with httpx.HTTPTransport(verify=False) as transport:
                reply = transport.handle_request(request)
                reply.read()
                return reply

    return httpx.Client(base_url=address, timeout=600, trust_env=False, transport=Fresh())


@contextmanager
def _serving(*arguments):
    """`cqarank serve` in its own process. The client's `stop()` gives all that it printed."""
    pytest.importorskip("uvicorn")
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
            with _client(httpx, address[1]) as client:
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


@pytest.fixture(scope="module")
def address(serve_for_module, folder):
    """Of a workbench on the Arabic example, and on one thread that is all markup."""
    pair = {"id": MARKUP, "question": MARKUP, "answer": MARKUP, "label": True}
    marked = {"id": MARKUP, "query": MARKUP, "candidates": [pair]}
    file, index = folder.with_name("threads.jsonl"), folder.with_name("index")
    threads = [*thread_objects(read_dataset(ARABIC)), marked]
    file.write_text("".join(map(json_line, threads)), "utf-8")
    cqarank.index(file, index)
    options = "--threads", file, "--index", index, "--rules", folder, "--lexicon", folder
    return str(serve_for_module(*options).base_url).rstrip("/")


@pytest.fixture
def restored(folder):
    yield folder
    shutil.rmtree(folder)
    shutil.copytree(folder.with_name("pristine"), folder)
