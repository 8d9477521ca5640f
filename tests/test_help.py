"""What `help()` shows of the functions that work on threads and runs."""

import doctest
import inspect
import re
import shutil
from pathlib import Path

import pytest

import cqarank
from cqarank import api

FUNCTIONS = [name for name in cqarank.__all__ if getattr(cqarank, name).__module__ == api.__name__]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_is_explained(name):
    function = getattr(cqarank, name)
    arguments = inspect.getdoc(function).split("Args:")[1].split("\n\n")[0]
    explained = re.findall(r"^    \**(\w+):", arguments, re.MULTILINE)
    assert explained == list(inspect.signature(function).parameters)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_example_runs(name, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[1] / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    [example] = doctest.DocTestFinder().find(getattr(cqarank, name), globs={"cqarank": cqarank})
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)
