"""Dataclasses to JSON values and arrays, and back. Annotations say what to build: no pickle."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

_ARRAY, _KIND = "@array", "@kind"

type_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def to_plain(value: Any, arrays: dict[str, Any]) -> Any:
    """A JSON value for `value`. Its arrays go into `arrays`, and leave their names behind."""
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


def from_plain(hint: Any, plain: Any, arrays: Mapping[str, Any]) -> Any:
    """Undo `to_plain` for a value annotated `hint`.

    A base class with several kinds names the subclass for each through `of_kind`.
    """
    origin, parts = get_origin(hint), get_args(hint)
    if isinstance(plain, dict) and _ARRAY in plain:
        return arrays[plain[_ARRAY]]
    if origin in (Union, UnionType):
        present = next(part for part in parts if part is not NoneType)
        return None if plain is None else from_plain(present, plain, arrays)
    if origin is dict:
        return {key: from_plain(parts[1], item, arrays) for key, item in plain.items()}
    if origin is tuple and parts[-1] is not Ellipsis:
        return tuple(from_plain(*each, arrays) for each in zip(parts, plain, strict=True))
    if origin in (list, tuple):
        return origin(from_plain(parts[0], item, arrays) for item in plain)
    if dataclasses.is_dataclass(hint):
        return _rebuild(hint, dict(plain), arrays)
    if (origin is Literal and plain not in parts) or (hint is str and not isinstance(plain, str)):
        raise ValueError(f"unexpected value {plain!r}")
    return hint(plain) if hint in (Path, int, float) else plain


def _rebuild(cls: Any, plain: dict[str, Any], arrays: Mapping[str, Any]) -> Any:
    if _KIND in plain:
        cls = cls.of_kind(plain.pop(_KIND))
    hints = type_hints(cls)
    values = {name: from_plain(hints[name], item, arrays) for name, item in plain.items()}
    settings = [field.name for field in dataclasses.fields(cls) if field.init]
    built = cls(**{name: values.pop(name) for name in settings if name in values})
    vars(built).update(values)
    return built
