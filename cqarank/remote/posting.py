"""One JSON request, which reaches the address given and no other.

http.client follows no redirect and reads no proxy from the environment, so neither can take users'
text elsewhere.
"""

import base64
import http.client
import json
import os
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from cqarank.errors import InputError
from cqarank.remote.retries import PassingError, ServiceError

_REPLY_BYTES = 64 << 20
_PASSING = {408, 425, 429, 500, 502, 503, 504, 529}
_EXPLANATION_CHARACTERS = 200


def is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        named = bool(parts.hostname and parts.hostname.encode("idna")) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and named and " " not in parts.netloc


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    name: str
    """What messages call it."""
    timeout: float
    key_variable: str
    """The environment variable that holds its key, if it needs one."""
    timeout_option: str = "--timeout"
    bearer: bool = False
    """Whether that key goes into a header."""

    @property
    def key(self) -> str:
        key = os.environ.get(self.key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{self.key_variable} is not plain ASCII; set it to the key alone")
        return key

    def post(self, request: object) -> Any:
        """The reply's JSON, or None for an empty reply."""
        try:
            reply, body = self._exchange(json.dumps(request, ensure_ascii=False).encode())
        except TimeoutError:
            message = f"{self.name} did not answer in time; raise {self.timeout_option}"
            raise PassingError(message) from None
        except ssl.SSLCertVerificationError as error:
            cause = f"has a certificate that is not trusted ({error.verify_message})"
            raise ServiceError(f"{self.name} {cause}; name its issuer in SSL_CERT_FILE") from None
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            message = f"{self.name} cannot be reached ({cause}); check the address and the network"
            raise PassingError(message) from None
        if not 200 <= reply.status < 300:
            raise self._refusal(reply, body)
        try:
            return json.loads(body) if body.strip() else None
        except (ValueError, RecursionError):
            raise ServiceError(
                f"{self.name} answered with something other than JSON, such as a login page; "
                "check the address, and any proxy before it"
            ) from None

    def _exchange(self, body: bytes) -> tuple[http.client.HTTPResponse, bytes]:
        parts = urlsplit(self.url)
        headers = {"Content-Type": "application/json", "User-Agent": "cqarank"}
        if parts.username is not None:
            login = unquote(f"{parts.username}:{parts.password or ''}").encode()
            headers["Authorization"] = f"Basic {base64.b64encode(login).decode()}"
        if self.bearer and self.key:
            headers["Authorization"] = f"Bearer {self.key}"
        host = parts.netloc.rpartition("@")[2]
        connection = (
            http.client.HTTPSConnection(host, timeout=self.timeout, context=_tls())
            if parts.scheme == "https"
            else http.client.HTTPConnection(host, timeout=self.timeout)
        )
        target = parts._replace(scheme="", netloc="", fragment="").geturl() or "/"
        with closing(connection):
            connection.connect()
            with _deadline(connection.sock, self.timeout):
                connection.request("POST", quote(target, "%/?&=:@+,;"), body, headers)
                with connection.getresponse() as reply:
                    content = reply.read(_REPLY_BYTES)
        if reply.length and len(content) < _REPLY_BYTES:
            raise http.client.IncompleteRead(b"")
        return reply, content

    def _refusal(self, reply: http.client.HTTPResponse, body: bytes) -> ServiceError:
        status, explanation = reply.status, self._explanation(body)
        said = f"({status}: {explanation})" if explanation else f"({status})"
        if status == 429:
            cause = f"says that there are too many requests {said}; wait, or use fewer workers"
        elif status in (401, 403) or (status == 400 and "api key" in explanation.lower()):
            fault = "refused the key" if self.key else "wants a key"
            cause = f"{fault} {said}; set {self.key_variable}"
        elif status in (404, 405):
            cause = f"has no such route {said}; check the address"
        elif 300 <= status < 400:
            place = self._plain(reply.getheader("Location", "").partition("?")[0])
            cause = f"redirects to {place}, and no text follows a redirect; give the final address"
        else:
            cause = f"answered with an error {said}; check the service"
        if status not in _PASSING:
            return ServiceError(f"{self.name} {cause}")
        wait = reply.getheader("Retry-After", "")[:9]
        return PassingError(f"{self.name} {cause}", int(wait) if wait.isdecimal() else 0)

    def _explanation(self, body: bytes) -> str:
        with suppress(ValueError, RecursionError, AttributeError):
            reply = json.loads(body)
            said = reply.get("error") or reply.get("message") or reply.get("detail") or ""
            return self._plain(str(said.get("message", said) if isinstance(said, dict) else said))
        return ""

    def _plain(self, text: str) -> str:
        """A service may quote the key that it refuses."""
        hidden = text.replace(self.key, "***") if self.key else text
        return " ".join(hidden[:_EXPLANATION_CHARACTERS].replace(";", ",").split())


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


@contextmanager
def _deadline(connection: socket.socket, seconds: float) -> Iterator[None]:
    """A socket's own timeout starts again with every byte, so a trickle would never end."""
    passed = threading.Event()

    def cut() -> None:
        passed.set()
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(seconds, cut)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if passed.is_set():
            raise TimeoutError
