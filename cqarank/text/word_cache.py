"""A cache of results for single words, since a server meets the same words again and again."""

from collections.abc import Callable
from contextlib import suppress
from itertools import filterfalse
from typing import Generic, TypeVar

T = TypeVar("T")


class WordCache(Generic[T]):
    """A bounded cache around a function of a list of words. It is emptied when it is full.

    It holds only single words, so it keeps no user's question.
    """

    def __init__(self, compute: Callable[[list[str]], list[T]], most: int = 100_000) -> None:
        self._compute, self._most = compute, most
        self._known: dict[str, T] = {}

    def is_worth_caching(self, words: list[str]) -> bool:
        """Whether the list is short enough to cache.

        A whole file's vocabulary would only fill it.
        """
        return len(words) <= self._most // 10

    def of(self, words: list[str]) -> list[T]:
        if not self.is_worth_caching(words):
            return self._compute(words)
        known = self._known = self._known if len(self._known) < self._most else {}
        with suppress(KeyError):
            return list(map(known.__getitem__, words))
        new = list(set(filterfalse(known.__contains__, words)))
        known.update(zip(new, self._compute(new), strict=True))
        return list(map(known.__getitem__, words))
