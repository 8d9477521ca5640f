"""The encodings that the user named for a command's files. Any other file is read as UTF-8."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from cqarank.errors import InputError

_Name = str | os.PathLike[str]

Encodings = str | Sequence[str] | Mapping[str, str] | Mapping[Path, str] | None
"""The encodings that a caller may give.

It is one name for the file that it is passed with, a mapping from files or folders to names, or the
values of `--encoding`. A bare NAME among those values has no effect until `bind_to_inputs` ties it
to a file.

A bare NAME among those values has no effect until `bind_to_inputs` ties it to a file.
"""


def as_options(encodings: Encodings) -> tuple[str, ...]:
    """Check the encodings, and return each as NAME or FILE=NAME."""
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
    """Return each encoding as FILE=NAME. A bare NAME applies to these inputs, and to no others."""
    options = as_options(encodings)
    bound = [f"{file}={name}" for name in options if "=" not in name for file in inputs]
    return (*bound, *(option for option in options if "=" in option))


def encodings_for(paths: Sequence[_Name], encodings: Encodings) -> tuple[str, ...]:
    """The FILE=NAME options that apply to these files and folders."""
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
    """The encoding that was named for the file, or else for the nearest folder above it."""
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
