"""Which of a command's files is in which encoding. Nothing is guessed: the rest are UTF-8."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from cqarank.errors import InputError

_Name = str | os.PathLike[str]

Encodings = str | Sequence[str] | Mapping[str, str] | Mapping[Path, str] | None
"""The name for whatever it is passed with, a name for each file or folder, or the values of
`--encoding`. Among those, a bare NAME counts only once `bind_to_inputs` has given it a file."""


def as_options(encodings: Encodings) -> tuple[str, ...]:
    """Each as NAME or FILE=NAME."""
    if isinstance(encodings, Mapping):
        options = tuple(f"{file}={name}" for file, name in encodings.items())
    else:
        options = (encodings,) if isinstance(encodings, str) else tuple(encodings or ())
    for name in (option.rpartition("=")[2] for option in options):
        try:
            "".encode(name)
        except (LookupError, ValueError):
            message = f"unknown --encoding {name!r}; try cp1256, utf-16 or FILE=cp1256"
            raise InputError(message) from None
    return options


def bind_to_inputs(encodings: Encodings, *inputs: _Name) -> tuple[str, ...]:
    """Each as FILE=NAME: a bare name is that of these inputs, and of nothing else."""
    options = as_options(encodings)
    bound = [f"{file}={name}" for name in options if "=" not in name for file in inputs]
    return (*bound, *(option for option in options if "=" in option))


def encodings_for(paths: Sequence[_Name], encodings: Encodings) -> tuple[str, ...]:
    """The FILE=NAME that bear on these files and folders."""
    options = (
        bind_to_inputs(encodings, *paths)
        if isinstance(encodings, str)
        else bind_to_inputs(encodings)
    )
    places = list(map(_real_path, paths))
    named = {option: _real_path(option.rpartition("=")[0]) for option in options}
    return tuple(
        option
        for option, place in named.items()
        if any(place.is_relative_to(each) or each.is_relative_to(place) for each in places)
    )


def encoding_of(file: _Name, encodings: Encodings) -> str | None:
    """What was said of the file itself, or else of the nearest folder above it."""
    if isinstance(encodings, str):
        encodings = bind_to_inputs(encodings, file)
    pairs = (option.rpartition("=") for option in bind_to_inputs(encodings))
    names = {_real_path(path): name for path, _, name in pairs}
    if not names:
        return None
    above = map(_real_path, [file, *Path(file).absolute().parents])
    return next((names[place] for place in above if place in names), None)


def _real_path(path: _Name) -> Path:
    return Path(os.path.realpath(Path(path).expanduser()))
