"""Checking a value against its type annotation: an argument, an option or a stored value."""

import inspect
import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, wraps
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, ParamSpec, TypeVar, Union, Unpack, get_args, get_origin

import numpy as np

from cqarank.errors import InputError, suggest

P = ParamSpec("P")
T = TypeVar("T")

_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_CONTAINERS = (Iterable, Sequence, Mapping, list, tuple, dict)
# For each of these types: the classes that may stand for it, and what a message calls it.
_ACCEPTED: dict[Any, tuple[Any, str]] = {
    str: (str, "one text"),
    int: (Integral, "a whole number"),
    float: (Real, "a number"),
    bool: (bool | np.bool_, "True or False"),
    Path: (str | os.PathLike, "a path"),
    os.PathLike: (os.PathLike, "a path"),
    Mapping: (Mapping, "a dict"),
    Iterable: (Iterable, "a list"),
    Sequence: (Iterable, "a list"),
}


class WrongValueError(ValueError):
    """A value does not fit its annotation. The message is the remedy, as in "give a number"."""

    def __init__(self, remedy: str, value: object, *, right_type: bool = False) -> None:
        super().__init__(remedy)
        self.value, self.right_type = value, right_type


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """Make a public function check each argument that it is given against its annotation."""
    parameters = inspect.signature(function).parameters
    names = [name for name, each in parameters.items() if each.kind is each.POSITIONAL_OR_KEYWORD]

    @cache
    def annotations() -> dict[str, Any]:
        hints = inspect.get_annotations(function, eval_str=True)
        for hint in list(hints.values()):
            if get_origin(hint) is Unpack:
                hints |= inspect.get_annotations(get_args(hint)[0], eval_str=True)
        return hints

    def check(name: str, value: Any) -> Any:
        if name in parameters and value is parameters[name].default:
            return value
        hint = annotations().get(name, Any)
        # As on the command line, case does not matter in a choice.
        if get_origin(hint) is Literal and isinstance(value, str):
            with suppress(WrongValueError):
                return from_text(hint, value)
        return checked_argument(name, hint, value)

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> T:
        positional = [*map(check, names, args), *args[len(names) :]]
        return function(*positional, **{name: check(name, each) for name, each in kwargs.items()})

    return call


def checked_argument(name: str, hint: Any, value: Any) -> Any:
    """As `as_type`, but the error is an InputError that names the argument."""
    try:
        return as_type(hint, value)
    except WrongValueError as error:
        wrong = f"be {error.value!r}" if error.right_type else f"take {type(error.value).__name__}"
        raise InputError(f"{name} cannot {wrong}; {error}") from None


def as_type(hint: Any, value: Any) -> Any:
    """The value as the type that `hint` declares, such as an int for one of NumPy's integers.

    Raises WrongValueError, which says what to give. To word that yourself, annotate the type, as
    in `Annotated[str | int, "an id"]`.
    """
    if type(value) is hint or hint is Any:
        return value
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin is Annotated:
        try:
            return as_type(parts[0], value)
        except WrongValueError as error:
            raise WrongValueError(f"give {parts[1]}", error.value) from None
    if origin in (Union, UnionType):
        return _as_first_that_fits(parts, value)
    if origin is Literal:
        if not isinstance(value, Hashable) or value not in parts:
            raise WrongValueError(suggest(str(value), map(str, parts)), value, right_type=True)
        return value
    if not isinstance(origin, type):
        # This is a quoted name, such as "pd.DataFrame", whose library may not be imported.
        return value
    if issubclass(origin, dict):
        # isinstance refuses a TypedDict. Its keys are left to the function that reads them.
        origin = Mapping
    accepted, called = _ACCEPTED.get(origin) or (origin, f"a {origin.__name__}")
    # To Python, bytes are a list of numbers, and True is a number.
    mistaken = isinstance(value, bytes | bool) and origin not in (bool, object)
    if mistaken or not isinstance(value, accepted):
        raise WrongValueError(f"give {called}", value)
    if origin in _CONTAINERS and parts:
        _check_items(parts, value)
    return origin(value) if origin in (int, float, bool, Path) else value


def from_text(hint: Any, text: str) -> Any:
    """As `as_type`, for a value that is written as text. Case does not matter in a choice."""
    words = _BOOLEANS if hint is bool else {str(each).lower(): each for each in get_args(hint)}
    value = words.get(text.lower(), text)
    if hint in (int, float):
        with suppress(ValueError):
            value = hint(text)
    return as_type(hint, value)


def _as_first_that_fits(hints: tuple[Any, ...], value: Any) -> Any:
    """If none fits, an error about an item or a choice says more than a list of all the types."""
    if type(value) in hints:
        return value
    errors = []
    for hint in hints:
        try:
            return as_type(hint, value)
        except WrongValueError as error:
            errors += [] if hint is NoneType else [error]
    if closest := [each for each in errors if each.value is not value or each.right_type]:
        raise closest[0]
    wanted = dict.fromkeys(str(each).removeprefix("give ") for each in errors)
    raise WrongValueError(f"give {' or '.join(wanted)}", value)


def _check_items(hints: tuple[Any, ...], container: Any) -> None:
    """An iterator is not used up, and rows are left to their reader, which can name the row."""
    columns: list[Iterable[Any]] = []
    if isinstance(container, Mapping) and len(hints) == 2:
        columns = [container, container.values()]
    elif isinstance(container, list | tuple | set):
        columns = [container]
    for hint, items in zip(hints, columns, strict=False):
        if get_origin(hint) not in _CONTAINERS:
            for item in items:
                as_type(hint, item)
