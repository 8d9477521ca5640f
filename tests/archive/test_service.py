"""docs/archive.md, from the dump to the service behind a real nginx."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

import cqarank
from tests.archive.forums import ids
from tests.support import ROOT, wait_for

httpx = pytest.importorskip("httpx")
pytest.importorskip("uvicorn")

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def ports():
    """Bound but not listening: our servers may take them, and the system gives them to no other."""
    with socket.socket() as first, socket.socket() as second:
        for each in (first, second):
            each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            each.bind(("127.0.0.1", 0))
        yield [str(each.getsockname()[1]) for each in (first, second)]


def listens(process, port):
    assert process.poll() is None, f"{process.args} stopped"
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", int(port)))


@pytest.mark.skipif(not NGINX and "CQARANK_TEST_INSTALL" not in os.environ, reason="no nginx")
def test_the_manual_gives_a_service_that_follows_its_index(tmp_path, ports):
    ours, proxy = ports
    page = (ROOT / "docs" / "archive.md").read_text("utf-8")
    page = re.sub("8000|8080", lambda port: ours if port[0] == "8000" else proxy, page)
    found = re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    blocks = dict(found)
    export, serve, curl = (line.strip("$ &") for line in blocks["console"].splitlines())
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    paths = "".join(f"{kind}_temp_path {tmp_path};" for kind in TEMPORARY)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log off; {paths} {blocks['nginx']} }}"
    )
    variables = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "no_proxy": "*"}
    place = {"cwd": tmp_path, "env": os.environ | variables}

    def shell(script):
        return subprocess.check_output(["bash", "-ec", f"{export}\n{script}"], **place)

    shell("".join(code for language, code in found if language == "sh"))
    with ExitStack() as stack:
        for port, command in (
            (ours, ["bash", "-c", f"{export}; exec {serve}"]),
            (proxy, [NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]),
        ):
            process = stack.enter_context(subprocess.Popen(command, **place))
            stack.callback(process.send_signal, signal.SIGTERM)
            wait_for(partial(listens, process, port))
        reply = json.loads(shell(curl))
        assert (reply["answered"], ids(reply)[0], len(ids(reply))) == (True, "9", 3)

        address = f"http://127.0.0.1:{proxy}"
        client = stack.enter_context(httpx.Client(base_url=address, timeout=600, trust_env=False))
        assert client.post("/ask", json={"question": "zinc"}).status_code == 401
        client.headers["Authorization"] = f"Bearer {export.partition('=')[2]}"

        def asked(**body):
            return ids(client.post("/ask", json=body).json())

        assert asked(question="iron", where={"tags": "headache"}) == ["1"]
        assert asked(like=4, where=["answers=0"]) == asked(like=4, exclude=[1]) == ["9"]
        for body in ({"where": 5}, {"where": [5]}, {"where": {"id": {}}}, {"exclude": [[]]}):
            assert client.post("/ask", json={"question": "x"} | body).status_code == 400
        cqarank.update(tmp_path / "forum", delete=9)
        assert "9" not in asked(question="zinc for colds")
        shell("cqarank index examples/archive.csv -o forum")
        assert asked(question="migraine", top=1) == ["115"]
