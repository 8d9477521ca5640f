"""Texts at the limit that are hardest to analyse, and whether /health answers meanwhile.

python -m experiments.hard_inputs
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cqarank.limits import CANDIDATES_PER_THREAD, TEXT_CHARACTERS
from cqarank.reports.tables import Table
from experiments.measuring import CQARANK, process_cost, publish, seconds
from experiments.server_speed import Server, encoded, post, serving

_SECONDS_BETWEEN_PROBES = 0.01


def with_query(piece: str, start: str = "") -> dict:
    query = (start + piece * (TEXT_CHARACTERS // len(piece)))[:TEXT_CHARACTERS]
    return {"id": 1, "query": query, "candidates": [{"id": 1, "question": "ما علاج الصداع"}]}


def crowded() -> dict:
    text = "أعاني من صداع شديد وحمى منذ {} يوما فما العلاج؟ " * 30
    rows = [{"id": n, "question": text.format(*[n] * 30)} for n in range(CANDIDATES_PER_THREAD)]
    return {"id": 1, "query": "ما علاج الصداع", "candidates": rows}


def while_probing(server: Server, path: str, body: bytes) -> tuple[float, list[float]]:
    """The request's seconds, and those of each /health sent meanwhile."""

    def request() -> None:
        with server.connect() as connection:
            post(connection, path, body)

    def probe() -> None:
        with server.connect() as connection:
            connection.request("GET", "/health")
            assert connection.getresponse().status == 200

    with ThreadPoolExecutor(1) as client:
        working, probes = client.submit(seconds, request), []
        while not working.done():
            probes.append(seconds(probe))
            time.sleep(_SECONDS_BETWEEN_PROBES)
    return working.result(), probes


def command_cost(body: bytes, *options: str) -> str:
    """In the options, {} stands for a scratch folder."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "in.jsonl")
        source.write_bytes(body)
        cost = process_cost(*CQARANK, "rerank", source, *(each.format(scratch) for each in options))
    return f"{cost.seconds:.1f} s, {cost.megabytes:,.0f} MB"


def main() -> None:
    joined = with_query("صداع،حمى،")
    inputs = {
        "terms joined without spaces": ("explain", joined),
        "vowel marks in a row": ("explain", with_query("\u0651\u064e", "صداع")),
        "5,000 candidates, 14 MB, unexplained": ("rerank", crowded()),
    }
    rows = []
    for name, (route, thread) in inputs.items():
        [body] = encoded([thread])
        command = command_cost(body, "--format=jsonl", *["--explain"] * (route == "explain"))
        with serving("--api-only") as server:
            duration, probes = while_probing(server, f"/{route}", body)
            served = f"{duration:.1f} s, {server.megabytes('VmHWM'):,.0f} MB"
        rows.append([name, command, served, f"{1000 * max(probes):.0f} of {len(probes)}"])
    reported = command_cost(*encoded([joined]), "--report={}/report.html")
    rows.insert(1, ["the same, with --report", reported, "", ""])
    header = ["input", "command", "server", "slowest /health, ms"]
    publish("speed.md", "hard-inputs", Table("Hard inputs", header, rows))


if __name__ == "__main__":
    main()
