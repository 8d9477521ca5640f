"""Listening for requests."""

import ipaddress
import socket
import sys

import uvicorn
from fastapi import FastAPI

from cqarank.errors import InputError, warn


def serve(app: FastAPI, host: str, port: int, *, workbench: bool) -> None:
    """Print the address, and answer until stopped. Port 0 takes any that is free."""
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        if workbench and not ipaddress.ip_address(address).is_loopback:
            warn("the workbench has no login, and is open to the network; consider --api-only")
        name = f"[{host}]" if ":" in host else host
        print(f"Serving on http://{name}:{port}/{'' if workbench else 'docs'}", file=sys.stderr)
        # An access log would hold the words that the workbench filters by.
        config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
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
