"""Converting dataclasses to JSON values and arrays, and back.

Type annotations say what to build, so no pickle is needed.
"""

import dataclasses
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from cqarank.validation import WrongValueError, as_type

_ARRAY, _KIND = "@array", "@kind"

Kinds = Callable[[str], Any]

type_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def to_plain(value: Any, arrays: dict[str, Any]) -> Any:
    """Convert `value` to JSON. Each array moves into `arrays`, and its name takes its place."""
    if isinstance(value, np.ndarray):
        arrays[name := f"array{len(arrays)}"] = value
        return {_ARRAY: name}
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if hasattr(value, field.name)]
        plain = {name: to_plain(getattr(value, name), arrays) for name in names}
        kind = vars(type(value)).get("kind")
        return plain if kind is None or "kind" in plain else {_KIND: kind, **plain}
    if isinstance(value, Mapping):
        return {key: to_plain(item, arrays) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_plain(item, arrays) for item in value]
    if isinstance(value, np.generic):
        return value.item()
    return str(value) if isinstance(value, Path) else value


def from_plain(hint: Any, plain: Any, arrays: Mapping[str, Any], kinds: Kinds | None = None) -> Any:
    """Undo `to_plain` for a value annotated `hint`.

    Where the annotation is a base class, `kinds` gives the subclass that was saved.
    """

    def rebuilt(hint: Any, item: Any) -> Any:
        return from_plain(hint, item, arrays, kinds)

    origin, parts = get_origin(hint), get_args(hint)
    if isinstance(plain, dict) and _ARRAY in plain:
        return arrays[plain[_ARRAY]]
    if origin in (Union, UnionType):
        present = next(part for part in parts if part is not NoneType)
        return None if plain is None else rebuilt(present, plain)
    if origin is dict:
        return {key: rebuilt(parts[1], item) for key, item in plain.items()}
    if origin is tuple and parts[-1] is not Ellipsis:
        return tuple(rebuilt(*each) for each in zip(parts, plain, strict=True))
    if origin in (list, tuple):
        if isinstance(plain, str | None):  # Saved before its option could be repeated.
            plain = [] if plain is None else [plain]
        return origin(rebuilt(parts[0], item) for item in plain)
    if dataclasses.is_dataclass(hint):
        cls: Any = kinds(plain[_KIND]) if kinds and _KIND in plain else hint
        hints = type_hints(cls)
        return _build(cls, {n: rebuilt(hints[n], item) for n, item in plain.items() if n != _KIND})
    if origin is not Literal and hint not in (str, Path, int, float):
        return plain
    try:
        return as_type(hint, plain)
    except WrongValueError:
        raise ValueError(f"unexpected value {plain!r}") from None


def _build(cls: Any, values: dict[str, Any]) -> Any:
    settings = [field.name for field in dataclasses.fields(cls) if field.init]
    # A class may convert what an earlier release stored.
    build = getattr(cls, "from_stored", cls)
    built = build(**{name: values.pop(name) for name in settings if name in values})
    vars(built).update(values)
    return built
