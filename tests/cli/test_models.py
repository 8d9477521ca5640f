"""train, crossval, rerank --model and inspect, and what becomes of a model that is harmed."""

import csv
import io
import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from cqarank.errors import InputError
from cqarank.formats.thread_files import read_dataset
from cqarank.storage.folders import FORMAT, MANIFEST
from cqarank.systems.building import load_model
from tests.support import ARABIC, DEV, ENGLISH


@pytest.fixture
def model(cli, tmp_path):
    assert cli("train", ARABIC, "-o", tmp_path / "model", "--ranker", "bm25").code == 0
    return tmp_path / "model"


def arrays_of(model):
    [file] = model.glob("*.npz")
    return file


def edit_manifest(model, **changes):
    (model / MANIFEST).write_text(json.dumps(json.loads((model / MANIFEST).read_bytes()) | changes))


def test_a_model_of_the_input_gives_the_run_that_fitting_on_it_does(cli, model):
    fitted = cli("rerank", ARABIC, "--ranker", "bm25").out
    assert cli("rerank", ARABIC, "--model", model).out == fitted != ""


def test_a_file_with_one_thread_gets_the_lines_that_it_has_among_others(cli, tmp_path):
    model, one = tmp_path / "model", tmp_path / "one.jsonl"
    one.write_bytes(ENGLISH.read_bytes().splitlines()[0])
    cli("train", ENGLISH, "-o", model, "--preset", "paper")
    alone = cli("rerank", one, "--model", model).out
    assert alone != ""
    assert cli("rerank", ENGLISH, "--model", model).out.startswith(alone)
    cli("crossval", one, "--ranker", "lexical").refused("folds")


def test_training_reads_every_input_and_replaces_the_model(cli, model, example):
    done = cli("train", ARABIC, ENGLISH, "-o", model, "--ranker", "bm25")
    assert f"{2 * len(example.threads)} threads" in done.err
    assert load_model(model).statistics_.documents == 2 * len(example.threads.pairs)
    assert sorted(model.iterdir()) == [arrays_of(model), model / MANIFEST]


