"""Checking that another process could rebuild a ranker, from its spec or from a saved model."""

import dataclasses
import inspect
import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.function import Function
from cqarank.rankers.options import options_of
from cqarank.rankers.registry import ENTRY_POINT_GROUP, installed_class, ranker_class, stored_class
from cqarank.storage.serialising import from_plain, to_plain


def every_part(ranker: Ranker) -> Iterator[Ranker]:
    """Like `Ranker.parts`, but including the members that the last input left unused."""
    yield ranker
    for field in dataclasses.fields(ranker):
        value = vars(ranker).get(field.name)
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, Ranker):
                yield from every_part(each)


def is_reproducible(ranker: Ranker) -> bool:
    """Whether its parts' specs and source files determine its scores, given the input.

    They do not for a function, a run, a model, or a class that this program may have redefined.
    """
    return all(
        installed_class(part.kind) is type(part)
        and not part.given_run
        and {*inspect.signature(type(part)).parameters} <= {*options_of(type(part)), "members"}
        and not _undeclared(part)
        for part in every_part(ranker)
    )


def check_savable(model: Ranker, *, own_classes: bool) -> None:
    """Refuse a model that a new process could not load in full.

    `own_classes` promises that the loading program defines this program's ranker classes too.
    """
    for part in every_part(model):
        cls = type(part)
        if isinstance(part, Function):
            raise InputError(
                f"{part} is a function, and a model holds no code; write it as a Ranker class, or "
                "train with a DataFrame of its scores"
            )
        installed = installed_class(part.kind)
        if "kind" not in vars(cls) or ranker_class(part.kind) is not cls:
            raise InputError(
                f"a model could not tell {cls.__name__} from other classes; give it a `kind` of "
                "its own and, if you have defined it again, train again"
            )
        if not (installed or own_classes):
            raise InputError(
                f"only this program defines {cls.__name__}, so no other could open the model; "
                f"declare it as an entry point of {ENTRY_POINT_GROUP!r} or, if the loading "
                "program defines it too, save with own_classes=True"
            )
    # Members come first, so that an error names the part at fault.
    for part in reversed(list(every_part(model))):
        if not _is_ours(part):
            _check_round_trip(part)


def _check_round_trip(part: Ranker) -> None:
    name = type(part).__name__
    arrays: dict[str, Any] = {}
    try:
        plain = to_plain(part, arrays)
        read = json.loads(json.dumps(plain))
        if repr(read) != repr(plain) or any(each.dtype.hasobject for each in arrays.values()):
            raise ValueError("it has keys that are not text, or an array of objects")
        rebuilt = from_plain(Ranker, read, arrays, stored_class)
    except Exception as error:  # Its own constructor may raise anything.
        raise InputError(
            f"{name} cannot be saved ({error}); keep its state in annotated dataclass fields of "
            "numbers, text, arrays, lists and dicts"
        ) from error
    state, kept = vars(part), vars(rebuilt)
    for lost in _undeclared(part):
        remade = isinstance(getattr(type(part), lost, None), cached_property)
        if not remade and (lost not in kept or repr(kept[lost]) != repr(state[lost])):
            raise InputError(f"a model would lose {name}.{lost}; declare it with `fitted()`")


def _undeclared(part: Ranker) -> list[str]:
    """List the attributes of a third-party ranker that are not among its dataclass fields."""
    declared = {field.name for field in dataclasses.fields(part)} | {"_this_fit", "score_elsewhere"}
    return [] if _is_ours(part) else [name for name in vars(part) if name not in declared]


def _is_ours(part: Ranker) -> bool:
    return type(part).__module__.startswith("cqarank.")
