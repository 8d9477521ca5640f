"""The real deep-translator and our own client, against a stand-in on the loopback address."""

import html
import json
import signal
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.formats.thread_files import read_dataset
from cqarank.storage.cache import Cache, content_key
from cqarank.translation.services import translation_fault
from cqarank.translation.texts import split_text
from tests.stand_ins import LOGIN_PAGE, expire_at_stalls, standing_in
from tests.support import ARABIC, ENGLISH, signal_once_waiting, wait_for

constants = pytest.importorskip("deep_translator.constants")


def english(text):
    """A translation that differs for every text, and can be undone."""
    return f"<{text.encode().hex()}>"


ERROR_SENTENCE = (
    "Error 500 (Server Error)!!1500.That’s an error.There was an error. Please try again later."
    "That’s all we know."
)


def translation_service(server, request, act):
    """As Google's page to a GET, and as LibreTranslate, with its checks of keys, to a POST."""
    text = request.fields["q"]
    server.texts.append(text)
    result = {"blank": "", "echo": text, "sentence": ERROR_SENTENCE}.get(act, english(text))
    if request.method == "GET":
        return 200, f'<div class="result-container">{html.escape(result)}</div>'
    if request.path != "/translate":
        return 404, "<h1>Not Found</h1>"
    if "api_key" in request.fields and request.fields["api_key"] != server.key:
        return 403, {"error": f"Invalid API key {request.fields['api_key']}"}
    if server.key and "api_key" not in request.fields:
        return 400, {"error": "Please contact the server operator to get an API key"}
    return 200, {"translatedText": result}


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with standing_in(translation_service) as server:
        server.key, server.texts = None, []
        monkeypatch.setitem(constants.BASE_URLS, "GOOGLE_TRANSLATE", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("LIBRE_API_KEY", raising=False)
        yield server


@pytest.fixture
def libre(cli, server, one_text, output):
    command = ["translate", one_text, "-o", output, "--backend=libre", "--pause=0.01"]
    return lambda *more, path="": cli(*command, "--url", server.url + path, *more)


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
    assert len(server.texts) == len(set(server.texts))
    beside = ["--translation", output, "--ranker", "bm25:side=translation"]
    runs = [cli("rerank", ARABIC, *beside).out, cli("rerank", output, "--ranker", "bm25").out]
    first, second = ([line.split()[3] for line in run.splitlines()] for run in runs)
    assert first == second != []


def test_it_backs_off_through_stalls_refusals_and_silence(
    translate, server, one_text, output, monkeypatch
):
    expire_at_stalls(server, monkeypatch)
    server.script = ["stall", 429, "nothing", "blank", 500]
    done = translate(one_text, "--timeout", 600)
    assert done.code == 0
    assert done.err.count("too many requests") == done.err.count("an empty answer") == 1
    assert read_dataset(output).threads.queries == [english("صداع")]
    assert read_dataset(output).threads.texts("question") == ["Aspirin 5 mg؟"]
    assert [request.fields["q"] for request in server.requests] == ["صداع"] * 6
    assert server.requests[5].time - server.requests[4].time >= 16 * 0.02


@pytest.mark.parametrize(
    ("act", "message"),
    [
        ("stall", "--timeout"),
        (429, "too many requests"),
        ("nothing", "--keep-untranslated"),
        ("echo", "the Arabic back"),
        ("sentence", "an error message"),
    ],
)
def test_lasting_trouble_is_named_and_spares_the_old_output(
    act, message, translate, server, one_text, output
):
    server.afterwards = act
    output.write_text("earlier")
    timeout = 0.1 if act == "stall" else 600
    translate(one_text, "--timeout", timeout, "--retries", 1).refused(message)
    assert output.read_text() == "earlier"
    server.afterwards = "answer"
    assert translate(one_text).code == 0
    assert read_dataset(output).threads.queries == [english("صداع")]


@pytest.mark.parametrize("cached", [ERROR_SENTENCE, "Error 500", "صداع", "headache"])
def test_a_failure_that_was_cached_is_asked_for_again(cached, libre, server, output):
    Cache("translations").put({content_key("libre", server.url, "صداع"): cached.encode()})
    libre()
    expected = cached if cached == "headache" else english("صداع")
    assert read_dataset(output).threads.queries == [expected]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("خطأ ٥٠٠ في الموقع", "Error 500 on the site"),
        ("هذا كل ما نعرفه", "That's all we know."),
        ("أتناول دواء اسمه زنكس منذ شهر", "I have taken a drug called زنكس for a month"),
    ],
)
def test_a_translation_that_resembles_a_failure_is_kept(text, answer):
    assert translation_fault(answer, text) is None


