"""What every request passes first: whom it is addressed to, who sent it, and its size."""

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

BODY_BYTES = 16 << 20
LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
TOKEN_VARIABLE = "CQARANK_TOKEN"

_TOO_LARGE = f"the request is over {BODY_BYTES >> 20} MB; send fewer or shorter texts"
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
    def __init__(self, app: ASGIApp, hosts: frozenset[str], token: str | None = None) -> None:
        """`hosts` are the names that the server has, besides loopback's and its own address."""
        self.app, self.hosts, self._token = app, hosts, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                message["headers"] += _CHALLENGES if message["status"] == 401 else []
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        app = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self.app
        await app(scope, receive_counted, send_guarded)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # Another site's name can be made to point here; the address that was dialled cannot.
        if _name_in(f"//{host}") not in {*LOOPBACK, *self.hosts, scope["server"][0]}:
            return 403, f"the Host {host!r} is not this server's; serve with --allow-host NAME"
        if scope["path"] != "/health" and not self._is_authorised(headers):
            return 401, "send the server's token, as Authorization: Bearer TOKEN or as a password"
        if scope["method"] not in ("GET", "HEAD") and self._from_another_site(headers, host):
            return 403, "the request comes from another site's page (Origin); call from a server"
        if int(headers.get("content-length", 0)) > BODY_BYTES:
            return 413, _TOO_LARGE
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
        # A proxy may have replaced the Host, or dropped its port. Other ports are other sites.
        name = _name_in(origin)
        proxied = name != _name_in(f"//{host}") or headers.get("sec-fetch-site") == "same-origin"
        return not (proxied and name in self.hosts - LOOPBACK)


def read_token() -> str | None:
    """One that is set and empty, as after a failed substitution, must not open the server."""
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


def _name_in(url: str) -> str | None:
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    return None if parts.username is not None else parts.hostname
