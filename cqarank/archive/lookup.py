"""Finding an index's posts by their ids, or by those of their answers."""

import numpy as np

from cqarank.archive.filters import row_ids, rows_with
from cqarank.archive.store import Store
from cqarank.formats.forums.posts import Post


class StoredPosts:
    """Looks up posts by id, within one transaction of the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        [(self._blocks,)] = store.database.execute("SELECT count(*) FROM blocks")

    def row(self, post_id: str) -> int | None:
        """Find a post's row. The id 7 also finds 7.0, which an index from 0.1.0 may hold."""
        spellings = [post_id, f"{post_id}.0"] if post_id.isdecimal() else [post_id]
        return next(iter(self._store.rows_of(spellings).values()), None)

    def ids(self) -> list[str]:
        return [name for (name,) in self._store.database.execute("SELECT id FROM ids")]

    def post(self, post_id: str) -> Post | None:
        row = self.row(post_id)
        return None if row is None else self._store.posts(np.array([row]))[0]

    def holders(self, answer_id: str) -> list[Post]:
        """Find the posts that have an answer, or an opening message, with this id."""
        posts = self._store.posts(rows_with(self._store, "answer_id", [answer_id], self._blocks))
        return [post for post in posts if answer_id in row_ids(post)]
