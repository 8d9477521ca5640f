import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from cqarank.cli.app import main
from cqarank.formats.thread_files import read_dataset
from cqarank.workflows.inputs import Reading
from tests.support import ARABIC, DEV, ENGLISH

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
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
def dev(data):
    return read_dataset(data / DEV)


@pytest.fixture
def example():
    """The Arabic example, with its labels and translation."""
    return Reading(translation=[ENGLISH]).load(ARABIC)
