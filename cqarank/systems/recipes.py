"""Reading recipes, which list a system's members and say how they combine. A preset is a recipe."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike as FilePath
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from cqarank.combination.ensemble import Ensemble
from cqarank.errors import InputError, suggest
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import convert_options, split_spec
from cqarank.rankers.registry import COMBINERS, parse_spec, ranker_class
from cqarank.rankers.setting import with_options
from cqarank.storage.encodings import Encodings, bind_to_inputs
from cqarank.storage.reading import PathLike, read_text
from cqarank.storage.serialising import from_plain
from cqarank.systems.own_code import names_code, ranker_of_code
from cqarank.systems.own_rankers import own_ranker

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
PRESETS = Path(__file__).with_name("presets")
_SUBJECT = re.compile(r"^subject(?=:|$)")

Member: TypeAlias = Union[str, Ranker, Callable[..., Any], Mapping[str, Any], "pd.DataFrame"]
"""A spec, a preset's name, a ranker, a function of the pairs, their scores, or a recipe's keys."""
Members: TypeAlias = Member | Iterable[Member] | Mapping[str, Member]
"""One member, a list of members, or a dict that names them."""


def read_recipe(path: PathLike, encoding: Encodings = None) -> Ensemble:
    # cqarank writes recipes in UTF-8, so an encoding that is given for a whole folder is ignored.
    own = [each for each in bind_to_inputs(encoding) if Path(each.rpartition("=")[0]).is_file()]
    text = read_text(path, own)
    try:
        settings = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
        settings = {key.lower(): value for key, value in settings.items()}
        members = settings.pop("members", None)
        if isinstance(members, list):
            # Earlier recipes may name `subject`, which `conflict` has replaced.
            members = [_SUBJECT.sub("conflict", m) if isinstance(m, str) else m for m in members]
        return combine(members if _are_members(members) else (), **settings)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = f'not a recipe ({error}); write lines such as members = ["bm25", "tfidf"]'
        raise InputError(message, path) from error
    except InputError as error:
        raise InputError(str(error), path, _line_of(error.key, text)) from error


def _are_members(listed: object) -> bool:
    """Whether this is a list of specs, and of tables that are recipes themselves."""
    return isinstance(listed, list) and all(
        _are_members(each.get("members")) if isinstance(each, dict) else isinstance(each, str)
        for each in listed
    )


def combine(
    members: Members = (), combiner: object = "fusion", format: object = FORMAT, **settings: Any
) -> Ensemble:
    """The ensemble that a recipe's keys describe."""
    if str(format) != str(FORMAT):
        raise InputError(
            f"this cqarank reads recipes of format {FORMAT}, not {format!r}; upgrade it",
            key="format",
        )
    with _about(str(combiner)):
        cls: Any = ranker_class(str(combiner).lower())
        if not cls.combines:
            raise InputError(f"{combiner} is no combiner; {suggest('', COMBINERS)}")
    if not (rankers := as_members(members)):
        raise InputError(
            'the members are not listed; write members = ["bm25", "tfidf"]', key="members"
        )
    ensemble: Ensemble = cls(members=rankers, **convert_options(cls, settings))
    return ensemble


def as_members(given: Members) -> list[Ranker]:
    """Make a ranker of each member. Objects that share a name, as lambdas do, are numbered."""
    members, seen = [], Counter[str]()
    for name, each in _listed(given):
        member = _as_member(each, name)
        seen[label := member.label] += 1
        repeated = seen[label] > 1 and not isinstance(each, str)
        members.append(_as_member(each, f"{label} {seen[label]}") if repeated else member)
    return members


def _listed(given: Any) -> list[tuple[str, Any]]:
    """The members as a list, each with the name that it was given or with an empty name."""
    if isinstance(given, Mapping) and "members" not in given:
        return [(str(name), each) for name, each in given.items()]
    one = isinstance(given, str | Mapping) or callable(given) or hasattr(given, "columns")
    several = isinstance(given, Iterable) and not one
    return [("", each) for each in (given if several else [] if given is None else [given])]


def _as_member(given: Any, name: str) -> Ranker:
    if isinstance(given, Mapping):
        return combine(**given).called(name)
    if isinstance(given, FilePath):
        raise InputError("a path is no ranker; open it with load_model or build_system", given)
    if not isinstance(given, str):
        return own_ranker(given, name)
    with _about(given):
        if names_code(given) and given.partition(":")[0].strip().lower() not in preset_names():
            code = ranker_of_code(given)
            return code.called(name or code.alias_)
        kind, options = split_spec(given)
        if kind not in preset_names():
            return parse_spec(given, others=preset_names()).called(name)
        return with_options(load_preset(kind).called(kind), options).called(name or given.strip())


def preset_names() -> list[str]:
    return sorted(recipe.stem for recipe in PRESETS.glob("*.toml"))


def load_preset(name: str) -> Ensemble:
    """The preset's recipe, with the weights that ship beside it."""
    name = name.lower()
    if name not in preset_names():
        raise InputError(f"unknown preset {name!r}; {suggest(name, preset_names())}")
    system = read_recipe(PRESETS / f"{name}.toml")
    if (shipped := PRESETS / f"{name}.json").exists():
        from cqarank.combination.shipped import Shipped

        kinds = json.loads(shipped.read_bytes())
        vars(system)["shipped_"] = from_plain(dict[str, Shipped], kinds, {})
    return system


@contextmanager
def _about(key: str) -> Iterator[None]:
    """Mark an InputError as being about this key, so that its line in the file can be found."""
    try:
        yield
    except InputError as error:
        error.key = key
        raise


def _line_of(key: str, text: str) -> int | None:
    """The first line that has the key. The TOML parser does not say where a value was written."""
    lines = enumerate(text.lower().splitlines(), 1)
    return next((n for n, line in lines if key and key.lower() in line.partition("#")[0]), None)
