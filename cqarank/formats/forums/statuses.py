"""Whether a row's post may be shown, and what kind of post it is, in the words that forums use."""

import math
import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache

from cqarank.errors import InputError, some, warn
from cqarank.formats.forums.layout import NO_COLUMN
from cqarank.formats.forums.post_columns import column_option, simplified
from cqarank.formats.tabular.columns import OTHER, Cells
from cqarank.formats.tabular.values import BLANKS, number_in


class PostKind(Enum):
    QUESTION = auto()
    ANSWER = auto()
    COMMENT = auto()
    NO_POST = auto()
    """The row is a category, a revision, a tag's wiki or the like."""


QUESTION, ANSWER = "1", "2"
"""Stack Exchange's values of PostTypeId."""

_KINDS = {
    **dict.fromkeys(["q", "question", "topic", "thread", "discussion", "سؤال"], PostKind.QUESTION),
    **dict.fromkeys(["a", "answer", "reply", "response", "جواب", "اجابة", "رد"], PostKind.ANSWER),
    **dict.fromkeys(["comment", "تعليق"], PostKind.COMMENT),
    **dict.fromkeys(["c", "note", "forum", "category", "revision", "attachment"], PostKind.NO_POST),
    **dict.fromkeys(["page", "nav", "tag", "small", "moderator", "system"], PostKind.NO_POST),
}
_HIDDEN = re.compile(
    r"hid(?:e|den)|(?:soft)?deleted?|removed|queued?|pending|draft|spam|trash(?:ed)?|private|pm"
    r"|whisper|rejected|denied|moderat(?:ed|ion)|review|held|hold|banned|blocked|suspended|withdrawn"
    r"|restricted|internal|unlisted|orphan|future|scheduled|disabled|invisible|inactive|disapproved"
    r"|مخفية?|محذوفة?|معلقة?|خاصة?|مسودة|مرفوضة?|المراجعة"
)
_VISIBLE = re.compile(
    r"visible|public|publish(?:ed)?|approved|active|live|ok|normal|regular|open|closed|locked|new"
    r"|archived|answered|(?:re)?solved|accepted|completed?|done|duplicate|pinned|sticky|featured"
    r"|منشورة?|ظاهرة?|عامة?|مفتوحة?|مغلقة?|مقبولة?|مجاب"
)
_NEGATED = re.compile(r"(?:not|non|un|غير) ?(?:yet )?(\w+)")
_OF_POST = r"(?:is|was|post|topic|thread|question|answer|reply|comment|user|date)*"
_HIDING_TITLE = re.compile(
    rf"{_OF_POST}(?:hidden|(?:soft)?deleted|deletion|removed|spam|private|draft|queued|whisper"
    r"|محذوف|مخفي)(?:at|on|date|time|by|byid|bycategory)?"
)
_SHOWING_TITLE = re.compile(rf"{_OF_POST}(?:visible|visibility|approved|published|public)")
_STATUS_TITLE = re.compile(rf"{_OF_POST}(?:status|state|archetype)")
_TITLES = {"hidden": _HIDING_TITLE, "visible": _SHOWING_TITLE, "status": _STATUS_TITLE}
# A type may also be a subject, such as "internal medicine" or "private care".
_HIDDEN_TYPE = re.compile(
    r".*\b(?:hidden|queued|deleted|spam|draft|whisper)|pm|private(?: message)?"
)
_LONGEST_STATUS = 4
"""The most words in a status. A longer text is a sentence, such as a patient's condition."""
_REMOVED_TEXTS = ("[deleted]", "[removed]")
_NEVER = re.compile(r"0000-00-00.*|nat|\\n")


def kind_of(cells: Cells) -> PostKind | None:
    """The kind of post that a row holds, or None if its `type` does not say."""
    if "post_type_id" in cells and (number := cells["post_type_id"].removesuffix(".0")).isdecimal():
        return {QUESTION: PostKind.QUESTION, ANSWER: PostKind.ANSWER}.get(number, PostKind.NO_POST)
    return _kind(cells["type"]) if "type" in cells else None