def test_training_replaces_nothing_but_a_model(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for output in (tmp_path, tmp_path / "notes.txt"):
        cli("train", ARABIC, "-o", output, "--ranker", "bm25").refused("holds no cqarank model")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("option", ["--corpus", "--lexicon", "--rules"])
def test_what_a_model_froze_cannot_be_given_again(option, cli, model, tmp_path):
    cli("rerank", ARABIC, "--model", model, option, tmp_path).refused("retrain", option)


def test_crossval_does_not_overwrite_its_labels(cli, tmp_path):
    gold = tmp_path / "gold.jsonl"
    gold.write_bytes(ENGLISH.read_bytes())
    cli("crossval", ARABIC, "--gold", gold, "-o", gold).refused("an input too")
    assert gold.read_bytes() == ENGLISH.read_bytes()


def test_inspect_gives_the_features_that_explain_the_scores(cli, tmp_path, model):
    cli("inspect", model, "--features", ARABIC).refused("--ranker lexical")
    cli("train", ARABIC, "-o", model, "--ranker", "lexical")
    rows = list(csv.DictReader(io.StringIO(cli("inspect", model, "--features", ARABIC).out)))
    dataset, [part] = read_dataset(ARABIC), cli("inspect", model, "--json").json()
    assert [(row["query_id"], row["candidate_id"]) for row in rows] == dataset.threads.pairs.keys
    assert [int(row["label"]) for row in rows] == dataset.labels.grades.tolist()
    for name, values in load_model(model).features(dataset.threads).items():
        assert [float(row[name]) for row in rows] == values.tolist()
        assert name in part["weights"]
    as_json = cli("inspect", model, "--features", ARABIC, "--json").json()
    assert [{name: str(value) for name, value in row.items()} for row in as_json] == rows


DAMAGE = {
    "no arrays": lambda model: arrays_of(model).unlink(),
    "arrays cut short": lambda model: arrays_of(model).write_bytes(
        arrays_of(model).read_bytes()[:-30]
    ),
    "other arrays": lambda model: np.savez(arrays_of(model), array0=np.ones(3)),
    "empty manifest": lambda model: (model / MANIFEST).write_text(""),
    "another program's manifest": lambda model: (model / MANIFEST).write_text("[1]"),
    "edited content": lambda model: edit_manifest(model, content={"@kind": "order"}),
    "arrays elsewhere": lambda model: edit_manifest(model, arrays="../arrays.npz"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_model_is_refused(damage, cli, model):
    DAMAGE[damage](model)
    cli("rerank", ARABIC, "--model", model).refused(model, "damaged")
    cli("inspect", model).refused(model, "damaged")


def test_a_changed_byte_is_refused_or_changes_no_score(cli, model, example):
    # Its arrays are large enough for their headers to be parsed before the zip's CRC is checked.
    cli("train", ARABIC, "-o", model, "--ranker", "chargram")
    chance, expected = random.Random(0), load_model(model).score(example.threads).scores.tolist()
    for file in sorted(model.iterdir()):
        whole = file.read_bytes()
        for place in [*range(200), *range(-100, 0), *chance.sample(range(len(whole)), 50)]:
            changed = bytearray(whole)
            changed[place] ^= chance.randrange(1, 256)
            file.write_bytes(changed)
            try:
                loaded = load_model(model)
            except InputError:
                continue
            assert loaded.score(example.threads).scores.tolist() == expected
        file.write_bytes(whole)


def test_a_newer_model_asks_for_an_upgrade(cli, model):
    edit_manifest(model, format=FORMAT + 1, content="of another shape")
    cli("rerank", ARABIC, "--model", model).refused(f"format {FORMAT + 1}", "upgrade cqarank")


class Marker:
    """Unpickling it creates a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_nothing_is_unpickled(cli, model, tmp_path):
    marker, pickled = Marker(tmp_path / "unpickled"), tmp_path / "model.pkl"
    pickled.write_bytes(pickle.dumps(marker))
    cli("rerank", ARABIC, "--model", pickled).refused("no model here")
    for spec in ("word2vec:vectors", "lsi:corpus"):
        cli("rerank", ARABIC, "--ranker", f"{spec}={pickled}").refused(pickled)
    np.savez(arrays_of(model), array0=np.array([marker]))
    cli("rerank", ARABIC, "--model", model).refused("damaged")
    arrays_of(model).write_bytes(pickled.read_bytes())
    cli("rerank", ARABIC, "--model", model).refused("damaged")
    assert not marker.path.exists()


KILLED_WHILE_SAVING = """
import itertools, os, sys
from cqarank.cli.app import main

files = itertools.count(1)
os.fsync = lambda _: next(files) == int(sys.argv[1]) and os._exit(9)
main(sys.argv[2:])
"""


@pytest.mark.parametrize("file", [1, 2], ids=["arrays", "manifest"])
def test_a_killed_train_leaves_the_previous_model(file, cli, model):
    before = cli("rerank", ARABIC, "--model", model).out
    train = ["train", ENGLISH, "-o", model, "--ranker", "tfidf"]
    assert subprocess.call([sys.executable, "-c", KILLED_WHILE_SAVING, str(file), *train]) == 9
    assert cli("rerank", ARABIC, "--model", model).out == before != ""
    assert cli(*train).code == 0
    assert str(load_model(model)) == "tfidf"


@pytest.mark.parametrize(("spec", "floor"), [("bm25", 0.44), ("lsi", 0.44), ("lexical", 0.48)])
def test_held_out_map_on_arabic_dev(spec, floor, cli, data, tmp_path):
    cli("crossval", data / DEV, "--ranker", spec, "-o", tmp_path / "run.pred")
    assert cli("evaluate", data / DEV, tmp_path / "run.pred", "--json").json()[0]["map"] >= floor
