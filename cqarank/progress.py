"""Progress of long work, on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

T = TypeVar("T")

_SECONDS_BETWEEN_LINES = 15
_SECONDS_BETWEEN_REDRAWS = 0.5


def track(steps: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield the steps, and show the progress of any work that is not quick.

    A terminal gets one line that is redrawn. A log gets a new line now and then.
    """
    if total is None and isinstance(steps, Sized):
        total = len(steps)
    terminal = sys.stderr.isatty()
    pause = _SECONDS_BETWEEN_REDRAWS if terminal else _SECONDS_BETWEEN_LINES
    start = shown = time.monotonic()
    try:
        for done, step in enumerate(steps, 1):
            yield step
            if (now := time.monotonic()) - shown < pause:
                continue
            shown = now
            line = f"{description}: {done:,}"
            if total:
                line += f" of {total:,}, about {(now - start) * (total - done) / done:,.0f} s left"
            sys.stderr.write(f"\r\x1b[K{line}" if terminal else f"{line}\n")
            sys.stderr.flush()
    finally:
        if terminal and shown != start:
            sys.stderr.write("\r\x1b[K")
