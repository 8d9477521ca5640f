"""Where work runs: in this process, in several, or on a Dask cluster. Each is just a `map`."""

import logging
import os
import pickle
import signal
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from cqarank.errors import InputError, import_extra

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
"""Like `map`: ordered and lazy. The function and the items must be picklable."""

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60
_TASKS_PER_WORKER, _TASKS_PER_THREAD = 2, 32

_function: Callable[[Any], Any]
"""In a worker process, what it applies to each item."""


def count_jobs(jobs: int | None) -> int:
    """The number of jobs to run. None and 0 mean one for each core that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return jobs or (len(affinity(0)) if affinity else os.cpu_count() or 1)


@contextmanager
def open_mapper(jobs: int | None = 1, scheduler: str | None = None) -> Iterator[Mapper]:
    """Give a `map` that runs on a Dask cluster, in worker processes, or in this process."""
    if scheduler:
        with _connect(scheduler) as client:
            yield partial(_map_on_cluster, client)
    elif count_jobs(jobs) > 1:
        yield partial(_map_in_processes, count_jobs(jobs))
    else:
        yield map


def map_in_threads(
    jobs: int, function: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    """Map in threads, which start faster than processes. It suits work that releases the GIL."""
    from concurrent.futures import ThreadPoolExecutor

    rest = iter(items)
    with ThreadPoolExecutor(jobs) as threads:
        while batch := list(islice(rest, _TASKS_PER_THREAD * jobs)):
            yield from threads.map(function, batch)


def _in_order(
    submit: Callable[[Any], Any], wait: Callable[[Any], Any], items: Iterable[Any], workers: int
) -> Iterator[Any]:
    """Only a few items are under way at once, so that memory does not grow with their number."""
    pending: deque[Any] = deque()
    for item in items:
        pending.append(submit(item))
        if len(pending) > _TASKS_PER_WORKER * workers:
            yield wait(pending.popleft())
    while pending:
        yield wait(pending.popleft())


def _map_in_processes(
    jobs: int, function: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    import ctypes
    import multiprocessing
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Java and PyTorch do not survive a fork.
    context = multiprocessing.get_context("spawn")
    # The function goes through shared memory. If a large one were sent down the pipe, the write
    # would block for ever when a worker dies while starting.
    shared = context.RawArray("B", len(pickled := pickle.dumps(function)))
    ctypes.memmove(shared, pickled, len(pickled))
    del pickled
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (shared, jobs))
    try:
        yield from _in_order(lambda item: pool.submit(_apply, item), Future.result, items, jobs)
    except BrokenProcessPool as error:
        raise InputError("a worker process died, perhaps out of memory; lower --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(pickled: Any, jobs: int) -> None:
    global _function
    _function = pickle.loads(pickled)
    share_cores(jobs)


def share_cores(jobs: int) -> None:
    """Set up one of `jobs` worker processes.

    It limits its numeric libraries to its share of the cores, and leaves Ctrl-C to the parent.
    """
    from threadpoolctl import threadpool_limits

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if jobs > 1:
        threads = count_jobs(0) // jobs or 1
        os.environ["OMP_NUM_THREADS"] = str(threads)
        threadpool_limits(threads)


def _apply(item: Any) -> Any:
    return _function(item)


def _connect(scheduler: str) -> Any:
    distributed = import_extra("distributed", "cluster")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        return distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"no Dask scheduler answers at {scheduler}; start one with `dask scheduler`, and give "
            "its address, as in tcp://HOST:8786"
        ) from error


def _map_on_cluster(
    client: Any, function: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    """Everything travels inside tasks, which the scheduler can run again when a worker dies."""

    def submit(*call: Any) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return client.submit(*call, pure=False)

    def submit_item(item: Any) -> Any:
        return submit(_apply_pickled, remote_function, pickle.dumps(item))

    remote_function = submit(pickle.loads, pickle.dumps(function))
    workers = max(sum(client.nthreads().values()), 2)
    return _in_order(submit_item, partial(_result, client), items, workers)


def _apply_pickled(function: Callable[[Any], Any], item: bytes) -> Any:
    # Items travel pickled, because Dask would otherwise scan every text in them for task keys.
    return function(pickle.loads(item))


def _result(client: Any, future: Any) -> Any:
    """Wait for a task's result, but give up if the cluster has no worker for too long."""
    last_had_workers = time.monotonic()
    while time.monotonic() - last_had_workers < NO_WORKER_SECONDS:
        try:
            # The timeout covers fetching the result too, which must not start over each second.
            return future.result(timeout=NO_WORKER_SECONDS if future.done() else 1)
        except TimeoutError:
            last_had_workers = time.monotonic() if client.nthreads() else last_had_workers
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"the cluster failed ({type(error).__name__}: {error}); check that it is up, and "
                "that every worker has this version of cqarank"
            ) from error
    raise InputError("the cluster has no workers; start some with `dask worker ADDRESS`")
