"""Adding posts to a store and removing them, within a transaction.

SQLite wipes what it deletes, but not the copies that it left when it moved records between pages.
So texts and vectors are only ever appended, which moves none, and overwritten where they lie. The
sorted tables, in which records do move, are emptied and filled again after a removal.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from cqarank.archive.analyses import analyses_of
from cqarank.archive.filters import condition_terms
from cqarank.archive.model import Description, ForumModel, HashedTexts, as_one_thread
from cqarank.archive.signs import as_bytes, signs_of
from cqarank.archive.store import (
    BLOCK,
    ENTRY,
    FACTS,
    FULL_WEIGHT,
    POSTINGS_SCHEMA,
    Store,
    postings_table,
)
from cqarank.archive.written_words import add_words, remove_words
from cqarank.arrays import Bools, Floats, Ints
from cqarank.formats.forums.posts import Post
from cqarank.text.hashing import hash_words
from cqarank.text.tokens import Tokens

_CHARACTERS_AT_ONCE = 20_000_000


def batches(posts: Sequence[Post], first_row: int = 0) -> Iterator[Sequence[Post]]:
    """Stretches that fit in memory once analysed, and of which none crosses a block's end."""
    start = size = 0
    for end, post in enumerate(posts, 1):
        size += len(post.title) + len(post.body) + sum(len(each.text) for each in post.answers)
        if size > _CHARACTERS_AT_ONCE or (first_row + end) % BLOCK == 0 or end == len(posts):
            yield posts[start:end]
            start, size = end, 0


def next_row(store: Store) -> int:
    return int(store.database.execute("SELECT coalesce(max(row) + 1, 0) FROM posts").fetchone()[0])


def add(
    store: Store, model: ForumModel, posts: Sequence[Post], embedded: Mapping[str, Floats] = {}
) -> None:
    """One of the `batches`, whose ids are not in the store."""
    first, threads = next_row(store), as_one_thread(posts, model.language)
    described = model.of_posts(threads, embedded)
    add_words(store, first, threads)
    block, insert = first // BLOCK, store.database.executemany
    numbered = list(enumerate(posts, first))
    insert("INSERT INTO ids VALUES (?, ?)", ((post.id, row) for row, post in numbered))
    contents = ((row, json.dumps(post, ensure_ascii=False).encode()) for row, post in numbered)
    insert("INSERT INTO posts VALUES (?, ?)", contents)
    vectors = np.hstack([as_bytes(each) for each in described.vectors])
    insert("INSERT INTO vectors VALUES (?, ?)", enumerate(map(bytes, vectors), first))
    records = analyses_of(threads, "question", model.choices.analyser, model.lexicon)
    insert("INSERT INTO analyses VALUES (?, ?)", enumerate(records, first))
    links = ((row, original) for row, post in numbered for original in post.duplicate_of)
    insert("INSERT INTO links VALUES (?, ?)", links)

    postings, table = dict(_postings(described, posts, first)), postings_table(block)
    store.database.execute(POSTINGS_SCHEMA.format(table))
    for term, earlier in store.listed("hash, entries", table, "hash", _sorted(postings)):
        postings[term] = earlier + postings[term]
    insert(f"REPLACE INTO {table} VALUES (?, ?)", sorted(postings.items()))

    facts = np.array(list(map(_facts, posts)), FACTS)
    signs = np.vstack([signs_of(each) for each in described.vectors])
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
    """By the posts' places and not by their words, which a newer stemmer might reduce otherwise."""
    postings = dict(store.database.execute(f"SELECT hash, entries FROM {table}"))
    terms, ends = list(postings), np.cumsum(list(map(len, postings.values()))) // ENTRY.itemsize
    places = np.frombuffer(b"".join(postings.values()), ENTRY)["place"]
    for number in np.unique(np.searchsorted(ends, np.flatnonzero(~live[places]), "right")).tolist():
        entries = np.frombuffer(postings[terms[number]], ENTRY)
        postings[terms[number]] = entries[live[entries["place"]]].tobytes()
    store.database.execute(f"DELETE FROM {table}")
    kept = (each for each in postings.items() if each[1])
    store.database.executemany(f"INSERT INTO {table} VALUES (?, ?)", kept)


def _postings(
    described: Description, posts: Sequence[Post], first: int
) -> Iterator[tuple[int, bytes]]:
    labels = Tokens.of_lists(map(condition_terms, posts))
    labelled = HashedTexts(labels.matrix(), hash_words(labels.vocabulary))
    for weights, hashes in (described.words, described.concepts, labelled):
        columns = weights.tocsc()
        entries = np.empty(columns.nnz, ENTRY)
        entries["place"] = columns.indices + first % BLOCK
        entries["weight"] = np.rint(columns.data * FULL_WEIGHT).clip(1, FULL_WEIGHT)
        content, bounds = entries.tobytes(), (columns.indptr * ENTRY.itemsize).tolist()
        terms = hashes.tolist()
        for column in np.flatnonzero(np.diff(columns.indptr)).tolist():
            yield terms[column], content[bounds[column] : bounds[column + 1]]


def _facts(post: Post) -> tuple[Any, ...]:
    votes = np.nan if post.effective_votes is None else post.effective_votes
    answers = min(len(post.answers), 2**16 - 1)
    accepted = any(answer.accepted for answer in post.answers)
    return post.created or "NaT", votes, answers, accepted, True


def _sorted(postings: dict[int, bytes]) -> Ints:
    return np.sort(np.fromiter(postings, np.int64, len(postings)))


def _put_block(store: Store, number: int, facts: Any, signs: Ints) -> None:
    """A page of padding puts the rest on overflow pages, which SQLite wipes and never copies.

    The version is random, since two copies of an index that are updated apart would count alike.
    """
    store.database.execute(
        """INSERT INTO blocks SELECT ?, random(), zeroblob(page_size), ?, ? FROM pragma_page_size
           WHERE true ON CONFLICT (number)
           DO UPDATE SET version = random(), facts = excluded.facts, signs = excluded.signs""",
        (number, facts.tobytes(), signs.tobytes()),
    )
