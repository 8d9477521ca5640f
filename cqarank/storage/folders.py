"""Saved objects (models, indexes): a folder with a versioned JSON manifest and plain arrays.

The arrays' file is named after its content, and the manifest is replaced last, in one step. So an
interrupted save leaves the previous object whole.
"""

import hashlib
import json
import re
import zipfile
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from cqarank.errors import InputError
from cqarank.storage.atomic import atomic_file, atomic_folder, write_text
from cqarank.storage.plain import Kinds, from_plain, to_plain
from cqarank.storage.reading import PathLike

T = TypeVar("T")

FORMAT = 1
MANIFEST = "manifest.json"
_ARRAYS_FILE = re.compile(r"arrays-[0-9a-f]{16}\.npz")


def check_destination(folder: PathLike, what: str) -> None:
    """Saving may replace an earlier `what`, and nothing else."""
    path = Path(folder)
    occupied = path.exists() and (not path.is_dir() or any(path.iterdir()))
    if occupied and not _holds(path, what):
        raise InputError(f"this exists and holds no cqarank {what}; choose another folder", folder)


def save_folder(value: object, folder: PathLike, what: str) -> None:
    check_destination(folder, what)
    if _holds(Path(folder), what):
        _write(value, Path(folder), what)
    else:
        with atomic_folder(folder) as draft:
            _write(value, draft, what)


def load_folder(cls: type[T], folder: PathLike, what: str, kinds: Kinds | None = None) -> T:
    path = Path(folder)
    if not (path / MANIFEST).is_file():
        raise InputError(f"no {what} here (a folder with {MANIFEST}); check the path", folder)
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise InputError(
                f"this {what} has format {manifest['format']}, and this cqarank reads up to "
                f"{FORMAT}; upgrade cqarank",
                folder,
            )
        if manifest["holds"] != what:
            raise InputError(f"this is a {manifest['holds']}, not a {what}", folder)
        arrays = _read_arrays(path, manifest["arrays"])
        if _digest(manifest["content"], arrays) != manifest["checksum"]:
            raise ValueError("its checksum is wrong")
        loaded: T = from_plain(cls, manifest["content"], arrays, kinds)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # Damage makes the zip and array readers raise almost anything.
        message = f"this {what} is damaged ({error}); copy it again, or build it anew"
        raise InputError(message, folder) from error
    return loaded


def _holds(folder: Path, what: str) -> bool:
    manifest = folder / MANIFEST
    return manifest.is_file() and f'"holds": "{what}"'.encode() in manifest.read_bytes()[:200]


def _write(value: object, folder: Path, what: str) -> None:
    arrays: dict[str, Any] = {}
    content = to_plain(value, arrays)
    checksum = _digest(content, arrays)
    name = f"arrays-{checksum[:16]}.npz"
    with atomic_file(folder / name) as stream:
        np.savez(stream, **arrays)
    manifest = {"format": FORMAT, "holds": what, "checksum": checksum, "arrays": name}
    text = json.dumps(manifest | {"content": content}, ensure_ascii=False, indent=1)
    write_text(folder / MANIFEST, text + "\n")
    for file in folder.iterdir():
        if file.name != name and _ARRAYS_FILE.fullmatch(file.name):
            file.unlink()


def _read_arrays(folder: Path, name: str) -> dict[str, Any]:
    if not _ARRAYS_FILE.fullmatch(name):
        raise ValueError(f"unexpected file name {name!r}")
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
