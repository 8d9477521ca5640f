"""Parsing dates as databases and spreadsheets write them. An ambiguous date is never guessed."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2\d{4}\b")
_YEAR_FIRST = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?\b")
_NAMED_MONTH = re.compile(r"(?=.*\b\d{4}\b)(?=.*\b\d\d?\b).*[A-Za-z]{3}")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")
_SPREADSHEET_DAYS = re.compile(r"[3-5]\d{4}(?:\.\d+)?")
_LONGEST = 60


def parse_date(text: str, day_first: bool | None = None) -> str:
    """The date in ISO form and in UTC. Raises ValueError if it is no date, or is ambiguous."""
    moment = _moment(text, day_first)
    if moment.tzinfo and 1 < moment.year < 9999:
        moment = moment.astimezone(UTC)
    return moment.replace(tzinfo=None).isoformat(timespec="seconds").removesuffix("T00:00:00")


def is_year_last(text: str) -> bool:
    """Whether the date is like 01/02/2024, where the order of day and month may be unclear."""
    return bool(_YEAR_LAST.match(text))


def is_day_first(dates: Iterable[str]) -> bool | None:
    """Whether these dates put the day first.

    The result is None if none shows it, or they disagree.
    """
    shown = set()
    for first, mark, second in (each.groups() for each in map(_YEAR_LAST.match, dates) if each):
        if mark == "." or max(int(first), int(second)) > 12:
            shown.add(int(second) <= 12)
    return shown.pop() if len(shown) == 1 else None


def _moment(text: str, day_first: bool | None) -> datetime:
    if unix := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    if _SPREADSHEET_DAYS.fullmatch(text):
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86_400))
    try:
        return datetime.fromisoformat(text.removesuffix(" UTC"))
    except ValueError:
        if len(text) > _LONGEST:
            raise
    if year_last := _YEAR_LAST.match(text):
        day_first = is_day_first([text]) if day_first is None else day_first
        if day_first is None and int(year_last[1]) != int(year_last[3]):
            raise ValueError(text)
    elif not (_YEAR_FIRST.match(text) or _NAMED_MONTH.match(text)):
        raise ValueError(text)
    from dateutil.parser import parse

    try:
        return parse(text, default=datetime(2000, 1, 1), dayfirst=bool(year_last and day_first))
    except OverflowError as error:
        raise ValueError(text) from error
