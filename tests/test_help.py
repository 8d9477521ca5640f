"""What `help()` shows of every public function and class."""

import dataclasses
import doctest
import inspect
import re
import shutil

import pytest
from typing_extensions import is_typeddict

import cqarank
from cqarank.cli.app import main
from tests.support import ROOT

PUBLIC = {name: getattr(cqarank, name) for name in cqarank.__all__}
FUNCTIONS = [name for name, each in PUBLIC.items() if inspect.isfunction(each)]
DICTS = [name for name, each in PUBLIC.items() if is_typeddict(each)]
RESULTS = ["Ablation", "Findings", "Tuning"]


def explained(thing, section):
    text = (inspect.getdoc(thing) or "").partition(f"{section}:\n")[2].split("\n\n")[0]
    return re.findall(r"^    \**(\w+):", text, re.MULTILINE)


def parameters(function):
    return [name for name in inspect.signature(function).parameters if name != "self"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_explains_its_parameters_its_result_and_its_errors(name):
    function = PUBLIC[name]
    result = inspect.signature(function).return_annotation
    assert function.__name__ == name
    assert explained(function, "Args") == parameters(function)
    assert explained(function, "Raises") == ["InputError"]
    assert ("Returns:" in function.__doc__) == (result not in (None, "None"))
    assert "dict[" not in str(result)


@pytest.mark.parametrize("name", ["Archive", "InputError", "Ranker"])
def test_a_class_explains_its_parameters(name):
    assert explained(PUBLIC[name], "Args") == parameters(PUBLIC[name])


@pytest.mark.parametrize("name", DICTS)
def test_a_dict_explains_its_keys(name):
    assert explained(PUBLIC[name], "Attributes") == list(PUBLIC[name].__annotations__)


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_explains_its_fields(name):
    fields = {field.name for field in dataclasses.fields(PUBLIC[name])}
    assert fields <= set(explained(PUBLIC[name], "Attributes"))


@pytest.mark.parametrize("name", ["Archive", "Ranker", *RESULTS])
def test_every_method_and_property_is_explained(name):
    for key, member in inspect.getmembers_static(PUBLIC[name]):
        if inspect.isfunction(member) and not key.startswith("_"):
            assert member.__doc__, key
            assert explained(member, "Args") == parameters(member), key
        elif isinstance(member, property) and not key.startswith("_"):
            assert member.__doc__ or key in explained(PUBLIC[name], "Attributes"), key


@pytest.mark.parametrize("name", [name for name in PUBLIC if name not in DICTS])
def test_the_example_runs(name, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    finder = doctest.DocTestFinder(recurse=False)
    [example] = finder.find(PUBLIC[name], globs={"cqarank": cqarank, "__name__": "__main__"})
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


def test_the_command_prints_the_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"cqarank {cqarank.__version__}\n"
