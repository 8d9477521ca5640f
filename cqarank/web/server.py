"""Listening for requests."""

import ipaddress
import socket
import sys
from collections.abc import Iterable, Sequence

import uvicorn

from cqarank.errors import InputError, warn
from cqarank.web.app import create_app
from cqarank.web.guard import TOKEN_VARIABLE, host_names, read_token
from cqarank.web.workers import Opener, running


def serve(
    openers: Sequence[Opener], host: str, port: int, names: Iterable[str], *, workbench: bool
) -> None:
    """Start a worker for each opener, print the address, and answer until stopped."""
    name = f"[{host}]" if ":" in host else host
    hosts, token = host_names([name, *names]), read_token()
    with running(openers) as workers, _listen(host, port) as listener:
        app = create_app(workers, hosts, token, workbench=workbench)
        address, port = listener.getsockname()[:2]
        if workbench and not (token or ipaddress.ip_address(address).is_loopback):
            warn(f"the workbench is open to the network; set {TOKEN_VARIABLE}, or use --api-only")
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
