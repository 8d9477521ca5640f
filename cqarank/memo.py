"""Work on one input that is done once, however many rankers and folds ask for it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable, Iterator, MutableMapping
from contextlib import contextmanager
from functools import wraps
from types import FunctionType
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")
P = ParamSpec("P")


class Memo:
    """A cache of results, as a tree with one level for the function and one for each argument.

    An argument that is an object, such as a lexicon or a ranker's fit, is held weakly. So a
    result lasts only as long as all that it was computed from.
    """

    _result: Any
    _scratch: Memo | None = None
    _by_object: WeakKeyDictionary[Any, Memo] | None = None

    def __init__(self) -> None:
        self._by_value: dict[Hashable, Memo] = {}

    def __reduce__(self) -> tuple[type[Memo], tuple[()]]:
        """Pickle as an empty cache, so that results are not sent to other processes."""
        return Memo, ()

    def get_or_compute(self, keys: tuple[Hashable, ...], compute: Callable[[], T]) -> T:
        """Return the cached result for `keys`, or compute it."""
        node = self.branch(keys)
        if not hasattr(node, "_result"):
            if scratch := self._scratch:
                return scratch.get_or_compute(keys, compute)
            node._result = compute()
        result: T = node._result
        return result

    def branch(self, keys: tuple[Hashable, ...]) -> Memo:
        """The node of the tree for these keys, which is created if it is missing."""
        node = self
        for key in keys:
            branches = node._branches_for(key)
            node = branches.get(key) or branches.setdefault(key, Memo())
        return node

    def graft(self, key: Hashable, branch: Memo) -> None:
        """Attach a node of another cache under `key`, so that both share its results."""
        self._branches_for(key)[key] = branch

    def _branches_for(self, key: Hashable) -> MutableMapping[Any, Memo]:
        # A module's function outlives every memo, and a plain dict is much quicker to make.
        if isinstance(key, FunctionType) or not hasattr(key, "__weakref__"):
            return self._by_value
        if self._by_object is None:
            self._by_object = WeakKeyDictionary()
        return self._by_object

    @contextmanager
    def temporary_results(self) -> Iterator[None]:
        """Discard, when the block ends, the results that were first computed inside it."""
        self._scratch = Memo()
        try:
            yield
        finally:
            self._scratch = None


class _HasMemo(Protocol):
    @property
    def memo(self) -> Memo: ...


Input = TypeVar("Input", bound=_HasMemo)


def per_input(compute: Callable[Concatenate[Input, P], T]) -> Callable[Concatenate[Input, P], T]:
    """Cache a function's result in the `memo` of its first argument, such as a `Threads`.

    The other arguments are the cache key, so the result must depend on nothing else.
    """

    @wraps(compute)
    def cached(threads: Input, /, *arguments: P.args, **named: P.kwargs) -> T:
        keys = (compute, *arguments, *named.items())
        return threads.memo.get_or_compute(keys, lambda: compute(threads, *arguments, **named))

    return cached


def prefill(shared: Callable[..., T], threads: _HasMemo, *arguments: Hashable, result: T) -> None:
    """Give a `per_input` function its result, where the caller has a quicker way to it."""
    threads.memo.get_or_compute((inspect.unwrap(shared), *arguments), lambda: result)


def share(shared: Callable[..., Any], source: _HasMemo, target: _HasMemo) -> None:
    """Let two inputs share one result of a `per_input` function, whichever of them computes it."""
    key = inspect.unwrap(shared)
    target.memo.graft(key, source.memo.branch((key,)))
