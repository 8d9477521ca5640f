"""Listening for requests."""

import sys
from collections.abc import Iterable, Sequence

from cqarank.errors import InputError, warn
from cqarank.web.app import create_app
from cqarank.web.guard import TOKEN_VARIABLE, host_names, read_token
from cqarank.web.listening import answer, is_local, listen, url_name
from cqarank.web.visitors import Visitors
from cqarank.web.workers import Opener, running


def serve(
    openers: Sequence[Opener],
    host: str,
    port: int,
    names: Iterable[str],
    visitors: Visitors | None = None,
    *,
    workbench: bool,
) -> None:
    """Start a worker for each opener, print the address, and answer until stopped."""
    name = url_name(host)
    hosts, token = host_names([name, *names]), read_token()
    if visitors and not token:
        raise InputError(
            f"a search box makes the server public; set {TOKEN_VARIABLE} to close its other routes"
        )
    with running(openers) as workers, listen(host, port) as listener:
        app = create_app(workers, hosts, token, visitors, workbench=workbench)
        port = listener.getsockname()[1]
        if workbench and not (token or is_local(listener)):
            warn(f"the workbench is open to the network; set {TOKEN_VARIABLE}, or use --api-only")
        print(f"Serving on http://{name}:{port}/{'' if workbench else 'docs'}", file=sys.stderr)
        answer(app, listener)
