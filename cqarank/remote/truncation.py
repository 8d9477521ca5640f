"""Truncating texts until a service accepts them. It reveals its limit only by refusing them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from cqarank.remote.errors import TooLongError

T = TypeVar("T")

# A service that refuses texts as short as this objects to something other than their length.
_LEAST_CHARACTERS = 100


def ask_truncating(ask: Callable[[Sequence[str]], T], texts: Sequence[str]) -> tuple[T, bool]:
    """Call `ask` with ever shorter texts, and return its result and whether any text was cut.

    The longest texts are cut first. They lose their ends, because a post opens with its topic.
    """
    longest = limit = max(map(len, texts))
    while True:
        try:
            return ask([text[:limit] for text in texts]), limit < longest
        except TooLongError:
            if limit <= _LEAST_CHARACTERS:
                raise
            limit //= 2
