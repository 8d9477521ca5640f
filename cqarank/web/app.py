"""The routes. Those of the API are described in openapi.yaml."""

from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path

import yaml
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from cqarank.formats.records import parse_json
from cqarank.web.guard import Guard, host_names
from cqarank.web.replies import refuse_malformed, reply
from cqarank.web.workbench_routes import add_workbench
from cqarank.workbench.serving import REQUEST, Service
from cqarank.workbench.workbench import Workbench

_HERE = Path(__file__).parent
_STATIC = _HERE / "static"


def create_app(
    service: Service, workbench: Workbench | None = None, hosts: Iterable[str] = ()
) -> FastAPI:
    """The API alone, unless there is a workbench. `hosts` are the names to answer to."""
    # FastAPI's own page of docs would load its scripts from the internet.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_middleware(Guard, hosts=host_names(hosts))
    app.exception_handler(RequestValidationError)(refuse_malformed)
    app.add_exception_handler(ClientDisconnect, lambda *_: Response(status_code=400))
    _add_api(app, service)
    if workbench:
        add_workbench(app, workbench)
    return app


def _add_api(app: FastAPI, service: Service) -> None:
    for answer in (service.rerank, service.explain, service.types, service.qtype, service.ask):
        app.add_route(f"/{answer.__name__}", _posted(answer), ["POST"])
    health = service.health()
    description = yaml.safe_load((_HERE / "openapi.yaml").read_bytes())
    app.add_route("/health", lambda _: JSONResponse(health))
    app.add_route("/openapi.json", lambda _: JSONResponse(description))
    app.add_route("/docs", lambda _: FileResponse(_STATIC / "shared" / "docs.html"))
    app.mount("/static/shared", StaticFiles(directory=_STATIC / "shared"))


def _posted(answer: Callable[[object], object]) -> Callable[[Request], Awaitable[Response]]:
    """The body is read by the same code as a line of a JSON Lines file."""

    async def endpoint(request: Request) -> Response:
        body = await request.body()
        return await reply(lambda: answer(parse_json(body, REQUEST)))

    return endpoint
