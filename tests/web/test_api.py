import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

import cqarank
from cqarank.formats.json_lines import json_line, thread_objects
from cqarank.workflows.question_types import read_labelled, save_type_model, train_types
from tests.support import ARABIC, ENGLISH, ROOT
from tests.web.replies import check_described, refused

THREAD = {"id": "1", "query": "fever", "candidates": [{"id": "7", "question": "a fever"}]}
QUESTION = "ما علاج الصداع النصفي؟"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved")
    cqarank.index(ARABIC, path / "index")
    save_type_model(train_types(read_labelled(ROOT / "examples/questions.csv")), path / "qtype")
    return path


@pytest.fixture(scope="module")
def api(serve_for_module, saved):
    extras = "--index", saved / "index", "--qtype", saved / "qtype"
    return serve_for_module("--api-only", "--allow-host=Forum.example", *extras)


def test_a_thread_gets_the_scores_of_a_file_that_holds_it_alone(api, cli, example, tmp_path):
    for thread in [*thread_objects(example), THREAD, THREAD | {"candidates": []}]:
        (tmp_path / "one.jsonl").write_text(json_line(thread), "utf-8")
        expected = cli("rerank", tmp_path / "one.jsonl", "--format", "jsonl").json()
        assert api.post("/rerank", json=thread).json() == expected


def test_a_long_reply_arrives_whole(api):
    thread = THREAD | {"query": "صداع، " * 20_000}
    reply = api.post("/explain", json=thread)
    assert int(reply.headers["Content-Length"]) == len(reply.content) > 1 << 20
    assert reply.json()["query"] == thread["query"].strip()


def test_a_thread_needs_no_id(api):
    unnamed = {"query": THREAD["query"], "Candidates": THREAD["candidates"]}
    facts = {"votes": 3, "accepted": True, "by_asker": False, "facts": {"views": 9}}
    known = THREAD | {"candidates": [THREAD["candidates"][0] | facts]}
    assert api.post("/rerank", json=known).status_code == 200
    for path in ("/rerank", "/explain"):
        assert api.post(path, json=unnamed).json() == api.post(path, json=THREAD).json()


def test_null_is_a_field_s_default_and_a_byte_order_mark_is_skipped(api):
    nulls = dict.fromkeys(["like", "top", "offset", "where", "exclude", "partial", "min_score"])
    body = json.dumps({"question": QUESTION} | nulls).encode("utf-8-sig")
    expected = api.post("/ask", json={"question": QUESTION}).json()["candidates"]
    assert api.post("/ask", content=body).json()["candidates"] == expected


def test_a_model_gives_the_commands_scores_and_is_read_once(serve, cli, example, tmp_path):
    assert cli("train", ARABIC, "-o", tmp_path / "model").code == 0
    lines = cli("rerank", ARABIC, "--model", tmp_path / "model", "--format", "jsonl").out
    server = serve("--model", tmp_path / "model")
    (tmp_path / "model").rename(tmp_path / "gone")
    for thread, line in zip(thread_objects(example), lines.splitlines(), strict=True):
        got = server.post("/rerank", json=thread).json()["candidates"]
        assert got == [pytest.approx(each, abs=1e-12) for each in json.loads(line)["candidates"]]
    draft = {"file": "ar/new.yaml", "text": ""}
    refused(server.post("/workbench/rules/save", json=[draft]), 403, "a model keeps")


def test_types_and_answers_are_the_commands(api, cli, saved, tmp_path):
    body = {"question": QUESTION}
    by_rules = api.post("/types", json=body).json()
    assert by_rules["types"] == ["treatment"]
    assert by_rules.items() <= cli("rules", "explain", QUESTION, "--json").json().items()
    (tmp_path / "q.csv").write_text(f"question\n{QUESTION}\n", "utf-8")
    [predicted] = cli("qtype", "predict", saved / "qtype", tmp_path / "q.csv", "--json").json()
    assert api.post("/qtype", json=body).json().items() <= predicted.items()
    asked = cli("ask", saved / "index", QUESTION, "--top", 2, "--json").json()
    assert api.post("/ask", json=body | {"top": 2}).json() == asked


