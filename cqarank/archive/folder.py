"""An index's folder: a manifest that names its SQLite file.

`index` writes a file with a new name and then replaces the manifest, so a reader has the old index
or the new one, whole. `update` is one transaction in the file. Writers take turns.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from cqarank.archive.building import fill
from cqarank.archive.feedback import change_feedback_records
from cqarank.archive.model import ForumModel
from cqarank.archive.store import Store, damaged
from cqarank.archive.stored_feedback import FeedbackRecord
from cqarank.arrays import Floats
from cqarank.errors import InputError
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.posts import Post
from cqarank.storage.atomic import atomic_file, replacing
from cqarank.storage.folders import ARRAYS_FILE, MANIFEST, writing_folder
from cqarank.storage.inputs import note_input
from cqarank.storage.reading import PathLike

FORMAT = 3
WHAT = "search index"

_STORE_FILE = re.compile(r"posts-[0-9a-f]{16}\.sqlite")
_OWN_FILE = re.compile(rf"{_STORE_FILE.pattern}(-journal)?|{ARRAYS_FILE.pattern}")


def is_index(path: PathLike) -> bool:
    return _manifest(Path(path)).get("holds") == WHAT


def current_file(folder: Path) -> Path | None:
    """Return the SQLite file if the folder has an index of the current format, or else None."""
    manifest = _manifest(folder)
    file = _file_in(folder, manifest)
    return file if manifest.get("format") == FORMAT else None


def store_file(folder: Path) -> Path | None:
    """The SQLite file of an index. Those of format 1 have none."""
    return _file_in(folder, _manifest(folder))


def _file_in(folder: Path, manifest: dict[str, Any]) -> Path | None:
    if manifest.get("holds") != WHAT or manifest.get("format") == 1:
        # The manifest is read again, since a writer may have just finished the first index.
        if not manifest and any(folder.glob("posts-*.sqlite")) and not _manifest(folder):
            raise damaged(folder, f"its {MANIFEST} is missing or unreadable")
        return None
    if manifest.get("format") not in (2, FORMAT):
        message = f"this {WHAT} has a later format than {FORMAT}; upgrade cqarank"
        raise InputError(message, folder)
    if not _STORE_FILE.fullmatch(name := str(manifest.get("posts"))):
        raise damaged(folder, f"unexpected file name {name[:40]!r}")
    note_input(folder, folder / MANIFEST, folder / name)
    return folder / name


@contextmanager
def writing_index(folder: PathLike, *, updating: bool = False) -> Iterator[Path]:
    """Lock the folder against other writers, and remove any files that a killed writer left."""
    with writing_folder(folder, WHAT, _OWN_FILE, updating=updating) as path:
        with suppress(InputError):
            if file := store_file(path):
                _remove_all_but(file)
        yield path


def publish(
    folder: Path,
    posts: Sequence[Post],
    model: ForumModel,
    layout: Layout,
    embedded: Mapping[str, Floats] = {},
    verdicts: Sequence[FeedbackRecord] = (),
    jobs: int = 1,
) -> None:
    """Write a new index in place of the old, within `writing_index`.

    If this fails, the folder stays as it was.
    """
    file = folder / f"posts-{os.urandom(8).hex()}.sqlite"
    like = min((each for each in folder.iterdir() if _OWN_FILE.fullmatch(each.name)), default=None)
    manifest = {"format": FORMAT, "holds": WHAT, "posts": file.name}
    try:
        # Both are written before either takes its place, so that a full disk leaves neither.
        with atomic_file(folder / MANIFEST, like) as stream:
            stream.write(f"{json.dumps(manifest, indent=1)}\n".encode())
            stream.flush()
            with (
                replacing(file, like or folder / MANIFEST) as draft,
                closing(Store(draft, folder)) as store,
            ):
                fill(store, posts, model, embedded, jobs)
                with store.transaction(writing=True):
                    store.set("layout", layout)
                    if verdicts:
                        change_feedback_records(store, store.setting("model", ForumModel), verdicts)
    finally:
        if _manifest(folder) != manifest:
            file.unlink(missing_ok=True)
    _remove_all_but(file)


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError, RecursionError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _remove_all_but(file: Path) -> None:
    for other in file.parent.iterdir():
        if _OWN_FILE.fullmatch(other.name) and not other.name.startswith(file.name):
            # Windows keeps a file that a reader has open, until the next writer comes.
            with suppress(PermissionError):
                other.unlink()
