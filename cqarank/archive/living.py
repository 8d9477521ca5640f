"""An open index, which follows whatever `update` and `index` do to its folder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from threading import Lock

import numpy as np

from cqarank.archive.building import fill
from cqarank.archive.folder import current_file
from cqarank.archive.format_1 import migrated
from cqarank.archive.model import ForumModel
from cqarank.archive.relevance import Relevance
from cqarank.archive.snapshot import Snapshot
from cqarank.archive.store import Store, damaged
from cqarank.errors import InputError, plural, warn
from cqarank.formats.forums.posts import Post
from cqarank.storage.reading import PathLike

_POSTS_AT_ONCE = 2_000


class Index:
    """What one run of `index` made, with the updates since."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._snapshot: Snapshot | None = None
        self._lock = Lock()

    @contextmanager
    def reading(self) -> Iterator[Snapshot]:
        """Threads take turns, and no update is committed meanwhile."""
        with self._lock, self.store.transaction():
            self._snapshot = Snapshot.of(self.store, self._snapshot)
            yield self._snapshot

    @cached_property
    def model(self) -> ForumModel:
        with self._lock, self.store.transaction():
            model = self.store.setting("model", ForumModel)
        model.fingerprint.check(self.store.name)
        return model

    @cached_property
    def relevance(self) -> Relevance:
        with self._lock, self.store.transaction():
            return self.store.setting("relevance", Relevance)

    def posts(self, rows: Sequence[int] | None = None) -> Iterator[Post]:
        """Those that are not deleted. They are read a few at a time, so that no writer waits."""
        with self.reading() as snapshot:
            wanted = np.flatnonzero(snapshot.live) if rows is None else np.array(rows)
        for start in range(0, len(wanted), _POSTS_AT_ONCE):
            with self.reading():
                posts = self.store.posts(wanted[start : start + _POSTS_AT_ONCE])
            yield from posts


class Archive:
    """A forum's posts, ready to be asked. Threads may share one."""

    def __init__(self, folder: PathLike) -> None:
        self.folder, self._name = Path(folder).absolute(), folder
        self._lock = Lock()
        self._found: object = None
        self._index: Index | None = None
        self.current()

    def __len__(self) -> int:
        with self.current().reading() as snapshot:
            return snapshot.size

    def __repr__(self) -> str:
        return f"<an archive of {plural(len(self), 'post')}>"

    def current(self) -> Index:
        with self._lock:
            while (found := self._find()) != self._found or self._index is None:
                try:
                    self._index, self._found = self._open(*found), found
                except InputError:
                    # Unless a writer has just replaced it.
                    if self._find() == found:
                        raise
            return self._index

    @contextmanager
    def writing(self) -> Iterator[Store]:
        """Within `writing_index`: a transaction, on its own connection so that readers go on."""
        store = Store(current_file(self.folder), self._name)
        with closing(store), store.transaction(writing=True):
            yield store

    def _find(self) -> tuple[Path | None, int | None]:
        """The file and its inode, since a copy such as rsync's keeps the name."""
        file = current_file(self.folder)
        try:
            return file, file.stat().st_ino if file else None
        except FileNotFoundError:
            return file, None

    def _open(self, file: Path | None, inode: int | None) -> Index:
        if file:
            if inode is None:
                raise damaged(self._name, f"{file.name} is missing")
            return Index(Store(file, self._name))
        posts, model = migrated(self.folder)
        warn(
            f"{self._name}: this index is of release 0.1.0, and is converted each time it is "
            f"opened; to convert it for good, run: cqarank update {self._name}"
        )
        fill(store := Store(None, self._name), posts, model)
        return Index(store)
