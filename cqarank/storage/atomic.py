"""Writes that either finish or leave what was there untouched."""

import gzip
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from cqarank.errors import InputError
from cqarank.storage.inputs import check_not_input
from cqarank.storage.locks import WINDOWS_LOCK, locked_folder
from cqarank.storage.reading import PathLike
from cqarank.storage.temporary import (
    TEMPORARY_NAME,
    remove_abandoned,
    temporary_file,
    temporary_path,
)


@contextmanager
def atomic_file(path: PathLike, like: Path | None = None) -> Iterator[IO[bytes]]:
    """Open a file for an atomic write, as `replacing` does. "-" is standard output."""
    if str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif Path(path).exists() and not Path(path).is_file():
        # A device or a pipe must not be replaced.
        with Path(path).open("wb") as stream:
            yield stream
    else:
        with replacing(path, like) as temporary, temporary.open("wb") as stream:
            yield stream


@contextmanager
def replacing(path: PathLike, like: Path | None = None) -> Iterator[Path]:
    """Yield an empty temporary file, which replaces `path` if the block succeeds.

    It gets the mode and group of the file that it replaces, or else those of `like`. A file that
    the user made private thus stays private.
    """
    target = Path(os.path.realpath(path))
    earlier = next((file.stat() for file in (target, like) if file and file.exists()), None)
    check_not_input(path)
    with (
        reporting_write_errors(path),
        temporary_file(target, 0o600 if earlier else 0o666) as temporary,
    ):
        yield temporary
        # Check again, since a streaming command opens its inputs while it writes.
        check_not_input(path)
        with temporary.open("r+b") as stream:
            os.fsync(stream.fileno())
        if earlier:
            _copy_access(earlier, temporary)
        temporary.replace(target)


def _copy_access(earlier: os.stat_result, file: Path) -> None:
    if sys.platform != "win32":
        # Only root can give a file away, while any member can keep its group.
        for owner in (-1, earlier.st_uid):
            with suppress(OSError):
                os.chown(file, owner, earlier.st_gid)
    file.chmod(stat.S_IMODE(earlier.st_mode))


def write_text(path: PathLike, text: str) -> None:
    with atomic_file(path) as stream:
        stream.write(text.encode())


def write_chunks(chunks: Iterable[str], path: PathLike) -> None:
    """Write the chunks atomically. They are gzipped if the name ends in .gz."""
    packed = str(path).lower().endswith(".gz")
    with (
        atomic_file(path) as file,
        gzip.GzipFile("", "wb", fileobj=file, mtime=0) if packed else nullcontext(file) as stream,
    ):
        for chunk in chunks:
            stream.write(chunk.encode())


@contextmanager
def atomic_folder(path: PathLike) -> Iterator[Path]:
    """Yield a temporary folder, whose content moves into `path` if the block succeeds.

    `path` must be absent or empty. It is never replaced, so it keeps its mode and can be a shell's
    working directory.
    """
    folder = Path(path)
    _check_empty(folder)
    with reporting_write_errors(path), locked_folder(folder):
        _check_empty(folder)
        remove_abandoned(folder)
        temporary = temporary_path(folder / "new")
        try:
            temporary.mkdir()
            yield temporary
            for entry in list(temporary.iterdir()):
                entry.rename(folder / entry.name)
        finally:
            shutil.rmtree(temporary, ignore_errors=True)


def is_vacant(folder: Path) -> bool:
    """Whether the folder is absent, or holds only temporary files and locks."""
    if not folder.is_dir():
        return not folder.exists()
    return all(
        TEMPORARY_NAME.fullmatch(file.name) or file.name == WINDOWS_LOCK
        for file in folder.iterdir()
    )


def _check_empty(folder: Path) -> None:
    if not is_vacant(folder):
        raise InputError("this already exists and is not an empty folder; choose another", folder)


def check_writable(path: PathLike | None) -> None:
    """Check that an output's folder exists, so that a command fails before its long work."""
    if path is not None and not Path(path).absolute().parent.is_dir():
        raise InputError("its folder does not exist; create it first", path)


@contextmanager
def reporting_write_errors(path: PathLike) -> Iterator[None]:
    """Turn an OSError into an InputError that names the output."""
    try:
        yield
    except OSError as error:
        message = f"cannot be written ({error.strerror}); check its folder and the free space"
        raise InputError(message, path) from error
