"""Checking what a program passes to `index`, `update` and `ask`."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from os import PathLike
from typing import Any

import numpy as np

from cqarank.archive.living import Archive
from cqarank.errors import InputError
from cqarank.formats.forums.post_fields import parse_id
from cqarank.formats.tabular.values import cell_text

Ids = Iterable[str | int] | str | int

_POSTS = PathLike | Iterable, "a file's path, a database's URL, a DataFrame or a list of dicts"
_IDS = Real | Iterable, "an id, or a list of ids"
_FILES = PathLike | Iterable, "a file's path, or a list of them"
_CONDITIONS = Iterable, 'a condition such as "votes>=3", a list of them, or a dict'
_KINDS: dict[str, tuple[Any, str]] = {
    "source": _POSTS,
    "changes": _POSTS,
    "rows": (PathLike | Iterable, "a file's path, a DataFrame or a list of dicts"),
    "erase": (bool | np.bool_, "True or False"),
    "folder": (str | PathLike, "a folder's path"),
    "archive": (Archive | str | PathLike, "an index's folder, or what load_archive gave"),
    "question": (str | None, "one text"),
    "like": (str | Real | None, "one id"),
    "top": (Integral, "a whole number"),
    "candidates": (Integral | None, "a whole number"),
    "where": _CONDITIONS,
    "within": _CONDITIONS,
    "offset": (Integral, "a whole number"),
    "min_score": (Real | None, "a number"),
    "exclude": _IDS,
    "delete": _IDS,
    "refit": (bool | np.bool_, "True or False"),
    "mirror": (bool | np.bool_, "True or False"),
    "partial": (bool | np.bool_, "True or False"),
    "sql": (str | None, "a query, as text"),
    "url": (str | None, 'an address such as "https://forum.example/t/{id}"'),
    "fields": (Iterable | None, "a column's title, or a list of them"),
    "preset": (str, '"fast" or "best"'),
    "columns": (Mapping | None, 'a dict such as {"answer": "Reply"}'),
    "language": (str | None, 'a code such as "fr"'),
    "stop_words": _FILES,
    "lexicon": _FILES,
    "embeddings": (str | PathLike | None, "a model's name or folder"),
    "task": (str | None, '"A", "B", "C" or "D"'),
    "encoding": (str | list | tuple | Mapping | None, 'a name such as "cp1256"'),
}


def check_arguments(arguments: Mapping[str, object]) -> None:
    """Those that become a ranker's options, or a system, are checked there."""
    for name, value in arguments.items():
        if name in _KINDS:
            _check(name, value, _KINDS[name][0])
        if name == "columns" and isinstance(value, Mapping):
            _listed(name, [*value, *value.values()], str)
        elif name == "encoding" and isinstance(value, list | tuple):
            _listed(name, value, str)


def as_paths(name: str, given: Any) -> list[str | PathLike[str]]:
    return _listed(name, given, str | PathLike)


def as_titles(name: str, given: Any) -> tuple[str, ...] | None:
    return None if given is None else tuple(_listed(name, given, str))


def as_ids(name: str, given: Ids) -> list[str]:
    return list(dict.fromkeys(as_written_ids(name, given).values()))


def as_written_ids(name: str, given: Ids) -> dict[str, str]:
    """Each id as it was written, and as it is read: 7.0 is read as 7."""
    texts = (utf_8(cell_text(each), "an id") for each in _listed(name, given, str | Real))
    return {text: parse_id(text) for text in texts}


def utf_8(text: str, what: str) -> str:
    if text.encode(errors="replace").decode() != text:
        raise InputError(f"{what} is not UTF-8 text; check the encoding that it is sent in")
    return text


def _listed(name: str, given: Any, kind: Any) -> list[Any]:
    """A bare string is one item, and not a sequence of letters. A table would give its titles."""
    is_table = isinstance(given, Mapping) or getattr(given, "ndim", 1) > 1
    items = [given] if isinstance(given, kind) or is_table else list(given)
    for item in items:
        _check(name, item, kind)
    return items


def _check(name: str, value: object, kind: Any) -> None:
    """To Python, bytes are a list of numbers, and True is one."""
    mistaken = bytes if name in ("erase", "refit", "mirror", "partial") else bytes | bool
    if isinstance(value, mistaken) or not isinstance(value, kind):
        raise InputError(f"{name} cannot take {type(value).__name__}; give {_KINDS[name][1]}")
