"""Declaring a route. Pydantic checks a request against the annotations of the route's method."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from pydantic import validate_call

_Method = TypeVar("_Method", bound=Callable[..., object])


class Route(NamedTuple):
    answer: Callable[..., object]
    """It takes a request's JSON as the argument `body`."""
    reply: Any = None
    """The type that describes its reply in /docs."""
    example: object = None
    """A body to show in /docs."""
    needs_token: bool = False
    """Whether a server that has no token refuses it."""


class Routes(dict[tuple[str, str], Route]):
    """Routes by their HTTP method and path."""

    def add(self, method: str, path: str, **details: Any) -> Callable[[_Method], _Method]:
        def register(answer: _Method) -> _Method:
            self[method, path] = Route(validate_call(answer), **details)
            return answer

        return register
