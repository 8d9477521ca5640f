"""The forum's words as they are written, each with the number of posts that have it.

Questions are corrected and completed from them. A record covers a stretch of rows. It is sorted
and exact, so once a deleted post's words are subtracted, nothing in it tells of that post.
"""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from cqarank.archive.model import as_one_thread
from cqarank.archive.store import Store
from cqarank.arrays import Ints
from cqarank.spelling.vocabulary import Vocabulary
from cqarank.text.analysers import words_of
from cqarank.threads import Threads

_LONGEST_WORD = 40
# New posts always join a record of up to this many bytes.
_SMALL_RECORD = 100_000


def add_words(store: Store, first_row: int, counts: Counter[str]) -> None:
    """Note the `counted_words` of new posts, whose rows begin at `first_row`."""
    records = "SELECT first_row, length(spellings) FROM words ORDER BY first_row DESC"
    # Absorbing the earlier records that are no larger keeps their number small. A reader reads them
    # all, and most words recur in each.
    for start, size in store.database.execute(records).fetchall():
        if size > max(_SMALL_RECORD, len(" ".join(counts).encode())):
            break
        first_row, counts = start, _record(store, start) + counts
        store.database.execute("DELETE FROM words WHERE first_row = ?", (start,))
    _put(store, first_row, counts)


def remove_words(store: Store, rows: Ints) -> None:
    """Subtract the words of those rows' posts, before they are deleted."""
    query = "SELECT first_row FROM words ORDER BY first_row"
    firsts = np.array([row for (row,) in store.database.execute(query)])
    records = firsts[np.searchsorted(firsts, rows, side="right") - 1]
    for first_row in np.unique(records).tolist():
        gone = counted_words(as_one_thread(store.posts(rows[records == first_row])))
        _put(store, first_row, _record(store, first_row) - gone)


def stored_vocabulary(store: Store) -> Vocabulary:
    words, counts = [], []
    for spellings, numbers in store.database.execute("SELECT spellings, counts FROM words"):
        words += spellings.decode().splitlines()
        counts.append(numbers)
    return Vocabulary(words, np.frombuffer(b"".join(counts), "<u4").astype(np.int64))


def counted_words(posts: Threads) -> Counter[str]:
    """The number of candidates that have each word."""
    words = words_of(posts).candidates("both")
    counts = np.bincount(words.bags.words, minlength=len(words.vocabulary)).tolist()
    pairs = zip(words.vocabulary, counts, strict=True)
    return Counter({word: count for word, count in pairs if count and len(word) <= _LONGEST_WORD})


def _record(store: Store, first_row: int) -> Counter[str]:
    query = "SELECT spellings, counts FROM words WHERE first_row = ?"
    [(spellings, counts)] = store.database.execute(query, (first_row,))
    numbers = np.frombuffer(counts, "<u4").tolist()
    return Counter(dict(zip(spellings.decode().splitlines(), numbers, strict=True)))


def _put(store: Store, first_row: int, counts: Mapping[str, int]) -> None:
    """Write a record. Its padding lets SQLite wipe it, as in `writing._put_block`."""
    words = sorted(counts)
    numbers = np.fromiter(map(counts.__getitem__, words), "<u4", len(words))
    store.database.execute(
        "REPLACE INTO words SELECT ?, zeroblob(page_size), ?, ? FROM pragma_page_size",
        (first_row, "\n".join(words).encode(), numbers.tobytes()),
    )
