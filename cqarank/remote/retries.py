"""Many requests, a few at a time, each tried again for as long as its trouble may pass."""

import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from cqarank.errors import InputError, warn
from cqarank.progress import track

T = TypeVar("T")

LONGEST_PAUSE = 60


class ServiceError(InputError):
    """The fault is the service's, or lies on the way to it."""


class PassingError(ServiceError):
    """Another try may go better. `wait` is the seconds that the service asked for."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


def ask_all(
    ask: Callable[[T], None],
    items: Sequence[T],
    description: str,
    *,
    workers: int,
    retries: int,
    pause: float,
    tolerated: tuple[type[PassingError], ...] = (),
) -> None:
    """Each wait is twice the last, from `pause`. A last error that is `tolerated` is dropped."""
    from multiprocessing.pool import ThreadPool

    stop, warn_once = threading.Event(), lru_cache(warn)

    def persist(item: T) -> None:
        for attempt in range(retries + 1):
            if stop.is_set():
                return
            try:
                ask(item)
                return
            except PassingError as error:
                if attempt < retries:
                    warn_once(f"trying again, since {str(error).partition(';')[0]}")
                    stop.wait(min(max(pause * 2.0**attempt, error.wait), LONGEST_PAUSE))
                elif not isinstance(error, tolerated):
                    raise

    try:
        # Its threads are daemons, so Ctrl-C does not wait for a stalled request.
        with ThreadPool(max(min(workers, len(items)), 1)) as pool:
            for _ in track(pool.imap_unordered(persist, items), description, len(items)):
                pass
    finally:
        stop.set()
