"""Hidden temporary files that become outputs. If a writer is killed, the next one cleans up."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cqarank.storage.locks import locked

# SQLite puts its journal beside the file that it writes.
TEMPORARY_NAME = re.compile(r"\.(.*)\.[0-9a-f]{8}\.part(-journal|-wal|-shm)?", re.DOTALL)

_NAME_CHARACTERS = 100


def temporary_path(target: Path) -> Path:
    return target.with_name(f".{target.name[:_NAME_CHARACTERS]}.{os.urandom(4).hex()}.part")


@contextmanager
def temporary_file(target: Path, mode: int) -> Iterator[Path]:
    """Yield an empty file beside `target`. It stays locked, so other writers leave it alone."""
    remove_abandoned(target.parent, target.name)
    while True:
        temporary = temporary_path(target)
        try:
            temporary.touch(mode, exist_ok=False)
            with locked(temporary) as held:
                if held:
                    yield temporary
                    return
        finally:
            temporary.unlink(missing_ok=True)


def remove_abandoned(folder: Path, name: str | None = None) -> None:
    """Remove the unlocked temporary files of `name`, or all of them if no name is given.

    Any that we may not remove belong to someone else, and stay.
    """
    with suppress(OSError):
        for entry in sorted(os.listdir(folder)):  # noqa: PTH208
            found = TEMPORARY_NAME.fullmatch(entry)
            if found and (name is None or found[1] == name[:_NAME_CHARACTERS]):
                with suppress(OSError):
                    _remove_unless_held(folder / entry, found[2] or "")


def _remove_unless_held(temporary: Path, journal: str) -> None:
    if journal and Path(str(temporary).removesuffix(journal)).exists():
        return
    with locked(temporary, wait=False) as abandoned:
        if abandoned and temporary.is_dir():
            shutil.rmtree(temporary)
        elif abandoned:
            temporary.unlink()
