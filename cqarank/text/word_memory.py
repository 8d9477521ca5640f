"""Remembering what was worked out for each word, since a server meets the same words again."""

from collections.abc import Callable
from contextlib import suppress
from itertools import filterfalse
from typing import Generic, TypeVar

T = TypeVar("T")

_MOST_WORDS = 100_000
# A whole file's words are each worked out once anyway, and would only fill the memory.
_MOST_AT_ONCE = 10_000


class WordMemory(Generic[T]):
    """It holds single words in no order, and so no one's question. When full, it starts again."""

    def __init__(self, compute: Callable[[list[str]], list[T]]) -> None:
        self._compute = compute
        self._known: dict[str, T] = {}

    def of(self, words: list[str]) -> list[T]:
        if len(words) > _MOST_AT_ONCE:
            return self._compute(words)
        known = self._known = self._known if len(self._known) < _MOST_WORDS else {}
        with suppress(KeyError):
            return list(map(known.__getitem__, words))
        new = list(set(filterfalse(known.__contains__, words)))
        known.update(zip(new, self._compute(new), strict=True))
        return list(map(known.__getitem__, words))
