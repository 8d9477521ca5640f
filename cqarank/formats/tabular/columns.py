"""Matching a file's column titles or JSON keys to roles, such as `question` or `votes`."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from cqarank.errors import InputError, some, suggest, warn

Cells = dict[str, str]
"""A row's texts, keyed by role. It has only the roles that its file has."""

TITLES: Mapping[str, Sequence[str]] = {
    "query_id": ["qid", "thread_id", "thread", "رقم الاستعلام"],
    "query": ["qtext", "query_text", "الاستعلام"],
    # Beside its docno, PyTerrier has a docid, which is only a place in the index.
    "candidate_id": ["qaid", "cid", "pair_id", "docno", "doc_id", "corpus_id", "passage_id", "pid"],
    "id": ["question_id", "post_id", "qid", "رقم", "الرقم"],
    "question": [
        *("qaquestion", "candidate_question", "question_text", "input_text"),
        *("السؤال", "سؤال", "نص السؤال"),
    ],
    "title": ["question_title", "subject", "العنوان", "عنوان السؤال"],
    "body": [
        *("question_body", "text", "contents", "content", "post", "النص"),
        *("selftext", "details", "question_details", "question_content", "description"),
        *("body_markdown", "body_html", "post_content", "post_text", "post_body"),
        *("التفاصيل", "تفاصيل السؤال", "المحتوى", "الوصف"),
    ],
    "answer": [
        *("qaanswer", "candidate_answer", "answer_text", "answer_body", "reply", "response"),
        *("الجواب", "جواب", "الإجابة", "إجابة", "الرد"),
    ],
    "answer_id": ["reply_id", "رقم الجواب", "رقم الإجابة"],
    "position": ["rank", "الترتيب"],
    "label": ["qarel", "relevance", "relevant", "rel", "grade", "الصلة"],
    "weight": ["qaconf", "confidence"],
    "score": [],
    "relevant": ["decision", "prediction", "label"],
    "by_asker": ["is_asker", "from_asker", "is_op", "is_submitter"],
    "votes": ["upvotes", "vote", "vote_count", "الأصوات"],
    "accepted": ["is_accepted", "is_best_answer", "مقبول"],
    "created": ["created_at", "creation_date", "date", "التاريخ"],
    "tags": ["tag", "الوسوم"],
    "url": ["link", "الرابط"],
    "duplicate_of": ["duplicate_of_id"],
    "question_class": [
        *("label", "labels", "coarse", "coarse_label", "label_coarse", "category", "categories"),
        *("class", "classes", "qtype", "question_type", "final_qt", "type", "types", "topic"),
        *("tags", "التصنيف", "الفئة", "النوع"),
    ],
    "fine": ["fine_label", "label_fine", "subtype", "subcategory"],
}
"""For each role, the other titles that it goes by, in order of preference."""

OTHER = "+"
"""In `Cells`, a column without a role is keyed by this prefix and its title."""

_PARTS_OF_QUESTION = ("title", "body")
_ALEFS = str.maketrans("أإآ", "ااا")


def simplify(title: str) -> str:
    """The form in which titles are compared: no case, punctuation, spaces or hamza on an alef."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", title).casefold()).translate(_ALEFS)


@lru_cache(maxsize=4096)
def snake_case(title: str) -> str:
    """The name by which a column is known as a field or a fact: "View count" gives view_count."""
    return re.sub(r"[\W_]+", "_", title.casefold()).strip("_")


def question_of(cells: Cells) -> str:
    """The row's `question`. Without that column, its `title` and `body` joined."""
    if "question" in cells:
        return cells["question"]
    return "\n".join(filter(None, map(cells.get, _PARTS_OF_QUESTION)))


def others_of(cells: Cells) -> Cells:
    """The cells of the columns that have no role, keyed by title."""
    return {title[1:]: text for title, text in cells.items() if title.startswith(OTHER)}


