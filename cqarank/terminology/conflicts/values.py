"""The values that texts state: the names in a table of opposites, ages, and other numbers."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from cqarank.storage.shipped import LEXICONS
from cqarank.terminology.lexicon import Opposites
from cqarank.terminology.names import NameFinder
from cqarank.terminology.opposites import IGNORE, SAME, WILDCARD, range_of
from cqarank.terminology.tagger import without_overlaps
from cqarank.text.normalise import normal_words, normalise
from cqarank.text.tokens import Tokens

AGE, DURATION, NUMERAL = "age", "#duration", "#numeral"

_DAYS_A_YEAR = 365
_ADULT_YEARS = (20, 120)
_NEARLY = 1.5
"""An age or a duration stands for all within this factor, so that 3 days is nearly 5."""
_SHORTEST_STEM = 4


class Value(NamedTuple):
    """A range on its role's scale. Each value that is not written as one has a range to itself."""

    role: str
    low: float
    high: float

    def overlaps(self, other: "Value") -> bool:
        return self.low < other.high and other.low < self.high

    def is_wider(self, other: "Value") -> bool:
        """Whether it says the same less exactly, as "child" does of "3 years old"."""
        return self.overlaps(other) and self.high - self.low > other.high - other.low


class Stated(NamedTuple):
    start: int
    """In tokens, from the start of its text."""
    end: int
    value: Value
    bound: str = ""
    """For a name with a wildcard, what stood in its place: "tension" after "hyper"."""


class ValueFinder:
    """A table of opposites, compiled."""

    def __init__(self, opposites: Opposites) -> None:
        meanings: dict[str, list[tuple[Value, bool]]] = defaultdict(list)
        self._prefixes: dict[str, list[Value]] = defaultdict(list)
        rows = zip(opposites.roles, opposites.values, opposites.names, strict=True)
        for number, (role, written, names) in enumerate(rows):
            value = Value(role, *(range_of(written) or (-number - 1, -number)))
            for name in names.lower().split("|"):
                stem = name.removesuffix(WILDCARD)
                if stem == name or stem.endswith(" "):
                    meanings[stem.strip()].append((value, stem != name))
                else:
                    self._prefixes[normalise(stem)].append(value)
        self._any_prefix = tuple(self._prefixes)
        self._finder = NameFinder(list(meanings))
        self._meanings = list(meanings.values())
        self._hides = np.array(
            [any(value.role != SAME for value, _ in each) for each in self._meanings], dtype=bool
        )

    def find(self, words: Tokens) -> list[list[Stated]]:
        """Each text's names. The longest hides those that it overlaps, unless either is `SAME`."""
        stated: list[list[Stated]] = [[] for _ in range(len(words))]
        found = self._finder.find(words)
        winning = np.zeros(len(found.names), dtype=bool)
        winning[without_overlaps(found, self._hides[found.names])] = True
        rows = words.rows[found.starts]
        starts, afterwards = found.starts - words.offsets[rows], found.starts + found.lengths
        following = np.append(words.ids, -1)[afterwards]
        following[afterwards == words.offsets[rows + 1]] = -1
        columns = (rows, starts, starts + found.lengths, found.names, winning, following)
        for row, start, end, name, wins, after in zip(*(c.tolist() for c in columns), strict=True):
            for value, is_bound in self._meanings[name]:
                if value.role == IGNORE or not (wins or value.role == SAME):
                    continue
                if not is_bound:
                    stated[row].append(Stated(start, end, value))
                elif after >= 0:
                    stated[row].append(Stated(start, end + 1, value, words.folded[after]))
        self._add_prefixes(words, stated)
        return stated

    def _add_prefixes(self, words: Tokens, stated: list[list[Stated]]) -> None:
        prefixed = np.array([word.startswith(self._any_prefix) for word in words.folded], bool)
        for place in np.flatnonzero(prefixed[words.ids]).tolist():
            word, row = words.folded[words.ids[place]], int(words.rows[place])
            start = place - int(words.offsets[row])
            for prefix, values in self._prefixes.items():
                if word.startswith(prefix) and len(rest := word[len(prefix) :]) >= _SHORTEST_STEM:
                    stated[row] += [Stated(start, start + 1, value, rest) for value in values]


class _TimeWords(NamedTuple):
    before_age: frozenset[str]
    after_age: frozenset[str]
    units: dict[str, float]
    durations: dict[str, float]
    numbers: dict[str, float]


@cache
def _time_words() -> _TimeWords:
    lists: dict[str, Any] = tomllib.loads((LEXICONS / "ages.toml").read_text("utf-8"))
    return _TimeWords(
        frozenset(normal_words(lists["before_age"])),
        frozenset(normal_words(lists["after_age"])),
        *(
            {word: float(n) for n, words in lists[table].items() for word in normal_words(words)}
            for table in ("units", "durations", "numbers")
        ),
    )


def may_count(word: str) -> bool:
    """Whether a number can begin with this folded word."""
    listed = _time_words()
    return word[:1].isdecimal() or word in listed.numbers or word in listed.durations


def numbers_in(words: Sequence[str], named: Sequence[Stated]) -> Iterator[Stated]:
    """The ages, durations and bare numerals among a text's folded words.

    A duration is an age beside a word such as "old", or straight after one such as "child".
    """
    listed, padded = _time_words(), [*words, "", ""]
    after_person = {each.end for each in named if each.value.role == AGE}
    for start, word in enumerate(words):
        if not may_count(word):
            continue
        count = float(word) if word[0].isdecimal() else listed.numbers.get(word)
        is_age = padded[start - 1] in listed.before_age
        if count is None:
            days, end = listed.durations[word], start + 1
        elif unit := listed.units.get(padded[start + 1]):
            days, end = count * unit, start + 2
        elif is_age and count >= _ADULT_YEARS[0] / 2:
            days, end = count * _DAYS_A_YEAR, start + 1
        else:
            if word[0].isdecimal():
                yield Stated(start, start + 1, Value(NUMERAL, count, np.nextafter(count, np.inf)))
            continue
        if is_age or start in after_person or padded[end] in listed.after_age:
            yield Stated(start, end + (padded[end] in listed.after_age), _age(days / _DAYS_A_YEAR))
        elif days:
            yield Stated(start, end, Value(DURATION, days / _NEARLY, days * _NEARLY))


def _age(years: float) -> Value:
    """No two adults' ages exclude each other."""
    youngest, oldest = _ADULT_YEARS
    high = oldest if years >= youngest else max(years * _NEARLY, 1 / _DAYS_A_YEAR)
    return Value(AGE, min(years / _NEARLY, youngest), high)
