"""The errors and the warning that users are meant to see, and help in wording them."""

import importlib
import re
import warnings
from collections.abc import Iterable
from typing import Any, SupportsInt

_PASSWORD = re.compile(
    r"(\w:/++[^:/\s]*+:)\S{1,500}(?=@)|([?&;](?:password|passwd|pwd)=)[^&;\s]+", re.IGNORECASE
)


class InputError(ValueError):
    """A mistake that the user can mend. The message gives the place, the cause and the remedy.

    Every public function raises it for a wrong file, table or argument. It is a ValueError.

    Args:
        message: The cause and the remedy.
        source: The file or the table at fault.
        line: The line of that file.
        key: The setting at fault. Whoever read the setting from a file can find its line by this.

    Example:
        >>> try:
        ...     cqarank.build_system(preset="fats")
        ... except cqarank.InputError as error:
        ...     print(error)
        unknown preset 'fats'; did you mean 'fast'?
    """

    def __init__(
        self, message: str, source: object = None, line: int | None = None, *, key: str = ""
    ) -> None:
        self.key = key
        place = f"{source}, line {line}" if line else source
        super().__init__(without_passwords(f"{place}: {message}" if source else message))


class NotFittedError(InputError, AttributeError):
    """A ranker was asked for what only `fit` or `learn` gives it."""


class InputWarning(UserWarning):
    """A warning that the input was usable, but that part of it was left out or had no effect.

    Example:
        >>> import warnings
        >>> with warnings.catch_warnings(action="ignore", category=cqarank.InputWarning):
        ...     system = cqarank.build_system(rankers="bm25", prior=0.3)
    """


def without_passwords(message: str) -> str:
    """Hide any password in the message, which may quote a database's address."""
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
    """A count with its noun, as in "1,200 posts". Give `several` for an irregular plural."""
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
