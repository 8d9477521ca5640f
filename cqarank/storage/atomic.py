"""Writes that either finish or leave what was there untouched."""

import gzip
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

from cqarank.errors import InputError
from cqarank.storage.reading import PathLike


@contextmanager
def atomic_file(path: PathLike) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` when the block ends well. "-" is standard output."""
    if str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif Path(path).exists() and not Path(path).is_file():
        # A device or a pipe must not be replaced.
        with Path(path).open("wb") as stream:
            yield stream
    else:
        with _draft(path) as (draft, target):
            with draft.open("xb") as stream:
                # An output that the user has made private stays so.
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)


def write_text(path: PathLike, text: str) -> None:
    with atomic_file(path) as stream:
        stream.write(text.encode())


def write_chunks(chunks: Iterable[str], path: PathLike) -> None:
    """Atomically, and gzipped where the name ends in .gz."""
    packed = str(path).lower().endswith(".gz")
    with (
        atomic_file(path) as file,
        gzip.GzipFile("", "wb", fileobj=file, mtime=0) if packed else nullcontext(file) as stream,
    ):
        for chunk in chunks:
            stream.write(chunk.encode())


@contextmanager
def atomic_folder(path: PathLike) -> Iterator[Path]:
    """A new folder that becomes `path`, which must be absent or empty, when the block ends well."""
    if Path(path).exists() and (not Path(path).is_dir() or any(Path(path).iterdir())):
        raise InputError("this already exists and is not an empty folder; choose another", path)
    with _draft(path) as (draft, target):
        draft.mkdir(parents=True)
        yield draft
        draft.replace(target)


def check_writable(path: PathLike | None) -> None:
    """Fail before long work, not after it."""
    if path is not None and not Path(path).absolute().parent.is_dir():
        raise InputError("its folder does not exist; create it first", path)


@contextmanager
def _draft(path: PathLike) -> Iterator[tuple[Path, Path]]:
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        yield draft, target
    except OSError as error:
        message = f"cannot be written ({error.strerror}); check its folder and the free space"
        raise InputError(message, path) from error
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        elif draft.exists():
            draft.unlink()
