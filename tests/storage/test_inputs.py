"""No output can replace a file that its command reads, however either was named."""

import os
import shutil
from pathlib import Path

import pytest
import typer

from cqarank.cli.app import COMMANDS, _build, main
from cqarank.errors import InputError
from cqarank.storage.atomic import write_chunks, write_text
from cqarank.storage.inputs import guarding_inputs
from cqarank.storage.reading import read_text
from tests.support import ROOT, run_process

# Each output option, with a suffix that it accepts.
OUTPUTS = {"--output": ".jsonl", "--report": ".csv", "--recommended": ".toml", "--all": ".csv"}
SPECS = "--ranker terms:lexicon=lex.csv --ranker lsi:corpus=corpus --ranker qtype:model=types"
IN_SPECS = "lex.csv corpus/posts.txt types/manifest.json types/arrays-*"

# For every command with an output: its arguments, and the files that it then reads.
CASES = {
    "rerank": [
        (f"arabic.xml {SPECS}", f"arabic.xml {IN_SPECS}"),
        ("arabic.xml --recipe recipe.toml --run a=a.pred", "recipe.toml lex.csv a.pred"),
        ("arabic.xml --model model --translation english.jsonl", "model/* english.jsonl"),
        ("arabic.xml --ranker rules --rules mine", "mine/rules/ar/cause.yaml"),
    ],
    "crossval": [(f"arabic.xml --folds 2 {SPECS}", f"arabic.xml {IN_SPECS}")],
    "search": [(f"arabic.xml --folds 2 {SPECS} --run a.pred", f"arabic.xml a.pred {IN_SPECS}")],
    "tune": [("arabic.xml --folds 2 --ranker terms --try lexicon=lex.csv", "arabic.xml lex.csv")],
    "ablate": [("arabic.xml --run a.pred --run b.pred", "arabic.xml a.pred")],
    "judge": [
        ("arabic.xml --run a.pred --with bm25", "arabic.xml a.pred"),
        ("--merge arabic.xml", "arabic.xml"),
    ],
    "fuse": [("--run a=a.pred --run b.pred --gold arabic.xml", "a.pred b.pred arabic.xml")],
    "evaluate": [("arabic.xml a.pred", "arabic.xml a.pred")],
    "translate": [("english.jsonl --backend libre --url http://127.0.0.1:1", "english.jsonl")],
    "train": [("arabic.xml --recipe recipe.toml --run a=a.pred", "arabic.xml lex.csv")],
    "index": [("archive.csv", "archive.csv")],
    "ask": [("index --file english.jsonl", "english.jsonl index/* index/manifest.json")],
    "duplicates": [("index", "index/* index/manifest.json")],
    "check": [("index", "index/* index/manifest.json")],
    "qtype train": [("questions.label", "questions.label")],
    "qtype predict": [("types questions.label", "questions.label types/*")],
}
SAVE_FOLDERS = {"train", "index", "qtype train"}


def output_options(name):
    """Those of the command, or of each of its subcommands."""
    command = typer.main.get_command(_build(name)).commands[name]
    for word, each in getattr(command, "commands", {"": command}).items():
        options = [o for parameter in each.params for o in parameter.opts if o in OUTPUTS]
        if options:
            yield f"{name} {word}".strip(), options


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
    (folder / "corpus").mkdir()
    (folder / "corpus" / "posts.txt").write_text("ما علاج الصداع\n", "utf-8")
    (folder / "lex.csv").write_text("id,category,ar,en\nown,disease,وعكة,malaise\n", "utf-8")
    (folder / "recipe.toml").write_text('members = ["terms:lexicon=lex.csv", "run:name=a"]')
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for line in (
            "rerank arabic.xml --ranker bm25 -o a.pred",
            "rerank arabic.xml --ranker tfidf -o b.pred",
            "train arabic.xml --ranker bm25 -o model",
            "qtype train questions.label -o types",
            "index archive.csv -o index",
            "rules init mine",
        ):
            with pytest.raises(SystemExit, match="0"):
                main(line.split())
    return folder


@pytest.mark.parametrize("name", COMMANDS)
def test_no_output_replaces_an_input(name, cli, files, tmp_path, monkeypatch):
    monkeypatch.chdir(files)
    links = (tmp_path / str(number) for number in range(10_000))
    for command, options in output_options(name):
        for arguments, patterns in CASES[command]:
            line = [*command.split(), *arguments.split()]
            for pattern in patterns.split():
                file = max(Path().glob(pattern))
                before = file.read_bytes()
                for option in options:
                    soft, hard = (next(links).with_suffix(OUTPUTS[option]) for _ in "sh")
                    soft.symlink_to(file.resolve())
                    hard.hardlink_to(file)
                    cause = "this exists" if command in SAVE_FOLDERS else ""
                    cli(*line, option, f"corpus/../{file}").refused()
                    cli(*line, option, hard).refused(cause or "an input too")
                    cli(*line, option, soft).refused()
                    assert file.read_bytes() == before
            # The refusals were for the output's sake.
            assert cli(*line, options[0], next(links).with_suffix(OUTPUTS[options[0]])).code == 0


def test_a_folder_is_not_saved_over_its_own_input(cli, files, tmp_path):
    shutil.copytree(files / "model", tmp_path, dirs_exist_ok=True)
    corpus = f"--ranker=lsi:corpus={tmp_path / 'manifest.json'}"
    cli("train", files / "arabic.xml", corpus, "-o", tmp_path).refused("manifest.json")
    assert (tmp_path / "manifest.json").read_text() == (files / "model/manifest.json").read_text()


def test_the_file_behind_standard_input(files, tmp_path):
    copy = shutil.copy(files / "english.jsonl", tmp_path)
    with Path(copy).open() as stream:
        done = run_process("rerank", "-", "--model", files / "model", "-o", copy, stdin=stream)
    assert "an input too" in done.stderr


def test_a_new_command_is_guarded_without_asking(tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text("mine")
    with guarding_inputs(), pytest.raises(InputError, match="an input too"):
        write_chunks((read_text(path).upper() for path in [file]), file)
    assert list(map(Path.read_text, tmp_path.iterdir())) == ["mine"]
    write_text(file, read_text(file).upper())
    assert file.read_text() == "MINE"


def test_new_files_may_go_into_an_input_folder_and_any_into_a_device(cli, files, tmp_path):
    shutil.copytree(files / "model", tmp_path, dirs_exist_ok=True)
    rerank = ["rerank", files / "arabic.xml", "--model", tmp_path]
    assert cli(*rerank, "--report", tmp_path / "new.md", "-o", tmp_path / "new.pred").code == 0
    assert cli(*rerank, "-o", os.devnull).code == 0
