"""Reading the fields of a request. No value of one is ever taken for a path."""

import json
import math
from collections.abc import Mapping
from typing import Any

from cqarank import limits
from cqarank.archive.filters import parse_conditions
from cqarank.errors import InputError
from cqarank.formats.tabular.records import Record
from cqarank.formats.tabular.values import number_in
from cqarank.workflows.forum.asking import TOP

REQUEST = "the request"

# A condition on any other field would let a visitor read that field, a guess at a time.
_VISITORS_FIELDS = ("tags", "author", "created", "votes")
_VISITORS_MOST = {"top": 20, "offset": 100}


class Request(Record):
    def __init__(self, body: object) -> None:
        super().__init__(body, "request", "", None)

    def question(self) -> str:
        question = self.text("question", required=True)
        if not 0 < len(question) <= limits.TEXT_CHARACTERS:
            raise InputError(f'"question" must have 1 to {limits.TEXT_CHARACTERS:,} characters')
        return question

    def count(self, key: str, default: int) -> int:
        written = self.text(key) or str(default)
        if not written.isdecimal() or len(written) > 9:
            raise InputError(f'"{key}" must be a whole number, such as 10', REQUEST)
        return int(written)

    def number(self, key: str) -> float | None:
        if not (written := self.text(key)):
            return None
        if not math.isfinite(number := number_in(written)):
            raise InputError(f'"{key}" must be a number, such as 0.5', REQUEST)
        return number

    def flag(self, key: str) -> bool:
        if not isinstance(value := self.values.get(key) or False, bool):
            raise InputError(f'"{key}" must be true or false', REQUEST)
        return value

    def ids(self, key: str) -> list[str]:
        given = self.values.get(key)
        listed = given if isinstance(given, list) else [] if given in (None, "") else [given]
        return [self.text_of(each, key) for each in listed]

    def rows(self, key: str) -> list[dict[str, Any]]:
        """Always a list of objects: the workflows would open a text as a file or a database."""
        rows = self.values.get(key)
        rows = [] if rows is None else rows
        if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
            raise InputError(f'"{key}" must be a list of objects, one for each row', REQUEST)
        self.text_of(json.dumps(rows, ensure_ascii=False), key)  # Is it all valid text?
        return rows


def asking_arguments(request: Request) -> dict[str, Any]:
    """The keyword arguments of `ask`."""
    where, like = request.values.get("where") or [], request.text("like") or None
    if not isinstance(where, str | list | dict):
        raise InputError('"where" must be an object, or a list such as ["votes>=3"]', REQUEST)
    request.text_of(json.dumps(where, ensure_ascii=False), "where")  # Is it all valid text?
    question = None if like and not request.text("question") else request.question()
    partial = request.flag("partial")
    # A space after the last word says that it is finished.
    if partial and question and str(request.values["question"])[-1].isspace():
        question += " "
    return {
        "question": question,
        "like": like,
        "top": request.count("top", TOP),
        "offset": request.count("offset", 0),
        "min_score": request.number("min_score"),
        "where": where,
        "exclude": request.ids("exclude"),
        "partial": partial,
    }


def check_visitors_arguments(arguments: Mapping[str, Any]) -> None:
    """Refuse what only the forum's back end may ask."""
    for name, most in _VISITORS_MOST.items():
        if arguments[name] > most:
            raise InputError(f'without the token, "{name}" is at most {most}; lower it')
    if any(each.field not in _VISITORS_FIELDS for each in parse_conditions(arguments["where"])):
        raise InputError(f'without the token, "where" takes only {", ".join(_VISITORS_FIELDS)}')
