"""Parsing labels and numbers, in the many spellings that files use."""

import math
import re
from collections.abc import Mapping
from typing import Any

from cqarank.errors import InputError
from cqarank.threads import DIRECT, IRRELEVANT, RELATED, UNLABELLED

BLANKS = frozenset(["", "?", "-", "na", "n/a", "#n/a", "<na>", "nan", "none", "null"])
"""How R, pandas, spreadsheets and people write that a value is missing, in lower case."""

_YES_NO = {
    **dict.fromkeys(["yes", "y", "true", "t", "1", "نعم", "صح", "صحيح"], True),
    **dict.fromkeys(["no", "n", "false", "f", "0", "لا", "خطأ"], False),
}
_GRADES = {
    **dict.fromkeys(["d", "direct", "perfectmatch", "2"], DIRECT),
    **dict.fromkeys(["r", "related", "relevant", "good", "true", "yes", "y", "نعم", "1"], RELATED),
    **dict.fromkeys(
        ["i", "irrelevant", "bad", "potentiallyuseful", "false", "no", "n", "لا", "0"], IRRELEVANT
    ),
    **dict.fromkeys(BLANKS, UNLABELLED),
}
# Spreadsheets in many countries write 0,25. A text like 1,250 is excluded, since its comma may
# separate thousands.
_DECIMAL_COMMA = re.compile(r"(?![+-]?[1-9]\d{0,2},\d{3}$)[+-]?\d+,\d+(?:[eE][+-]?\d+)?")
# In a whole number, a mark before three digits can only separate thousands.
_GROUPED = re.compile(r"(-?[^\D0]\d{0,2}([,.'’٬\s])\d{3}(?:\2\d{3}){0,4})(?:[.,]00?)?")
# In 1,250.5 or 1.250,5, the mark that differs from the decimal one separates thousands.
_GROUPED_DECIMAL = re.compile(
    r"([+-]?[^\D0]\d{0,2}([,.'’٬\s])\d{3}(?:\2\d{3}){0,4})(?!\2)[.,](\d+)"
)
_TYPESET = str.maketrans("\u2212٫\uff0e", "-..", "\u200e\u200f\u061c")


def cell_text(value: object) -> str:
    """A cell's value as text.

    A whole float loses its ".0", as spreadsheets hold the id 7 as 7.0.
    """
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def as_json_value(value: Any) -> Any:
    """Convert a value from a database, a columnar file or a program to one of JSON's types."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, Mapping):
        return {str(key): as_json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_json_value, value))
    if isinstance(value, bytes | memoryview):
        return bytes(value).decode(errors="replace")
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return str(value)


def canonical_id(text: str) -> str:
    """Turn an id such as 7.0 back into 7, as it was before pandas or a spreadsheet wrote it."""
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text


def parse_yes_no(text: str, what: str, source: str, line: int | None) -> bool:
    answer = _YES_NO.get(text.lower().removesuffix(".0"))
    if answer is None:
        raise InputError(f"{what} is {text[:40]!r}; write yes or no", source, line)
    return answer


def parse_grade(text: str, source: str, line: int | None) -> int:
    grade = _GRADES.get(text.strip().lower().removesuffix(".0"))
    if grade is None:
        raise InputError(
            f"unknown label {text[:40]!r}; use D, R or I, a SemEval English label, true or false, "
            "2, 1 or 0, or ? for none",
            source,
            line,
        )
    return grade


def parse_decision(text: str, source: str, line: int | None) -> bool:
    grade = _GRADES.get(text.strip().lower(), UNLABELLED)
    if grade == UNLABELLED:
        raise InputError(f"{text[:40]!r} is not a decision; write true or false", source, line)
    return grade >= RELATED


def number_in(text: str) -> float:
    """Read a number, with 1 for yes and 0 for no. The result is NaN for anything else."""
    answer = _YES_NO.get(text.lower())
    return _number(text) if answer is None else float(answer)


def count_in(text: str) -> int | None:
    """Read a whole number, with or without thousands separators. Anything else gives None."""
    if grouped := _GROUPED.fullmatch(text.translate(_TYPESET)):
        return int(grouped[1].replace(grouped[2], ""))
    number = _number(text)
    return int(number) if number.is_integer() and abs(number) < 2**62 else None


def quantity_in(text: str) -> float:
    """As `number_in`, but a count such as 1,200 is read too."""
    return number_in(without_separators(text))


def without_separators(text: str) -> str:
    """Turn a count such as 1,200 into 1200. Any other text stays, and so does the decimal 1.200."""
    is_grouped = text[-3:].isdecimal() and math.isnan(_number(text))
    return str(count) if is_grouped and (count := count_in(text)) is not None else text


def _number(text: str) -> float:
    text = text if text.isascii() else text.translate(_TYPESET)
    if grouped := _GROUPED_DECIMAL.fullmatch(text):
        text = f"{grouped[1].replace(grouped[2], '')}.{grouped[3]}"
    try:
        number = float(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)
    except ValueError:
        return math.nan
    return number if math.isfinite(number) else math.nan


def parse_number(text: str, what: str, source: str, line: int | None) -> float:
    if math.isnan(number := _number(text)):
        message = f"the {what} {text[:40]!r} is not a finite number; write it like 0.25"
        raise InputError(message, source, line)
    return number


def parse_weight(text: str, source: str, line: int | None) -> float:
    weight = 1.0 if text.lower() in BLANKS else parse_number(text, "confidence", source, line)
    if weight < 0:
        raise InputError(f"the confidence {text} is negative; use 0 to 1", source, line)
    return weight


def parse_position(text: str, source: str, line: int | None) -> int:
    position = _number(text)
    if not (0 <= position < 2**31 and position.is_integer()):
        raise InputError(f"the position {text[:40]!r} is not a rank; count from 1", source, line)
    return int(position)


def empty_id_message(query_id: str) -> str:
    """The error for a pair that lacks one of its two ids."""
    whose = "candidate" if query_id else "query"
    return f"the {whose}'s id is empty; fill in {whose}_id in every row"
