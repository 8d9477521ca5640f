"""The listener's routes. It hands all work to the workers, and parses no request itself."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from cqarank import limits
from cqarank.web.description import description, needs_token, posted_paths
from cqarank.web.guard import BOX_SCRIPT, TOKEN_VARIABLE, VISITOR, Guard
from cqarank.web.metrics import Metrics
from cqarank.web.visitors import Visitors
from cqarank.web.workers import Call, HttpReply, Workers

_SHARED = Path(__file__).parent / "static" / "shared"
_BOX = Path(__file__).parent / "static" / "box.js"
# Visitors are turned away from a longer queue, so that a crowd cannot hold up the back end.
_LONGEST_QUEUE = 50
_SCOPE = ("type", "asgi", "http_version", "method", "scheme", "path", "query_string", "headers")
_HEALTH_SECONDS = 0.02
# As Text Embeddings Inference describes itself. Dify accepts no server that does not.
_INFO = {
    "model_id": "cqarank",
    "model_type": {"reranker": {"id2label": {"0": "LABEL_0"}, "label2id": {"LABEL_0": 0}}},
    "max_client_batch_size": limits.CANDIDATES_PER_THREAD,
    "max_input_length": limits.TEXT_CHARACTERS,
}


def create_app(
    workers: Workers,
    hosts: frozenset[str],
    token: str | None,
    visitors: Visitors | None = None,
    *,
    workbench: bool,
) -> ASGIApp:
    async def api(request: Request) -> Response:
        path, visitor = request.scope["path"], request.scope[VISITOR]
        if token is None and needs_token(path):
            raise HTTPException(403, f"{path} needs a token; serve with {TOKEN_VARIABLE} set")
        call = Call(path, await request.body(), visitor=visitor)
        if visitor and len(workers.waiting) >= _LONGEST_QUEUE:
            raise HTTPException(429, "the server is busy; try again", {"Retry-After": "2"})
        return _response(await workers.answer(call))

    async def bench(request: Request) -> Response:
        scope = {key: request.scope[key] for key in _SCOPE}
        return _response(await workers.answer(Call(scope["path"], await request.body(), scope)))

    async def figures(_: Request) -> Response:
        return metrics.page()

    app = Starlette(exception_handlers={HTTPException: _refuse, ClientDisconnect: _refuse})
    app.router.redirect_slashes = False
    metrics = Metrics(workers, description()["paths"])
    for path in posted_paths():
        app.add_route(path, api, ["POST"])
    if visitors:
        cached = {"Cache-Control": "max-age=600"}
        app.add_route(BOX_SCRIPT, lambda _: FileResponse(_BOX, headers=cached))
        app.add_route("/ask", lambda _: Response(status_code=204), ["OPTIONS"])
    app.add_route("/health", _Health(workers).answer)
    app.add_route("/info", lambda _: JSONResponse(_INFO))
    app.add_route("/metrics", figures)
    app.add_route("/openapi.json", lambda _: JSONResponse(description()))
    app.add_route("/docs", lambda _: FileResponse(_SHARED / "docs.html"))
    app.mount("/static/shared", StaticFiles(directory=_SHARED))
    for path in ("/", "/static/workbench/{_:path}", "/workbench/{_:path}") if workbench else ():
        app.add_route(path, bench, ["GET", "POST"])
    return metrics.counting(Guard(app, hosts, token, visitors))


class _Health:
    """What an idle worker says at once, or else what one said last."""

    def __init__(self, workers: Workers) -> None:
        self._workers, self._last = workers, workers.all[0].exchange(Call("/health"))
        self._asking: asyncio.Task[None] | None = None

    async def answer(self, _: Request) -> Response:
        if self._workers.idle and (self._asking is None or self._asking.done()):
            self._asking = asyncio.create_task(self._ask())
            await asyncio.wait([self._asking], timeout=_HEALTH_SECONDS)
        return _response(self._last)

    async def _ask(self) -> None:
        self._last = await self._workers.answer(Call("/health"))


def _response(reply: HttpReply) -> Response:
    async def parts() -> AsyncIterator[bytes]:
        for part in reply.parts:
            yield part
            await asyncio.sleep(0)

    long = len(reply.parts) > 1
    response = StreamingResponse(parts()) if long else Response(b"".join(reply.parts))
    response.status_code, response.raw_headers = reply.status, list(reply.headers)
    return response


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"detail": error.detail}, error.status_code, error.headers)
    return Response(status_code=400)
