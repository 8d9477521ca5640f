"""Saving a model or an index as a folder, with a versioned JSON manifest and plain arrays.

The arrays' file is named after its content, and the manifest is replaced last, in one step. So an
interrupted save leaves the previous object whole. Writers take turns, and readers never wait.
"""

import hashlib
import json
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from cqarank.errors import InputError
from cqarank.storage.atomic import atomic_file, is_vacant, reporting_write_errors
from cqarank.storage.inputs import check_not_input, guarding_inputs, note_input
from cqarank.storage.locks import locked_folder
from cqarank.storage.reading import PathLike
from cqarank.storage.serialising import Kinds, from_plain, to_plain
from cqarank.storage.temporary import remove_abandoned

T = TypeVar("T")

FORMAT = 3
MANIFEST = "manifest.json"
ARRAYS_FILE = re.compile(r"arrays-[0-9a-f]{16}\.npz")

_HOLDS = re.compile(rb'"holds":\s*"([\w -]+)"')


def check_destination(folder: PathLike, what: str, own: re.Pattern[str] = ARRAYS_FILE) -> None:
    """Refuse a folder unless it is empty or holds an earlier `what`, such as a model.

    `own` matches the names of that object's other files. They identify it if its manifest is lost.
    """
    path = Path(folder)
    if is_vacant(path) or (held := _kind_saved_in(path)) == what:
        return
    if held or not (path.is_dir() and _files(path, own)):
        raise InputError(f"this exists and holds no cqarank {what}; choose another folder", folder)


@contextmanager
def writing_folder(
    folder: PathLike, what: str, own: re.Pattern[str] = ARRAYS_FILE, *, updating: bool = False
) -> Iterator[Path]:
    """Create and lock the folder for a `what`, and remove what interrupted saves left there.

    The folder must not be one of the command's inputs, unless the command is `updating` it.
    """
    path = Path(folder)
    check_destination(folder, what, own)
    with reporting_write_errors(folder), locked_folder(path):
        check_destination(folder, what, own)
        for replaced in () if updating else (path, path / MANIFEST, *_files(path, own)):
            check_not_input(replaced, by_folder=False)
        remove_abandoned(path)
        with guarding_inputs(enabled=False):
            yield path


def save_folder(value: object, folder: PathLike, what: str) -> None:
    with writing_folder(folder, what) as path:
        write_object(value, path, what)


def write_object(value: object, folder: Path, what: str) -> None:
    """Write an object's manifest and arrays. Call this inside `writing_folder`."""
    arrays: dict[str, Any] = {}
    content = to_plain(value, arrays)
    checksum = _digest(content, arrays)
    file, earlier = folder / f"arrays-{checksum[:16]}.npz", _files(folder, ARRAYS_FILE)
    manifest = {"format": FORMAT, "holds": what, "checksum": checksum, "arrays": file.name}
    text = json.dumps(manifest | {"content": content}, ensure_ascii=False, indent=1)
    # Both are written before either takes its place, so that a full disk leaves neither.
    like = next(iter(earlier), folder / MANIFEST)
    with atomic_file(folder / MANIFEST, like) as manifest_stream:
        manifest_stream.write(f"{text}\n".encode())
        manifest_stream.flush()
        with atomic_file(file, like) as stream:
            np.savez(stream, **arrays)
    for stale in set(earlier) - {file}:
        stale.unlink()


def load_folder(
    cls: type[T],
    folder: PathLike,
    what: str,
    kinds: Kinds | None = None,
    upgrade: Callable[[Any], Any] | None = None,
) -> T:
    """Load a saved object, and check it. `upgrade` converts the manifest of an earlier format."""
    path = Path(folder)
    if not (path / MANIFEST).is_file() or not (_kind_saved_in(path) or _files(path, ARRAYS_FILE)):
        raise InputError(f"no {what} here (a folder with {MANIFEST}); check the path", folder)
    note_input(path, path / MANIFEST)
    try:
        manifest, arrays = _read(path, what)
        if _digest(manifest["content"], arrays) != manifest["checksum"]:
            raise ValueError("its checksum is wrong")
        content = manifest["content"]
        content = upgrade(content) if upgrade and manifest["format"] < FORMAT else content
        loaded: T = from_plain(cls, content, arrays, kinds)
    except (InputError, MemoryError, PermissionError):
        raise
    except Exception as error:  # Damage makes the zip and array readers raise almost anything.
        message = f"this {what} is damaged ({error}); copy it again, or build it anew"
        raise InputError(message, folder) from error
    return loaded


def _read(folder: Path, what: str) -> tuple[Any, dict[str, Any]]:
    while True:
        # Keeping the manifest open stops its inode from being reused, so the comparison below can
        # tell whether it was replaced.
        with (folder / MANIFEST).open("rb") as stream:
            manifest = json.load(stream)
            if manifest["format"] > FORMAT:
                raise InputError(
                    f"this {what} has format {manifest['format']}, and this cqarank reads up to "
                    f"{FORMAT}; upgrade cqarank",
                    folder,
                )
            if manifest["holds"] != what:
                raise InputError(f"this is a {manifest['holds']}, not a {what}", folder)
            try:
                return manifest, _read_arrays(folder, manifest["arrays"])
            except FileNotFoundError:
                # If a writer has just replaced both files, try again. Otherwise the arrays are
                # lost.
                if os.path.samestat(os.fstat(stream.fileno()), (folder / MANIFEST).stat()):
                    raise


def _kind_saved_in(folder: Path) -> str | None:
    """The kind of object that the manifest names, even if the rest of it is damaged."""
    manifest = folder / MANIFEST
    found = _HOLDS.search(manifest.read_bytes()) if manifest.is_file() else None
    return found[1].decode() if found else None


def _files(folder: Path, names: re.Pattern[str]) -> list[Path]:
    return [file for file in folder.iterdir() if names.fullmatch(file.name)]


def _read_arrays(folder: Path, name: str) -> dict[str, Any]:
    if not ARRAYS_FILE.fullmatch(name):
        raise ValueError(f"unexpected file name {name!r}")
    note_input(folder / name)
    arrays = {}
    with zipfile.ZipFile(folder / name) as archive:
        for entry in archive.infolist():
            if entry.compress_type != zipfile.ZIP_STORED:
                raise ValueError("its arrays are compressed")
            with archive.open(entry) as stream:
                array = np.lib.format.read_array(stream, allow_pickle=False)
            arrays[entry.filename.removesuffix(".npy")] = array
    return arrays


def _digest(content: Any, arrays: dict[str, Any]) -> str:
    digest = hashlib.sha256(json.dumps(content).encode())
    for array in arrays.values():
        digest.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return digest.hexdigest()