def test_the_openapi_description_is_true(api):
    for path in ("/update", "/duplicates", "/feedback"):
        refused(api.post(path, json={}), 403, "serve with CQARANK_TOKEN set")
    description = api.get("/openapi.json").json()
    paths = set(description["paths"]) - {"/update", "/duplicates", "/feedback", "/metrics"}
    assert paths >= {"/rerank", "/explain", "/types", "/qtype", "/ask", "/health", "/v2/rerank"}
    for path in paths:
        check_described(api, path)
    check_described(api, "/rerank", {"query": "fever", "texts": ["a fever"], "return_text": True})
    check_described(api, "/rerank", {"query": "fever", "documents": ["a fever"]})
    schemas = description["components"]["schemas"]
    for name, field in [("Ask", "top"), ("FoundPost", "answer"), ("Health", "revision")]:
        assert schemas[name]["properties"][field]["description"].endswith(".")


def test_clients_at_once_each_get_their_own_answer(api):
    threads = [json.loads(line) for line in ENGLISH.read_text("utf-8").splitlines()]
    alone = [api.post("/rerank", json=thread).json() for thread in threads]
    with ThreadPoolExecutor(8) as clients:
        together = clients.map(lambda thread: api.post("/rerank", json=thread).json(), threads * 5)
        assert list(together) == alone * 5