def test_an_untranslated_text_can_stay_and_is_asked_for_again(translate, server, one_text, output):
    server.script = ["blank"]
    assert "stayed in Arabic" in translate(one_text, "--retries", 0, "--keep-untranslated").err
    assert read_dataset(output).threads.queries == ["صداع"]
    translate(one_text)
    assert read_dataset(output).threads.queries == [english("صداع")]


def test_a_key_is_sent_only_if_set_and_never_in_the_url(libre, server, monkeypatch):
    assert libre("--no-cache").code == 0
    server.key = "right-key"
    libre().refused("wants a key", "contact the server operator", "LIBRE_API_KEY")
    monkeypatch.setenv("LIBRE_API_KEY", "made-up-key")
    done = libre()
    done.refused("refused the key", "LIBRE_API_KEY")
    assert "made-up-key" not in done.err
    monkeypatch.setenv("LIBRE_API_KEY", "right-key")
    assert libre(path="/translate/").code == 0
    assert [request.path for request in server.requests] == ["/translate"] * 4


@pytest.mark.parametrize(
    ("act", "message"),
    [
        ((400, {"error": "ar is not supported"}), "400: ar is not supported"),
        ((404, "<h1>Not Found</h1>"), "no such route (404)"),
        ((200, LOGIN_PAGE), "login page"),
        ((200, {"status": "up"}), "no translatedText"),
        ((307, "", {"Location": "/translate"}), "redirects to /translate"),
    ],
)
def test_a_permanent_error_is_explained_at_once(act, message, libre, server, output):
    server.afterwards = act
    libre("--keep-untranslated").refused(message)
    assert len(server.requests) == 1
    assert not output.exists()


def test_a_passing_error_keeps_its_explanation(libre, server):
    server.afterwards = (500, {"error": "Cannot translate text: out of memory"})
    libre("--retries=2").refused("out of memory")
    assert len(server.requests) == 3


def test_an_interrupted_run_resumes(cli, server, output):
    server.script, server.afterwards = ["answer"] * 10, "stall"
    arguments = ["translate", ARABIC, "-o", output, "--backend=libre", "--url", server.url]
    patient = ["--workers=1", "--timeout=3600"]
    with subprocess.Popen([sys.executable, "-m", "cqarank", *arguments, *patient]) as process:
        wait_for(server.stalled.is_set)
        signal_once_waiting(process, signal.SIGTERM)
        assert process.wait(600) == 128 + signal.SIGTERM
    assert not output.exists()
    finished, server.afterwards = set(server.texts), "answer"
    server.texts.clear()
    assert cli(*arguments).code == 0
    assert len(finished) == 10
    assert finished.isdisjoint(server.texts)


def test_a_long_text_goes_in_whole_sentences(translate, server, tmp_path, output):
    long = " ".join(f"أعاني من الصداع منذ {days} يوما." for days in range(200))
    (tmp_path / "long.jsonl").write_text(json.dumps({"id": 1, "query": long, "candidates": []}))
    translate(tmp_path / "long.jsonl")
    pieces = read_dataset(output).threads.queries[0].split()
    assert " ".join(bytes.fromhex(piece.strip("<>")).decode() for piece in pieces) == long
    assert all(text.endswith(".") and len(text) <= 1_500 for text in server.texts)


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
