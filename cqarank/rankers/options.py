"""A ranker's options: declared as dataclass fields, and written as `kind:name=value,name=value`."""

import csv
import dataclasses
import io
import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from cqarank.errors import InputError, suggest
from cqarank.storage.serialising import type_hints
from cqarank.validation import from_text


def option(default: Any, about: str, low: float = -math.inf, high: float = math.inf) -> Any:
    """Declare an option. A number must lie between `low` and `high`, inclusive."""
    return dataclasses.field(default=default, metadata={"about": about, "range": (low, high)})


def _options_of(cls: type) -> dict[str, dataclasses.Field[Any]]:
    return {field.name: field for field in dataclasses.fields(cls) if "about" in field.metadata}


options_of: Callable[[type], dict[str, dataclasses.Field[Any]]] = cache(_options_of)


def changed_options(ranker: object) -> dict[str, Any]:
    options = options_of(type(ranker)).items()
    return {name: value for name, f in options if (value := getattr(ranker, name)) != f.default}


def option_name(key: str) -> str:
    return key.strip().lower().replace("-", "_")


def convert_options(cls: type, given: Mapping[str, Any]) -> dict[str, Any]:
    """Check the values of a spec or a recipe, and give them their declared types."""
    options, kind = options_of(cls), getattr(cls, "kind", cls.__name__)
    converted = {}
    for key, value in given.items():
        name = option_name(key)
        if name not in options:
            raise InputError(f"{kind} has no option {key!r}; {suggest(name, options)}", key=key)
        converted[name] = checked_option(cls, name, value, key)
    return converted


def checked_option(cls: type, name: str, value: Any, key: str = "") -> Any:
    """Check a value, and convert it to its declared type. `key` is the option as it was written."""
    try:
        return _convert(type_hints(cls)[name], value, options_of(cls)[name].metadata["range"])
    except ValueError as error:
        message = f"{getattr(cls, 'kind', cls.__name__)}: {name} cannot be {value!r}; {error}"
        raise InputError(message, key=key or name) from None


def split_spec(spec: str) -> tuple[str, dict[str, str | list[str]]]:
    """Split a spec into its kind and its options, as text. A repeated option gives a list."""
    kind, _, rest = spec.partition(":")
    given: dict[str, list[str]] = {}
    for item in filter(str.strip, next(csv.reader([" ".join(rest.splitlines())]), [])):
        name, equals, value = item.partition("=")
        if not equals:
            raise InputError(f"cannot read {item!r} in {spec!r}; write kind:name=value,name=value")
        given.setdefault(name.strip(), []).append(value.strip())
    options = {name: values if values[1:] else values[0] for name, values in given.items()}
    return kind.strip().lower(), options


def format_spec(ranker: Any) -> str:
    return spec_text(ranker.kind, changed_options(ranker))


def spec_text(kind: str, options: Mapping[str, Any]) -> str:
    items = [
        f"{name}={format_value(each)}"
        for name, value in options.items()
        for each in (value if isinstance(value, tuple) else [value])
    ]
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(items)
    return f"{kind}:{line.getvalue()}" if items else kind


def format_value(value: object) -> str:
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _convert(hint: Any, value: Any, bounds: tuple[float, float]) -> Any:
    """Convert a value to the type `hint`. A program's values are read as text, like a spec's."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is tuple:
        several = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
        return tuple(_convert(parts[0], each, bounds) for each in (value if several else [value]))
    if origin not in (Union, UnionType, Literal) and hint not in (bool, int, float, str, Path):
        return value
    if isinstance(value, list | tuple | dict):
        raise ValueError("give one value")
    text = format_value(value)
    if origin in (Union, UnionType):
        present = next(part for part in parts if part is not NoneType)
        return None if text.lower() == "none" else _convert(present, value, bounds)
    value, (low, high) = from_text(hint, text), bounds
    if hint in (int, float) and not (low <= value <= high and math.isfinite(value)):
        raise ValueError(f"give a number from {low:g} to {high:g}")
    return value.expanduser() if hint is Path else value
