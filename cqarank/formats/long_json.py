"""Writing JSON Lines in pieces, so that a very long line is never in memory as a whole."""

import json
from collections.abc import Iterable, Iterator

_ITEMS_AT_ONCE = 10_000
_DEEPEST_LONG_LIST = 3

_encode = json.JSONEncoder(ensure_ascii=False).encode


def json_line_chunks(records: Iterable[object]) -> Iterator[str]:
    for record in records:
        yield from _chunks(record)
        yield "\n"


def _chunks(value: object) -> Iterator[str]:
    if isinstance(value, dict) and _holds_long_list(value):
        for number, (key, item) in enumerate(value.items()):
            yield f"{', ' if number else '{'}{_encode(key)}: "
            yield from _chunks(item)
        yield "}"
    elif isinstance(value, list) and _holds_long_list(value):
        long = len(value) > _ITEMS_AT_ONCE
        for start in range(0, len(value), _ITEMS_AT_ONCE if long else 1):
            yield ", " if start else "["
            if long:
                yield _encode(value[start : start + _ITEMS_AT_ONCE])[1:-1]
            else:
                yield from _chunks(value[start])
        yield "]"
    else:
        yield _encode(value)


def _holds_long_list(value: object, depth: int = _DEEPEST_LONG_LIST) -> bool:
    if isinstance(value, dict):
        value = [*value.values()]
    return isinstance(value, list) and (
        len(value) > _ITEMS_AT_ONCE
        or (depth > 0 and any(_holds_long_list(item, depth - 1) for item in value))
    )
