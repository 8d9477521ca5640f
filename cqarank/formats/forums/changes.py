"""Applying the rows of an update to the posts that an index has."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, Protocol, TypeVar

from cqarank.errors import some, warn
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.post_builder import PostBuilder, PostRow
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.tabular.columns import OTHER, snake_case

T = TypeVar("T", Post, Answer)

_PATCHED = {
    Post: ("votes", "created", "tags", "url", "duplicate_of", "author", "licence"),
    Answer: ("votes", "accepted", "author", "licence"),
}


class StoredPosts(Protocol):
    """The posts of an index before the update."""

    def post(self, post_id: str) -> Post | None:
        """The post with that id."""

    def holders(self, answer_id: str) -> list[Post]:
        """The posts that have an answer, or a first row, with that id."""


class _NoPosts:
    def post(self, post_id: str) -> Post | None:
        return None

    def holders(self, answer_id: str) -> list[Post]:
        return []


NOTHING_STORED = _NoPosts()


class Changes(NamedTuple):
    posts: dict[str, Post]
    """The new state of each post that the rows name, by id."""
    hidden: list[str]
    """The ids of the posts that the rows hide. The index may not have them."""


def patched(item: T, part: T, given: Collection[str]) -> T:
    """Copy the `given` fields of `part` into a post or an answer. Its texts stay as they are."""
    values = {name: getattr(part, name) for name in _PATCHED[type(item)] if name in given}
    if isinstance(item, Post) and isinstance(part, Post):
        values["fields"] = _patched_fields(item, part, given)
    return item._replace(**values)


def _patched_fields(post: Post, part: Post, given: Collection[str]) -> tuple[tuple[str, str], ...]:
    """Replace the `given` fields. If only their order would change, the post keeps its own."""
    kept = [each for each in post.fields if OTHER + each[0] not in given]
    fields = dict.fromkeys([*kept, *part.fields])
    return post.fields if fields.keys() == set(post.fields) else tuple(fields)


def rewritten(answer: Answer, part: Answer, given: Collection[str]) -> Answer:
    """Patch an answer, and also replace its text if `part` has one."""
    answer = patched(answer, part, given)
    return answer._replace(text=part.text, links=part.links) if part.text else answer


class ChangeBuilder:
    """Works out the changes of an update.

    A row with a question replaces its post, and any other row changes only the fields that it has.
    """

    def __init__(self, source: str, stored: StoredPosts, layout: Layout) -> None:
        self._stored, self._layout, self._builder = stored, layout, PostBuilder(source)
        self._names: dict[object, str] = {}
        self._taken: set[str] = set()
        self._renamed: list[str] = []

    def build(self, rows: Iterable[PostRow]) -> Changes:
        rows = list(rows)
        if unnamed := next((row for row in rows if not row.post.id), None):
            keys = ", ".join(sorted({snake_case(key.removeprefix(OTHER)) for key in unnamed.given}))
            raise self._builder.error(
                f"this row has no id{f' (it gives only {keys})' * bool(keys)}; add `id`, with the "
                "id of the post to change, or an unused one for a new post",
                unnamed,
            )
        named = list(zip(rows, self._named(rows), strict=True))
        whole = {name for row, name in named if row.post.question or row.thread is not None}
        whole |= {
            name for row, name in named if name not in whole and self._replaces_answers(row, name)
        }
        patches = []
        for row, name in named:
            has_text = row.post.question or any(answer.text for answer in row.post.answers)
            is_whole = row.post.question or (name in whole and has_text)
            if is_whole or (row.hidden and not row.post.answers):
                self._builder.add(row, name)
            else:
                patches.append((row, name))
        posts = {
            name: self._with_stored_origin(post) for name, post in self._builder.posts().items()
        }
        for row, name in patches:
            is_gone = row.hidden and name not in posts and not self._stored.post(name)
            if name not in self._builder.hidden and not is_gone:
                posts[name] = self._patch(posts.get(name) or self._stored.post(name), row)
        if self._renamed:
            warn(
                f"{self._builder.source}: other posts have these candidates' ids, so they are "
                f"added as {some(self._renamed, 3)}"
            )
        return Changes(posts, list(self._builder.hidden))

    def _replaces_answers(self, row: PostRow, name: str) -> bool:
        """Whether the row replaces all the answers of a stored post that has no question."""
        if all(answer.id for answer in row.post.answers):
            return False
        return (post := self._stored.post(name)) is not None and not post.question

    def _named(self, rows: list[PostRow]) -> list[str]:
        """The id of each row's post.

        Stored candidates keep their ids, and new ones get free ids.
        """
        names = [row.post.id if row.thread is None else self._known_as(row) for row in rows]
        for row, name in zip(rows, names, strict=True):
            if name and row.thread is not None:
                self._names.setdefault((row.post.question, row.post.answer), name)
        self._taken.update(filter(None, names))
        return [name or self._name(row) for row, name in zip(rows, names, strict=True)]

    def _known_as(self, row: PostRow) -> str | None:
        """The id under which this candidate of this query is already stored, if it is."""
        if self._stored.post(qualified := f"{row.thread}/{row.post.id}"):
            return qualified
        post = self._stored.post(row.post.id)
        return row.post.id if post and post.thread == row.thread else None

    def _name(self, row: PostRow) -> str:
        """Choose the id of a new candidate.

        Its own id is unique only within its thread, so the query's id is put before it if another
        post has it.
        """
        candidate, texts = row.post, (row.post.question, row.post.answer)
        if texts not in self._names:
            name, post = candidate.id, self._stored.post(candidate.id)
            if name in self._taken or (post and not self._is_same(post, candidate)):
                name = f"{row.thread}/{name}"
                self._renamed += [name] if post else []
            self._names[texts] = name
            self._taken.add(name)
        return self._names[texts]

    def _is_same(self, post: Post, candidate: Post) -> bool:
        """Whether the candidate is this stored post.

        An equal id proves that, unless the stored id came from a thread file.
        """
        has_own_id = self._layout.recorded and not post.thread
        return has_own_id or post.question.split() == candidate.question.split()

    def _with_stored_origin(self, post: Post) -> Post:
        """A replaced post keeps the query that first listed it, and the id of its first row."""
        if not (earlier := self._stored.post(post.id)):
            return post
        return post._replace(thread=earlier.thread, opening=post.opening or earlier.opening)

    def _patch(self, post: Post | None, row: PostRow) -> Post:
        """Apply a row without a question to the post, or to the answers that the row names."""
        part = row.post
        if post is None or not all(answer.id for answer in part.answers):
            message = f"the post {part.id[:40]} has no question; send it whole"
            other = ", or give its answer an answer_id" if post else ", since the index lacks it"
            raise self._builder.error(message + other, row)
        if not part.answers:
            return patched(post, part, row.given)
        of_answer = row.given - {"author"} | ({"author"} if "answer_author" in row.given else set())
        answers = {each.id or each.text: each for each in post.answers}
        for answer in part.answers:
            if row.hidden:
                answers.pop(answer.id, None)
            elif earlier := answers.get(answer.id):
                answers[answer.id] = rewritten(earlier, answer, of_answer)
            elif answer.text:
                answers[answer.id] = answer
            else:
                message = f"the post {part.id[:40]} has no answer {answer.id[:40]}; send its text"
                raise self._builder.error(message, row)
        post = patched(post, part, row.given - {"votes", "licence", f"{OTHER}status"})
        return post._replace(answers=tuple(answers.values()))
