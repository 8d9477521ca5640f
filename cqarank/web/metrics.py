"""Figures for Prometheus. The listener counts the requests of all the workers.

Labels come from a fixed list, so that no part of a request can end up in one.
"""

import time
from collections.abc import Collection

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cqarank.web.workers import WORKBENCH_PREFIX, Workers

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class Metrics:
    def __init__(self, workers: Workers, routes: Collection[str]) -> None:
        self._routes, self._registry = routes, CollectorRegistry()
        self._requests = Counter(
            "cqarank_requests", "Requests answered", ["route", "status"], registry=self._registry
        )
        self._seconds = Histogram(
            "cqarank_request_seconds",
            "From a request's arrival to its reply, with its wait for a worker",
            ["route"],
            registry=self._registry,
            buckets=_BUCKETS,
        )
        for name, about, read in [
            ("workers", "Worker processes", lambda: len(workers.all)),
            (
                "busy_workers",
                "Workers that are answering",
                lambda: len(workers.all) - len(workers.idle),
            ),
            ("waiting_requests", "Requests that wait for a worker", lambda: len(workers.waiting)),
            (
                "worker_restarts",
                "Workers that died",
                lambda: sum(w.starts - 1 for w in workers.all),
            ),
        ]:
            Gauge(f"cqarank_{name}", about, registry=self._registry).set_function(read)

    def page(self) -> Response:
        return Response(generate_latest(self._registry), media_type="text/plain; version=0.0.4")

    def counting(self, app: ASGIApp) -> ASGIApp:
        async def counted(scope: Scope, receive: Receive, send: Send) -> None:
            started, route = time.perf_counter(), self._route(scope.get("path", ""))

            async def send_counted(message: Message) -> None:
                if message["type"] == "http.response.start":
                    self._requests.labels(route, message["status"]).inc()
                    self._seconds.labels(route).observe(time.perf_counter() - started)
                await send(message)

            await app(scope, receive, send_counted)

        return counted

    def _route(self, path: str) -> str:
        if path in self._routes:
            return path
        return "/workbench" if path.startswith(WORKBENCH_PREFIX) else "other"
