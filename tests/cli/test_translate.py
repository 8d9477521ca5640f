"""The real deep-translator, against a server on the loopback address."""

import html
import json
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.formats.thread_files import read_dataset
from cqarank.translation.texts import split_text
from tests.support import ARABIC, ENGLISH

constants = pytest.importorskip("deep_translator.constants")


def english(text):
    """A translation that differs for every text, and can be undone."""
    return f"<{text.encode().hex()}>"


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        server, text = self.server, parse_qs(urlsplit(self.path).query)["q"][0]
        with server.lock:
            server.requests.append((text, time.monotonic()))
            act = server.script.pop(0) if server.script else server.afterwards
        if act == "stall":
            server.stalled.set()
            server.closing.wait(20)
            return
        result = "" if act == "blank" else english(text)
        page = f'<div class="result-container">{html.escape(result)}</div>'
        body = page if self.command == "GET" else json.dumps({"translatedText": result})
        self.send_response(act if isinstance(act, int) else 200)
        self.end_headers()
        self.wfile.write(b"" if act == "nothing" else body.encode())

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Acts out `script`, a request at a time, and then does what `afterwards` says."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.script, server.afterwards = [], [], "answer"
        server.lock, server.closing = threading.Lock(), threading.Event()
        server.stalled = threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setitem(constants.BASE_URLS, "GOOGLE_TRANSLATE", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def output(tmp_path):
    return tmp_path / "english.jsonl"


@pytest.fixture(params=["google", "libre"])
def translate(request, cli, server, output):
    address = ["--url", server.url] if request.param == "libre" else []
    service = ["--backend", request.param, *address, "--pause", 0.02]
    return lambda source, *more: cli("translate", source, "-o", output, *service, *more)


@pytest.fixture
def one_text(tmp_path):
    thread = {"id": "1", "query": "صداع", "candidates": [{"id": "2", "question": "Aspirin 5 mg؟"}]}
    (tmp_path / "one.jsonl").write_text(json.dumps(thread))
    return tmp_path / "one.jsonl"


def test_only_the_texts_change_and_each_is_sent_once(translate, cli, server, output, example):
    assert translate(ARABIC).code == 0
    copy = read_dataset(output)
    assert copy.threads.queries == list(map(english, example.threads.queries))
    assert copy.threads.candidates == [
        each._replace(question=english(each.question), answer=english(each.answer))
        for each in example.threads.candidates
    ]
    assert copy.threads.pairs.keys == example.threads.pairs.keys
    assert copy.labels.grades.tolist() == example.labels.grades.tolist()
    assert copy.labels.weights.tolist() == example.labels.weights.tolist()
    assert translate(ARABIC).code == 0
    assert len(server.requests) == len(dict(server.requests))
    beside = ["--translation", output, "--ranker", "bm25:side=translation"]
    assert cli("rerank", ARABIC, *beside).out == cli("rerank", output, "--ranker", "bm25").out != ""


def test_it_backs_off_through_stalls_refusals_and_silence(translate, server, one_text, output):
    server.script = ["stall", 429, "nothing", "blank", 500]
    done = translate(one_text, "--timeout", 0.5)
    assert done.code == 0
    assert done.err.count("too many requests") == done.err.count("an empty answer") == 1
    assert read_dataset(output).threads.queries == [english("صداع")]
    assert read_dataset(output).threads.texts("question") == ["Aspirin 5 mg؟"]
    texts, times = zip(*server.requests, strict=True)
    assert texts == ("صداع",) * 6
    assert times[5] - times[4] >= 16 * 0.02


@pytest.mark.parametrize(
    ("act", "message"),
    [("stall", "--timeout"), (429, "too many requests"), ("nothing", "--keep-untranslated")],
)
def test_lasting_trouble_is_named_and_spares_the_old_output(
    act, message, translate, server, one_text, output
):
    server.afterwards = act
    output.write_text("earlier")
    timeout = 0.1 if act == "stall" else 10
    translate(one_text, "--timeout", timeout, "--retries", 1).refused(message)
    assert output.read_text() == "earlier"


def test_an_untranslated_text_can_stay_and_is_asked_for_again(translate, server, one_text, output):
    server.script = ["blank"]
    assert "stay in Arabic" in translate(one_text, "--retries", 0, "--keep-untranslated").err
    assert read_dataset(output).threads.queries == ["صداع"]
    translate(one_text)
    assert read_dataset(output).threads.queries == [english("صداع")]


def test_a_refused_key_is_not_retried_or_shown(cli, server, one_text, output, monkeypatch):
    monkeypatch.setenv("LIBRE_API_KEY", "made-up-key")
    server.afterwards = 403
    done = cli("translate", one_text, "-o", output, "--backend", "libre", "--url", server.url)
    done.refused("LIBRE_API_KEY")
    assert "made-up-key" not in done.err
    assert len(server.requests) == 1


def test_an_interrupted_run_resumes(cli, server, output):
    server.script, server.afterwards = ["answer"] * 10, "stall"
    arguments = ["translate", ARABIC, "-o", output, "--backend=libre", "--url", server.url]
    with subprocess.Popen([sys.executable, "-m", "cqarank", *arguments, "--workers=1"]) as process:
        assert server.stalled.wait(60)
        process.send_signal(signal.SIGTERM)
        assert process.wait(10) != 0
    assert not output.exists()
    finished, server.afterwards = dict(server.requests[:10]), "answer"
    server.requests.clear()
    assert cli(*arguments).code == 0
    assert finished.keys().isdisjoint(dict(server.requests))


def test_a_long_text_goes_in_whole_sentences(translate, server, tmp_path, output):
    long = " ".join(f"أعاني من الصداع منذ {days} يوما." for days in range(200))
    (tmp_path / "long.jsonl").write_text(json.dumps({"id": 1, "query": long, "candidates": []}))
    translate(tmp_path / "long.jsonl")
    pieces = read_dataset(output).threads.queries[0].split()
    assert " ".join(bytes.fromhex(piece.strip("<>")).decode() for piece in pieces) == long
    assert all(text.endswith(".") and len(text) <= 1_500 for text, _ in server.requests)


@given(st.text("اب .،\n", max_size=80), st.integers(1, 20))
def test_splitting_loses_only_spaces(text, longest):
    pieces = list(split_text(text, longest))
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert max(map(len, pieces)) <= longest


def test_nothing_is_sent_by_a_command_that_cannot_finish(cli, server, output, tmp_path):
    libre = ["--backend", "libre", "--url", server.url]
    cli("translate", ARABIC, "-o", output).refused("--backend")
    cli("translate", ARABIC, "-o", output, "--backend", "libre").refused("--url")
    cli("translate", ARABIC, "-o", tmp_path / "x.xml", *libre).refused("name it .jsonl")
    cli("translate", ARABIC, "-o", tmp_path / "no" / "x.jsonl", *libre).refused("does not exist")
    assert cli("translate", ENGLISH, "-o", output, *libre).code == 0
    assert server.requests == []
