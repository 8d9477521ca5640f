"""The listener's routes. It serves the static files, and hands all other work to the workers."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from cqarank.web.api_routes import API
from cqarank.web.description import description
from cqarank.web.guard import BOX_SCRIPT, TOKEN_VARIABLE, VISITOR, Guard
from cqarank.web.metrics import Metrics
from cqarank.web.visitors import Visitors
from cqarank.web.workers import HEALTH, WORKBENCH_PREFIX, Call, HttpReply, Workers

_STATIC = Path(__file__).parent / "static"
# Visitors are turned away from a longer queue, so that a crowd cannot hold up the back end.
_LONGEST_QUEUE = 50
_HEALTH_WAIT_SECONDS = 0.02


def create_app(
    workers: Workers,
    hosts: frozenset[str],
    token: str | None,
    visitors: Visitors | None = None,
    *,
    workbench: bool,
) -> ASGIApp:
    async def hand_over(request: Request) -> Response:
        path, visitor = request.scope["path"], request.scope[VISITOR]
        method = "POST" if request.method == "POST" else "GET"
        route = API.get((method, path))
        if route and route.needs_token and token is None:
            raise HTTPException(403, f"{path} needs a token; serve with {TOKEN_VARIABLE} set")
        query = None if route else dict(request.query_params)
        call = Call(method, path, await request.body(), query, visitor)
        if visitor and len(workers.waiting) >= _LONGEST_QUEUE:
            raise HTTPException(429, "the server is busy; try again", {"Retry-After": "2"})
        return _response(await workers.answer(call))

    async def metrics_page(_: Request) -> Response:
        return metrics.page()

    app = Starlette(exception_handlers={HTTPException: _refuse, ClientDisconnect: _refuse})
    app.router.redirect_slashes = False
    metrics = Metrics(workers, {"/metrics", *(path for _, path in API)})
    for method, path in API:
        app.add_route(path, _Health(workers).answer if path == "/health" else hand_over, [method])
    app.add_route("/metrics", metrics_page)
    app.add_route("/openapi.json", lambda _: JSONResponse(description()))
    app.add_route("/docs", lambda _: FileResponse(_STATIC / "shared" / "docs.html"))
    app.mount("/static/shared", StaticFiles(directory=_STATIC / "shared"))
    if visitors:
        cached = {"Cache-Control": "max-age=600"}
        app.add_route(BOX_SCRIPT, lambda _: FileResponse(_STATIC / "box.js", headers=cached))
        app.add_route("/ask", lambda _: Response(status_code=204), ["OPTIONS"])
    if workbench:
        app.add_route("/", lambda _: FileResponse(_STATIC / "workbench" / "index.html"))
        app.mount("/static/workbench", StaticFiles(directory=_STATIC / "workbench"))
        app.add_route(WORKBENCH_PREFIX + "{_:path}", hand_over, ["GET", "POST"])
    return metrics.counting(Guard(app, hosts, token, visitors))


class _Health:
    """Asks an idle worker. While none answers at once, it repeats the last reply that it had."""

    def __init__(self, workers: Workers) -> None:
        self._workers, self._last = workers, workers.all[0].first_health
        self._asking: asyncio.Task[None] | None = None

    async def answer(self, _: Request) -> Response:
        if self._workers.idle and (self._asking is None or self._asking.done()):
            self._asking = asyncio.create_task(self._ask())
            await asyncio.wait([self._asking], timeout=_HEALTH_WAIT_SECONDS)
        return _response(self._last)

    async def _ask(self) -> None:
        self._last = await self._workers.answer(HEALTH)


def _response(reply: HttpReply) -> Response:
    async def parts() -> AsyncIterator[bytes]:
        for part in reply.parts:
            yield part
            await asyncio.sleep(0)  # Other requests get their turn between the parts.

    if len(reply.parts) == 1:
        return Response(reply.parts[0], reply.status, reply.headers, "application/json")
    headers = {"Content-Length": str(sum(map(len, reply.parts))), **(reply.headers or {})}
    return StreamingResponse(parts(), reply.status, headers, "application/json")


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"detail": error.detail}, error.status_code, error.headers)
    return Response(status_code=400)
