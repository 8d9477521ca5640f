"""A user's function or class, named on the command line."""

import sys

import pytest

from cqarank.errors import InputError
from cqarank.systems.building import build_system
from tests.support import ARABIC, run_process

SOURCE = """
from dataclasses import dataclass
from pathlib import Path

import cqarank
from cqarank.rankers.options import option

Path("imported").touch()


def longest(pairs, power=1):
    return pairs["answer"].str.len() ** power


class Scorer:
    def __call__(self, pairs):
        return longest(pairs)


@dataclass(eq=False, kw_only=True)
class Longest(cqarank.Ranker):
    power: int = option(1, "What the length is raised to")

    def _score(self, threads):
        return [len(text) ** self.power for text in threads.texts("answer")]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "my_rankers.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield tmp_path
    sys.modules.pop("my_rankers", None)


def scores(run):
    return [float(line.split()[3]) for line in run.splitlines()]


@pytest.mark.parametrize(
    ("name", "power"),
    [
        ("my_rankers.py:longest", 1),
        ("my_rankers:longest,power=2", 2),
        ("my_rankers.py:Scorer", 1),
        ("./my_rankers.py:Longest,power=3", 3),
    ],
)
def test_it_scores(name, power, cli, example):
    expected = [len(text) ** power for text in example.threads.texts("answer")]
    assert scores(cli("rerank", ARABIC, "--ranker", name).out) == expected


def test_it_serves_wherever_a_spec_does(cli):
    own = "my_rankers.py:longest"
    assert cli("rerank", ARABIC, "--ranker=bm25", "--then", own).code == 0
    assert own in cli("search", ARABIC, "--ranker=bm25", "--ranker", own, "--folds=2").out
    assert cli("tune", ARABIC, "--ranker", own, "--try=power=1,2", "--folds=2").code == 0
    in_workers = run_process("rerank", ARABIC, "--ranker", own, "--jobs=2")
    assert in_workers.stdout == cli("rerank", ARABIC, "--ranker", own).out != ""


@pytest.mark.parametrize("name", ["my_rankers.py:longest", "my_rankers:Longest"])
def test_no_recipe_or_model_names_it(name, cli, folder):
    for members in (f'["{name}"]', f'[{{ members = ["{name}"] }}]'):
        (folder / "r.toml").write_text(f"members = {members}")
        cli("rerank", ARABIC, "--recipe=r.toml").refused("only the command line")
    with pytest.raises(InputError, match="only the command line"):
        build_system(rankers=name)
    assert not (folder / "imported").exists()
    cli("train", ARABIC, "--ranker", name, "-o", "model").refused("no model may name")
    cli("search", ARABIC, "--ranker", name, "--folds=2", "-o", "out.toml").refused("no recipe")
    assert not (folder / "out.toml").exists()


def test_mistakes_are_named(cli, folder):
    (folder / "broken.py").write_text("\n1 / 0")
    (folder / "json.py").write_text("def loads(pairs): ...")
    for name, message in [
        ("absent.py:f", "no such file"),
        ("absent:f", "No module named 'absent'"),
        ("my_rankers.py:longst", "did you mean 'longest'"),
        ("my_rankers.py:longest,powre=2", "no option 'powre'"),
        ("broken.py:f", "broken.py, line 2"),
        ("json.py:loads", "rename the file"),
        ("bm25:k1", "write kind:name=value"),
    ]:
        cli("rerank", ARABIC, "--ranker", name).refused(message)
    own = "--ranker=my_rankers:longest"
    cli("rerank", ARABIC, own, "-o", "my_rankers.py").refused("an input")
