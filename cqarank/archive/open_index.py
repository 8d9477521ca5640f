"""An open index, which follows whatever `update` and `index` do to its folder."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from threading import Lock

import numpy as np

from cqarank.archive.confirmed import ConfirmedQuestions
from cqarank.archive.feedback import with_feedback_weights
from cqarank.archive.folder import current_file
from cqarank.archive.migration import converted
from cqarank.archive.model import ForumModel
from cqarank.archive.snapshot import Snapshot
from cqarank.archive.store import Store, damaged
from cqarank.arrays import Ints
from cqarank.errors import InputError, plural, warn
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.posts import Post
from cqarank.storage.folders import MANIFEST
from cqarank.storage.reading import PathLike

_POSTS_AT_ONCE = 2_000

_Stamp = tuple[int, int, int, int]


class Index:
    """One index file: what one run of `index` made, with the updates since."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._snapshot: Snapshot | None = None
        self._confirmed: tuple[object, ConfirmedQuestions] | None = None
        self._lock = Lock()

    @contextmanager
    def reading(self) -> Iterator[Snapshot]:
        """Open a reading transaction. Threads take turns, and no update is committed meanwhile."""
        with self._lock, self.store.transaction():
            self._snapshot = Snapshot.of(self.store, self._snapshot)
            yield self._snapshot

    @cached_property
    def fitted(self) -> ForumModel:
        """The model as `index` fitted it."""
        with self._lock, self.store.transaction():
            model = self.store.setting("model", ForumModel)
        model.fingerprint.check(self.store.name)
        return model

    @cached_property
    def model(self) -> ForumModel:
        """The fitted model, with any weights that were fitted to feedback since."""
        fitted = self.fitted
        with self._lock, self.store.transaction():
            return with_feedback_weights(fitted, self.store)

    @cached_property
    def layout(self) -> Layout:
        """How its posts were read."""
        with self._lock, self.store.transaction():
            return self.store.layout()

    def reconnect(self, store: Store) -> None:
        """Read the same index through a new connection, which has no old pages in its cache."""
        with self._lock, store.transaction():
            self.store = store
            if "model" in vars(self):
                self.model = with_feedback_weights(self.fitted, store)

    def confirmed(self) -> ConfirmedQuestions:
        """Return the confirmed questions, within `reading`. They are cached until a change."""
        version = self.store, self.store.database.execute("PRAGMA data_version").fetchone()
        if not self._confirmed or self._confirmed[0] != version:
            self._confirmed = version, ConfirmedQuestions.of(self.store)
        return self._confirmed[1]

    def shown(self, snapshot: Snapshot, rows: Ints, hidden: Iterable[int] = ()) -> list[Post]:
        """Read those rows' posts for showing, within `reading`.

        A post with no answer gets those of its closed duplicates, which are never shown themselves.
        """
        posts, left_out = self.store.posts(rows), list(hidden)
        places, duplicates = snapshot.links.duplicates_of(rows)
        for place in np.unique(places).tolist():
            if not posts[place].answers:
                closed = self.store.posts(np.setdiff1d(duplicates[places == place], left_out))
                answers = tuple(answer for post in closed for answer in post.answers)
                posts[place] = posts[place]._replace(answers=answers)
        return posts

    def posts(self, rows: Sequence[int] | None = None) -> Iterator[Post]:
        """Yield the posts that are not deleted. They are read in parts, so writers wait little."""
        with self.reading() as snapshot:
            wanted = np.flatnonzero(snapshot.live) if rows is None else np.array(rows)
        for start in range(0, len(wanted), _POSTS_AT_ONCE):
            with self.reading():
                posts = self.store.posts(wanted[start : start + _POSTS_AT_ONCE])
            yield from posts


class Archive:
    """An open index of a forum's posts, as `index` and `load_archive` return it.

    Pass it to `ask`, `update`, `feedback`, `check` and `duplicates`. It follows every later change
    to its folder, even one that another process makes. Threads may share one, and `len()` gives
    the number of its posts.

    Args:
        folder: The folder that `index` wrote.

    Attributes:
        folder: That folder, as an absolute path.

    Raises:
        InputError: If the folder holds no index, or a damaged one.

    Example:
        >>> archive = cqarank.index([{"question": "What stops a migraine?"}], "forum")
        >>> len(archive)
        1
    """

    def __init__(self, folder: PathLike) -> None:
        self.folder, self._name = Path(folder).absolute(), folder
        self._lock = Lock()
        self._found: tuple[Path | None, _Stamp | None] = None, None
        self._index: Index | None = None
        self.current()

    def __reduce__(self) -> tuple[type[Archive], tuple[Path]]:
        """Another process opens the folder for itself."""
        return Archive, (self.folder,)

    def __len__(self) -> int:
        with self.current().reading() as snapshot:
            return snapshot.size

    def __repr__(self) -> str:
        return f"<an archive of {plural(len(self), 'post')}>"

    def current(self) -> Index:
        """For cqarank's own use: the index as it is now, opened again if its folder has changed."""
        with self._lock:
            while (found := self._find()) != self._found or self._index is None:
                try:
                    self._index, self._found = self._open(*found), found
                except InputError:
                    # The error stands, unless a writer has just replaced the index.
                    if self._find() == found:
                        raise
            return self._index

    @contextmanager
    def writing(self) -> Iterator[Store]:
        """For cqarank's own use, inside `writing_index`: a transaction that changes the index.

        It has a connection of its own, so that readers can go on meanwhile.
        """
        store = Store(current_file(self.folder), self._name)
        with closing(store), store.transaction(writing=True):
            yield store

    def _find(self) -> tuple[Path | None, _Stamp | None]:
        """Return the file, and a stamp that changes whenever the file does.

        The stamp includes size and times, since a file that is copied over keeps its inode.
        """
        file = current_file(self.folder)
        try:
            status = (file or self.folder / MANIFEST).stat()
        except (FileNotFoundError, NotADirectoryError):
            return file, None
        return file, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)

    def _open(self, file: Path | None, stamp: _Stamp | None) -> Index:
        if file:
            if stamp is None:
                raise damaged(self._name, f"{file.name} is missing")
            if self._index and file == self._found[0]:
                # Each run of `index` gives the file a new name, so this one has the same fit.
                self._index.reconnect(Store(file, self._name))
                return self._index
            return Index(Store(file, self._name))
        index = Index(converted(self.folder))
        warn(
            f"{self._name}: this index is of an earlier format, and is converted each time it is "
            f"opened; to convert it for good, run: cqarank update {self._name}"
        )
        return index
