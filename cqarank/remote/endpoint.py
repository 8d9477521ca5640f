"""Sending one JSON request, to the given address and to no other."""

import asyncio
import json
import os
import ssl
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import httpx

from cqarank.errors import InputError
from cqarank.remote.errors import ServiceError, TransientError
from cqarank.remote.http_errors import error_of_reply

_REPLY_BYTES = 64 << 20


def is_address(url: str) -> bool:
    try:
        parts = httpx.URL(url)
        named = bool(parts.host.encode("idna")) and "%" not in parts.host
    except (httpx.InvalidURL, ValueError):
        return False
    return (
        parts.scheme in ("http", "https")
        and named
        and (parts.port is None or 0 < parts.port < 1 << 16)
    )


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    name: str
    """What messages call it."""
    timeout: float
    """The deadline for the whole exchange, in seconds."""
    key_variable: str
    """The environment variable that holds its key, if it needs one."""
    timeout_option: str = "--timeout"
    bearer: bool = False
    """Whether the key is sent as a bearer token."""

    @property
    def key(self) -> str:
        key = os.environ.get(self.key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{self.key_variable} is not plain ASCII; set it to the key alone")
        return key

    def post(self, request: object) -> Any:
        """Post a request, and return the reply's JSON, or None if the reply is empty.

        Call this through `ask_all`, which does the retrying.
        """
        try:
            reply, body = asyncio.run(self._exchange(request))
        except TimeoutError:
            message = f"{self.name} did not answer in time; raise {self.timeout_option}"
            raise TransientError(message) from None
        except (httpx.HTTPError, OSError) as error:
            raise self._unreached(error) from None
        if not reply.is_success:
            raise error_of_reply(reply, body, self.name, self.key, self.key_variable)
        try:
            return json.loads(body) if body.strip() else None
        except (ValueError, RecursionError):
            raise ServiceError(
                f"{self.name} answered with something other than JSON, such as a login page; "
                "check the address, and any proxy before it"
            ) from None

    async def _exchange(self, request: object) -> tuple[httpx.Response, bytes]:
        headers = {"User-Agent": "cqarank", "Accept-Encoding": "identity"}
        headers |= {"Authorization": f"Bearer {self.key}"} if self.bearer and self.key else {}
        body = bytearray()
        async with (
            # httpx's own timeouts start again with every byte, so a trickle would never end.
            asyncio.timeout(self.timeout),
            # A proxy from the environment, or a redirect, could take users' text elsewhere.
            httpx.AsyncClient(
                trust_env=False, follow_redirects=False, timeout=None, verify=_tls()
            ) as client,
            client.stream("POST", self.url, json=request, headers=headers) as reply,
        ):
            async for chunk in reply.aiter_raw():
                body += chunk
                if len(body) > _REPLY_BYTES:
                    raise ServiceError(f"{self.name} sent over 64 MB; check the address")
        return reply, bytes(body)

    def _unreached(self, error: BaseException) -> ServiceError:
        # httpx wraps the system's error, which says what went wrong, in several of its own.
        while not getattr(error, "errno", None) and (inner := error.__cause__ or error.__context__):
            error = inner
        if isinstance(error, ssl.SSLCertVerificationError):
            cause = f"has a certificate that is not trusted ({error.verify_message})"
            return ServiceError(f"{self.name} {cause}; name its issuer in SSL_CERT_FILE")
        cause = f"cannot be reached ({type(error).__name__})"
        return TransientError(f"{self.name} {cause}; check the address and the network")


_tls = cache(ssl.create_default_context)
