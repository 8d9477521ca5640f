"""Files that are not UTF-8, and standard streams that are not."""

import os
from pathlib import Path

import pytest

import cqarank
from tests.rules.rule_files import CURE
from tests.support import ARABIC, run_process

TERMS = ["--lexicon", "terms.csv"]
RULES = ["--rules", "rules", *TERMS]
EVERY_FILE = ["--recipe", "recipe.toml", "--run", "other.csv", "--corpus", "corpus.txt", *RULES]
COMMANDS = [
    ["rerank", "threads.csv", *EVERY_FILE],
    ["rerank", "threads.csv", "--ranker", "bm25", "--explain", *RULES],
    ["crossval", "threads.csv", "--folds=2", "--ranker", "lexical", *TERMS],
    ["train", "threads.csv", "-o", "model", *EVERY_FILE],
    ["answers", "threads.csv", "--ranker", "bm25", *RULES],
    ["ask", "index", "صداع", "--ranker", "rules", *RULES],
    ["rules", "stats", "threads.csv", "--against", "rules", *RULES],
]


@pytest.fixture
def write_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules/en").mkdir(parents=True)
    Path("recipe.toml").write_text('members = ["rules", "lsi", "expansion", "run:name=other"]')
    texts = {
        "threads.csv": cqarank.read(ARABIC).to_csv(index=False),
        "other.csv": cqarank.rerank(ARABIC, "bm25").to_csv(index=False),
        "corpus.txt": "الصداع النصفي ألم في الرأس\nعلاج الصداع بالراحة\n",
        "terms.csv": "id,category,arabic\nremedy,drug,علاج\n",
        "rules/en/cure.yaml": CURE,
    }

    def write(encoding):
        for name, text in texts.items():
            Path(name).write_text(text, encoding)

    return write


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: " ".join(command[:4]))
def test_the_encoding_reaches_every_file(cli, write_files, command):
    cli("index", ARABIC, "-o", "index")
    write_files("utf-8")
    expected = cli(*command)
    assert expected.code == 0, expected.err
    write_files("utf-16")
    assert cli(*command, "--encoding", "utf-16") == expected


def test_only_the_members_that_get_a_file_are_named_with_its_encoding(cli, write_files):
    write_files("utf-16")
    pool = "--ranker=terms", "--ranker=lsi", "--run=other.csv", "--folds=2", "--encoding=utf-16"

    def names(*files):
        found = cli("search", "threads.csv", *pool, *files, "--json").json()
        return [member["name"] for member in found["members"]]

    assert names() == ["terms", "lsi", "other"]
    assert names(*TERMS) == ["terms:lexicon=terms.csv,encoding=utf-16", "lsi", "other"]


def test_a_search_from_python_reads_runs_in_the_encoding(write_files):
    write_files("utf-16")
    found = cqarank.search("threads.csv", runs="other.csv", reading={"encoding": "utf-16"}, folds=2)
    assert [member.name for member in found.members] == ["other"]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_arabic_is_printed_as_utf8_whatever_the_locale(encoding):
    variables = os.environ | {"PYTHONIOENCODING": encoding}
    assert "الصداع" in run_process("rules", "explain", "ما علاج الصداع", env=variables).stdout
    assert "صداع.xml" in run_process("rerank", "صداع.xml", env=variables).stderr
