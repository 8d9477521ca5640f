"""The processes that do the work, so that the one that listens is never busy.

Threads would not do: one long call into C holds the interpreter's lock, and stops them all.
"""

import asyncio
import gc
import json
import multiprocessing
import os
import pickle
import signal
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from cqarank.errors import InputError, InputWarning, warn
from cqarank.executors import share_cores


class Call(NamedTuple):
    path: str
    body: bytes = b""
    scope: Mapping[str, Any] | None = None
    """Of a request for the workbench, whose own routes read it."""
    visitor: bool = False
    """Whether it came from a search box, with no token."""


class HttpReply(NamedTuple):
    status: int
    headers: Sequence[tuple[bytes, bytes]]
    parts: Sequence[bytes]
    """The listener gets a long body in short parts, so that no copy of one holds it up."""


Opener = Callable[[], Callable[[Call], HttpReply]]
"""Loads, in the worker, what answers its calls. It must be picklable."""

_PART_BYTES = 1 << 18
_DIED = "a worker process died, perhaps out of memory"


class _Worker:
    """One process, which the next call starts again if it has died."""

    def __init__(self, opener: Opener, among: int) -> None:
        self._opener, self._among = pickle.dumps(opener), among
        self.thread = ThreadPoolExecutor(1)
        self.process: BaseProcess | None = None
        self.starts, self.dismissed = 0, False

    def start(self) -> list[str]:
        """Wait until it is ready, and give its warnings."""
        # Java and PyTorch do not survive a fork.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_work, args=(theirs, self._among))
            process.start()
        self.process, self.starts = process, self.starts + 1
        if self.dismissed:
            self.stop()
        try:
            self._pipe.send_bytes(self._opener)
            outcome: list[str] | Exception = self._pipe.recv()
        except (EOFError, OSError):
            outcome = InputError(f"{_DIED}; lower --workers")
        if isinstance(outcome, Exception):
            self.stop()
            raise outcome
        return outcome

    def exchange(self, call: Call) -> HttpReply:
        try:
            if not (self.process and self.process.is_alive()):
                self.start()
            self._pipe.send(call)
            status, headers, count = self._pipe.recv()
            return HttpReply(status, headers, [self._pipe.recv_bytes() for _ in range(count)])
        except (EOFError, OSError, InputError) as error:
            self.stop()
            detail = str(error) if isinstance(error, InputError) else f"{_DIED}; try again"
            body = json.dumps({"detail": detail}).encode()
            return HttpReply(503, [(b"content-type", b"application/json")], [body])

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.join()


class Workers:
    """Each takes one call at a time, and calls are taken in the order in which they came."""

    def __init__(self, openers: Sequence[Opener]) -> None:
        self.all = [_Worker(opener, len(openers)) for opener in openers]
        self.idle = list(self.all)
        self.waiting: dict[asyncio.Future[_Worker], Sequence[_Worker]] = {}

    async def answer(self, call: Call) -> HttpReply:
        # The first holds the workbench, so that two saves cannot interleave.
        able = self.all[:1] if call.scope else self.all[::-1]
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[_Worker] = loop.create_future()
        self.waiting[turn] = able
        self._deal()
        worker = await turn
        try:
            return await loop.run_in_executor(worker.thread, worker.exchange, call)
        finally:
            self.idle.append(worker)
            self._deal()

    def _deal(self) -> None:
        for turn, able in list(self.waiting.items()) if self.idle else ():
            if turn.cancelled():
                del self.waiting[turn]
            elif worker := next((each for each in able if each in self.idle), None):
                del self.waiting[turn]
                self.idle.remove(worker)
                turn.set_result(worker)


@contextmanager
def running(openers: Sequence[Opener]) -> Iterator[Workers]:
    """A worker for each, all loaded and warm."""
    workers = Workers(openers)
    try:
        starts = [worker.thread.submit(worker.start) for worker in workers.all]
        for message in dict.fromkeys(message for start in starts for message in start.result()):
            warn(message)
        yield workers
    finally:
        for worker in workers.all:
            worker.dismissed = True  # Its process may be yet to start.
            worker.stop()


def _work(pipe: Connection, among: int) -> None:
    # The listener alone answers a signal to stop, once the calls under way are answered.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    share_cores(among)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(100_000)
    with suppress(EOFError, ConnectionError):
        opener = pipe.recv_bytes()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            try:
                answer = pickle.loads(opener)()
            except (InputError, OSError, MemoryError) as error:
                # Not every subclass survives pickling.
                pipe.send(InputError(str(error)) if isinstance(error, InputError) else error)
                return
        del opener
        pipe.send([str(each.message) for each in caught if each.category is InputWarning])
        while True:
            _send(answer(pipe.recv()), pipe)


def _send(reply: HttpReply, pipe: Connection) -> None:
    views = [
        memoryview(part)[start : start + _PART_BYTES]
        for part in reply.parts
        for start in range(0, len(part), _PART_BYTES)
    ]
    pipe.send((reply.status, reply.headers, len(views)))
    for view in views:
        pipe.send_bytes(view)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
