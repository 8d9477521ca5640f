"""The socket that a server listens on."""

import ipaddress
import socket

import uvicorn
from starlette.types import ASGIApp

from cqarank.errors import InputError


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        message = f"cannot listen on {host}, port {port} ({cause}); change --host or --port"
        raise InputError(message) from error
    # Connections inherit this. Without it a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_name(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_local(listener: socket.socket) -> bool:
    """Whether only this machine can reach the socket."""
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def answer(app: ASGIApp, listener: socket.socket) -> None:
    """Answer requests until the process is told to stop."""
    # An access log would hold the words that the workbench filters by.
    config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none")
    uvicorn.Server(config).run([listener])
