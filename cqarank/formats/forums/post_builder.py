"""Building posts from rows. Rows make one post if they share an id or, without ids, a question."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.forums.post_fields import distinct_tags
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.statuses import PostKind

_TEXT = attrgetter("text")


class ReplyInfo(NamedTuple):
    """What is needed to attach a row to its question, in case the row is a reply."""

    parent: str | None = None
    """The id of the post that it replies to. It is None if no column ties rows together."""
    topic: str = ""
    kind: PostKind | None = None
    position: int | None = None
    accepted: str | None = None
    """The id of the question's accepted answer, if the row has that column."""
    is_accepted: bool = False
    links: tuple[tuple[str, str], ...] = ()
    quotes: tuple[str, ...] = ()
    has_only_title: bool = False


class PostRow(NamedTuple):
    """One row of an archive. It holds a post, or a part of one."""

    line: int | None
    post: Post
    thread: str | None = None
    """In a thread file, this is the id of the query that lists the post as a candidate."""
    given: frozenset[str] = frozenset()
    """The roles that the row sets.

    An update needs them to tell an emptied field from an absent one.
    """
    hidden: bool = False
    reply_info: ReplyInfo | None = None
    topic: str = ""
    """The `topic_id` of a row that holds a question beside its answer."""


class PostBuilder:
    """Merges the rows of one input into posts, and leaves out hidden and empty posts."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.hidden: dict[str, None] = {}
        """The ids of the posts that a row hides."""
        self.has_ids = False
        """Whether the rows had ids. This is known once `build` has run."""
        self.unnamed: list[str] = []
        """The ids that were made up for rows without one, where other rows had theirs."""
        self._hidden_outright: set[str] = set()
        self._posts: dict[str, Post] = {}
        self._answers: dict[str, dict[str, Answer]] = {}
        """The answers of each post that has several rows, keyed by their id or else their text."""
        self._names: dict[object, str] = {}
        self._left_out: dict[str, list[str]] = defaultdict(list)

    def build(self, rows: Iterable[PostRow]) -> dict[str, Post]:
        """Build the posts of a whole archive. If they have no ids, they are numbered from 1."""
        unnamed = self.unnamed
        for number, row in enumerate(rows, 1):
            if self.has_ids and not row.post.id and row.post.question:
                # People add rows to a sheet and stop numbering them.
                unnamed.append(self._name(row, f"row-{number}"))
                self.add(row, unnamed[-1])
                continue
            if number > 1 and bool(row.post.id) != self.has_ids:
                raise self.error("only some rows have an id; give one to all or to none", row)
            self.has_ids = bool(row.post.id)
            self.add(row, self._name(row, str(number)))
        if unnamed:
            rows_get = plural(len(unnamed), "row has no id, and gets", "rows have no id, and get")
            warn(f"{self.source}: {rows_get} one: {some(unnamed, 3)}")
        return self.posts()

    def add(self, row: PostRow, name: str) -> None:
        """Add the row to the post with the id `name`."""
        part = row.post if row.post.id == name else row.post._replace(id=name)
        if row.hidden:
            # A hidden row with an answer hides only that answer. The post stays if it has other,
            # visible rows.
            if part.question or not part.answers:
                self.hidden[name] = None
            if not part.answers:
                self._hidden_outright.add(name)
            return
        if not all(map(_TEXT, part.answers)):
            part = part._replace(answers=tuple(filter(_TEXT, part.answers)))
        if (post := self._posts.setdefault(name, part)) is not part:
            self._merge(post, part, row)

    def posts(self) -> dict[str, Post]:
        """The posts that were added, except those that are hidden or hold no text."""
        for name, answers in self._answers.items():
            self._posts[name] = self._posts[name]._replace(answers=tuple(answers.values()))
        for name, post in list(self._posts.items()):
            if name in self._hidden_outright or (name in self.hidden and not post.question):
                del self._posts[name]
            elif post.title or post.body or post.answers:
                self.hidden.pop(name, None)
            else:
                self._left_out["posts that hold no text"].append(self._posts.pop(name).id)
        for what, ids in self._left_out.items():
            warn(f"{self.source}: left out the {what}: {some(ids, 3)}")
        return self._posts

    def error(self, message: str, row: PostRow) -> InputError:
        return InputError(message, self.source, row.line)

    def _name(self, row: PostRow, number: str) -> str:
        """The id of the post that the row belongs to. `number` serves if the row has none."""
        post = row.post
        if row.thread is not None:
            # A candidate's id is unique only within its thread, so another post may have it.
            name = f"{row.thread}/{post.id}" if post.id in self._posts else post.id or number
            return self._names.setdefault((post.question, post.answer), name)
        if post.id or not post.question:
            return post.id or number
        return self._names.setdefault((post.title, post.body), number)

    def _merge(self, post: Post, part: Post, row: PostRow) -> None:
        """Add a later row's answers to its post, and fill in the fields that the post lacks."""
        if post.question and part.question and post.question.split() != part.question.split():
            remedy = ", or, if it is a topic's id, add --column topic_id=TITLE" * bool(
                row.reply_info
            )
            raise self.error(
                f"the id {post.id[:40]} has two questions; give each its own{remedy}", row
            )
        if post.id not in self._answers:
            self._answers[post.id] = {each.id or each.text: each for each in post.answers}
        answers = self._answers[post.id]
        known = len(answers)
        for answer in part.answers:
            if answers.setdefault(answer.id or answer.text, answer).text != answer.text:
                raise self.error(
                    f"the answer_id {answer.id[:40]} has two texts; give each its own id", row
                )
        self._posts[post.id] = merged = post._replace(
            title=post.title or part.title,
            body=post.body or part.body,
            votes=part.votes if post.votes is None else post.votes,
            created=min(filter(None, (post.created, part.created)), default=""),
            tags=distinct_tags(post.tags + part.tags),
            url=post.url or part.url,
            duplicate_of=tuple(dict.fromkeys(post.duplicate_of + part.duplicate_of)),
            author=post.author or part.author,
            licence=post.licence or part.licence,
            fields=tuple(dict.fromkeys(post.fields + part.fields)),
        )
        if merged == post and len(answers) == known and (part.question or part.answers):
            self._left_out["rows that repeat an earlier one of the post"].append(post.id)
