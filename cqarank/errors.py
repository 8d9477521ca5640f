"""The one error, and the one warning, that users are meant to see."""

import importlib
import re
import warnings
from collections.abc import Iterable
from typing import Any, SupportsInt

_PASSWORD = re.compile(
    r"(\w:/++[^:/\s]*+:)\S{1,500}(?=@)|([?&;](?:password|passwd|pwd)=)[^&;\s]+", re.IGNORECASE
)


class InputError(ValueError):
    """Something the user can mend. The message gives the place, the cause and the remedy."""

    def __init__(
        self, message: str, source: object = None, line: int | None = None, *, key: str = ""
    ) -> None:
        self.key = key
        """The setting at fault, by which whoever read it from a file can find its line."""
        place = f"{source}, line {line}" if line else source
        super().__init__(without_passwords(f"{place}: {message}" if source else message))


class NotFittedError(InputError, AttributeError):
    """A ranker was asked for what only `fit` or `learn` gives it."""


class InputWarning(UserWarning):
    """The input was usable, but part of it was left out or had no effect."""


def without_passwords(message: str) -> str:
    """A database's address may be given where something else is expected, and then be quoted."""
    return _PASSWORD.sub(r"\1\2***", message)


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)


def suggest(word: str, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest choice, or else the choices."""
    import difflib

    names = list(choices)
    if nearest := difflib.get_close_matches(word, names, n=1):
        return f"did you mean {nearest[0]!r}?"
    return f"use one of: {some(names, 25)}"


def some(items: Iterable[object], limit: int = 5) -> str:
    """The first few items, and how many more there are."""
    names = [str(item) for item in items]
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def plural(count: SupportsInt, one: str, several: str = "") -> str:
    """As "1 post" or "1,200 posts". Give `several` where an s will not do, or a verb must agree."""
    return f"{int(count):,} {one if count == 1 else several or one + 's'}"


def import_extra(module: str, extra: str) -> Any:
    """Import an optional library, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise InputError(
            f"this needs the {extra!r} extra ({error.name} is not installed); "
            f'in the cqarank folder, run: pip install ".[{extra}]"'
        ) from error
