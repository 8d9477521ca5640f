"""Indexing, asking and updating a very large archive.

python -m experiments.archive_speed [PAIRS [SECONDS_OF_UPDATES]]
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import cqarank
from cqarank.formats.json_lines import json_line
from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table
from cqarank.storage.reading import read_text
from experiments.measuring import CQARANK, arabic_dev, data, process_cost, publish
from experiments.server_speed import CLIENTS, Server, encoded, post, serving

PAIRS = 1_000_000


def build_large_archive(path: Path, pairs: int = PAIRS) -> Path:
    """Distinct pairs as JSON Lines. Each text joins halves of two real ones, so few repeat."""
    threads = read_dataset(arabic_dev()).threads
    forum = read_text(data("cqa-md/forum-questions.txt.gz")).splitlines()
    questions = _halves(threads.texts("question") + forum)
    answers = _halves(threads.texts("answer"))
    choose = random.Random(0).choice
    seen: set[int] = set()
    with Path(path).open("w", encoding="utf-8") as file:
        while len(seen) < pairs:
            question, answer = (f"{choose(a)} {choose(b)}".strip() for a, b in (questions, answers))
            if (key := hash((question, answer))) not in seen:
                seen.add(key)
                file.write(json_line({"id": len(seen), "question": question, "answer": answer}))
    return path


def _halves(texts: list[str]) -> tuple[list[str], list[str]]:
    split = [words for words in map(str.split, dict.fromkeys(texts)) if words]
    firsts = [" ".join(words[: len(words) // 2]) for words in split]
    return firsts, [" ".join(words[len(words) // 2 :]) for words in split]


def command_cost(*command: object, repeats: int = 1) -> str:
    before = sum(os.times()[2:4])
    cost = sorted(process_cost(*command) for _ in range(repeats))[repeats // 2]
    cpu = (sum(os.times()[2:4]) - before) / repeats
    return f"{cost.seconds:,.2f} s, {cpu:,.2f} CPU s, {cost.megabytes:,.0f} MB"


def call_times(call, arguments: list, clock=time.process_time) -> str:
    times = []
    for each in arguments:
        start = clock()
        call(each)
        times.append(1000 * (clock() - start))
    return f"{statistics.median(times):.1f}, {statistics.quantiles(times, n=20)[-1]:.1f}"


def found(connection, question: str) -> list[str]:
    reply = post(connection, "/ask", *encoded([{"question": question}]))
    return [each["id"] for each in json.loads(reply)["candidates"]]


def seconds_until_visible(server: Server, index: Path, question: str) -> float:
    """It adds a post and deletes another, which is the slower part."""
    change = json_line({"id": question, "question": question})
    with server.connect() as connection:
        gone = found(connection, question)[0]
        start = time.perf_counter()
        command = [*CQARANK, "update", index, "-", "--delete", gone]
        subprocess.run(command, input=change.encode(), stdout=subprocess.DEVNULL, check=True)
        if {question, gone} & set(found(connection, question)) != {question}:
            raise RuntimeError("the server did not show an update")
        return time.perf_counter() - start


def during_updates(server: Server, index: Path, questions: list[str], duration: float) -> str:
    """Each update deletes the best post for a question, which the clients keep asking."""

    def client(number: int) -> tuple[int, int, int]:
        replies = errors = stale = 0
        with server.connect() as connection:
            while (sent := time.monotonic()) < end:
                question = questions[(len(deleted) - (number + replies) % 3) % len(questions)]
                try:
                    stale += any(deleted.get(n, end) < sent for n in found(connection, question))
                    replies += 1
                except (RuntimeError, OSError):
                    connection.close()
                    errors += 1
        return replies, errors, stale

    archive, deleted, end = cqarank.load_archive(index), {}, time.monotonic() + duration
    with ThreadPoolExecutor(CLIENTS) as clients:
        results = clients.map(client, range(CLIENTS))
        for number in count():
            if time.monotonic() > end:
                break
            question = questions[number % len(questions)]
            best = cqarank.ask(archive, question)["candidates"][0]
            again = {"id": f"again {number}", "question": best["question"]}
            cqarank.update(archive, [again], delete=best["id"])
            deleted[best["id"]] = time.monotonic()
        replies, errors, stale = map(sum, zip(*results, strict=True))
    return f"{len(deleted):,}, {replies:,}, {errors}, {stale}"


def main(pairs: int = PAIRS, duration: int = 20) -> None:
    questions = read_dataset(arabic_dev()).threads.queries
    with tempfile.TemporaryDirectory() as scratch:
        source, ours = Path(scratch, "pairs.jsonl"), Path(scratch, "index")
        build_large_archive(source, pairs)
        header = [f"{pairs:,} pairs, {source.stat().st_size / 1e6:,.0f} MB", "cqarank"]
        rows = [
            ["index", command_cost(*CQARANK, "index", source, "-o", ours)],
            ["ask", command_cost(*CQARANK, "ask", ours, questions[0], repeats=3)],
            [
                "a call: median and 95th percentile CPU ms",
                call_times(partial(cqarank.ask, cqarank.load_archive(ours)), questions),
            ],
        ]
        with serving("--api-only", "--index", ours) as server, server.connect() as connection:
            rows.append(
                [
                    "POST /ask: the same in ms",
                    call_times(partial(found, connection), questions, time.perf_counter),
                ]
            )
            visible = [seconds_until_visible(server, ours, each) for each in questions[-5:]]
            load = during_updates(server, ours, questions, duration)
            rows += [
                ["one update is visible: median s", f"{statistics.median(visible):.2f}"],
                [f"{CLIENTS} clients, {duration} s: updates, replies, errors, deleted posts", load],
                ["the server's peak MB", f"{server.megabytes('VmHWM'):,.0f}"],
            ]
    publish("speed.md", "large archive", Table("Archive", header, rows))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