@lru_cache(maxsize=256)
def _kind(text: str) -> PostKind | None:
    # Forums number their ordinary posts first. Discourse's 4 is a whisper among its staff.
    if number_in(text) > 2:
        return PostKind.NO_POST
    return _KINDS.get(simplified(next(iter(_words(text)), "")))


class StatusReader:
    """Decides which rows of one input are hidden. `titles` are those of `--column`, by role."""

    def __init__(self, source: str, titles: Mapping[str, str]) -> None:
        self._source, self._status_title = source, titles.get("status", "status")
        self._patterns = tuple(p for role, p in _TITLES.items() if titles.get(role) != NO_COLUMN)
        self._flag_patterns = tuple(each for each in self._patterns if each is not _STATUS_TITLE)
        self._unknown: dict[str, None] = {}

    def columns(self, roles: Sequence[str]) -> list[tuple[str, str]]:
        """The columns that may hide a post, each with the title that says how to read it."""
        return _status_columns(roles, self._status_title, self._patterns)

    def flags(self, roles: Sequence[str]) -> list[str]:
        """The columns without a role that say only whether the post is hidden."""
        found = _status_columns(roles, "", self._flag_patterns)
        return [role for role, _ in found if role.startswith(OTHER)]

    def hides(
        self, cells: Cells, columns: list[tuple[str, str]], line: int, *, strict: bool
    ) -> bool:
        """Whether one of these status `columns` hides the row, or its text has been removed.

        An unknown status is an error if `strict`, and otherwise gets a warning.
        """
        for role, title in columns:
            if cells[role].lower() in BLANKS:
                continue
            if (hidden := _is_hidden(title, cells[role])) is None and role == "status":
                self._note_unknown(cells[role], line, strict)
            elif hidden:
                return True
        return (cells.get("body") or cells.get("answer")) in _REMOVED_TEXTS

    def report(self) -> None:
        if self._unknown:
            warn(
                f"{self._source}: posts with the status {some(map(repr, self._unknown))} are "
                "shown; to hide a post, set its status to hidden"
            )

    def _note_unknown(self, status: str, line: int, strict: bool) -> None:
        if strict or math.isfinite(number_in(status)):
            title = self._status_title
            raise InputError(
                f"the status {status[:40]!r} may or may not hide a post; write visible or hidden "
                f"there. If 1 means visible, add {column_option('visible', title)}; if 0 does, "
                f"{column_option('hidden', title)}; if it hides nothing, --column status=-",
                self._source,
                line,
            )
        self._unknown[status[:40]] = None


def _status_columns(
    roles: Sequence[str], status_title: str, patterns: Sequence[re.Pattern[str]]
) -> list[tuple[str, str]]:
    titles = {"status": status_title, "type": "type", "hidden": "hidden", "visible": "visible"}
    for role in roles:
        if role.startswith(OTHER) and any(each.fullmatch(simplified(role)) for each in patterns):
            titles[role] = role
    return [(role, titles[role]) for role in roles if role in titles]


@lru_cache(maxsize=1024)
def _is_hidden(title: str, text: str) -> bool | None:
    """Whether this value, under this title, hides a post. The result is None if it is unclear."""
    if title == "type":
        return bool(_HIDDEN_TYPE.fullmatch(" ".join(_words(text))))
    number, said = number_in(text), _words_mean_hidden(text)
    if _HIDING_TITLE.fullmatch(simplified(title)):
        return not (number == 0 or said is False or _NEVER.fullmatch(text.lower()))
    if _SHOWING_TITLE.fullmatch(simplified(title)) and said is None:
        # In phpBB, 2 means deleted and 3 means queued. A large number is a time of publication.
        return number != 1 and number < 100
    return said


def _words_mean_hidden(text: str) -> bool | None:
    if len(words := _words(text)) > _LONGEST_STATUS:
        return None
    if negated := _NEGATED.fullmatch(" ".join(words)):
        if re.fullmatch(
            r"visible|public|published|approved|moderated|reviewed|منشورة?", negated[1]
        ):
            return True
        if _HIDDEN.fullmatch(negated[1]) or _VISIBLE.fullmatch(negated[1]):
            return False
    if any(map(_HIDDEN.fullmatch, words)):
        return True
    return False if any(map(_VISIBLE.fullmatch, words)) else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:100]).lower())
