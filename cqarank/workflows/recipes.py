"""Recipes: small TOML files that name members and how they combine. They hold settings only."""

import json
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cqarank.combination.ensemble import Ensemble
from cqarank.errors import InputError, suggest
from cqarank.rankers.options import changed_options, convert_options
from cqarank.rankers.registry import COMBINERS, parse_spec, ranker_class
from cqarank.storage.reading import PathLike, read_text

FORMAT = 1


def read_recipe(path: PathLike) -> Ensemble:
    text = read_text(path, "UTF-8")  # As TOML always is.
    try:
        settings = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
        return combine(**{key.lower(): value for key, value in settings.items()})
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = f'not a recipe ({error}); write lines such as members = ["bm25", "tfidf"]'
        raise InputError(message, path) from error
    except InputError as error:
        raise InputError(str(error), path, _line_of(error.key, text)) from error


def combine(
    members: object = None, combiner: object = "fusion", format: object = FORMAT, **settings: Any
) -> Ensemble:
    """The ensemble that a recipe's keys describe."""
    if str(format) != str(FORMAT):
        raise InputError(
            f"this cqarank reads recipes of format {FORMAT}, not {format!r}; upgrade it",
            key="format",
        )
    if not (members and isinstance(members, list) and all(isinstance(m, str) for m in members)):
        raise InputError(
            'the members are not listed; write members = ["bm25", "tfidf"]', key="members"
        )
    with _about(str(combiner)):
        cls: Any = ranker_class(str(combiner).lower())
        if not cls.combines:
            raise InputError(f"{combiner} is no combiner; {suggest('', COMBINERS)}")
    rankers = []
    for spec in members:
        with _about(spec):
            rankers.append(parse_spec(spec))
    ensemble: Ensemble = cls(members=rankers, **convert_options(cls, settings))
    return ensemble


@contextmanager
def _about(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.key = key
        raise


def recipe_text(ensemble: Ensemble, comment: str = "") -> str:
    def toml(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, default=Path.as_posix)

    settings = {"format": FORMAT, "combiner": ensemble.kind, **changed_options(ensemble)}
    lines = [f"# {line}" for line in comment.splitlines()]
    lines += [f"{name} = {toml(value)}" for name, value in settings.items()]
    lines += ["members = [", *(f"    {toml(str(member))}," for member in ensemble.members), "]"]
    return "\n".join(lines) + "\n"


def _line_of(key: str, text: str) -> int | None:
    """TOML values carry no place, so look for the key."""
    lines = enumerate(text.lower().splitlines(), 1)
    return next((n for n, line in lines if key and key.lower() in line.partition("#")[0]), None)
