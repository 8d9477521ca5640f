"""Standard input, which can be read only once."""

import io
import sys

import pytest

from tests.support import ARABIC, ENGLISH


@pytest.fixture
def piped(cli, monkeypatch):
    def run(file, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(file.read_bytes())))
        return cli(*arguments)

    return run


def test_rules_are_measured_on_piped_threads(cli, piped):
    done = piped(ENGLISH, "rules", "stats", "-")
    assert (done.code, done.out) == (0, cli("rules", "stats", ENGLISH).out)


def test_a_piped_corpus_never_gets_the_cached_scores_of_another(cli, piped):
    search = ["search", ENGLISH, "--ranker=lsi:topics=3", "--ranker=bm25", "--folds=2", "--json"]
    found = []
    for corpus in (ENGLISH, ARABIC):
        found.append(piped(corpus, *search, "--corpus=-").json()["members"][0]["map"])
        assert found[-1] == cli(*search, "--corpus", corpus).json()["members"][0]["map"]
    assert found[0] != found[1]


def test_a_pipe_that_is_needed_twice_is_not_called_empty(piped):
    piped(ENGLISH, "rerank", "-", "--corpus=-").refused("standard input", "needed twice")
