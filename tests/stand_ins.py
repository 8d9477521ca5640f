"""A service on the loopback address, which fails as a test tells it to."""

import asyncio
import json
import queue
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from cqarank.remote import endpoint
from cqarank.translation import services

LOGIN_PAGE = "<html><form>Sign in</form></html>"


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    fields: dict
    time: float


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        server, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fields = json.loads(body) if body else dict(parse_qsl(urlsplit(self.path).query))
        request = Request(self.command, self.path, dict(self.headers), fields, time.monotonic())
        with server.lock:
            server.requests.append(request)
            act = server.script.pop(0) if server.script else server.afterwards
        with suppress(ConnectionError):
            if act == "stall":
                server.on_stall()
                server.closing.wait()
            elif act == "trickle":
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n ")
                server.on_stall()
                while not server.closing.wait(0.01):
                    self.wfile.write(b" ")
            elif act == "cut":
                self.reply(200, '{"results": [', {"Content-Length": "99"})
            elif act == "nothing" or isinstance(act, int):
                self.reply(200 if act == "nothing" else act, "")
            else:
                self.reply(*act if isinstance(act, tuple) else server.service(server, request, act))

    def reply(self, status, body, headers=None):
        self.send_response(status)
        for header in (headers or {}).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


@contextmanager
def standing_in(service):
    """Acts out `script`, a request at a time, and then does what `afterwards` says.

    An act is a failure named above, a status, a (status, body[, headers]), or else a word for
    `service(server, request, act)`, which gives such a tuple.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.script, server.afterwards = [], [], "answer"
        server.lock, server.service = threading.Lock(), service
        server.closing, server.stalled = threading.Event(), threading.Event()
        server.on_stall = server.stalled.set
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def expire_at_stalls(server, monkeypatch):
    """A request's time is up once `server` stalls on it, and never while it is being answered."""

    def timeout(_):
        deadline, loop = asyncio.timeout(None), asyncio.get_running_loop()
        server.on_stall = lambda: loop.call_soon_threadsafe(deadline.reschedule, 0)
        return deadline

    class Outcomes(queue.SimpleQueue):
        def __init__(self):
            server.on_stall = lambda: self.put(queue.Empty)

        def get(self, timeout):
            if (outcome := super().get()) is queue.Empty:
                raise queue.Empty
            return outcome

    monkeypatch.setattr(endpoint, "asyncio", SimpleNamespace(timeout=timeout, run=asyncio.run))
    monkeypatch.setattr(services, "queue", SimpleNamespace(SimpleQueue=Outcomes, Empty=queue.Empty))
