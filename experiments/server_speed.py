"""The server's latency, and its behaviour under load.

python -m experiments.server_speed [LOAD_SECONDS]
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import psutil

from cqarank.formats.json_lines import thread_objects
from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table
from experiments.measuring import CQARANK, arabic_dev, publish, seconds

CLIENTS = 8


class Server(NamedTuple):
    port: int
    pid: int

    def connect(self) -> closing[HTTPConnection]:
        return closing(HTTPConnection("127.0.0.1", self.port))

    def megabytes(self, measure: str = "VmRSS") -> float:
        """Of the listener and its workers together. VmHWM is their peaks."""
        processes = [self.pid, *(child.pid for child in psutil.Process(self.pid).children())]
        statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in processes)
        return sum(map(int, re.findall(rf"{measure}:\s*(\d+)", statuses))) / 1024


@contextmanager
def serving(*arguments: object) -> Iterator[Server]:
    command = [*CQARANK, "serve", "--port=0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = next(line for line in process.stderr if line.startswith("Serving"))
            yield Server(int(re.findall(r":(\d+)/", line)[0]), process.pid)
        finally:
            process.terminate()


def post(connection: HTTPConnection, path: str, body: bytes) -> bytes:
    connection.request("POST", path, body, {"Content-Type": "application/json"})
    reply = connection.getresponse()
    text = reply.read()
    if reply.status != 200 or b'"problems":[{' in text:
        raise RuntimeError(f"{path} gave {reply.status}: {text[:300]!r}")
    return text


def encoded(values: list[dict]) -> list[bytes]:
    return [json.dumps(value, ensure_ascii=False).encode() for value in values]


def latency(server: Server, name: str, path: str, values: list[dict]) -> list[str]:
    with server.connect() as connection:
        times = [1000 * seconds(partial(post, connection, path, body)) for body in encoded(values)]
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return [name, str(len(times)), f"{statistics.median(times):,.1f}", f"{slow:,.1f}"]


def under_load(server: Server, threads: list[dict], duration: float) -> list[str]:
    def client(number: int) -> list[bool]:
        outcomes = []
        with server.connect() as connection:
            for body in cycle(bodies[number::CLIENTS]):
                if time.monotonic() > end:
                    break
                try:
                    post(connection, "/rerank", body)
                    outcomes.append(True)
                except (RuntimeError, OSError):
                    connection.close()
                    outcomes.append(False)
        return outcomes

    bodies, end, memory = encoded(threads), time.monotonic() + duration, [server.megabytes()]
    with ThreadPoolExecutor(CLIENTS) as clients:
        results = clients.map(client, range(CLIENTS))
        for _ in range(4):
            time.sleep(duration / 4)
            memory.append(server.megabytes())
        outcomes = [outcome for own in results for outcome in own]
    counts = f"{len(outcomes) / duration:,.0f}", str(outcomes.count(False))
    return [*counts, ", ".join(f"{mb:.0f}" for mb in memory)]


def as_documents(threads: list[dict], key: str) -> list[dict]:
    return [
        {
            "query": each["query"],
            key: [f"{c['question']}\n{c['answer']}" for c in each["candidates"]],
        }
        for each in threads
    ]


def main(duration: int = 15) -> None:
    threads = list(thread_objects(read_dataset(arabic_dev())))
    full = [thread for thread in threads if len(thread["candidates"]) == 30]
    questions = [{"question": thread["query"]} for thread in threads]
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch, "model")
        subprocess.run([*CQARANK, "train", arabic_dev(), "-o", model], check=True)
        with serving("--api-only") as server:
            rows = [
                latency(server, "POST /rerank, 30 candidates, fast", "/rerank", full),
                latency(server, "POST /v2/rerank", "/v2/rerank", as_documents(full, "documents")),
                latency(server, "POST /rerank, texts", "/rerank", as_documents(full, "texts")),
                latency(server, "POST /types", "/types", questions),
            ]
        with serving("--api-only", "--model", model) as server:
            rows.insert(1, latency(server, "the same, with a trained model", "/rerank", full))
    loads = []
    for workers in ("1", "2"):
        with serving("--api-only", "--workers", workers) as server:
            loads.append([workers, *under_load(server, threads, duration)])
    header = ["workers", "requests a second", "errors", "MB at the start and after each quarter"]
    publish("speed.md", "server-load", Table("Load", header, loads))
    with serving("--api-only", "--ranker", "order") as server:
        rows.insert(2, latency(server, "the same, with no ranking: HTTP and JSON", "/rerank", full))
    header = ["request", "sent", "median ms", "95th percentile ms"]
    publish("speed.md", "server-latency", Table("Latency", header, rows))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
