"""Cutting texts down to what a service can read, which it tells only by refusing them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from cqarank.remote.errors import TooLongError

T = TypeVar("T")

# A service that refuses texts as short as this objects to something other than their length.
_LEAST_CHARACTERS = 100


def ask_truncating(ask: Callable[[Sequence[str]], T], texts: Sequence[str]) -> tuple[T, bool]:
    """What `ask` gives for as much of the texts as it takes, and whether any was cut.

    A post opens with its topic, so the longest texts lose their ends.
    """
    longest = limit = max(map(len, texts))
    while True:
        try:
            return ask([text[:limit] for text in texts]), limit < longest
        except TooLongError:
            if limit <= _LEAST_CHARACTERS:
                raise
            limit //= 2
