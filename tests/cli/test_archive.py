import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import bm25s
import numpy as np
import pytest

from cqarank.archive import retrieval
from cqarank.archive.retrieval import InvertedIndex
from cqarank.errors import InputError
from cqarank.text.analysers import analyse
from cqarank.workflows.archive import ask, index_archive, load_archive
from cqarank.workflows.systems import build_system
from tests.support import ARABIC, ROOT

EXAMPLE = ROOT / "examples" / "archive.csv"
MIGRAINE = "السلام عليكم، ما هو علاجُ الصداع النصفي؟"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive") / "index"
    index_archive(EXAMPLE, folder)
    return folder


def ids(reply):
    return [candidate["id"] for candidate in reply["candidates"]]


def test_index_then_ask_without_the_source(cli, tmp_path):
    source = shutil.copy(EXAMPLE, tmp_path)
    assert "Indexed 16 pairs" in cli("index", source, "-o", tmp_path / "index").out
    (tmp_path / EXAMPLE.name).unlink()
    reply = cli("ask", tmp_path / "index", MIGRAINE, "--json").json()
    assert reply["question"] == MIGRAINE
    assert ids(reply)[0] == "101"
    assert list(reply["candidates"][0]) == ["id", "question", "answer", "score", "relevant"]
    assert "Ibuprofen 400 mg" in cli("ask", tmp_path / "index", MIGRAINE).out
    assert ids(cli("ask", tmp_path / "index", "treating migraines", "--json").json()) == ["115"]


@pytest.mark.parametrize("system", ["default", "ranker", "model"])
def test_scores_are_those_of_rerank(cli, index, tmp_path, system):
    options = {"default": [], "ranker": ["--ranker=tfidf"], "model": ["--model", tmp_path / "m"]}
    if system == "model":
        assert cli("train", ARABIC, "-o", tmp_path / "m").code == 0
    found = load_archive(index).retrieve(MIGRAINE).candidates
    thread = {"id": 1, "query": MIGRAINE, "candidates": [each._asdict() for each in found]}
    (tmp_path / "thread.jsonl").write_text(json.dumps(thread))
    expected = cli("rerank", tmp_path / "thread.jsonl", "--format=jsonl", *options[system]).json()
    reply = cli("ask", index, MIGRAINE, "--json", "--top=30", *options[system]).json()
    asked = [{key: c[key] for key in ("id", "score", "relevant")} for c in reply["candidates"]]
    assert len(asked) > 3
    assert asked == expected["candidates"]


def test_retrieval_equals_bm25s(dev, monkeypatch):
    monkeypatch.setattr(retrieval, "_BATCH", 250)
    threads = dev.threads.take(range(20))
    texts = threads.texts("both")
    ours, theirs = InvertedIndex.build(texts, "light"), bm25s.BM25()
    theirs.index(analyse(texts).lists(), show_progress=False)
    for query, words in zip(threads.queries, analyse(threads.queries).lists(), strict=True):
        expected = theirs.get_scores(words)
        assert np.allclose(ours.scores(query), expected, rtol=1e-5)
        highest = np.sort(expected[expected > 0])[::-1][:30]
        assert np.allclose(expected[ours.best(query, 30)], highest, rtol=1e-5)


def test_ties_go_to_the_earlier_text_and_strangers_never_come():
    index = InvertedIndex.build(["cough", *["fever"] * 50, "fever fever"], "stem")
    assert index.best("fever", 3).tolist() == [51, 1, 2]
    assert index.best("aaa cough zzz", 30).tolist() == [0]


def test_an_archive_of_stop_words_is_refused():
    with pytest.raises(InputError, match="no word to index"):
        InvertedIndex.build(["the", "?"], "stem")


def test_the_index_keeps_its_analyser(cli, tmp_path):
    cli("index", EXAMPLE, "-o", tmp_path, "--analyser=word")
    assert ids(cli("ask", tmp_path, "migraine", "--json").json()) == ["115"]
    assert ids(cli("ask", tmp_path, "migraines", "--json").json()) == []


def test_top_and_candidates(cli, index):
    def asked(*options):
        return ids(cli("ask", index, MIGRAINE, "--json", *options).json())

    assert asked("--top=2") == asked()[:2]
    nearest = [each.id for each in load_archive(index).retrieve(MIGRAINE, 3).candidates]
    assert sorted(asked("--candidates=3")) == sorted(nearest)


def test_no_match_is_said(cli, index):
    outcome = cli("ask", index, "zebra؟")
    assert (outcome.code, outcome.out[:22]) == (0, "No pair of the archive")


def test_threads_may_share_an_archive_and_a_system(index):
    archive, system = load_archive(index), build_system()
    questions = [archive.questions[row] for row in range(len(archive))]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda question: ask(archive, question, system), questions * 3))
    assert replies == [ask(archive, question, system) for question in questions] * 3
    assert [reply["candidates"][0]["question"] for reply in replies] == questions * 3


@pytest.mark.parametrize(
    ("question", "options", "message"),
    [
        (" ", {}, "empty"),
        ("a" * 1_000_001, {}, "shorten it"),
        ("fever \udcff", {}, "not UTF-8"),
        ("fever", {"top": 0}, "top is 0"),
        ("fever", {"candidates": 5_001}, "candidates is 5001"),
    ],
    ids=range(5),
)
def test_bad_questions(index, question, options, message):
    with pytest.raises(InputError, match=message):
        ask(load_archive(index), question, build_system(), **options)


def test_control_characters_never_reach_the_terminal(cli, tmp_path):
    (tmp_path / "pairs.csv").write_text("id,question,answer\n\x1bc,fever \x1b[2J,rest \x07\n")
    cli("index", tmp_path / "pairs.csv", "-o", tmp_path / "index")
    out = cli("ask", tmp_path / "index", "fever").out
    assert "rest" in out
    assert not {"\x1b", "\x07"} & set(out)


def test_only_an_index_is_replaced_and_only_by_a_whole_one(cli, index, tmp_path):
    folder = shutil.copytree(index, tmp_path / "index")
    (tmp_path / "bad.csv").write_text("title\nfever\n")
    cli("index", EXAMPLE, "-o", tmp_path).refused("holds no cqarank search index")
    cli("index", tmp_path / "bad.csv", "-o", folder).refused("no column named")
    assert len(load_archive(folder)) == 16
    assert cli("index", ARABIC, "-o", folder).code == 0
    assert len(load_archive(folder)) == 30


def test_a_missing_or_damaged_index_is_named(cli, index, tmp_path):
    cli("ask", tmp_path, "fever").refused("no search index here")
    (arrays,) = shutil.copytree(index, tmp_path / "index").glob("*.npz")
    arrays.write_bytes(arrays.read_bytes()[:-100])
    cli("ask", tmp_path / "index", "fever").refused("damaged")
