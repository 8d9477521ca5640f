"""The columns that have no role. Some are kept as fields, and unread prose gets a warning."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from cqarank.errors import InputError, some, warn
from cqarank.formats.forums.layout import NO_COLUMN
from cqarank.formats.forums.post_columns import column_option, simplified
from cqarank.formats.forums.post_fields import MISSING, is_contact
from cqarank.formats.tabular.columns import snake_case
from cqarank.formats.tabular.values import quantity_in

Fields = tuple[tuple[str, str], ...]

_LONGEST_VALUE = 100
_OWN_NAMES = ("id", "url", "tag", "tags", "votes", "answers", "accepted", "created", "author")
_PERSONAL = re.compile(
    r"mail|phone|mobile|whatsapp|passw|secret|token|session|cookie|address|birth|passport|postcode"
    r"|user|author|poster|owner|patient|member|asker|handle|login|nick|surname|(?:first|last|full)_?name"
    r"|^name$|createip|lastip|(?:^|_)(?:ip|ipv6|tel|pass|pwd|hash|salt|key|dob|ssn|mrn|nid|national|zip|postal|lat"
    r"|lon|lng|latitude|longitude)(?:_|$)|اسم|بريد|هاتف|جوال|هوية|ميلاد|عنوان|مريض"
)
# A sentence has four words in a row, or a dozen letters of a script without spaces.
_SENTENCE = re.compile(
    r"(?:\b[^\W\d_]++[\s,.;:'’،-]++){3}[^\W\d_]|[\u0e00-\u0e7f\u3040-\u9fff]{12}"
)
_LETTER = re.compile(r"[^\W\d_]")
_SAMPLED = 200


class OtherColumns:
    """Tracks the other columns of one input. If any titles are `chosen`, only those are kept."""

    def __init__(self, source: str, chosen: tuple[str, ...] | None) -> None:
        self._source = source
        self._chosen = None if chosen is None else set(map(simplified, chosen)) - {""}
        self._titles = [title for title in chosen or () if title != NO_COLUMN]
        self._is_wanted: dict[str, bool] = {}
        self._kept: dict[str, None] = {}
        self._values, self._sentences = Counter[str](), Counter[str]()
        self._textual = Counter[str]()
        """The number of words in the sampled values of each column that has letters."""
        self._numbers = Counter[str]()
        self._first_non_number: dict[str, str] = {}

    def fields(self, cells: dict[str, str], *, kept: bool = True) -> Fields:
        """The fields to store for a row's other cells, which are keyed by title.

        A reply's cells are not `kept`, but they are still checked for unread prose.
        """
        found: Fields = ()
        for title, text in cells.items():
            if title not in self._is_wanted:
                self._is_wanted[title] = self._wants(title)
            if text in MISSING:
                continue
            if self._values[title] < _SAMPLED:
                self._look_at(title, text)
            if kept and self._is_wanted[title] and len(text) <= _LONGEST_VALUE:
                if values := _fields(title, text, self._chosen is not None):
                    self._kept[title] = None
                found += values
        return found

    @property
    def kept(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(snake_case, self._kept)))

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(title for title in self._is_wanted if title not in self._kept)

    @property
    def prose(self) -> tuple[str, ...]:
        """The columns in which at least a fifth of the sampled values are sentences."""
        return tuple(t for t, count in self._sentences.items() if 5 * count >= self._values[t])

    def check_chosen(self) -> None:
        seen = set(map(simplified, self._is_wanted))
        if absent := [title for title in self._titles if simplified(title) not in seen]:
            message = f"there is no column {absent[0]!r} to keep as a field; check its title"
            raise InputError(message, self._source)

    def report(self, *, lacks_answers: bool, known: tuple[str, ...] = ()) -> None:
        """Warn of unread numbers and text. The `known` columns were reported when indexing."""
        for title, text in self._first_non_number.items():
            if title in self._kept and 2 * self._numbers[title] > self._values[title]:
                warn(
                    f"{self._source}: {title!r} holds numbers, but --where cannot compare a value "
                    f"like {text!r}; write it like 1200"
                )
        if lacks_answers and self._textual:
            warn(
                f"{self._source}: no answers were found, and {some(map(repr, self._textual))} was "
                f"not read; {self._remedy(self._textual)}"
            )
        elif prose := [t for t in self.prose if simplified(t) not in map(simplified, known)]:
            warn(
                f"{self._source}: the text of {some(map(repr, prose))} was not read; "
                + self._remedy(prose)
            )

    def _remedy(self, titles: Iterable[str]) -> str:
        """The options that would read the column with the most text."""
        title = max(titles, key=self._textual.__getitem__)
        kept = f". Until then, {snake_case(title)} is kept only for --where" * (title in self._kept)
        return (
            f"to read answers there, add {column_option('answer', title)}, and for the question's "
            f"text, {column_option('body', title)}{kept}"
        )

    def _wants(self, title: str) -> bool:
        if snake_case(title) in _OWN_NAMES:
            return False
        if self._chosen is not None:
            return simplified(title) in self._chosen
        return not _PERSONAL.search(snake_case(title))

    def _look_at(self, title: str, text: str) -> None:
        self._values[title] += 1
        if math.isnan(quantity_in(text.partition("|")[0][:_LONGEST_VALUE])):
            self._first_non_number.setdefault(title, text[:40])
        else:
            self._numbers[title] += 1
        if _SENTENCE.search(text[:1_000]):
            self._sentences[title] += 1
        if title not in ("status", "type") and _LETTER.search(text):
            self._textual[title] += len(text.split())


@lru_cache(maxsize=4096)
def _fields(title: str, text: str, is_chosen: bool) -> Fields:
    """Split a cell into fields. The cache lets posts with the same value share one object."""
    values = dict.fromkeys(filter(None, map(str.strip, text.split("|"))))
    return tuple((snake_case(title), each) for each in values if is_chosen or not is_contact(each))
