"""A cache on disk, of bounded size. Each key covers everything that its value depends on."""

import hashlib
import os
import sqlite3
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from cqarank.errors import warn
from cqarank.storage.inputs import note_input
from cqarank.storage.shipped import PACKAGE

MAX_BYTES = 1 << 30


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("CQARANK_CACHE") or platformdirs.user_cache_path("cqarank"))


def content_key(*parts: str | bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8) + data)
    return digest.hexdigest()


def files_key(*paths: Path, pattern: str = "*") -> str:
    """A key for the content of these files and folders."""
    # After a cache hit these files are not opened again, yet they are still inputs.
    note_input(*filter(Path.is_file, paths))
    digests = []
    for path in paths:
        for file in sorted(path.rglob(pattern)) if path.is_dir() else [path]:
            if file.is_file():
                with file.open("rb") as stream:
                    digests.append(hashlib.file_digest(stream, "sha256").digest())
    return content_key(*digests)


@cache
def code_key() -> str:
    """A key that changes with our code, Python's version, or any installed library's version."""
    records = (record.name for folder in sys.path for record in Path(folder).glob("*.*-info"))
    return content_key(files_key(PACKAGE, pattern="*.py"), sys.version, *sorted(set(records)))


class ContentKeyed:
    """Objects that are equal if their `key` is.

    Each member of a saved model loads its own copy of a lexicon, for example, and equality lets
    them share their work.
    """

    @cached_property
    def key(self) -> str:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


@dataclass(frozen=True)
class Cache:
    """A cache in one SQLite file.

    Beyond `max_bytes`, the least recently used entries are dropped.
    """

    name: str
    enabled: bool = True
    max_bytes: int = MAX_BYTES

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        """The entries that are present."""
        found: dict[str, bytes] = {}
        if self.enabled:
            with self._unless_broken(), self._open() as database:
                # Two statements, since SQLite has no RETURNING before 3.35.
                touch = "UPDATE entries SET used = ? WHERE key = ?"
                read = "SELECT key, value FROM entries WHERE key = ?"
                for key in keys:
                    if database.execute(touch, (time.time(), key)).rowcount:
                        found.update(database.execute(read, (key,)))
        return found

    def put(self, entries: Mapping[str, bytes]) -> None:
        if not (self.enabled and entries):
            return
        rows = [(key, time.time(), value) for key, value in entries.items()]
        with self._unless_broken(), self._open() as database:
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            while self._size(database) > self.max_bytes and self._drop_oldest(database):
                pass

    @staticmethod
    def _size(database: sqlite3.Connection) -> int:
        query = """SELECT (page_count - freelist_count) * page_size
                   FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        return int(database.execute(query).fetchone()[0])

    @staticmethod
    def _drop_oldest(database: sqlite3.Connection) -> int:
        query = """DELETE FROM entries WHERE key IN (SELECT key FROM entries ORDER BY used
                   LIMIT (SELECT count(*) / 10 + 1 FROM entries))"""
        return database.execute(query).rowcount

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        # Entries derive from people's health questions, so only their owner may read them.
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        path = cache_folder() / f"{self.name}.sqlite"
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path, timeout=60)) as database, database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, used REAL, value BLOB)"
            )
            yield database

    @contextmanager
    def _unless_broken(self) -> Iterator[None]:
        """Turn a cache's failure into a warning, since the result can still be computed."""
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            warn(f"the cache in {cache_folder()} is unusable ({error}); set CQARANK_CACHE")
