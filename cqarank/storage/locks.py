"""Locks that the system releases when their process ends, however it ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

WINDOWS_LOCK = ".lock"


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[bool]:
    """Lock a file or a folder, and yield whether that succeeded.

    It fails if the path has gone, or if another process holds it and `wait` is false.
    """
    if sys.platform == "win32":
        # Windows cannot lock a folder, so a file inside it is locked. A file needs no lock there,
        # because an open file cannot be removed.
        from contextlib import nullcontext

        from filelock import FileLock

        with FileLock(path / WINDOWS_LOCK) if wait and path.is_dir() else nullcontext():
            yield True
    else:
        import fcntl

        handle, held = -1, False
        try:
            with suppress(FileNotFoundError, BlockingIOError):
                handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
                try:
                    fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                except OSError:
                    # Some network file systems have no locks, and must still take an output.
                    if not wait:
                        raise BlockingIOError from None
                held = os.path.samestat(os.fstat(handle), path.stat())
            yield held
        finally:
            if handle >= 0:
                os.close(handle)


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Create and lock a folder, waiting for any other writer.

    If the write fails, a folder that was created for it is removed.
    """
    while True:
        made = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder) as held:
            if not held:
                continue
            try:
                yield
            except BaseException:
                if made:
                    with suppress(OSError):
                        folder.rmdir()
                raise
            return
