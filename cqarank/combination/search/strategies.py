"""Ways through a space of subsets: all of it, or a beam."""

import json
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np

from cqarank.combination.search.subsets import Block
from cqarank.combination.search.sweep import RECORD, Summary, Sweep
from cqarank.progress import track
from cqarank.storage.cache import Cache, code_key, content_key

T = TypeVar("T")
R = TypeVar("R")

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Anything like `map`: it yields the results in order."""

_SECONDS_BETWEEN_SAVES = 5


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def threaded_map(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map` on every core. It runs only a little ahead, so it is small and stops at once."""
    pending: deque[Future[R]] = deque()
    pool = ThreadPoolExecutor(cores())
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * cores():
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    finally:
        pool.shutdown(cancel_futures=True)


def exhaustive(sweep: Sweep, mapper: Mapper, cache: Cache) -> Summary:
    """Every subset. A long sweep saves its place, and the same sweep later starts from there."""
    settings = repr((sweep.space, sweep.views.tolist(), sweep.objective, sweep.keep))
    key = content_key(code_key(), sweep.packed.key(), settings)
    saved = cache.get([key]).get(key)
    done, summary = _decode(saved) if saved else (0, None)
    parts = mapper(sweep, sweep.space.chunks(done))
    started = last_save = time.monotonic()
    for part in track(parts, "Searching", sweep.space.chunk_count - done):
        done, summary = done + 1, sweep.merge(summary, part) if summary else part
        since = started if done == sweep.space.chunk_count else last_save
        if time.monotonic() - since >= _SECONDS_BETWEEN_SAVES:
            cache.put({key: _encode(done, summary)})
            last_save = time.monotonic()
    assert summary is not None
    return summary


def beam(sweep: Sweep, width: int) -> Summary:
    """Grow the first view's `width` best subsets by one member at a time. Greedy is width 1."""
    space = sweep.space
    masks = np.array([space.forced]) if space.forced else space.free
    summary = step = sweep.summarise(Block.listing(masks))
    for _ in range(max(space.forced.bit_count(), 1), space.max_size):
        parents = step.leaders[0]["mask"][:width, None]
        masks = np.unique((parents | space.free)[parents & space.free == 0])
        step = sweep.summarise(Block.listing(masks))
        summary = sweep.merge(summary, step)
    return summary


def seconds_to_enumerate(sweep: Sweep) -> float:
    """An estimate, from the time that a chunk in the middle of the space takes."""
    # Compiling the kernels must not count.
    sweep.summarise(Block.listing(np.array([sweep.space.forced or 1])))
    chunk = next(sweep.space.chunks(sweep.space.chunk_count // 2))
    started = time.thread_time()
    sweep(chunk)
    return (time.thread_time() - started) * sweep.space.chunk_count / cores()


def _encode(done: int, summary: Summary) -> bytes:
    arrays = (summary.worth, summary.by_size, summary.sample, *summary.leaders)
    return json.dumps([done, summary.subsets, *(array.tolist() for array in arrays)]).encode()


def _decode(saved: bytes) -> tuple[int, Summary]:
    done, subsets, worth, *tables = json.loads(saved)
    by_size, sample, *leaders = (np.array(list(map(tuple, rows)), RECORD) for rows in tables)
    return done, Summary(subsets, leaders, by_size, sample, np.array(worth))
