"""An index's one SQLite file, and reading it.

A post keeps its row number until it is replaced or deleted, and no number is used twice. Rows are
grouped in blocks, so that a change rewrites little and a question reads few records.
"""

from __future__ import annotations

import io
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, offsets_of
from cqarank.errors import InputError
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.posts import Answer, Post
from cqarank.rankers.registry import stored_class
from cqarank.storage.serialising import from_plain, to_plain

T = TypeVar("T")

SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, content TEXT, arrays BLOB);
CREATE TABLE ids (id TEXT PRIMARY KEY, row INTEGER) WITHOUT ROWID;
CREATE TABLE posts (row INTEGER PRIMARY KEY, content BLOB);
CREATE TABLE vectors (row INTEGER PRIMARY KEY, content BLOB);
CREATE TABLE analyses (row INTEGER PRIMARY KEY, content BLOB);
CREATE TABLE links (row INTEGER, original TEXT, PRIMARY KEY (row, original)) WITHOUT ROWID;
CREATE TABLE feedback (
    number INTEGER PRIMARY KEY, is_wording INTEGER,
    post BLOB, signs BLOB, content BLOB, vectors BLOB
);
CREATE TABLE blocks (number INTEGER PRIMARY KEY, version INTEGER, pad BLOB, facts BLOB, signs BLOB);
CREATE TABLE words (first_row INTEGER PRIMARY KEY, pad BLOB, spellings BLOB, counts BLOB);
"""
POSTINGS_SCHEMA = "CREATE TABLE IF NOT EXISTS {} (hash INTEGER PRIMARY KEY, entries BLOB)"
BLOCK = 1 << 15
ENTRY = np.dtype([("place", "<u2"), ("weight", "<u2")])
"""One posting: a post's place in its block, and the term's weight in that post."""
FULL_WEIGHT = 2**16 - 1
FACTS = np.dtype(
    [("created", "<M8[s]"), ("votes", "<f4"), ("answers", "<u2"), ("accepted", "?"), ("live", "?")]
)

_BUSY_TIMEOUT_SECONDS = 600
_SELECT_BY_KEYS = "SELECT {} FROM json_each(?) AS wanted CROSS JOIN {} ON {}.{} = wanted.value"


class Postings(NamedTuple):
    """An entry for each post that has each of some terms."""

    sizes: Ints
    """How many entries each term has. They come term by term, and then in the order of rows."""
    rows: Ints
    weights: Floats

    @property
    def terms(self) -> Ints:
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def count_among(self, chosen: Bools) -> Ints:
        """For each term, how many of the chosen rows have it."""
        return self.sizes if chosen.all() else self.among(chosen).sizes

    def among(self, chosen: Bools) -> Postings:
        kept = chosen[self.rows].nonzero()[0]
        sizes = np.diff(kept.searchsorted(offsets_of(self.sizes)))
        return Postings(sizes, self.rows[kept], self.weights[kept])


def postings_table(block: int) -> str:
    return f"postings_{block}"


class Store:
    """One connection, for one thread at a time."""

    def __init__(self, file: Path | None, name: object) -> None:
        """With no `file` it is in memory. `name` is for messages."""
        self.name = name
        place = f"{file.resolve().as_uri()}?mode=rw" if file else ":memory:"
        with self._failures():
            self.database = sqlite3.connect(
                place,
                _BUSY_TIMEOUT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
        # A cache spill would lock readers out until the commit, and not only during it.
        self.run("PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON; PRAGMA cache_spill = OFF")
        self.run("PRAGMA temp_store = MEMORY")

    def __del__(self) -> None:
        self.close()

    def close(self) -> None:
        if hasattr(self, "database"):
            self.database.close()

    def run(self, script: str) -> None:
        with self._failures():
            self.database.executescript(script)

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[None]:
        """Keep reading transactions short: a writer waits for them, and new readers for it."""
        with self._failures(), self.database:
            self.database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield

    def setting(self, name: str, cls: type[T], upgrade: Callable[[Any], Any] = lambda x: x) -> T:
        """`upgrade` may change the stored JSON value before it is read as a `cls`."""
        query = "SELECT content, rowid FROM settings WHERE name = ?"
        [(content, number)] = self.database.execute(query, (name,))
        with self.database.blobopen("settings", "arrays", number, readonly=True) as blob:
            arrays = np.load(io.BytesIO(blob.read()), allow_pickle=False)
        loaded: T = from_plain(cls, upgrade(json.loads(content)), arrays, stored_class)
        return loaded

    def layout(self) -> Layout:
        """How the posts were read."""
        if self.database.execute("SELECT 1 FROM settings WHERE name = 'layout'").fetchone():
            return self.setting("layout", Layout)
        return Layout(recorded=False)

    def set(self, name: str, value: object) -> None:
        arrays: dict[str, Any] = {}
        content, packed = json.dumps(to_plain(value, arrays)), io.BytesIO()
        np.savez(packed, **arrays)
        row = name, content, packed.getbuffer()
        self.database.execute("REPLACE INTO settings VALUES (?, ?, ?)", row)

    def rows_of(self, ids: Iterable[str]) -> dict[str, int]:
        """Map each id to its row. Ids that the store lacks are left out."""
        query = "SELECT id, row FROM ids WHERE id = ?"
        return dict(found for each in ids for found in self.database.execute(query, (each,)))

    def posts(self, rows: Ints) -> list[Post]:
        """Those rows' posts, less any that are deleted."""
        contents = self.select_by_keys("content", "posts", "row", rows)
        return [_post(json.loads(content.decode())) for (content,) in contents if content[0]]

    def vectors(self, rows: Ints) -> Ints:
        """Read those rows' quantised vectors, end to end. A deleted row has zeros."""
        contents = b"".join(
            [each for (each,) in self.select_by_keys("content", "vectors", "row", rows)]
        )
        return np.frombuffer(contents, np.int8)

    def analyses(self, rows: Ints) -> list[bytes]:
        """Those rows' records, as `analyses_of` made them."""
        return [content for (content,) in self.select_by_keys("content", "analyses", "row", rows)]

    def postings(self, hashes: Ints, blocks: int) -> Postings:
        found = sorted(
            (term, block, each)
            for block in range(blocks)
            for term, each in self.select_by_keys(
                "wanted.key, entries", postings_table(block), "hash", hashes
            )
        )
        entries = np.frombuffer(b"".join([each for _, _, each in found]), ENTRY)
        listed = [(term, block * BLOCK, len(each) // ENTRY.itemsize) for term, block, each in found]
        terms, first_rows, sizes = np.array(listed, dtype=np.int64).reshape(-1, 3).T
        rows, weights = first_rows.repeat(sizes), entries["weight"].astype(np.float32)
        rows += entries["place"]
        weights *= 1 / FULL_WEIGHT
        return Postings(np.bincount(terms, sizes, len(hashes)).astype(np.int64), rows, weights)

    def count_postings(self, hashes: Ints, blocks: int) -> list[int]:
        """How many posts have each of those terms."""
        counts, sizes = [0] * len(hashes), "wanted.key, length(entries)"
        for block in range(blocks):
            for term, size in self.select_by_keys(sizes, postings_table(block), "hash", hashes):
                counts[term] += size // ENTRY.itemsize
        return counts

    def block(self, number: int) -> tuple[Any, Ints]:
        """Read a block's `FACTS` and its vectors' signs, as `signs_of` packs them."""
        query = "SELECT facts, signs FROM blocks WHERE number = ?"
        [(facts, signs)] = self.database.execute(query, (number,))
        rows = np.frombuffer(facts, FACTS)
        return rows, np.frombuffer(signs, "<u8").reshape(-1, len(rows))

    def select_by_keys(self, columns: str, table: str, key: str, values: Ints) -> list[Any]:
        """Select the records whose `key` is among the values, in the order of the values.

        In `columns`, `wanted.key` gives a record's place among the values.
        """
        query = _SELECT_BY_KEYS.format(columns, table, table, key)
        return self.database.execute(query, (json.dumps(values.tolist()),)).fetchall()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
                raise damaged(self.name, error) from error
            remedy = "check its files' permissions and the free space"
            raise InputError(f"this index cannot be used ({error}); {remedy}", self.name) from error


def damaged(folder: object, cause: object) -> InputError:
    return InputError(
        f"this search index is damaged ({cause}); copy it again, or index anew", folder
    )


def _post(fields: list[Any]) -> Post:
    name, title, body, answers, *rest = _tuples(fields)
    return Post(name, title, body, tuple([Answer(*each) for each in answers]), *rest)


def _tuples(items: list[Any]) -> tuple[Any, ...]:
    return tuple([(_tuples(v) if v else ()) if type(v) is list else v for v in items])
