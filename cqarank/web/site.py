"""What a worker process holds, and how it answers a call."""

import asyncio
from collections.abc import Callable
from functools import partial

from starlette.types import ASGIApp, Message

from cqarank.formats.tabular.records import parse_json
from cqarank.web.description import description, refuse_unknown_fields
from cqarank.web.documents import rank_documents, rank_texts
from cqarank.web.replies import refuse_malformed, respond
from cqarank.web.workers import Call, HttpReply
from cqarank.workbench.request_fields import REQUEST
from cqarank.workbench.serving import Service
from cqarank.workbench.workbench import Workbench


class Site:
    def __init__(self, service: Service, workbench: Workbench | None = None) -> None:
        self.service = service
        self._workbench_routes = _routes_of(workbench) if workbench else None
        description()
        (workbench or service).warm()

    def __call__(self, call: Call) -> HttpReply:
        if call.scope and self._workbench_routes:
            return asyncio.run(_through(self._workbench_routes, call))
        health = call.path == "/health"
        response = respond(self.service.health if health else partial(self._answer, call))
        return HttpReply(response.status_code, response.raw_headers, [bytes(response.body)])

    def _answer(self, call: Call) -> object:
        """The body is read by the same code as a line of a JSON Lines file."""
        body = parse_json(call.body, REQUEST)
        if foreign := _foreign_form(call.path, body):
            return foreign(self.service.workspace.system, body)
        refuse_unknown_fields(call.path, body)
        if call.visitor:
            return self.service.ask_as_visitor(body)
        return getattr(self.service, call.path.removeprefix("/"))(body)


def _routes_of(workbench: Workbench) -> ASGIApp:
    from fastapi import FastAPI
    from fastapi.exceptions import RequestValidationError

    from cqarank.web.workbench_routes import add_workbench

    # FastAPI's own page of docs would load its scripts from the internet.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.exception_handler(RequestValidationError)(refuse_malformed)
    add_workbench(app, workbench)
    return app


def _foreign_form(path: str, body: object) -> Callable[..., object] | None:
    if path in ("/v1/rerank", "/v2/rerank"):
        return rank_documents
    if path != "/rerank" or not isinstance(body, dict) or "candidates" in body:
        return None
    return rank_texts if "texts" in body else rank_documents if "documents" in body else None


async def _through(app: ASGIApp, call: Call) -> HttpReply:
    """The whole reply of an ASGI application."""
    incoming: asyncio.Queue[Message] = asyncio.Queue()
    outgoing: list[Message] = []

    async def send(message: Message) -> None:
        outgoing.append(message)

    incoming.put_nowait({"type": "http.request", "body": call.body})
    await app(dict(call.scope or {}), incoming.get, send)
    start, *parts = outgoing
    return HttpReply(start["status"], start["headers"], [part["body"] for part in parts])
