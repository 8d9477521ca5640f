"""Changing several files together, so that a kill leaves all of them old or all of them new.

Each folder concerned gets a hidden staging folder, called a *part*, which holds the new content of
its files. Once every part is written, a marker in one of them commits the save, and the files are
moved into place. Readers call `finish_saves` first. It completes a committed save, and discards any
other.

A part changes only files in its own folder, so one that came with a copied folder can do no harm
elsewhere.
"""

import hashlib
import json
import os
import shutil
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from cqarank.errors import InputError, warn
from cqarank.storage.atomic import replacing, reporting_write_errors, write_text
from cqarank.storage.encodings import Encodings, encoding_of
from cqarank.storage.locks import locked, locked_folder

_PREFIX, _PLAN, _COMMITTED = ".saving-", "plan", "committed"


def save_together(contents: Mapping[Path, bytes | None]) -> None:
    """Give each file its content, or delete it where that is None.

    Raises:
        InputError: A file cannot be written, as on a full disk. None has then changed.
    """
    name, by_part = _PREFIX + os.urandom(4).hex(), defaultdict[Path, dict[str, bytes | None]](dict)
    for path, content in contents.items():
        # Writing follows a symbolic link, while deleting removes the link itself.
        file = path.parent.resolve() / path.name if content is None else path.resolve()
        by_part[file.with_name(name)][file.name] = content
    parts = sorted(by_part)
    with ExitStack() as locks:
        try:
            for part in parts:
                with reporting_write_errors(part.parent):
                    locks.enter_context(locked_folder(part.parent))
                    _prepare(part, by_part[part], parts)
            for part in parts[:1]:
                write_text(part / _COMMITTED, "")
        except BaseException:
            if not _is_committed(parts):
                for part in parts:
                    shutil.rmtree(part, ignore_errors=True)
            raise
        for step in (_apply, _clear):
            for part in parts:
                with reporting_write_errors(part.parent):
                    step(part)


def encoded_like(file: Path, text: str, encoding: Encodings, marked: bool = False) -> bytes:
    """Encode the new text of a file as UTF-8, keeping the file's line ends.

    It gets a byte-order mark if the file had one, or if `marked` is set.
    """
    present = file.read_bytes() if file.is_file() else b""
    # If the user named another encoding for the file, the mark overrides that from now on.
    marked = marked or bool(encoding_of(file, encoding)) or present.startswith(BOM_UTF8)
    return BOM_UTF8 * marked + (text.replace("\n", "\r\n") if b"\r\n" in present else text).encode()


def finish_saves(folder: Path) -> None:
    """Complete or discard the interrupted saves in `folder` and below it.

    If a save is still running, this waits for it.
    """
    parts = sorted(folder.rglob(f"{_PREFIX}{'[0-9a-f]' * 8}"))
    for step in (_apply, _clear):
        for part in parts:
            try:
                with locked(part.parent):
                    step(part)
            except OSError as error:
                cause = f"an interrupted save cannot be completed ({error.strerror})"
                raise InputError(f"{cause}; make this folder writable", part.parent) from error


def _prepare(part: Path, contents: Mapping[str, bytes | None], parts: Sequence[Path]) -> None:
    part.mkdir()
    for name, content in contents.items():
        with replacing(
            _waiting(part, name, content is None), like=part.with_name(name)
        ) as temporary:
            temporary.write_bytes(content or b"")
    plan = {
        "parts": [_way_to(other, part) for other in parts],
        "before": {name: _digest(part.with_name(name)) for name in contents},
    }
    write_text(part / _PLAN, json.dumps(plan))


def _apply(part: Path) -> None:
    """Move a committed part's files into place.

    Each step removes its own staged file, so this can be killed and run again.
    """
    parts, before = _plan(part)
    if not _is_committed(parts):
        return
    for name, digest in before.items():
        file = part.with_name(name)
        new, deletion = _waiting(part, name, False), _waiting(part, name, True)
        if (new.exists() or deletion.exists()) and _digest(file) not in (digest, None):
            # Someone has edited the file since the kill, and neither version may be lost.
            kept = file.replace(file.with_name(f"{name}.{part.name.removeprefix(_PREFIX)}.bak"))
            warn(f"an interrupted save of {file} was completed; its later edit is now in {kept}")
        if new.exists():
            new.replace(file)
        elif deletion.exists():
            file.unlink(missing_ok=True)
            deletion.unlink()


def _clear(part: Path) -> None:
    """Remove a part, unless another part that is not yet applied still needs its commit marker."""
    parts, _ = _plan(part)
    if not (_is_committed(parts) and any(map(_has_work, parts))):
        shutil.rmtree(part, ignore_errors=True)


def _plan(part: Path) -> tuple[list[Path], dict[str, str | None]]:
    """All the parts of this part's save, and the digest that each of its files had before."""
    if not (part / _PLAN).exists():
        return [], {}
    plan = json.loads((part / _PLAN).read_bytes())
    return [part / way for way in plan["parts"]], plan["before"]


def _is_committed(parts: Sequence[Path]) -> bool:
    return any((part / _COMMITTED).exists() for part in parts)


def _has_work(part: Path) -> bool:
    return any(part.glob("*.new")) or any(part.glob("*.delete"))


def _waiting(part: Path, name: str, deleted: bool) -> Path:
    return part / f"{name}.{'delete' if deleted else 'new'}"


def _way_to(other: Path, part: Path) -> str:
    """The path from one part to another.

    It is relative if possible, so that a save still finishes after its folder has been moved or
    copied.
    """
    return os.path.relpath(other, part) if other.anchor == part.anchor else str(other)


def _digest(file: Path) -> str | None:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else None
