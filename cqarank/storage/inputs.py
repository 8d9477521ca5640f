"""Tracking what a command reads, so that no output overwrites an input under any name.

Readers call `note_input`, and writers call `check_not_input`, so commands need no checks of their
own. Both do nothing outside `guarding_inputs`, since a program may edit its own files.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from cqarank.errors import InputError

_Name = str | os.PathLike[str]
_Identity = tuple[int, int]
"""A device and an inode, which every link to a file and every spelling of its name share."""


@dataclass
class _Ledger:
    inputs: set[_Identity] = field(default_factory=set)
    outputs: set[Path] = field(default_factory=set)
    to_be_replaced: list[_Name] = field(default_factory=list)
    pipes: set[str] = field(default_factory=set)


_ledger: ContextVar[_Ledger | None] = ContextVar("ledger", default=None)


@contextmanager
def guarding_inputs(*, enabled: bool = True) -> Iterator[None]:
    token = _ledger.set(_Ledger() if enabled else None)
    try:
        yield
    finally:
        _ledger.reset(token)


def note_input(*paths: _Name) -> None:
    """Record inputs. A folder covers all its files, and "-" covers a file on standard input."""
    if (ledger := _ledger.get()) is None:
        return
    for path in paths:
        if identity := _identity(0 if str(path) == "-" else path):
            ledger.inputs.add(identity)
    for output in ledger.to_be_replaced:
        check_not_input(output)


def is_pipe(path: _Name) -> bool:
    """Whether it can be read only once."""
    return str(path) == "-" or Path(path).is_fifo()


def note_opening(path: _Name, name: str) -> None:
    """Record an input that is being opened, and refuse a pipe that was opened before.

    A second reader would get none of it, or only a part.
    """
    note_input(path)
    if (ledger := _ledger.get()) is None or not is_pipe(path):
        return
    if str(path) in ledger.pipes:
        raise InputError("it is needed twice, and a pipe can be read once; save it as a file", name)
    ledger.pipes.add(str(path))


def note_output(path: _Name) -> None:
    """Announce an output, so that a clash is found on opening the input, and not after the work."""
    if (ledger := _ledger.get()) is None or str(path) == "-":
        return
    place = Path(os.path.realpath(path))
    if place in ledger.outputs and (place.is_file() or not place.exists()):
        raise InputError("two outputs would go to this file; name another for one", path)
    ledger.outputs.add(place)
    if place.is_file():
        ledger.to_be_replaced.append(path)
        check_not_input(path)


def check_not_input(path: _Name, *, by_folder: bool = True) -> None:
    """Refuse to write to an input or, if `by_folder`, to a file inside an input folder."""
    if (ledger := _ledger.get()) is None:
        return
    if _identity(path) in ledger.inputs:
        raise InputError("this is an input too; choose another output", path)
    for folder in Path(path).resolve().parents if by_folder and Path(path).is_file() else ():
        if _identity(folder) in ledger.inputs:
            message = f"this lies in {folder}, which is an input too; choose another output"
            raise InputError(message, path)


def _identity(path: _Name | int) -> _Identity | None:
    """The file's device and inode.

    It is None for a terminal, a pipe or an absent file, which writing cannot destroy.
    """
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    kept = stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)
    return (status.st_dev, status.st_ino) if kept and status.st_ino else None
