"""The `service` ranker, against a stand-in."""

import json
import threading
from types import SimpleNamespace

import numpy as np
import pytest

import cqarank
from cqarank.errors import InputError
from cqarank.remote import http_errors, retries
from cqarank.storage.folders import MANIFEST
from cqarank.systems.building import build_system, load_model
from cqarank.workflows.ranking import rerank
from tests.stand_ins import LOGIN_PAGE, expire_at_stalls, standing_in
from tests.support import ARABIC, make_threads, messages

THREADS = make_threads(("fever", ["a", "ccc", "bb"]))


def by_length(_, request, act):
    tei = "texts" in request.fields
    documents = request.fields["texts" if tei else "documents"]
    if isinstance(act, list) and max(map(len, documents)) > 500:
        return tuple(act)
    assert all([request.fields["query"], *documents])
    results = [
        {"index": index, "score" if tei else "relevance_score": len(text)}
        for index, text in sorted(enumerate(documents), key=lambda each: -len(each[1]))
    ][: -1 if act == "few" else None]
    return 200, results if tei else {"results": results}


@pytest.fixture
def server():
    with standing_in(by_length) as server:
        yield server


@pytest.fixture
def scores(server):
    def score(options="", threads=THREADS):
        system = build_system(rankers=f"service:url={server.url}/rerank,pause=0.01,{options}")
        return rerank(system, threads).scores.tolist()

    return score


@pytest.mark.parametrize("api", ["cohere", "tei"])
def test_each_pair_gets_its_own_score_and_is_asked_for_once(api, scores, server, example):
    expected = [len(text.strip()) for text in example.threads.texts("both")]
    for _ in range(2):
        assert scores(f"api={api},batch=2", example.threads) == expected
        assert len(server.requests) == 3 * len(example.threads)
    scores(f"api={api},batch=2,model=another", example.threads)
    assert server.requests[-1].fields["model"] == "another"


def test_empty_and_repeated_texts_are_not_sent(scores, server):
    odd = make_threads(("q", ["bb", "", "a", "bb"]), ("", ["a"]), ("q", []), ("q", [" "]))
    assert scores("", odd) == [2, 0, 1, 2, 0, 0]
    assert [request.fields["documents"] for request in server.requests] == [["a", "bb"]]


def test_it_backs_off_through_stalls_refusals_and_short_replies(scores, server, monkeypatch):
    expire_at_stalls(server, monkeypatch)
    server.script = ["stall", "trickle", "cut", "few", 503, (429, {}, {"Retry-After": "1"})]
    with pytest.warns(UserWarning, match="trying again") as warnings:
        assert scores("timeout=600,retries=6") == [1, 3, 2]
    assert len(messages(warnings)) == 5
    waits = np.diff([request.time for request in server.requests])
    assert waits[4] >= 16 * 0.01
    assert waits[5] >= 1


@pytest.mark.filterwarnings("ignore:trying again")
@pytest.mark.parametrize(
    ("act", "message", "tries"),
    [
        ("stall", "did not answer in time", 2),
        ("trickle", "did not answer in time", 2),
        (429, "too many requests", 2),
        ("few", "2 of 3 documents", 2),
        ((400, {"message": "unknown model"}), "unknown model", 1),
        ((422, "Failed to deserialize the body"), "422: Failed to deserialize", 1),
        ((502, LOGIN_PAGE), r"an error \(502\)", 2),
        ((413, "batch too big"), "413: batch too big", 2),
        (401, "wants a key .*CQARANK_SERVICE_KEY", 1),
        ((200, LOGIN_PAGE), "login page", 1),
        ((200, {"results": [{"index": 0, "relevance_score": 1}] * 3}), "no list of index", 1),
        ((200, [{"index": n, "score": 1} for n in (0, 1, -1)]), "no list of index", 1),
        ((200, [{"index": n, "score": float("nan")} for n in range(3)]), "no list of index", 1),
        ((200, {"candidates": []}), "no list of index", 1),
    ],
)
def test_lasting_trouble_is_named_and_not_cached(act, message, tries, scores, server):
    server.afterwards, slow = act, act in ("stall", "trickle")
    with pytest.raises(InputError, match=message):
        scores(f"retries=1,timeout={0.1 if slow else 600}")
    assert len(server.requests) == tries or slow
    server.afterwards = "answer"
    assert scores() == [1, 3, 2]


@pytest.fixture
def waits(monkeypatch):
    """The pauses between tries, which take no time."""
    seconds = []

    class Event(threading.Event):
        wait = seconds.append

    monkeypatch.setattr(retries, "threading", SimpleNamespace(Event=Event))
    return seconds


@pytest.mark.filterwarnings("ignore:trying again")
@pytest.mark.parametrize(("status", "seconds"), [(429, 183), (503, 15)])
def test_by_default_it_outlasts_a_limit_by_the_minute(status, seconds, server, waits):
    server.afterwards = status
    with pytest.raises(InputError, match=str(status)):
        rerank(build_system(rankers=f"service:url={server.url}"), THREADS)
    assert sum(waits) == seconds