@dataclass(frozen=True, eq=False)
class Columns:
    """The columns that a reader wants. Titles match whatever their case and punctuation."""

    aliases: Mapping[str, Sequence[str]]
    """Each role's other titles. A column that fits two roles takes the first."""
    required: Collection[str]
    """The roles that must be present. A `title` or a `body` can stand in for `question`."""
    others: bool = False
    """Whether rows keep the remaining columns, for `others_of`."""
    chosen: Mapping[str, str] = field(default_factory=dict)
    """The titles that the user gave, by role. Each must be present, and replaces the usual ones."""
    preferred: Mapping[str, str] = field(default_factory=dict)
    """Titles that are tried before a role's usual ones, and that may be absent."""
    ignored: Collection[str] = ()
    """Simplified titles that get no role here, even if they usually have one."""
    remedy: str = ""
    """Advice that is added to the error for a missing column, such as an option that names it."""

    @classmethod
    def of(
        cls,
        *roles: str,
        required: Collection[str] = (),
        also: Mapping[str, Sequence[str]] | None = None,
        others: bool = False,
    ) -> Columns:
        """Columns for these roles of `TITLES`.

        `also` adds titles that are unambiguous only in this kind of file.
        """
        aliases = {role: [*TITLES[role], *(also or {}).get(role, ())] for role in roles}
        return cls(aliases, required, others)

    def titled(self, chosen: Mapping[str, str]) -> Columns:
        for role in chosen:
            if role not in self.aliases:
                raise InputError(f"unknown role {role!r}; {suggest(role, self.aliases)}")
        return replace(self, chosen=chosen)

    @cached_property
    def _titles(self) -> dict[str, list[str]]:
        chosen = {role: [simplify(title)] for role, title in self.chosen.items()}
        preferred = {role: [simplify(title)] for role, title in self.preferred.items()}
        reserved = {*self.ignored, *(title for (title,) in preferred.values())}
        return chosen | {
            role: preferred.get(role, [])
            + [title for title in map(simplify, [role, *titles]) if title not in reserved]
            for role, titles in self.aliases.items()
            if role not in chosen
        }

    def locate(self, header: Sequence[str]) -> dict[str, int]:
        """The index of each role's column in the header."""
        free = {simplify(cell): place for place, cell in reversed(list(enumerate(header)))}
        places = {}
        for role, titles in self._titles.items():
            if found := [title for title in titles if title in free]:
                places[role] = free.pop(found[0])
        return places

    def missing(self, header: Sequence[str]) -> list[str]:
        found = set(self.locate(header))
        absent = [title for role, title in self.chosen.items() if role not in found]
        if found.intersection(_PARTS_OF_QUESTION):
            found.add("question")
        return absent + [r for r in self.required if r not in found and r not in self.chosen]

    def header_score(self, header: Sequence[str]) -> int:
        """How much a row looks like the header. A row with all the required columns always wins."""
        found = len(self.locate(header))
        return found and found + (0 if self.missing(header) else len(self.aliases))


class _Match(NamedTuple):
    places: dict[str, int]
    missing: list[str]
    repeated: list[str]
    """The roles whose title stands twice."""
    near_misses: dict[str, str]
    """For a role that is absent, the title that looks like a misspelling of it."""


@lru_cache(maxsize=64)
def _match(columns: Columns, header: tuple[str, ...]) -> _Match:
    """The result is cached, because a server gets the same keys in every request."""
    places, titles = columns.locate(header), list(map(simplify, header))
    repeated = [role for role, place in places.items() if titles.count(titles[place]) > 1]
    taken = set(places.values())
    unread = {title: n for n, title in enumerate(titles) if title and n not in taken}
    unknown = [title for title in unread if title not in columns.ignored]
    near_misses = {
        role: header[unread[near]]
        for role in columns.aliases
        if role not in places
        for near in difflib.get_close_matches(simplify(role), unknown, n=1, cutoff=0.85)
    }
    if columns.others:
        places |= {OTHER + header[place].strip(): place for place in unread.values()}
    return _Match(places, columns.missing(header), repeated, near_misses)


class TitleMatcher:
    """Matches the headers of one file: a table has one, and each JSON object has its own."""

    def __init__(self, columns: Columns, source: str, what: str = "") -> None:
        self.columns, self.source, self.what = columns, source, what
        """Messages call a JSON object `what`. For a table it is empty."""
        self._known: dict[tuple[str, ...], dict[str, int]] = {}
        self._warned: set[str] = set()

    def places(self, header: tuple[str, ...], line: int | None) -> dict[str, int]:
        """The index of each role's column, and of the other columns if those are wanted.

        A missing or repeated column is an error, and a title that looks misspelt gets a warning.
        """
        if (places := self._known.get(header)) is None:
            places = self._known[header] = self._checked(header, line)
        return places

    def _checked(self, header: tuple[str, ...], line: int | None) -> dict[str, int]:
        match, noun = _match(self.columns, header), "key" if self.what else "column"
        if match.missing:
            message = self._missing_message(match.missing, header) + self.columns.remedy
            raise InputError(message, self.source, line)
        if match.repeated:
            message = f"two {noun}s are named {match.repeated[0]}; rename one"
            raise InputError(message, self.source, line)
        for role, title in match.near_misses.items():
            if role not in self._warned:
                self._warned.add(role)
                warn(
                    f"{self.source}: the {noun} {title!r} is not read; "
                    f"if {role} is meant, rename it"
                )
        return match.places

    def _missing_message(self, missing: list[str], header: Sequence[str]) -> str:
        found = some((repr(cell[:30]) for cell in header if cell), 8) or "nothing"
        if self.what:
            return f'a {self.what} has no "{missing[0]}" (found {found}); add it'
        chosen = self.columns.chosen
        needed = ", ".join(
            chosen.get(r, r) for r in dict.fromkeys([*self.columns.required, *chosen])
        )
        return f"no column named {' or '.join(missing)} (found {found}); the header needs {needed}"
