"""The checks that every request passes first: its Host, its origin, its token and its size."""

import base64
import hmac
import os
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cqarank.errors import InputError
from cqarank.web.visitors import Visitors

BODY_BYTES, VISITORS_BODY_BYTES = 16 << 20, 8 << 10
BOX_SCRIPT = "/box.js"
VISITOR = "cqarank.visitor"
"""A key of the ASGI scope. It is true for a search box's request, which has no token."""
LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
TOKEN_VARIABLE = "CQARANK_TOKEN"

_TOO_LARGE = f"the request is over {BODY_BYTES >> 20} MB; send fewer or shorter texts"
_TOO_LARGE_FOR_VISITORS = f"the request is over {VISITORS_BODY_BYTES >> 10} KB; ask in fewer words"
# Authorization is not among the allowed headers, so no other site's page can send the token.
_CORS_HEADERS = {
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Content-Type",
    "Access-Control-Expose-Headers": "Retry-After",
    "Access-Control-Max-Age": "600",
    "Vary": "Origin",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# A browser cannot send a bearer token, but on seeing Basic it asks its user for a password.
_CHALLENGES = [(b"www-authenticate", b"Bearer"), (b"www-authenticate", b'Basic realm="cqarank"')]


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        hosts: frozenset[str],
        token: str | None = None,
        visitors: Visitors | None = None,
    ) -> None:
        """`hosts` are the names to answer to, besides localhost and the server's own address."""
        self.app, self.hosts, self._token, self._visitors = app, hosts, token, visitors

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers, received = Headers(scope=scope), 0
        scope[VISITOR] = visitor = self._is_visitor(scope, headers)
        limit = VISITORS_BODY_BYTES if visitor else BODY_BYTES
        too_large = _TOO_LARGE_FOR_VISITORS if visitor else _TOO_LARGE

        async def receive_counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                outgoing = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    outgoing.setdefault(name, value)
                if visitor:
                    outgoing.update(_CORS_HEADERS)
                    outgoing["Access-Control-Allow-Origin"] = headers["origin"]
                message["headers"] += _CHALLENGES if message["status"] == 401 else []
            await send(message)

        refusal = self._refusal(scope, headers)
        if not refusal and int(headers.get("content-length", 0)) > limit:
            refusal = _refused(413, too_large)
        await (refusal or self.app)(scope, receive_counted, send_guarded)

    def _is_visitor(self, scope: Scope, headers: Headers) -> bool:
        return (
            self._visitors is not None
            and scope["path"] == "/ask"
            and headers.get("origin") in self._visitors.origins
            and not self._is_authorised(headers)
        )

    def _refusal(self, scope: Scope, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "")
        # This stops DNS rebinding, in which another site's name is made to point here.
        if _name_in(f"//{host}") not in {*LOOPBACK, *self.hosts, scope["server"][0]}:
            cause = f"the Host {host!r} is not this server's; serve with --allow-host NAME"
            return _refused(403, cause)
        if self._visitors and scope[VISITOR]:
            if wait := self._visitors.seconds_to_wait(scope["client"][0]):
                cause = f"over {self._visitors.rate:,} requests in a minute; wait {wait} seconds"
                return _refused(429, cause, {"Retry-After": str(wait)})
            return None
        if scope["method"] not in ("GET", "HEAD") and self._from_another_site(headers, host):
            cause = "the request comes from another site's page (Origin); call from a server"
            box = ", or name the site with --box-origin and send no token"
            return _refused(403, cause + box * (scope["path"] == "/ask"))
        is_open = scope["path"] == "/health" or (self._visitors and scope["path"] == BOX_SCRIPT)
        if not (is_open or self._is_authorised(headers)):
            cause = "send the server's token, as Authorization: Bearer TOKEN or as a password"
            return _refused(401, cause)
        return None

    def _is_authorised(self, headers: Headers) -> bool:
        if self._token is None:
            return True
        scheme, _, credentials = headers.get("authorization", "").partition(" ")
        given = credentials.strip().encode() if scheme.lower() == "bearer" else b""
        if scheme.lower() == "basic":
            with suppress(ValueError):
                given = base64.b64decode(credentials).partition(b":")[2]
        return hmac.compare_digest(given, self._token.encode())

    def _from_another_site(self, headers: Headers, host: str) -> bool:
        if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return True
        origin = headers.get("origin")
        if origin is None or origin.partition("://")[2].lower() == host.lower():
            return False
        # A proxy may have replaced the Host or dropped its port, so an allowed name passes.
        # Without a proxy, the same name on another port is another site.
        name = _name_in(origin)
        proxied = name != _name_in(f"//{host}") or headers.get("sec-fetch-site") == "same-origin"
        return not (proxied and name in self.hosts - LOOPBACK)


def read_token() -> str | None:
    """An empty token is refused. A script's failed substitution must not open the server."""
    if TOKEN_VARIABLE not in os.environ:
        return None
    token = os.environ[TOKEN_VARIABLE].strip()
    if not (token and token.isascii() and token.isprintable()):
        raise InputError(f"{TOKEN_VARIABLE} is empty or not plain ASCII; set a token, or unset it")
    return token


def host_names(written: Iterable[str]) -> frozenset[str]:
    """The bare names in "forum.example", "forum.example:8443" or "https://forum.example/"."""
    names = set()
    for text in written:
        name = _name_in(text if "//" in text else f"//{text}")
        if not name or "*" in name:
            raise InputError(f"{text!r} is no host name; give each in full, as in forum.example")
        names.add(name)
    return frozenset(names)


def _refused(status: int, cause: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": cause}, status, headers)


def _name_in(url: str) -> str | None:
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    return None if parts.username is not None else parts.hostname
