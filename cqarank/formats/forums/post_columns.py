"""The roles of an archive's columns, and the titles that forums' exports give them."""

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from cqarank.errors import InputError
from cqarank.formats.forums.layout import NO_COLUMN, Layout
from cqarank.formats.tabular.columns import OTHER, TITLES, Columns, simplify

TEXTS = ("question", "title", "body", "answer")

_ALSO = {
    "question": ["questions"],
    "title": ["post_title", "topic_title", "thread_title", "post_subject"],
    "body": ["message", "cooked", "raw", "pagetext", "comment_text"],
    "answer": ["answers"],
    "votes": ["score", "net_votes", "like_count", "likes"],
    "accepted": ["is_solution", "accepted_answer"],
    "created": [
        *("created_utc", "post_date_gmt", "post_date", "post_time", "dateline"),
        *("date_posted", "posted_date", "posted_at", "posted_on", "date_created", "created_date"),
        *("created_on", "date_asked", "asked_at", "asked_on", "question_date", "date_published"),
        *("published_at", "published_on", "publish_date", "publication_date"),
        *("تاريخ النشر", "تاريخ السؤال", "تاريخ الإنشاء"),
    ],
}
_OF_FORUMS = {
    "parent_id": ["parent", "post_parent", "parent_post_id", "reply_to", "in_reply_to"],
    "topic_id": ["discussion_id", "conversation_id"],
    "position": ["post_number", "post_position"],
    "type": ["post_type"],
    "post_type_id": [],
    "status": ["post_status", "moderation_status", "الحالة"],
    "hidden": [],
    "visible": [],
    "accepted_answer_id": ["best_answer_id", "selchildid", "solution_id"],
    "author": [
        *("author_name", "username", "display_name", "owner_display_name", "user_login"),
        *("author_login", "author_username", "الكاتب"),
    ],
    "answer_author": ["answered_by"],
    "licence": ["license", "content_license"],
}
_IN_ALL_FILES = Columns.of(
    *("candidate_id", "query_id", "query", "id", *TEXTS, "answer_id", "votes", "accepted"),
    *("created", "tags", "url", "duplicate_of"),
    also=_ALSO,
)
POST_COLUMNS = Columns({**_IN_ALL_FILES.aliases, **_OF_FORUMS}, ["question"], others=True)
ANSWER_COLUMNS = Columns(
    {
        "answer": [*TITLES["answer"], "body", *POST_COLUMNS.aliases["body"]],
        "answer_id": [*TITLES["answer_id"], "id"],
        **{
            role: POST_COLUMNS.aliases[role]
            for role in ("votes", "accepted", "type", "status", "author", "licence")
        },
    },
    ["answer"],
    others=True,
)
"""The keys of an answer that stands in a JSON post's list of answers."""

simplified = lru_cache(maxsize=4096)(simplify)


def column_option(role: str, title: str) -> str:
    """The `--column` option that gives a column this role, ready to paste into a shell."""
    value = f"{role}={title}"
    if re.fullmatch(r"[\w.-]+", title):
        return f"--column {value}"
    # Double quotes work in Windows too, but they leave some signs to the shell.
    return (
        f'--column "{value}"'
        if re.fullmatch(r"[\w .-]+", title)
        else f"--column {shlex.quote(value)}"
    )


def is_titled_as(title: str, *roles: str) -> bool:
    """Whether the title is a usual one for any of these roles."""
    return simplified(title) in _usual_titles(roles)


@lru_cache
def _usual_titles(roles: Sequence[str]) -> set[str]:
    return {simplify(title) for role in roles for title in (role, *POST_COLUMNS.aliases[role])}


class ColumnChoice:
    """Decides which column has which role in one input.

    In an update, each title keeps the role that it had when the index was built. `earlier` records
    those roles.
    """

    def __init__(self, source: str, options: Layout, earlier: Layout | None) -> None:
        self._source, self._earlier = source, earlier or Layout()
        self.titles = self._earlier.titles | options.titles
        """The user's own title for each role."""
        POST_COLUMNS.titled(options.titles)
        chosen, passed_over = _present(options.titles), _passed_over(self._earlier)
        self.columns = replace(
            POST_COLUMNS,
            aliases={
                r: t for r, t in POST_COLUMNS.aliases.items() if self.titles.get(r) != NO_COLUMN
            },
            required=() if earlier else POST_COLUMNS.required,
            chosen=chosen,
            preferred=_present(self._earlier.titles),
            ignored=passed_over,
        )
        self._displaced = {
            title: role
            for role in reversed(list(self.columns.aliases))
            if role in ("id", *TEXTS, *self._earlier.titles)
            for title in passed_over
            if is_titled_as(title, role)
        }

    def check(self, roles: Sequence[str], line: int) -> None:
        """Refuse a row that gives a role only under a title that the index ignored."""
        for title in (each[1:] for each in roles if each.startswith(OTHER)):
            if (role := self._displaced.get(simplified(title))) and role not in roles:
                own = self._earlier.titles.get(role)
                raise InputError(
                    f"the index read its {role} from {repr(own) if own else 'another column'}, and "
                    f"not from {title!r}; send that column, or add {column_option(role, title)}",
                    self._source,
                    line,
                )


def _present(titles: Mapping[str, str]) -> dict[str, str]:
    return {role: title for role, title in titles.items() if title != NO_COLUMN}


def _passed_over(layout: Layout) -> set[str]:
    """The titles that had no role in the index.

    A status and a type are stored as fields, but they do have roles.
    """
    titles: Iterable[str] = (*layout.fields, *layout.unread)
    with_roles = ("status", "type", layout.replies, "topic_id" if layout.ids_are_topics else "")
    return {simplify(title) for title in titles if title not in with_roles}
