import json
import os
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from cqarank.cli.app import main
from cqarank.formats.thread_files import read_dataset
from cqarank.formats.thread_reader import ThreadReader
from tests.browsers import Tab, launch
from tests.postgres import running_postgres
from tests.support import ARABIC, DEV, ENGLISH, wait_for

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    def refused(self, *phrases):
        """Assert one error, with exit code 2, that holds these phrases."""
        assert self.code == 2, self
        assert self.err.count("error: ") == 1, self.err
        for phrase in phrases:
            assert str(phrase) in self.err


@pytest.fixture
def cli(capsys):
    """Run the command in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def empty_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("CQARANK_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets."""
    if "CQARANK_DATA" not in os.environ:
        pytest.skip("CQARANK_DATA does not name the folder of real data sets")
    return Path(os.environ["CQARANK_DATA"])


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def dev(data):
    return read_dataset(data / DEV)


@pytest.fixture
def example():
    """The Arabic example, with its labels and translation."""
    return ThreadReader(translation=[ENGLISH]).load(ARABIC)


@pytest.fixture(scope="session")
def browser_named():
    """Each browser is started once, when it is first wanted: that takes up to ten seconds."""
    with ExitStack() as stack:
        yield cache(lambda name: Tab(stack.enter_context(launch(name))))


# With a wider scope, pytest would group the tests by browser, and start each module's server twice.
@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, browser_named):
    return browser_named(request.param)


@pytest.fixture
def tab(browser):
    """A tab of each browser in turn. It fails the test if a script throws."""
    browser.errors.clear()
    yield browser
    browser.discard()
    assert browser.errors == []


class Cluster(NamedTuple):
    address: str
    workers: list[subprocess.Popen]


@pytest.fixture
def cluster(tmp_path_factory):
    """A real scheduler and two workers on loopback. They share no folder with the test."""
    distributed = pytest.importorskip("distributed")
    home = tmp_path_factory.mktemp("cluster")
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0", f"--scheduler-file={home / 'address.json'}"]
        variables = os.environ | {"CQARANK_CACHE": str(home / f"cache{len(processes)}")}
        processes.append(subprocess.Popen(command, cwd=home, env=variables, stderr=log))

    with (home / "log").open("w") as log:
        try:
            start("scheduler", "--port=0")
            for _ in range(2):
                start("worker", "--nthreads=1", "--no-nanny")
            wait_for(lambda: (home / "address.json").exists() or processes[0].poll() is not None)
            assert (home / "address.json").exists(), (home / "log").read_text()
            with distributed.Client(scheduler_file=str(home / "address.json")) as client:
                client.wait_for_workers(2, timeout=600)
                address = client.scheduler.address
            yield Cluster(address, processes[1:])
        finally:
            for process in processes:
                process.kill()
                process.wait()
