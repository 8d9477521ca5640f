"""Giving a post the id of its topic, where its rows have no other."""

from collections.abc import Iterable, Iterator
from itertools import chain

from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.post_builder import PostRow


def with_topic_ids(
    rows: Iterator[PostRow], earlier: Layout | None
) -> tuple[Iterable[PostRow], bool]:
    """The rows, and whether their topics serve as their ids. An update does as its index did."""
    if earlier:
        return (map(_named_by_topic, rows), True) if earlier.ids_are_topics else (rows, False)
    if (first := next(rows, None)) is None:
        return (), False
    if not first.topic:
        return chain([first], rows), False
    listed = [first, *rows]
    if any(row.post.id for row in listed) or _are_subjects(listed):
        return listed, False
    return map(_named_by_topic, listed), True


def _are_subjects(rows: list[PostRow]) -> bool:
    """Whether some topic has several questions, and so cannot be the id of one."""
    asked = {(row.topic, *row.post.question.split()) for row in rows if row.post.question}
    topics = [topic for topic, *_ in asked if topic]
    return len(set(topics)) < len(topics)


def _named_by_topic(row: PostRow) -> PostRow:
    return row._replace(post=row.post._replace(id=row.topic)) if row.topic else row
