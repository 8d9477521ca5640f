"""A run is the same whether it is made whole, in parts, in processes or on a cluster."""

import json
import socket
import subprocess
import sys

import pytest

import cqarank
from cqarank import executors
from cqarank.formats.run_writers import write_runs
from cqarank.formats.tabular import lost_letters
from cqarank.formats.thread_reader import ThreadReader
from cqarank.workflows import reranking_files
from tests.support import ARABIC, ENGLISH


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(reranking_files, "PART_CHARACTERS", 500)
    monkeypatch.setattr(reranking_files, "UNSORTED_CHARACTERS", 2_000)
    monkeypatch.setattr(lost_letters, "_FIRST_ROWS", 2)


@pytest.fixture
def model(tmp_path):
    cqarank.save_model(cqarank.train(ARABIC), tmp_path / "model")
    return tmp_path / "model"


def lines(text):
    rows = map(str.split, text.splitlines())
    return [(q, c, rank, round(float(score), 10), decision) for q, c, rank, score, decision in rows]


def whole(system, tmp_path):
    cqarank.write_run(cqarank.rerank(ARABIC, system), tmp_path / "whole.pred")
    return lines((tmp_path / "whole.pred").read_text())


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_model_streams(cli, model, tmp_path, jobs):
    done = cli("rerank", ARABIC, "--model", model, "--jobs", jobs)
    assert lines(done.out) == whole(cqarank.load_model(model), tmp_path)


@pytest.mark.parametrize("choice", [("--preset", "fast"), ("--ranker", "bm25")])
def test_an_untrained_system_is_fitted_once_on_the_whole(cli, tmp_path, choice):
    assert lines(cli("rerank", ARABIC, *choice, "--jobs=2").out) == whole(choice[1], tmp_path)


def test_results_come_before_the_file_is_read_to_its_end(model, tmp_path):
    source = tmp_path / "in.jsonl"
    source.write_bytes(ENGLISH.read_bytes() + b"broken")
    runs = reranking_files.rerank_file(cqarank.load_model(model), source, ThreadReader())
    assert next(runs).pairs.query_ids[0] == "1"
    with pytest.raises(cqarank.InputError, match="line 7"):
        list(runs)


def test_a_query_that_returns_too_late_is_refused(cli, model, tmp_path):
    late = {"id": "1", "query": "", "candidates": [{"id": "99", "question": "late"}]}
    (tmp_path / "in").write_bytes(ENGLISH.read_bytes() + json.dumps(late).encode())
    done = cli("rerank", tmp_path / "in", "--model", model, "-o", tmp_path / "run.pred")
    done.refused("line 7", "sort the file")
    assert not (tmp_path / "run.pred").exists()


def test_a_cluster_gives_the_local_run_though_a_worker_dies(cli, cluster, model, tmp_path):
    done = cli("rerank", ARABIC, "--scheduler", cluster.address)
    assert lines(done.out) == whole("fast", tmp_path)
    system = cqarank.load_model(model)
    with executors.open_mapper(scheduler=cluster.address) as mapper:
        runs = reranking_files.rerank_file(system, ARABIC, ThreadReader(), mapper)
        first = next(runs)
        cluster.workers[0].kill()
        write_runs([first, *runs], tmp_path / "remote.pred")
    assert lines((tmp_path / "remote.pred").read_text()) == whole(system, tmp_path)


def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        cli("rerank", ARABIC, "--scheduler", address).refused(address, "dask scheduler")


def test_a_worker_that_dies_as_it_starts_is_an_error_and_no_hang(tmp_path):
    """A script without a `__main__` guard makes it die, before it has read a large function."""
    script = tmp_path / "unguarded.py"
    script.write_text(
        "from cqarank.executors import open_mapper\n"
        "with open_mapper(2) as mapper:\n"
        "    list(mapper(('x' * 10_000_000).count, 'x'))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=600)
    assert "a worker process died" in done.stderr
