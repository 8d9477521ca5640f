"""Meilisearch at its default settings, on loopback, for the panel to stand beside."""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

from cqarank.formats.forums.posts import Post

_HOST = "127.0.0.1"
# By default, Meilisearch takes at most 100 MB in one request.
_SENT_AT_ONCE = 50_000


class Meilisearch:
    def __init__(self, port: int) -> None:
        self.port, self._ids, self.seconds_to_index = port, [], 0.0

    def request(self, method: str, path: str, body: object = None) -> dict:
        connection = HTTPConnection(_HOST, self.port, timeout=600)
        content = None if body is None else json.dumps(body, ensure_ascii=False).encode()
        connection.request(method, path, content, {"Content-Type": "application/json"})
        reply = json.load(connection.getresponse())
        connection.close()
        return reply

    def index(self, posts: Sequence[Post]) -> None:
        self._ids = [post.id for post in posts]
        documents = [
            {"question": post.question, "answer": post.answer, "id": row}
            for row, post in enumerate(posts)
        ]
        start, path = time.perf_counter(), "/indexes/posts/documents?primaryKey=id"
        parts = (documents[at : at + _SENT_AT_ONCE] for at in range(0, len(posts), _SENT_AT_ONCE))
        for task in [self.request("POST", path, part)["taskUid"] for part in parts]:
            while (status := self.request("GET", f"/tasks/{task}")["status"]) != "succeeded":
                if status == "failed":
                    sys.exit("Meilisearch could not index the posts.")
                time.sleep(0.2)
        self.seconds_to_index = time.perf_counter() - start

    def search(self, question: str) -> list[str]:
        """The ids of its first ten posts. It always takes the last word for a prefix."""
        body = {"q": question, "limit": 10, "attributesToRetrieve": ["id"]}
        hits = self.request("POST", "/indexes/posts/search", body)["hits"]
        return [self._ids[hit["id"]] for hit in hits]


@contextmanager
def meilisearch_of(posts: Sequence[Post]) -> Iterator[Meilisearch]:
    program = shutil.which("meilisearch") or sys.exit("Install meilisearch from conda-forge.")
    with socket.socket() as probe:
        probe.bind((_HOST, 0))
        port = probe.getsockname()[1]
    command = [program, "--no-analytics", "--http-addr", f"{_HOST}:{port}", "--log-level", "ERROR"]
    with tempfile.TemporaryDirectory() as folder:
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet)
        try:
            server = Meilisearch(port)
            while not _is_ready(server):
                if process.poll() is not None:
                    sys.exit("Meilisearch did not start.")
                time.sleep(0.1)
            server.index(posts)
            yield server
        finally:
            process.terminate()
            process.wait()


def _is_ready(server: Meilisearch) -> bool:
    with suppress(ConnectionError):
        return server.request("GET", "/health")["status"] == "available"
    return False
