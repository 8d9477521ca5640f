"""Setting options throughout a ranker, as a preset's spec and `tune` do."""

from collections.abc import Mapping
from typing import Any, TypeVar

from cqarank.errors import InputError, suggest
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.function import Function
from cqarank.rankers.given.trained import configurable_parts
from cqarank.rankers.options import option_name, options_of

R = TypeVar("R", bound=Ranker)

_TEXT_OPTIONS = ("side", "language", "stop_words")
"""These are set on the outermost ranker only, since members get them from their combiner."""


def with_options(ranker: R, given: Mapping[str, Any]) -> R:
    """A clone in which each option is set in every part that has it."""
    twin = ranker.clone()
    for key, value in given.items():
        if not (having := parts_with(twin, key)):
            names = dict.fromkeys(
                n for part in configurable_parts(twin) for n in options_of(type(part))
            )
            remedy = suggest(option_name(key), names)
            raise InputError(f"{ranker.label} has no option {key!r}; {remedy}", key=key)
        for part in having:
            if isinstance(part, Function) and part.takes(key):
                part.keywords = part.keywords | {key: value}
            else:
                setattr(part, option_name(key), value)
    return twin.clone()  # Cloning makes any part that an option calls for.


def parts_with(ranker: Ranker, key: str) -> list[Ranker]:
    """List the parts that have this option. A function's keywords count as its options."""
    name = option_name(key)
    return [
        part
        for part in ([ranker] if name in _TEXT_OPTIONS else configurable_parts(ranker))
        if name in options_of(type(part)) or (isinstance(part, Function) and part.takes(key))
    ]
