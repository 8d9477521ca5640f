"""Adding posts to a store and removing them, within a transaction.

SQLite wipes what it deletes, but not the copies that it left when it moved records between pages.
So texts and vectors are only ever appended, which moves none, and overwritten where they lie. The
sorted tables, in which records do move, are emptied and filled again after a removal.
"""

from itertools import count
from typing import Any

import numpy as np

from cqarank.archive.batches import Batch
from cqarank.archive.store import (
    BLOCK,
    ENTRY,
    FACTS,
    POSTINGS_SCHEMA,
    Store,
    postings_table,
)
from cqarank.archive.written_words import add_words, remove_words
from cqarank.arrays import Bools, Ints


def next_row(store: Store) -> int:
    return int(store.database.execute("SELECT coalesce(max(row) + 1, 0) FROM posts").fetchone()[0])


def add(store: Store, batch: Batch) -> None:
    """Write a batch that begins at `next_row`, and whose ids are not in the store."""
    first, insert = batch.first_row, store.database.executemany
    add_words(store, first, batch.words)
    insert("INSERT INTO ids VALUES (?, ?)", zip(batch.ids, count(first)))
    insert("INSERT INTO posts VALUES (?, ?)", enumerate(batch.contents, first))
    insert("INSERT INTO vectors VALUES (?, ?)", enumerate(map(bytes, batch.vectors), first))
    insert("INSERT INTO analyses VALUES (?, ?)", enumerate(batch.analyses, first))
    insert("INSERT INTO links VALUES (?, ?)", batch.links)

    block = first // BLOCK
    table = postings_table(block)
    store.database.execute(POSTINGS_SCHEMA.format(table))
    postings = batch.postings.copy()
    terms = np.fromiter(postings, np.int64, len(postings))
    for term, earlier in store.select_by_keys("hash, entries", table, "hash", terms):
        postings[term] = earlier + postings[term]
    insert(f"REPLACE INTO {table} VALUES (?, ?)", postings.items())

    facts, signs = batch.facts, batch.signs
    if first % BLOCK:
        earlier_facts, earlier_signs = store.block(block)
        facts, signs = np.concatenate([earlier_facts, facts]), np.hstack([earlier_signs, signs])
    _put_block(store, block, facts, signs)


def remove(store: Store, rows: Ints) -> None:
    remove_words(store, rows)
    for block in np.unique(rows // BLOCK).tolist():
        own = rows[rows // BLOCK == block]
        posts, places, change = store.posts(own), own % BLOCK, store.database.executemany
        change("DELETE FROM ids WHERE id = ?", ((post.id,) for post in posts))
        for statement in (
            "DELETE FROM links WHERE row = ?",
            "UPDATE posts SET content = zeroblob(length(content)) WHERE row = ?",
            "UPDATE vectors SET content = zeroblob(length(content)) WHERE row = ?",
            "UPDATE analyses SET content = zeroblob(length(content)) WHERE row = ?",
        ):
            change(statement, zip(own.tolist()))

        facts, signs = store.block(block)
        facts, signs = facts.copy(), signs.copy()
        facts[places], signs[:, places] = np.zeros(1, FACTS), 0
        _put_block(store, block, facts, signs)

        _rewrite_postings(store, postings_table(block), facts["live"])
    for table in ("ids", "links") if len(rows) else ():
        store.database.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
        store.database.execute(f"DELETE FROM {table}")
        store.database.execute(f"INSERT INTO {table} SELECT * FROM kept")
        store.database.execute("DROP TABLE kept")


def _rewrite_postings(store: Store, table: str, live: Bools) -> None:
    """Write a table of postings again, without the entries of deleted rows.

    Entries are found by row and not by word, since a newer stemmer might stem a post differently.
    """
    postings = dict(store.database.execute(f"SELECT hash, entries FROM {table}"))
    terms, ends = list(postings), np.cumsum(list(map(len, postings.values()))) // ENTRY.itemsize
    places = np.frombuffer(b"".join(postings.values()), ENTRY)["place"]
    for number in np.unique(np.searchsorted(ends, np.flatnonzero(~live[places]), "right")).tolist():
        entries = np.frombuffer(postings[terms[number]], ENTRY)
        postings[terms[number]] = entries[live[entries["place"]]].tobytes()
    store.database.execute(f"DELETE FROM {table}")
    kept = (each for each in postings.items() if each[1])
    store.database.executemany(f"INSERT INTO {table} VALUES (?, ?)", kept)


def _put_block(store: Store, number: int, facts: Any, signs: Ints) -> None:
    """Write a block's facts and signs, with a new version.

    A page of padding pushes the data onto overflow pages, which SQLite wipes and never copies. The
    version is random, since a counter could agree in two copies that were updated differently.
    """
    store.database.execute(
        """INSERT INTO blocks SELECT ?, random(), zeroblob(page_size), ?, ? FROM pragma_page_size
           WHERE true ON CONFLICT (number)
           DO UPDATE SET version = random(), facts = excluded.facts, signs = excluded.signs""",
        (number, facts.tobytes(), signs.tobytes()),
    )
