"""Workers, health, metrics and the token."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from tests.stand_ins import standing_in
from tests.support import wait_for

parser = pytest.importorskip("prometheus_client.parser")

THREAD = {"query": "secret fever", "candidates": [{"id": "7", "question": "a secret fever"}]}


def figures(server):
    families = parser.text_string_to_metric_families(server.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return {(sample.name, *sample.labels.values()): sample.value for sample in samples}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def equal_scores(_, request, __):
    indices = range(len(request.fields["documents"]))
    return 200, {"results": [{"index": index, "relevance_score": 1} for index in indices]}


@pytest.fixture
def service():
    with standing_in(equal_scores) as service:
        yield service


def workers_of(server):
    children = psutil.Process(server.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@contextmanager
def frozen(workers):
    """As busy as a process can be: nothing in it runs."""
    for worker in workers:
        worker.suspend()
    try:
        yield
    finally:
        for worker in filter(psutil.Process.is_running, workers):
            worker.resume()


def test_health_and_metrics_answer_while_every_worker_is_busy(serve):
    server = serve("--ranker=bm25", "--workers=2")
    alone, workers = server.post("/rerank", json=THREAD).json(), workers_of(server)
    assert len(workers) == figures(server)["cqarank_workers",] == 2
    with ThreadPoolExecutor(6) as clients:
        with frozen(workers):
            replies = clients.map(lambda _: server.post("/rerank", json=THREAD).json(), range(5))
            wait_for(lambda: figures(server)["cqarank_waiting_requests",] == 3)
            overview = clients.submit(server.get, "/workbench/overview")
            assert figures(server)["cqarank_busy_workers",] == 2
            assert server.get("/health").json()["status"] == "ok"
        assert list(replies) == [alone] * 5
        assert overview.result().status_code == 200
    server.post("/rerank", json=THREAD | {"secret": 1})
    server.get("/secret?secret")
    server.get("/workbench/secret")
    server.request("SEARCH", "/rerank")
    counted = figures(server)
    assert counted["cqarank_requests_total", "/rerank", "200"] == 6
    assert counted["cqarank_requests_total", "/rerank", "400"] == 1
    assert counted["cqarank_requests_total", "other", "404"] == 1
    assert counted["cqarank_request_seconds_count", "/rerank"] == 8
    assert "secret" not in server.get("/metrics").text
    server.stop()
    wait_for(lambda: all(map(has_ended, workers)))


def test_a_worker_that_dies_fails_one_request_and_is_replaced(service, serve):
    """The service's stall shows that the worker has taken the request."""
    server = serve(f"--ranker=service:url={service.url},timeout=600", "--api-only")
    [worker], service.script = workers_of(server), ["stall"]
    with ThreadPoolExecutor(1) as client:
        doomed = client.submit(server.post, "/rerank", json=THREAD)
        wait_for(service.stalled.is_set)
        assert figures(server)["cqarank_busy_workers",] == 1
        assert server.get("/health").status_code == 200
        worker.kill()
        assert doomed.result().status_code == 503
    assert server.post("/rerank", json=THREAD).status_code == 200
    assert figures(server)["cqarank_worker_restarts",] == 1
    [worker] = workers_of(server)
    os.kill(server.pid, 9)
    wait_for(lambda: has_ended(worker))


def test_a_token_guards_every_route_but_health(serve, monkeypatch):
    monkeypatch.setenv("CQARANK_TOKEN", "made-up\n")
    server = serve("--ranker=bm25")
    pages = ["/", "/docs", "/openapi.json", "/static/shared/dom.js", "/workbench/rules", "/health/"]
    wrong = [
        "",
        "Bearer",
        "Bearer made-u",
        "Bearer made-upp",
        "made-up",
        "Basic made-up",
        "Basic é",
    ]
    described = server.get("/openapi.json", auth=("anyone", "made-up")).json()["paths"]
    for path in {*described, *pages} - {"/health"}:
        for method in ("GET", "POST"):
            assert server.request(method, path).status_code == 401
    for header in wrong:
        reply = server.get("/metrics", headers={"Authorization": header.encode()})
        assert reply.status_code == 401
        assert reply.headers["WWW-Authenticate"] == 'Bearer, Basic realm="cqarank"'
    assert server.get("/health").status_code == 200
    assert server.post(
        "/rerank", json=THREAD, headers={"Authorization": "bearer made-up"}
    ).is_success
    assert server.get("/workbench/rules", auth=("anyone", "made-up")).is_success
    assert "made-up" not in server.stop()


def test_an_empty_token_does_not_open_the_server(cli, monkeypatch):
    monkeypatch.setenv("CQARANK_TOKEN", " ")
    cli("serve", "--ranker=bm25").refused("CQARANK_TOKEN is empty")


def test_what_stops_the_workers_is_told_once(cli, tmp_path):
    (tmp_path / "ar").mkdir()
    (tmp_path / "ar" / "own.yaml").write_text("questions: [{id: x}]")
    cli("serve", "--ranker=rules", "--rules", tmp_path, "--workers=2").refused("own.yaml, line 1")
