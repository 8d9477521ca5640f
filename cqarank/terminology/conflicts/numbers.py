"""Values that no table lists: ages, durations, other numbers, and signed codes such as O+."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from cqarank.storage.shipped import LEXICONS
from cqarank.terminology.conflicts.values import Value, ValueFinder, ValueMention
from cqarank.text.normalise import normal_words
from cqarank.text.search_words import words_as_written
from cqarank.text.spans import word_spans

AGE, DURATION, NUMERAL, CODE = "age", "#duration", "#numeral", "#code"
SIGNS = "+-−–"

_DAYS_A_YEAR = 365
_ADULT_YEARS = (20, 120)
_YOUNGEST_BARE_AGE = 60
"""Fewer days than this, with no word such as "old", are more often a duration."""
_TOLERANCE = 1.5
"""An age or a duration covers a range of this factor either way, so 3 days overlaps 5 days."""
_MAY_BE_SIGNED = re.compile(rf"[{re.escape(SIGNS)}](?:(?<=[A-Za-z0-9].)(?!\w)|[ABO]\b|AB)")
_SIGN_NAMES = {"+": "positive", "-": "negative"}


class _TimeWords(NamedTuple):
    before_age: frozenset[str]
    after_age: frozenset[str]
    owners: frozenset[str]
    short_units: frozenset[str]
    before_bare_age: frozenset[str]
    after_bare_age: frozenset[str]
    age_units: dict[tuple[str, ...], float]
    units: dict[str, float]
    durations: dict[str, float]
    numbers: dict[str, float]


@cache
def _time_words() -> _TimeWords:
    lists: dict[str, Any] = tomllib.loads((LEXICONS / "ages.toml").read_text("utf-8"))
    return _TimeWords(
        frozenset(normal_words(lists["before_age"])),
        frozenset(normal_words(lists["after_age"])),
        frozenset(normal_words(lists["owners"])),
        frozenset(normal_words(lists["short_units"])),
        frozenset(normal_words(lists["before_bare_age"])),
        frozenset(["", *normal_words(lists["after_bare_age"])]),
        {
            tuple(normal_words(unit)): float(days)
            for days, units in lists["age_units"].items()
            for unit in units
        },
        *(
            {word: float(n) for n, words in lists[table].items() for word in normal_words(words)}
            for table in ("units", "durations", "numbers")
        ),
    )


def may_begin_number(word: str) -> bool:
    """Whether a number can begin with this folded word."""
    listed = _time_words()
    return word[:1].isdecimal() or word in listed.numbers or word in listed.durations


@cache
def age_markers() -> frozenset[str]:
    """The words that end an age, such as "old", "yo" and "mo"."""
    listed = _time_words()
    return listed.after_age | listed.short_units | {unit[-1] for unit in listed.age_units}


def is_time_unit(word: str) -> bool:
    """Whether this folded word is the unit of an age or a duration."""
    listed = _time_words()
    return word in listed.units or (word,) in listed.age_units


def numbers_in(words: Sequence[str], named: Sequence[ValueMention]) -> Iterator[ValueMention]:
    """The ages, durations and bare numerals among a text's folded words.

    A duration is an age beside a word such as "old", or straight after one such as "child".
    """
    listed, padded = _time_words(), [*words, "", ""]
    after_person = {each.end for each in named if each.value.role == AGE}
    for start, word in enumerate(words):
        if not may_begin_number(word):
            continue
        count = float(word) if word[0].isdecimal() else listed.numbers.get(word)
        before, following = padded[start - 1], (padded[start + 1], padded[start + 2])
        is_age = before in listed.before_age
        if count is None:
            if word in listed.units and not is_age:
                continue
            days, end = listed.durations[word], start + 1
        elif unit := listed.age_units.get(following):
            days, end, is_age = count * unit, start + 3, True
        elif unit := listed.age_units.get(following[:1]):
            days, end, is_age = count * unit, start + 2, True
        elif unit := listed.units.get(following[0]):
            days, end = count * unit, start + 2
            is_age |= before in listed.owners and following[0] in listed.short_units
        elif is_age and count >= _ADULT_YEARS[0] / 2:
            days, end = count * _DAYS_A_YEAR, start + 1
        else:
            if word[0].isdecimal():
                yield ValueMention(
                    start, start + 1, Value(NUMERAL, count, np.nextafter(count, np.inf))
                )
            continue
        if before in listed.before_bare_age and padded[end] in listed.after_bare_age:
            is_age |= days >= _YOUNGEST_BARE_AGE
        if is_age or start in after_person or padded[end] in listed.after_age:
            yield ValueMention(
                start, end + (padded[end] in listed.after_age), _age(days / _DAYS_A_YEAR)
            )
        elif days:
            yield ValueMention(start, end, Value(DURATION, days / _TOLERANCE, days * _TOLERANCE))


def _age(years: float) -> Value:
    """The range that an age covers. All adults' ranges overlap, so they never conflict."""
    youngest, oldest = _ADULT_YEARS
    high = oldest if years >= youngest else max(years * _TOLERANCE, 1 / _DAYS_A_YEAR)
    return Value(AGE, min(years / _TOLERANCE, youngest), high)


def signs_in(text: str, finder: ValueFinder) -> list[ValueMention]:
    """Find signed codes such as O+ and HER2-. Each gives its code, and "positive" or "negative".

    Tokens have lost their signs, so the text itself is read.
    """
    stated: list[ValueMention] = []
    for place, (start, end) in enumerate(word_spans(text) if _MAY_BE_SIGNED.search(text) else []):
        around = text[max(start - 1, 0) : start].strip() + text[start : end + 2].split()[0]
        for word in words_as_written(around):
            if word[-1] in _SIGN_NAMES and word[:-1] == text[start:end].lower():
                code = crc32(word[:-1].encode())
                values = [Value(CODE, code, code + 1), *finder.values_of(_SIGN_NAMES[word[-1]])]
                stated += [ValueMention(place, place + 1, value) for value in values]
    return stated
