"""Parsing a post's optional fields, in the many spellings that exports use."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from cqarank.errors import some, warn
from cqarank.formats.tabular.dates import is_day_first, parse_date
from cqarank.formats.tabular.tables import unescape_formula
from cqarank.formats.tabular.values import BLANKS, canonical_id, parse_yes_no

T = TypeVar("T")

_REMEDIES = {
    "votes": "write a whole number",
    "accepted": "write yes or no",
    "created": "write it like 2024-01-31",
}
MISSING = frozenset(
    ["", "NULL", "\\N", "NA", "N/A", "n/a", "#N/A", "<NA>", "nan", "NaN", "None", "-", "?"]
)
"""What databases, R, pandas and spreadsheets write for a missing value. Letter case matters."""
_CONTACT = re.compile(
    r"\w@[\w-]++\.\w|\b\d{1,3}(?:\.\d{1,3}){3}\b|(?i:(?:\b[\da-f]{1,4}:){3}|\b[\da-f]{4}::)"
)
_WHOLE = re.compile(r"[+-]?(?:\d{1,9}|\d{1,3}(?:[,.٬ \u00a0\u202f']\d{3}){1,2})")
_BETWEEN_TAGS = re.compile(r"""[|,;،<>\[\]{}\n]""")


class FieldReader:
    """Parses the fields of one file.

    An unreadable value is left empty, and `report` warns of it.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self._day_first: bool | None = None
        self._unread: dict[str, list[tuple[int, str]]] = defaultdict(list)

    def votes(self, text: str, line: int) -> int | None:
        return self._read(text, "votes", line, parse_votes)

    def see_dates(self, dates: Iterable[str]) -> None:
        """Learn the order of day and month. One date like 31/01/2024 tells what 01/02/2024 is."""
        self._day_first = is_day_first(dates)

    def created(self, text: str, line: int) -> str:
        return self._read(text, "created", line, lambda t: parse_date(t, self._day_first)) or ""

    def accepted(self, text: str, line: int) -> bool:
        return bool(self._read(text, "accepted", line, lambda t: parse_yes_no(t, "", "", None)))

    def report(self) -> None:
        for role, found in self._unread.items():
            warn(
                f"{self.source}: {role} is left empty on line {some((n for n, _ in found), 3)}, "
                f"where it is like {found[0][1]!r}; {_REMEDIES[role]}"
            )

    def _read(self, text: str, role: str, line: int, parse: Callable[[str], T]) -> T | None:
        if text.lower() in BLANKS:
            return None
        try:
            return parse(text)
        except ValueError:
            self._unread[role].append((line, text[:40]))
            return None


@lru_cache(maxsize=1024)
def parse_votes(text: str) -> int:
    text = re.sub(r"[.,]00?$", "", unescape_formula(text).replace("\u2212", "-"))
    if not _WHOLE.fullmatch(text):
        raise ValueError(text)
    return int(re.sub(r"[^\d-]", "", text))


@lru_cache(maxsize=1024)
def parse_tags(text: str) -> tuple[str, ...]:
    """Split a cell into tags.

    Only a whole cell counts as missing, because programmers' forums have tags such as null and
    none.
    """
    return () if text in MISSING else split_tags(text)


def split_tags(text: str) -> tuple[str, ...]:
    return distinct_tags(filter(None, (tag.strip(" '\"") for tag in _BETWEEN_TAGS.split(text))))


def distinct_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """Drop the tags that repeat an earlier one in another letter case."""
    spellings: dict[str, str] = {}
    for tag in tags:
        spellings.setdefault(unicodedata.normalize("NFKC", tag).casefold(), tag)
    return tuple(spellings.values())


def is_contact(text: str) -> bool:
    """Whether the text holds an e-mail address or an IP address."""
    return bool(_CONTACT.search(text))


def parse_id(text: str) -> str:
    return canonical_id(unescape_formula(text.strip()))


def parse_ids(text: str) -> tuple[str, ...]:
    ids = map(parse_id, text.split("|")) if text else ()
    return tuple(dict.fromkeys(each for each in ids if each.lower() not in BLANKS))