@pytest.mark.filterwarnings("ignore:trying again")
def test_it_waits_as_long_as_it_is_asked_to(scores, server, waits, monkeypatch):
    monkeypatch.setattr(http_errors, "time", SimpleNamespace(time=lambda: 0))
    asked = ["Thu, 01 Jan 1970 00:00:40 GMT", "2.5", "soon", "nan", "9999"]
    server.script = [(429, "", {"Retry-After": each}) for each in asked]
    assert scores() == [1, 3, 2]
    assert waits == [40, 2.5, 0.04, 0.08, 60]


@pytest.mark.parametrize(
    "refusal",
    [
        [500, {"error": {"message": "input is too large to process. increase the batch size"}}],
        [400, {"message": "This model's maximum context length is 512 tokens"}],
        [413, "Failed to buffer the request body"],
    ],
)
def test_only_the_document_that_is_too_long_is_cut(refusal, scores, server):
    server.afterwards = refusal
    with pytest.warns(UserWarning, match="1 pair was too long"):
        cut = scores("", make_threads(("q", ["a" * 499, "b" * 1_600, "c", "d" * 450])))
    assert cut == [499, 400, 1, 450]


def test_no_redirect_or_proxy_takes_the_text_elsewhere(scores, server, monkeypatch):
    with standing_in(by_length) as elsewhere:
        for variable in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(variable, elsewhere.url)
        monkeypatch.setenv("no_proxy", "")
        server.script = [(307, "", {"Location": elsewhere.url})]
        with pytest.raises(InputError, match="redirects are not followed"):
            scores()
        assert scores() == [1, 3, 2]
        assert elsewhere.requests == []


def test_keys_come_from_the_environment_and_stay_out_of_files(cli, server, tmp_path, monkeypatch):
    monkeypatch.setenv("CQARANK_SERVICE_KEY", "first-secret")
    monkeypatch.setenv("CQARANK_SERVICE_KEY_JINA", "second-secret")
    for option, key in [("", "first-secret"), ("key=jina,model=m", "second-secret")]:
        spec = f"--ranker=service:url={server.url},{option}"
        assert (
            cli("rerank", ARABIC, spec).code == cli("train", ARABIC, spec, "-o", tmp_path).code == 0
        )
        assert server.requests[-1].headers["Authorization"] == f"Bearer {key}"
        assert "secret" not in (tmp_path / MANIFEST).read_text()
    login = server.url.replace("//", "//me:secret@")
    cli("rerank", ARABIC, f"--ranker=service:url={login}").refused("CQARANK_SERVICE_KEY")


def test_a_recipe_or_a_model_sends_nothing_on_its_own_word(cli, server, tmp_path, example):
    members = ["--ranker", f"service:url={server.url}", "--ranker=bm25", "--no-cache"]
    recipe, model = tmp_path / "recipe.toml", tmp_path / "model"
    name = f"--include=service:url={server.url}"
    assert cli("search", ARABIC, *members, name, "--folds=2", "-o", recipe).code == 0
    assert cli("train", ARABIC, *members, "-o", model).code == 0
    server.requests.clear()
    for choice in (["--recipe", recipe], ["--model", model]):
        cli("rerank", ARABIC, *choice).refused(server.url, "--service URL")
    cli("train", ARABIC, "--recipe", recipe, "-o", tmp_path / "other").refused("--service URL")
    with pytest.raises(InputError, match="--service URL"):
        cqarank.rerank(ARABIC, load_model(model))
    changed = build_system(rankers="service:url=http://127.0.0.1:1")
    changed.url = server.url
    with pytest.raises(InputError, match="--service URL"):
        rerank(changed, example.threads)
    assert server.requests == []
    for choice in (["--recipe", recipe], ["--model", model]):
        assert cli("rerank", ARABIC, *choice, "--service", server.url, "--no-cache").code == 0
    assert len(server.requests) == 2 * len(example.threads)


def test_the_command_s_address_replaces_a_recipe_s(cli, server, tmp_path):
    recipe = tmp_path / "recipe.toml"
    with standing_in(by_length) as former:
        for member in ("service", f"service:url={former.url}"):
            recipe.write_text(f"members = {json.dumps([member, 'bm25'])}")
            assert cli("rerank", ARABIC, "--recipe", recipe, "--service", server.url).code == 0
        recipe.write_text(f'members = ["service:url={server.url}", "service:url={former.url}"]')
        cli("rerank", ARABIC, "--recipe", recipe, "--service", server.url).refused(former.url)
        assert former.requests == []
    assert "no effect" in cli("rerank", ARABIC, "--ranker=bm25", "--service", server.url).err


@pytest.mark.parametrize("url", ["", "localhost:8000", "file:///x", "http://", "http://a:b/"])
def test_a_bad_address_is_refused(url, cli):
    cli("rerank", ARABIC, f"--ranker=service:url={url}").refused("needs an address")
