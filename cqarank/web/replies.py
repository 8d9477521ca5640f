"""Doing a request's work, and turning its result or its error into a reply."""

import json
import sys
import traceback
import warnings
from collections.abc import Callable
from string import punctuation
from typing import TYPE_CHECKING
from urllib.parse import quote

from starlette.responses import Response

from cqarank.errors import InputError, InputWarning
from cqarank.remote.errors import ServiceError
from cqarank.workbench.serving import NotServedError
from cqarank.workbench.workspace import ChangedError, ReadOnlyError

if TYPE_CHECKING:
    from fastapi.exceptions import RequestValidationError

WARNING_HEADER = "Cqarank-Warning"

_STATUS = {
    ReadOnlyError: 403,
    NotServedError: 404,
    ChangedError: 409,
    ServiceError: 502,
    InputError: 400,
}


async def reply(work: Callable[[], object]) -> Response:
    """For the workbench's routes, which are asynchronous so as to stay in the worker's thread."""
    return respond(work)


async def refuse_malformed(_request: object, error: "RequestValidationError") -> Response:
    causes = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:5])
    return _json({"detail": "; ".join(causes)}, 400)


def respond(work: Callable[[], object]) -> Response:
    """Warnings and messages may quote the request, so they go to its sender and never to a log."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InputWarning)
        try:
            response = _json(work())
        except InputError as error:
            status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
            return _json({"detail": str(error)}, status)
        except Exception as error:
            frames = "".join(traceback.format_tb(error.__traceback__))
            print(f"{frames}error: {type(error).__name__} in a request", file=sys.stderr)
            return _json({"detail": "the server failed; its log has the place"}, 500)
    if notes := [str(each.message) for each in caught if each.category is InputWarning]:
        plain = punctuation.replace("%", " ")
        response.headers[WARNING_HEADER] = quote("; ".join(notes)[:300].strip(), plain)
    return response


def _json(value: object, status: int = 200) -> Response:
    body = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
    return Response(body, status, media_type="application/json")
