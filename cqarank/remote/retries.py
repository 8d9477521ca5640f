"""Many requests, a few at a time, each tried again for as long as its trouble may pass."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from multiprocessing.pool import ThreadPool
from typing import Any, TypeVar

import tenacity

from cqarank.errors import warn
from cqarank.progress import track
from cqarank.remote.errors import RateLimitError, TransientError

T = TypeVar("T")

LONGEST_PAUSE = 60

# From a first pause of a second, these last 15 seconds and 3 minutes. Rate limits go by the minute.
_RETRIES, _RATE_LIMIT_RETRIES = 4, 8


def ask_all(
    ask: Callable[[T], None],
    items: Sequence[T],
    description: str,
    *,
    workers: int,
    retries: int | None,
    pause: float,
    tolerated: tuple[type[TransientError], ...] = (),
) -> None:
    """Call `ask` on each item, in `workers` threads, and raise the first error that lasts.

    A `TransientError` is tried again `retries` times, or by default as often as suits its kind.
    Each wait is twice the last, from `pause`. A last error that is `tolerated` is dropped.
    """
    ended, warn_once, finished = threading.Event(), lru_cache(warn), 0

    def exhausted(state: Any) -> bool:
        limited = isinstance(state.outcome.exception(), RateLimitError)
        usual = _RATE_LIMIT_RETRIES if limited else _RETRIES
        return bool(state.attempt_number > (usual if retries is None else retries))

    def seconds(state: Any) -> float:
        doubled = pause * 2.0 ** (state.attempt_number - 1)
        return float(min(max(doubled, state.outcome.exception().wait), LONGEST_PAUSE))

    def tell(state: Any) -> None:
        warn_once(f"trying again, since {str(state.outcome.exception()).partition(';')[0]}")

    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(TransientError),
        stop=exhausted,
        wait=seconds,
        before_sleep=tell,
        sleep=ended.wait,  # type: ignore[arg-type]
        reraise=True,
    )
    def attempt(item: T) -> None:
        if not ended.is_set():
            ask(item)

    def persist(item: T) -> None:
        while True:
            before = finished
            try:
                with suppress(*tolerated):
                    attempt(item)
                return
            except RateLimitError:
                # If our other requests took the allowance, this one's turn is still to come.
                if finished == before or retries == 0:
                    raise

    try:
        # Its threads are daemons, so Ctrl-C does not wait for a stalled request.
        with ThreadPool(max(min(workers, len(items)), 1)) as pool:
            for _ in track(pool.imap_unordered(persist, items), description, len(items)):
                finished += 1
    finally:
        ended.set()
