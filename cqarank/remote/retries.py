"""Making many requests, a few at a time, and retrying those that fail for a transient reason."""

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

# With a first pause of one second, these retries last 15 seconds and 3 minutes. Rate limits need
# the longer time, since they usually reset each minute.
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
    """Call `ask` on each item, in `workers` threads.

    The first error that outlasts its retries is raised.

    A `TransientError` is retried `retries` times, or by default as often as suits its kind. The
    first wait is `pause` seconds, and each later one is twice as long. If the last error is of a
    `tolerated` kind, the item is skipped.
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
                # If other items finished meanwhile, they used up the rate limit, so keep trying.
                if finished == before or retries == 0:
                    raise

    try:
        # Its threads are daemons, so Ctrl-C does not wait for a stalled request.
        with ThreadPool(max(min(workers, len(items)), 1)) as pool:
            for _ in track(pool.imap_unordered(persist, items), description, len(items)):
                finished += 1
    finally:
        ended.set()
