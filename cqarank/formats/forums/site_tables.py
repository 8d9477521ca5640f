"""Stack Exchange's posts as a table, such as its Data Explorer's. An answer has its own row."""

from functools import lru_cache

from cqarank.errors import InputError
from cqarank.formats.forums.post_fields import parse_id
from cqarank.formats.forums.posts import Post
from cqarank.formats.tabular.columns import Cells, others_of, simplify

QUESTION, ANSWER = "1", "2"
"""Values of PostTypeId. Tag wikis and the like are no posts, and are passed over."""

_simplified = lru_cache(simplify)


class SiteTable:
    """The rows of any other table go through unchanged."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._accepted: set[str] = set()

    def recast(self, cells: Cells, line: int) -> Cells | None:
        """An answer's row becomes a part of its question's post."""
        others = {_simplified(title): text for title, text in others_of(cells).items()}
        if not (kind := parse_id(others.get("posttypeid", ""))).isdecimal() or "answer" in cells:
            return cells
        if kind == QUESTION:
            self._accepted |= {parse_id(others.get("acceptedanswerid", ""))} - {""}
            return cells
        if kind != ANSWER:
            return None
        if not (parent := others.get("parentid")):
            message = "this answer (PostTypeId 2) has no ParentId; export that column too"
            raise InputError(message, self._source, line)
        kept = {role: cells[role] for role in ("title", "votes", "accepted") if role in cells}
        answer = {"answer_id": cells.get("id", ""), "answer": cells.get("body", "")}
        return kept | answer | {"id": parent}

    def with_accepted(self, post: Post) -> Post:
        """Once every row is seen, since a question may follow its answers."""
        if not self._accepted:
            return post
        answers = (
            each._replace(accepted=True) if each.id in self._accepted else each
            for each in post.answers
        )
        return post._replace(answers=tuple(answers))
