"""The objects of JSON Lines or of a JSON array, with errors that name their place."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from cqarank.errors import InputError
from cqarank.formats.detection import OBJECTS, Format, format_of
from cqarank.formats.facts import PREFIX
from cqarank.formats.tabular.columnar import columnar_objects
from cqarank.formats.tabular.columns import OTHER, Cells, TitleMatcher
from cqarank.formats.tabular.values import cell_text
from cqarank.storage.reading import Source

_NEXT_VALUE = re.compile(r"[^\s,]")


class _ItemLine(int):
    """A line number that also names an array's item in messages, as an array may be on one line."""

    item: int

    def __str__(self) -> str:
        return f"{int(self)}, item {self.item}"


def _json_error(error: Exception, source: str, line: int | None) -> InputError:
    if isinstance(error, json.JSONDecodeError):
        remedy = "write one whole object a line" if line else "mend it there"
        message = f"broken JSON at column {error.colno} ({error.msg}); {remedy}"
        return InputError(message, source, line or error.lineno)
    if isinstance(error, RecursionError):
        return InputError("the JSON is nested too deeply; flatten it", source, line)
    return InputError(f"unreadable JSON ({error}); mend it", source, line)


def parse_json(text: str | bytes, source: str, line: int | None = None) -> Any:
    """Parse one JSON value. For JSON Lines, `line` is the number that errors name."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _json_error(error, source, line) from None


def holds_objects(source: Source) -> bool:
    return format_of(source) in OBJECTS


def read_objects(source: Source) -> Iterator[tuple[int, Any]]:
    """Yield each value with the number of its first line.

    JSON Lines are streamed, while any other JSON is read whole.
    """
    if format_of(source) in (Format.PARQUET, Format.ARROW):
        yield from enumerate(columnar_objects(source), 1)
        return
    if re.match(r"\[|\{(?:[^\n]*[\[{,])?[ \t\r]*\n", source.head()):
        yield from _indented_values("".join(source.lines()), source.name)
        return
    for line, text in enumerate(source.lines(), 1):
        if text and not text.isspace():
            yield line, parse_json(text, source.name, line)


def _indented_values(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Yield the items of one array, or objects that follow each other as jq prints them."""
    decoder, text = json.JSONDecoder(), text.rstrip()
    listed = text.lstrip().startswith("[")
    start, end, line = 0, text.index("[") + 1 if listed else 0, 1
    for item in count(1):
        gap = _NEXT_VALUE.search(text, end)
        previous, start = start, gap.start() if gap else len(text)
        line += text.count("\n", previous, start)
        if text[start : start + 2] == ("]" if listed else ""):
            return
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise _json_error(error, name, None) from None
        place = _ItemLine(line)
        place.item = item
        yield place, value


class Record:
    """A JSON object whose keys match in any letter case."""

    def __init__(self, value: Any, what: str, source: str, line: int | None) -> None:
        self.what, self.source, self.line = what, source, line
        if not isinstance(value, (dict, Mapping)):
            raise self.error(f"a {what} must be a JSON object; put it in braces")
        self.values = {key.strip().lower(): item for key, item in value.items()}

    def error(self, message: str) -> InputError:
        return InputError(message, self.source, self.line)

    def text(self, key: str, *, required: bool = False) -> str:
        return self.text_of(self._get(key, required), key)

    def text_of(self, value: Any, key: str) -> str:
        if type(value) is str:
            text = value
        elif isinstance(value, (list, dict)):
            raise self.error(f'"{key}" of a {self.what} must be a string or a number')
        else:
            text = cell_text(value)
        if not text.isascii():
            try:
                # Any of Unicode's encodings refuses a lone surrogate, and this is the quickest.
                text.encode("utf-32")
            except UnicodeError:
                raise self.error(f'"{key}" holds half of a surrogate pair; remove it') from None
        return text.strip()

    def records(self, key: str, what: str) -> list["Record"]:
        values = self._get(key, required=True)
        if not isinstance(values, list):
            raise self.error(f'"{key}" must be a list; put it in square brackets')
        return [Record(value, what, self.source, self.line) for value in values]

    def cells(self, matcher: TitleMatcher) -> Cells:
        """The object's texts by role, like a table's row."""
        keys = tuple(self.values)
        cells: Cells = {}
        for role, place in matcher.places(keys, self.line).items():
            value = self.values[key := keys[place]]
            if type(value) is str or role[0] != OTHER or not isinstance(value, (list, dict)):
                cells[role] = self.text_of(value, key)
            elif role == f"{OTHER}facts" and isinstance(value, dict):
                cells |= {OTHER + PREFIX + name: self.text_of(v, name) for name, v in value.items()}
        return cells

    def _get(self, key: str, required: bool) -> Any:
        if required and key not in self.values:
            raise self.error(f'a {self.what} has no "{key}"; add it')
        return self.values.get(key)