@pytest.mark.parametrize(
    ("path", "body", "phrase"),
    [
        ("/rerank", b"", "broken JSON"),
        ("/rerank", b'{"id": "1",', "broken JSON"),
        ("/rerank", '{"query": "صداع"}'.encode("cp1256"), "UTF-8"),
        ("/rerank", b"[" * 100_000, "recursion limit"),
        ("/rerank", [], "JSON object"),
        ("/rerank", {"id": 1, "candidates": []}, '"query"'),
        ("/rerank", THREAD | {"candidates": "x"}, "must be a list"),
        ("/rerank", THREAD | {"query": "\ud83d"}, "surrogate"),
        ("/rerank", THREAD | {"query": "a" * 1_000_001}, "1,000,000 characters"),
        ("/explain", THREAD | {"candidates": THREAD["candidates"] * 5001}, "5,000 candidates"),
        ("/types", {}, '"question"'),
        ("/types", {"text": "x"}, "unknown field 'text'"),
        ("/rerank", THREAD | {"top_n": 1}, "unknown field 'top_n'"),
        (
            "/explain",
            THREAD | {"candidates": [{"id": 1, "question": "", "anser": ""}]},
            "'answer'?",
        ),
        ("/ask", {"question": "x", "tpo": 3}, "did you mean 'top'?"),
        ("/ask", {"question": "x", "where": {"id": "\ud83d"}}, "surrogate"),
        ("/ask", {"question": "x", "where": ["created>\ud83d"]}, "surrogate"),
        ("/v1/rerank", {"query": "x"}, '"documents"'),
        ("/v1/rerank", {"documents": []}, '"query"'),
        ("/v2/rerank", {"query": "x", "documents": ["x"], "top_n": -1}, '"top_n"'),
        ("/v2/rerank", {"query": "x", "documents": [{"image": "x"}]}, '"text"'),
        ("/v2/rerank", {"query": "x", "documents": [["x"]]}, "must be a string"),
        ("/v2/rerank", {"query": "x", "documents": ["x"] * 5001}, "5,000 candidates"),
        ("/rerank", {"query": "x", "texts": "x"}, '"texts" must be a list'),
        ("/qtype", {"question": " "}, '"question"'),
        ("/ask", {"question": "x", "top": 1.5}, "whole number"),
        ("/ask", {"question": "x", "top": 0}, '"top" must be greater than or equal to 1'),
        ("/ask", {"top": 3}, 'give either "question"'),
        ("/ask", {"question": "x", "where": 3}, '"where" must be an object, or a list'),
        ("/ask", {"question": "x", "partial": 7}, '"partial" must be true or false'),
        ("/rerank", THREAD | {"candidates": [{"question": "x"}]}, '"id" of item 1 of "candidates"'),
        ("/rerank", THREAD | {"candidates": [THREAD["candidates"][0] | {"rank": "x"}]}, "position"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_request_is_told_why(api, path, body, phrase):
    content = body if isinstance(body, bytes) else json.dumps(body)
    refused(api.post(path, content=content), 400, phrase)


def test_an_oversized_request_is_refused_with_or_without_a_length(api):
    megabytes = [b" " * (1 << 20)] * 17
    refused(api.post("/rerank", content=b"".join(megabytes)), 413, "16 MB")
    refused(api.post("/rerank", content=iter(megabytes)), 413, "16 MB")


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        ({"Host": "localhost:1"}, None),
        ({"Host": "[::1]:1"}, None),
        ({"Host": "forum.example", "Origin": "https://forum.example"}, None),
        ({"Origin": "https://forum.example"}, None),
        ({"Host": "other.example"}, "Host"),
        ({"Host": "localhost.other.example"}, "Host"),
        ({"Host": "other.example@localhost"}, "Host"),
        ({"Host": "["}, "Host"),
        ({"Origin": "https://other.example"}, "Origin"),
        ({"Origin": "http://127.0.0.1:1"}, "Origin"),
        ({"Host": "forum.example", "Origin": "http://forum.example:81"}, "Origin"),
        ({"Origin": "null"}, "Origin"),
        ({"Sec-Fetch-Site": "cross-site"}, "another site"),
    ],
)
def test_only_its_own_hosts_and_pages_are_answered(api, headers, cause):
    reply = api.post("/rerank", json=THREAD, headers=headers)
    if cause:
        refused(reply, 403, cause)
    else:
        assert reply.status_code == 200


def test_api_only_has_no_workbench(api):
    assert api.base_url.host == "127.0.0.1"
    for path in ("/", "/workbench/rules", "/static/workbench/main.js"):
        assert api.get(path).status_code == 404
    assert api.post("/workbench/rules/save", json={}).status_code == 404
    assert api.get("/docs").status_code == 200


def test_nothing_of_a_request_is_kept_or_logged(serve, empty_cache):
    server = serve("--ranker", "lsi", "--ranker", "terms")
    twice = {"id": "سر", "query": "secret", "candidates": [{"id": "secret", "question": "x"}] * 2}
    reply = server.post("/rerank", json=twice)
    assert len(reply.json()["candidates"]) == 1
    assert "1 repeated" in reply.headers["Cqarank-Warning"]
    refused(server.post("/ask", json={"question": "secret"}), 404, "--index")
    refused(server.post("/qtype", json={"question": "secret"}), 404, "--qtype")
    refused(server.get("/workbench/threads?words=secret"), 404, "--threads")
    with socket.create_connection((server.base_url.host, server.base_url.port)) as leaving:
        leaving.sendall(
            b"POST /rerank HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nsec"
        )
    assert server.get("/health").json()["status"] == "ok"
    assert server.stop().splitlines() == [f"Serving on {server.base_url}/"]
    assert list(empty_cache.iterdir()) == []


def test_mistakes_in_the_command_stop_it_at_once(cli, api):
    cli("serve", "--api-only", "--threads", ARABIC).refused("--api-only")
    cli("serve", "--gold", ARABIC).refused("--threads")
    cli("serve", "--allow-host", "*").refused("no host name")
    cli("serve", "--ranker", "bm25:side=translation").refused("translation")
    cli("serve", "--port", api.base_url.port).refused("cannot listen", "--port")
