"""Forums keep a row for each post. Here the rows of replies become their questions' answers.

A reply names the post that it replies to (`parent_id`), or shares a `topic_id` with its question.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from cqarank.errors import InputError, some, warn
from cqarank.formats.forums.changes import NOTHING_STORED, StoredPosts, patched, rewritten
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.post_builder import PostRow, ReplyInfo
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.quotations import Conversation
from cqarank.formats.forums.statuses import PostKind

_REPLYING = re.compile(r"(?:re|aw|رد)\s*:", re.IGNORECASE)


class _Reply(NamedTuple):
    answer: Answer
    question: str
    """The question's id, if the row gives it. Otherwise it is found by following the parents."""
    kind: PostKind | None
    hidden: bool
    given: frozenset[str]
    quotes: tuple[str, ...]


class Replies:
    """Separates replies from questions, and then adds them to their posts as answers.

    Pass the rows through `questions`, build the posts, and then call `attach`.
    """

    def __init__(self, source: str, layout: Layout, stored: StoredPosts = NOTHING_STORED) -> None:
        self.layout = layout
        """The index's layout or the user's options, updated with what the rows have shown."""
        self._source, self._stored = source, stored
        self._has_row_ids = bool(layout.replies) and not layout.reuses_ids
        self._replies: dict[object, _Reply] = {}
        self._topics: dict[str, list[PostRow]] = defaultdict(list)
        self._accepted: dict[str, str] = {}
        self._hidden_non_posts: dict[str, bool] = {}
        """For each row that is no post, such as a category, whether it is hidden."""
        self._category_of: dict[str, str] = {}
        """The category of each question that has one."""
        self._asked: set[str] = set()
        self._absent: list[str] = []
        self.left_out = 0
        """The number of replies that are hidden or are only comments."""

    def questions(self, rows: Iterable[PostRow]) -> Iterator[PostRow]:
        """Yield the rows of questions, and keep the rows of replies for `attach`."""
        for row in rows:
            if not (reply_info := row.reply_info):
                yield row
                continue
            if reply_info.kind is PostKind.ANSWER and not self.layout.has_answer_type:
                self.layout = replace(self.layout, has_answer_type=True)
            if reply_info.topic:
                self._topics[reply_info.topic].append(
                    row._replace(reply_info=reply_info._replace(topic=""))
                )
            elif self.layout.replies == "topic_id":
                self._add_to_its_topic(row)
            else:
                yield from self._by_parent(row, reply_info)
        yield from self._by_topic()

    def attach(self, posts: dict[str, Post], hidden: Collection[str]) -> list[str]:
        """Add the replies to `posts` in place, and return the ids of all the hidden posts.

        A stored post that a reply changes is added to `posts` too.
        """
        hidden = dict.fromkeys(hidden)
        hidden |= dict.fromkeys(
            name for name, forum in self._category_of.items() if self._hidden_non_posts.get(forum)
        )
        for name in hidden:
            posts.pop(name, None)
        found: dict[str, list[_Reply]] = defaultdict(list)
        known: dict[str, str] = {name: name for name in hidden}
        for reply in self._replies.values():
            name = reply.question or self._question_of(reply.answer.parent, posts, known)
            found[name].append(reply)
            if (holder := self._post_with_row(reply.answer.id)) and holder.id != name:
                # The reply has moved to another question, so it leaves its old one.
                found[holder.id].append(reply._replace(hidden=True))
        if self.layout.replies == "topic_id" and self._stored is NOTHING_STORED:
            own_ids = [reply.answer.id for reply in self._replies.values() if reply.answer.id]
            own_ids += [post.opening for post in posts.values() if post.opening]
            self.layout = replace(self.layout, reuses_ids=len(set(own_ids)) < len(own_ids))
        self._replies.clear()
        for name in [*found, *self._accepted.keys() - found.keys()]:
            replies = found.pop(name, [])
            if name in hidden:
                continue
            if post := posts.get(name) or self._stored.post(name):
                posts[name] = self._with_replies(post, replies)
            else:
                self._absent += [each.answer.id for each in replies if not each.hidden]
        if absent := some(self._absent, 3):
            tie = self.layout.replies or "parent_id"
            warn(
                f"{self._source}: left out the rows whose question is absent: {absent}"
                + f"; if they are not replies, add --column {tie}=-" * (not posts and not hidden)
            )
        return list(hidden)

    def _by_parent(self, row: PostRow, reply_info: ReplyInfo) -> Iterator[PostRow]:
        """Handle a row in a forum whose replies name their parents.

        Yield it if it is a question.
        """
        post = row.post
        if reply_info.parent is not None and not self.layout.replies:
            self.layout = replace(self.layout, replies="parent_id")
        if reply_info.kind is PostKind.NO_POST and self.layout.replies:
            self._hidden_non_posts[post.id] = row.hidden
        elif reply_info.parent and reply_info.kind is not PostKind.QUESTION:
            self._add_reply(row, "", reply_info.parent)
        elif not self.layout.replies:
            # The rows of replies may yet follow.
            self._accepted |= {post.id: reply_info.accepted} if reply_info.accepted else {}
            yield row
        elif not (post.title or self._stored.post(post.id)) and (
            holder := self._post_with_row(post.id)
        ):
            self._add_reply(row, holder.id)
        elif reply_info.kind is PostKind.ANSWER and not row.hidden:
            message = "this reply has no parent_id; give it the id of the post that it replies to"
            raise InputError(message, self._source, row.line)
        else:
            if reply_info.parent:
                self._category_of[post.id] = reply_info.parent
            yield from self._question(row, post.id)

    def _by_topic(self) -> Iterator[PostRow]:
        """Yield the question of each topic, and keep the topic's other rows as its replies."""
        if not self._topics:
            return
        if self.layout.replies != "topic_id" and not self._are_topics():
            for topic, rows in self._topics.items():
                yield from (row._replace(post=_in_category(row.post, topic)) for row in rows)
            return
        self.layout = replace(self.layout, replies="topic_id")
        places = (_position(row) for rows in self._topics.values() for row in rows)
        is_numbered = self._stored is not NOTHING_STORED or any(place == 1 for place in places)
        for topic in list(self._topics):
            rows = self._topics.pop(topic)
            if all(_position(row) is not None for row in rows):
                rows.sort(key=lambda row: _position(row) or 0)
            elif all(row.post.created for row in rows):
                rows.sort(key=lambda row: row.post.created)
            opening = self._question_row(topic, rows, is_numbered)
            for row in rows:
                if row is opening:
                    own = row.post._replace(opening=row.post.id)
                    yield from self._question(row._replace(post=own), topic)
                else:
                    self._add_reply(row, topic)

    def _are_topics(self) -> bool:
        """Whether `topic_id` groups a question with its replies.

        It may instead name a subject, whose rows are all questions with titles of their own.
        """
        if "topic_id" in self.layout.titles:
            return True
        firsts = [rows[0] for rows in self._topics.values()]
        if self._stored is not NOTHING_STORED and any(row.post.id for row in firsts):
            # The index knows its posts by their own ids.
            return False
        later = [(rows[0].post, row.post) for rows in self._topics.values() for row in rows[1:]]
        if not later:
            return any(
                _position(row) is not None or (row.reply_info and row.reply_info.kind)
                for row in firsts
            )
        titles = ((first.title, each.title) for first, each in later)
        own = sum(
            bool(a and b) and a not in b and b not in a and not _REPLYING.match(b)
            for a, b in titles
        )
        return 2 * own <= len(later)

    def _question_row(self, topic: str, rows: list[PostRow], is_numbered: bool) -> PostRow | None:
        """The row that holds the topic's question, or None if all these rows are replies."""
        if typed := [
            row for row in rows if row.reply_info and row.reply_info.kind is PostKind.QUESTION
        ]:
            return typed[0]
        stored, first = self._stored.post(topic), rows[0]
        if stored and stored.opening and any(row.post.id for row in rows):
            opening = (row for row in rows if row.post.id in (stored.opening, ""))
            return next(opening, None)
        if first.reply_info and first.reply_info.kind is PostKind.ANSWER:
            return None
        if (place := _position(first)) is not None and is_numbered:
            return first if place <= 1 else None
        if stored and first.post.question:
            # Without ids, only its title tells a changed question from a new reply.
            is_same = first.post.body == stored.body or first.post.title
            return first if is_same and not _REPLYING.match(first.post.title) else None
        is_reply = _REPLYING.match(first.post.title) or (
            "title" in first.given and not first.post.title
        )
        return None if is_reply and self._stored is not NOTHING_STORED else first

    def _add_to_its_topic(self, row: PostRow) -> None:
        """Find the topic of an updated row that has only its own id.

        This cannot work where each topic numbers its rows separately.
        """
        if self.layout.reuses_ids:
            message = "each topic numbers its own rows, so this one needs its topic_id"
            raise InputError(message, self._source, row.line)
        if holder := self._post_with_row(row.post.id):
            self._topics[holder.id].append(row)
        elif not row.hidden:
            message = f"the index has no row with the id {row.post.id[:40]}; add its topic_id"
            raise InputError(message, self._source, row.line)

    def _question(self, row: PostRow, name: str) -> Iterator[PostRow]:
        """Yield a question's row.

        In an update it keeps the stored answers, since replies have rows of their own.
        """
        if row.reply_info and row.reply_info.accepted is not None:
            self._accepted[name] = row.reply_info.accepted
        post = row.post._replace(id=name)
        if self._stored is not NOTHING_STORED and not row.hidden:
            earlier = self._stored.post(name)
            if not (post.question or earlier or name in self._asked):
                self._absent.append(name)
                return
            self._asked.add(name)
            if earlier and post.question:
                body = post.body if row.given & {"body", "question"} else earlier.body
                post = patched(earlier, post, row.given)._replace(
                    title=post.title or earlier.title, body=body
                )
        yield row._replace(post=post)

    def _post_with_row(self, row_id: str) -> Post | None:
        """The stored post that contains this row, or None if no post or several posts do."""
        holders = self._stored.holders(row_id) if row_id and self._has_row_ids else []
        return holders[0] if len(holders) == 1 else None

    def _add_reply(self, row: PostRow, question: str, parent: str = "") -> None:
        post, reply_info = row.post, row.reply_info or ReplyInfo()
        text = post.body or (
            "" if "body" in row.given or not reply_info.has_only_title else post.title
        )
        answer = Answer(
            text,
            post.id,
            post.votes,
            reply_info.is_accepted,
            post.author,
            post.licence,
            reply_info.links,
            parent,
        )
        reply = _Reply(answer, question, reply_info.kind, row.hidden, row.given, reply_info.quotes)
        key = (question, post.id) if question and post.id else post.id or len(self._replies)
        earlier = self._replies.setdefault(key, reply)
        if earlier is reply:
            return
        if text and earlier.answer.text not in ("", text) and self._stored is NOTHING_STORED:
            raise InputError(
                f"the id {post.id[:40]} has two texts; give each its own", self._source, row.line
            )
        given = earlier.given | row.given
        self._replies[key] = reply._replace(
            answer=_changed(earlier.answer, reply),
            given=given,
            hidden=reply.hidden or (earlier.hidden and not text),
        )

    def _question_of(self, parent: str, posts: Collection[str], known: dict[str, str]) -> str:
        """Follow a chain of replies up to its question, and return that id.

        `known` remembers the chains that were followed before.
        """
        chain: dict[str, None] = {}
        while parent not in known and parent not in posts and parent not in chain:
            chain[parent] = None
            if reply := self._replies.get(parent):
                parent = reply.answer.parent
            elif not self._stored.post(parent) and (holder := self._post_with_row(parent)):
                parent = holder.id
        known |= dict.fromkeys(chain, top := known.get(parent, parent))
        return top

    def _with_replies(self, post: Post, replies: list[_Reply]) -> Post:
        """The post with these replies added, changed or removed."""
        answers = {each.id or each.text: each for each in post.answers}
        sent, gone = {reply.answer.id for reply in replies}, set()
        earlier = (each.text for each in post.answers if each.id not in sent)
        conversation = Conversation(post.question, earlier)
        for reply in replies:
            if (text := conversation.add(reply.answer.text, reply.quotes)) != reply.answer.text:
                reply = reply._replace(answer=reply.answer._replace(text=text))
            if reply.answer.parent == post.id:
                reply = reply._replace(answer=reply.answer._replace(parent=""))
            key = reply.answer.id or text
            is_comment = reply.kind is PostKind.COMMENT and self.layout.has_answer_type
            if reply.hidden or is_comment or reply.kind is PostKind.NO_POST:
                gone.add(key)
                self.left_out += 1
            elif key in answers:
                answers[key] = _changed(answers[key], reply)
            else:
                answers[key] = reply.answer
        kept = (each for each in _remaining(answers, gone) if each.text)
        if (accepted := self._accepted.get(post.id)) is not None:
            kept = (each._replace(accepted=bool(accepted) and each.id == accepted) for each in kept)
        return post._replace(answers=tuple(kept))


def _in_category(post: Post, topic: str) -> Post:
    """Keep a `topic_id` that proved to be a subject as a field, or as the id if there is none."""
    if not post.id:
        return post._replace(id=topic)
    return post._replace(fields=(*post.fields, ("topic_id", topic)))


def _position(row: PostRow) -> int | None:
    return row.reply_info.position if row.reply_info else None


def _changed(answer: Answer, reply: _Reply) -> Answer:
    parent = reply.answer.parent or answer.parent
    return rewritten(answer, reply.answer, reply.given)._replace(parent=parent)


def _remaining(answers: dict[str, Answer], gone: set[str]) -> Iterable[Answer]:
    """The answers that are not `gone`.

    A reply to a hidden answer is removed too, since it may repeat the hidden text.
    """
    children = defaultdict(list)
    for key, answer in answers.items() if gone else ():
        children[answer.parent].append(key)
    leaving = list(gone)
    for key in leaving:
        leaving += children.pop(key, ())
    gone = set(leaving)
    return (answer for key, answer in answers.items() if key not in gone)
