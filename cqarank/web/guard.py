"""What every request passes first: whom it is addressed to, where it comes from, and its size."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cqarank.errors import InputError

BODY_BYTES = 16 << 20
LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})

_TOO_LARGE = f"the request is over {BODY_BYTES >> 20} MB; send fewer or shorter texts"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: frozenset[str]) -> None:
        """`hosts` are the names that the server has, besides loopback's and its own address."""
        self.app, self.hosts = app, hosts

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
        if scope["method"] not in ("GET", "HEAD") and self._from_another_site(headers, host):
            return 403, "the request comes from another site's page (Origin); call from a server"
        if int(headers.get("content-length", 0)) > BODY_BYTES:
            return 413, _TOO_LARGE
        return None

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
