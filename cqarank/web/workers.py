"""The worker processes. They do all the work, so that the listener is never busy.

Threads would not do: one long call into C holds the GIL, and would stop the listener too.
"""

import asyncio
import gc
import json
import multiprocessing
import os
import pickle
import signal
import socket
import struct
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from cqarank.errors import InputError, InputWarning, warn
from cqarank.executors import share_cores


class Call(NamedTuple):
    method: str
    path: str
    body: bytes = b""
    query: dict[str, str] | None = None
    visitor: bool = False
    """Whether it came from a search box, with no token."""


class HttpReply(NamedTuple):
    status: int
    parts: Sequence[bytes]
    """The JSON body. The listener reads a long one in parts, since one big copy would stall it."""
    headers: Mapping[str, str] | None = None

    @staticmethod
    def refusal(status: int, detail: str) -> "HttpReply":
        return HttpReply(status, [json.dumps({"detail": detail}).encode()])


Opener = Callable[[], Callable[[Call], HttpReply]]
"""Runs in a new worker, and loads the function that answers its calls. It must be picklable."""

HEALTH = Call("GET", "/health")
WORKBENCH_PREFIX = "/workbench/"

_PART_BYTES = 1 << 18
_LENGTH = struct.Struct("!I")
_DIED = "a worker process died, perhaps out of memory"


class _Worker:
    """One process. If it dies, the next call starts it again."""

    def __init__(self, opener: Opener, worker_count: int) -> None:
        self._opener, self._worker_count = pickle.dumps(opener), worker_count
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.process: BaseProcess | None = None
        self.starts, self.dismissed = 0, False

    def start(self) -> list[str]:
        """Wait until the process is ready, and return the warnings that it gave."""
        # Java and PyTorch do not survive a fork.
        context = multiprocessing.get_context("spawn")
        self._socket, theirs = socket.socketpair()
        with theirs:
            process = context.Process(target=_work, args=(theirs, self._worker_count))
            process.start()
        self.process, self.starts = process, self.starts + 1
        if self.dismissed:
            self.stop()
        try:
            self._socket.sendall(pickle.dumps(self._opener))
            with self._socket.makefile("rb") as incoming:
                outcome: tuple[list[str], HttpReply] | Exception = pickle.load(incoming)
        except (EOFError, OSError):
            outcome = InputError(f"{_DIED}; lower --workers")
        if isinstance(outcome, Exception):
            self.stop()
            self._socket.close()
            raise outcome
        notes, self.first_health = outcome
        return notes

    async def exchange(self, call: Call) -> HttpReply:
        try:
            reader, writer = await self._connected()
            writer.write(pickle.dumps(call))
            (length,) = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
            status, headers, size = pickle.loads(await reader.readexactly(length))
            sizes = (min(_PART_BYTES, size - start) for start in range(0, size, _PART_BYTES))
            return HttpReply(status, [await reader.readexactly(each) for each in sizes], headers)
        except InputError as error:
            return HttpReply.refusal(503, str(error))
        except (EOFError, OSError):
            self.stop()
            return HttpReply.refusal(503, f"{_DIED}; try again")
        except asyncio.CancelledError:
            self.stop()  # Otherwise the next call would read this one's reply.
            raise

    async def _connected(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if not (self.process and self.process.is_alive()):
            if self._streams:
                self._streams[1].close()
            self._streams = None
            await asyncio.to_thread(self.start)
        self._streams = self._streams or await asyncio.open_connection(sock=self._socket)
        return self._streams

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.join()


class Workers:
    """Each worker takes one call at a time. Calls are taken in the order in which they came."""

    def __init__(self, openers: Sequence[Opener]) -> None:
        self.all = [_Worker(opener, len(openers)) for opener in openers]
        self.idle = list(self.all)
        self.waiting: dict[asyncio.Future[_Worker], Sequence[_Worker]] = {}
        """For each call that waits, the workers that may take it."""

    async def answer(self, call: Call) -> HttpReply:
        # Only the first worker serves the workbench, so that two saves cannot interleave.
        eligible = self.all[:1] if call.path.startswith(WORKBENCH_PREFIX) else self.all[::-1]
        assigned: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        self.waiting[assigned] = eligible
        self._assign_idle_workers()
        worker = await assigned
        try:
            return await worker.exchange(call)
        finally:
            self.idle.append(worker)
            self._assign_idle_workers()

    def _assign_idle_workers(self) -> None:
        for assigned, eligible in list(self.waiting.items()) if self.idle else ():
            if assigned.cancelled():
                del self.waiting[assigned]
            elif worker := next((each for each in eligible if each in self.idle), None):
                del self.waiting[assigned]
                self.idle.remove(worker)
                assigned.set_result(worker)


@contextmanager
def running(openers: Sequence[Opener]) -> Iterator[Workers]:
    """Start a worker for each opener, and wait until all of them are ready."""
    workers, threads = Workers(openers), ThreadPoolExecutor(len(openers))
    try:
        starts = [threads.submit(worker.start) for worker in workers.all]
        for message in dict.fromkeys(message for start in starts for message in start.result()):
            warn(message)
        yield workers
    finally:
        for worker in workers.all:
            worker.dismissed = True  # Its process may not have started yet.
            worker.stop()
        threads.shutdown(wait=False)


def _work(listener: socket.socket, worker_count: int) -> None:
    # Only the listener obeys a signal to stop. It first lets the calls under way finish.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    share_cores(worker_count)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(100_000)
    with (
        suppress(EOFError, ConnectionError, pickle.UnpicklingError),
        listener.makefile("rb") as incoming,
    ):
        opener = pickle.load(incoming)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            try:
                answer = pickle.loads(opener)()
            except (InputError, OSError, MemoryError) as error:
                # Not every subclass survives pickling.
                plain = InputError(str(error)) if isinstance(error, InputError) else error
                listener.sendall(pickle.dumps(plain))
                return
        del opener
        notes = [str(each.message) for each in caught if each.category is InputWarning]
        listener.sendall(pickle.dumps((notes, answer(HEALTH))))
        while True:
            listener.sendall(_framed(answer(pickle.load(incoming))))


def _framed(reply: HttpReply) -> bytes:
    """The length of a head, that head, and the body. One write wakes the listener only once."""
    head = pickle.dumps((reply.status, reply.headers, sum(map(len, reply.parts))))
    return b"".join([_LENGTH.pack(len(head)), head, *reply.parts])


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
