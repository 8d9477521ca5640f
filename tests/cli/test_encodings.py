"""Files that are not UTF-8, and standard streams that are not."""

import os
from pathlib import Path

import pytest

import cqarank
from cqarank.rankers.medical.terms import Terms
from cqarank.storage.serialising import from_plain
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
        "noted.toml": '# وصفة\nmembers = ["run:name=other"]',
    }

    def write(encoding, *only):
        for name, text in texts.items():
            Path(name).write_text(text, encoding if name in (only or texts) else "utf-8")

    return write


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: " ".join(command[:4]))
def test_an_encoding_reaches_the_input_or_the_files_that_it_names(cli, write_files, command):
    cli("index", ARABIC, "-o", "index")
    write_files("utf-8")
    expected = cli(*command)
    assert expected.code == 0, expected.err
    write_files("utf-16", "threads.csv")
    assert cli(*command, "--encoding=utf-16") == expected
    write_files("utf-16", "other.csv", "corpus.txt", "terms.csv", "rules/en/cure.yaml")
    named = [f"--encoding={name}=utf-16" for name in ("other.csv", "corpus.txt", "./terms.csv")]
    assert cli(*command, *named, "--encoding=rules=utf-16") == expected
    assert cli(*command, "--encoding=threads.csv=utf-8", "--encoding=.=utf-16") == expected


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("terms.csv", ["rerank", "threads.csv", "--ranker=terms", *TERMS]),
        ("terms.csv", ["rerank", "threads.csv", "--ranker=terms:lexicon=terms.csv"]),
        ("corpus.txt", ["rerank", "threads.csv", "--ranker=bm25", "--stop-words=corpus.txt"]),
        ("corpus.txt", ["rerank", "threads.csv", "--stop-words=corpus.txt"]),
        ("terms.csv", ["rules", "explain", "علاج", *TERMS]),
        ("threads.csv", ["rerank", ARABIC, "--ranker=bm25", "--gold=threads.csv"]),
        ("threads.csv", ["rerank", ARABIC, "--ranker=bm25", "--translation=threads.csv"]),
        ("corpus.txt", ["index", ARABIC, "-o", "index", "--stop-words=corpus.txt"]),
        ("terms.csv", ["tune", ARABIC, "--ranker=terms", "--try=lexicon=terms.csv", "--folds=2"]),
        ("noted.toml", ["rerank", ARABIC, "--recipe=noted.toml", "--run=other.csv"]),
        ("noted.toml", ["fuse", "--recipe=noted.toml", "--run=other.csv"]),
        ("threads.csv", ["evaluate", "threads.csv", "other.csv"]),
        ("threads.csv", ["index", "threads.csv", "-o", "index"]),
        ("threads.csv", ["qtype", "train", "threads.csv", "-o", "types"]),
    ],
)
def test_the_advice_of_the_error_gives_the_right_result(cli, write_files, file, command):
    write_files("utf-8")
    expected = cli(*command)
    assert expected.code == 0, expected.err
    write_files("cp1256", file)
    cli(*command).refused(f"--encoding {file}=cp1256")
    advised = cli(*command, "--encoding", f"{file}=cp1256")
    # A tuning names its ranker, options included.
    tables = slice(command[0] == "tune", None)
    assert advised.out.splitlines()[tables] == expected.out.splitlines()[tables]


def test_a_mistyped_file_or_encoding_is_refused(cli, write_files):
    write_files("utf-8")
    cli("rerank", "threads.csv", "--encoding=term.csv=cp1256").refused("term.csv", "not exist")
    cli("rerank", "threads.csv", "--encoding=terms.csv=arabish").refused("'arabish'")


def test_only_the_members_that_read_a_file_are_named_with_its_encoding(cli, write_files):
    write_files("cp1256", "terms.csv")
    pool = "--ranker=terms", "--ranker=lsi", "--folds=2", "--encoding=terms.csv=cp1256", *TERMS
    members = cli("search", "threads.csv", *pool, "--json").json()["members"]
    names = [member["name"] for member in members]
    assert names == ["terms:encoding=terms.csv=cp1256,lexicon=terms.csv", "lsi"]


def test_python_names_encodings_as_the_commands_do(write_files):
    def results(threads=None, runs=None, terms=None):
        system = cqarank.build_system(rankers="terms", lexicon=["terms.csv"], encoding=terms)
        found = cqarank.search("threads.csv", runs="other.csv", reading={"encoding": runs}, folds=2)
        return (
            cqarank.rerank("threads.csv", system, encoding=threads).to_dict(),
            cqarank.evaluate("threads.csv", "other.csv", encoding=runs).to_dict(),
            [member.name for member in found.members],
        )

    write_files("utf-8")
    expected = results()
    write_files("utf-16", "threads.csv", "terms.csv")
    assert results("utf-16", "utf-16", "utf-16") == expected
    write_files("utf-16", "other.csv", "terms.csv")
    named = {"other.csv": "utf-16", Path("terms.csv"): "utf-16"}
    assert results(named, named, named) == expected


def test_a_recipe_and_a_model_with_one_encoding_for_a_ranker_still_open(cli, write_files):
    write_files("utf-8")
    expected = cli("rerank", "threads.csv", "--ranker=terms", *TERMS).out
    write_files("cp1256", "terms.csv")
    spec = "terms:lexicon=terms.csv,encoding=cp1256"
    assert cli("rerank", "threads.csv", "--ranker", spec).out == expected
    for saved, opened in (("cp1256", ("cp1256",)), (None, ())):
        assert from_plain(Terms, {"encoding": saved}, {}).encoding == opened


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_arabic_is_printed_as_utf8_whatever_the_locale(encoding):
    variables = os.environ | {"PYTHONIOENCODING": encoding}
    assert "الصداع" in run_process("rules", "explain", "ما علاج الصداع", env=variables).stdout
    assert "صداع.xml" in run_process("rerank", "صداع.xml", env=variables).stderr
