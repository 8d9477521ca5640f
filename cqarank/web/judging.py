"""The server of the judging page."""

import os
import sys
import webbrowser
from collections.abc import Iterable
from pathlib import Path
from threading import Thread

from pydantic import BaseModel, StrictInt, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.staticfiles import StaticFiles

from cqarank.errors import InputError, warn
from cqarank.web.guard import TOKEN_VARIABLE, Guard, host_names, read_token
from cqarank.web.listening import answer, is_local, listen, url_name
from cqarank.web.request_errors import in_words, parse_body
from cqarank.workflows.labelling.session import Session

_STATIC = Path(__file__).parent / "static"


class _Ticket(BaseModel):
    ticket: str


class _Grade(_Ticket):
    grade: StrictInt


def serve_page(session: Session, host: str, port: int, names: Iterable[str], browse: bool) -> None:
    """Print the page's address, open it in a browser if `browse`, and answer until stopped."""
    hosts, token = host_names([url_name(host), *names]), read_token()
    with listen(host, port) as listener:
        if not (token or is_local(listener)):
            warn(f"the texts and the labels are open to the network; set {TOKEN_VARIABLE}")
        address, state = f"http://{url_name(host)}:{listener.getsockname()[1]}/", session.state()
        print(
            f"Serving on {address}\n{state['done']:,} of {state['total']:,} pairs are judged. Each "
            f"verdict is saved in {session.labels.path} at once. Stop with Ctrl+C.",
            file=sys.stderr,
        )
        # Over SSH, a browser would open on the wrong machine, or take over the terminal.
        if browse and sys.stderr.isatty() and "SSH_CONNECTION" not in os.environ:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        answer(Guard(_application(session), hosts, token), listener)


def _application(session: Session) -> Starlette:
    """The routes are asynchronous, so that requests change the file one at a time."""

    async def state(_: Request) -> Response:
        return JSONResponse(session.state())

    async def verdict(request: Request) -> Response:
        body = _Grade.model_validate(parse_body(await request.body()))
        session.give(body.ticket, body.grade)
        return await state(request)

    async def undo(request: Request) -> Response:
        session.undo(_Ticket.model_validate(parse_body(await request.body())).ticket)
        return await state(request)

    app = Starlette(
        exception_handlers=dict.fromkeys([InputError, ValidationError, HTTPException], _refuse)
    )
    app.add_route("/", lambda _: FileResponse(_STATIC / "judge" / "index.html"))
    app.add_route("/state", state)
    app.add_route("/verdict", verdict, ["POST"])
    app.add_route("/undo", undo, ["POST"])
    for folder in ("shared", "judge"):
        app.mount(f"/static/{folder}", StaticFiles(directory=_STATIC / folder))
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"detail": error.detail}, error.status_code, error.headers)
    detail = in_words(error) if isinstance(error, ValidationError) else str(error)
    return JSONResponse({"detail": detail}, 400)
