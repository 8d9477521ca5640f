import json
import os
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from cqarank.rankers.registry import parse_spec
from cqarank.workflows.ranking import rerank
from tests.support import ARABIC, make_threads, run_process

pytestmark = pytest.mark.skipif(not find_spec("pyserini"), reason="pyserini is not installed")


def anserini_scores(threads, field, language, folder):
    """From an index on disk and the searcher that pyserini's LuceneSearcher wraps."""
    from pyserini.pyclass import autoclass

    arguments = ["-index", str(folder), "-language", language, "-input", "", "-collection", "x"]
    indexer = autoclass("io.anserini.index.SimpleIndexer")([*arguments, "-threads", "1"])
    for row, text in enumerate(threads.texts(field)):
        indexer.addRawDocument(json.dumps({"id": str(row), "contents": text}))
    indexer.close()
    searcher = autoclass("io.anserini.search.SimpleSearcher")(str(folder))
    if language != "en":
        searcher.set_language(language)
    scores = np.zeros(len(threads.pairs))
    for query, rows in zip(threads.queries, threads.pairs.slices(), strict=True):
        for hit in searcher.search(query, len(scores)):
            if rows.start <= int(hit.docid) < rows.stop:
                scores[int(hit.docid)] = hit.score
    return scores


@pytest.mark.parametrize(
    ("field", "language"), [("question", "ar"), ("answer", "ar"), ("both", "ar"), ("both", "en")]
)
def test_the_scores_are_those_of_anserinis_searcher(field, language, example, tmp_path):
    threads = example.threads if language == "ar" else example.threads.translation
    scores = rerank(parse_spec(f"lucene:field={field}"), threads).scores
    assert scores.max() > 1
    # Anserini rounds its scores to four decimals.
    assert scores == pytest.approx(anserini_scores(threads, field, language, tmp_path), abs=2e-4)


def test_on_our_stems_it_agrees_with_bm25(example):
    scores = rerank(parse_spec("lucene:analyser=stem,k1=1.5,b=0.75"), example.threads).scores
    assert scores == pytest.approx(
        rerank(parse_spec("bm25:analyser=stem"), example.threads).scores, rel=1e-5
    )


def test_a_query_is_words_and_never_syntax():
    threads = make_threads(('knee AND -(pain* "😀', ["pain", "knee pain 😀", "tooth"]))
    scores = rerank(parse_spec("lucene"), threads).scores
    assert scores[1] > scores[0] > scores[2] == 0


def test_an_older_java_gets_the_same_message():
    older = sorted(Path("/usr/lib/jvm").glob("java-1[17]-*"))
    if not older:
        pytest.skip("there is no Java 11 or 17 here")
    environment = os.environ | {"JAVA_HOME": str(older[-1])}
    done = run_process("rerank", ARABIC, "--ranker", "lucene", env=environment)
    assert done.returncode == 2
    assert "needs Java 21" in done.stderr
    assert "Traceback" not in done.stderr


def test_without_java_the_message_says_what_to_install(tmp_path):
    environment = os.environ | {"JAVA_HOME": str(tmp_path), "PATH": str(tmp_path)}
    done = run_process("rerank", ARABIC, "--ranker", "lucene", env=environment)
    assert done.returncode == 2
    assert "needs Java 21" in done.stderr
    assert "Traceback" not in done.stderr
