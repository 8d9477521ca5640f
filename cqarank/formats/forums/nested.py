"""Flattening the JSON of forums' APIs, which wrap their posts and nest each post's parts."""

import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from cqarank.errors import InputError, some
from cqarank.formats.forums.post_columns import TEXTS, is_titled_as, simplified

Object = dict[str, Any]
JsonPath = tuple[str | int, ...]

_OF_ANSWERS = ("answer", "answer_id", "answer_author", "accepted", "votes", "status")
_QUESTION = ("question", "title", "body")
_ANSWER_LISTS = ("answers", "answer", "replies", "responses", "posts", "comments")
_LISTS_OF_POSTS = ("items", "questions", "topics", "threads", "posts", "data", "results", "rows")
# A nested object is replaced by the first of these keys that it has. A label, for example, becomes
# its name.
_MAIN_KEYS = (
    "rendered",
    "login",
    "username",
    "display_name",
    "name",
    "text",
    "body",
    "value",
    "id",
)
_ENVELOPES = ("data", "attributes", "node", "_source", "fields")
_STEP = re.compile(r"([^.\[\]]+)|\[(\d+)\]")
_DEEPEST = 4
_CONTAINERS = frozenset([dict, list])


class FlatPost(NamedTuple):
    """A post and its listed answers, with no nested object left in their values."""

    values: Object
    answers: list[Object] | None
    roles: tuple[str, ...] = ()
    """The roles whose `--column` path points into the list of answers."""


class Flattener:
    """Flattens the objects of one input.

    `titles` are those of `--column`, by role, and each may be a path such as `user.name`.
    """

    def __init__(self, source: str, titles: Mapping[str, str]) -> None:
        self._source, self._titles = source, titles
        self._paths = {role: path for role, title in titles.items() if (path := _parse_path(title))}

    def posts(self, value: Any, line: int) -> Iterator[FlatPost]:
        """Yield the object itself as a post or, if it is a wrapper, the posts inside it."""
        if not isinstance(value, dict):
            raise InputError("a post must be a JSON object; put it in braces", self._source, line)
        if _CONTAINERS.isdisjoint(map(type, value.values())):
            yield FlatPost(value, None)
        elif (wrapped := self._wrapped(value, line)) is None:
            yield self._flat(value, self._paths)
        else:
            route, items = wrapped
            paths = {r: _rest_after(route, path) or path for r, path in self._paths.items()}
            yield from (self._flat(each, paths) for each in items)

    def _wrapped(self, value: Object, line: int) -> tuple[JsonPath, list[Object]] | None:
        """If the object is a wrapper, the path to its posts and the posts. Otherwise None."""
        own = [path for role, path in self._paths.items() if role in _QUESTION]
        lists = dict(_lists_in(value))
        if named := [route for route in lists for path in own if _is_key_within(route, path)]:
            return named[0], lists[named[0]]
        has_text = any(_value_at(value, path) is not None for path in own) or _has(
            value, *_QUESTION
        )
        # An object with its own text is a wrapper only if its items have titles or questions.
        roles = ("question", "title") if has_text else TEXTS
        found = [
            route
            for route, items in lists.items()
            if any(
                _has(_without_envelope(each), *roles) or _has_any(each, own) for each in items[:10]
            )
            and route[-1] != "answers"
        ]
        usual = [route for route in found if route[-1] in _LISTS_OF_POSTS]
        if has_text and _has(value, "id"):
            # An object with a text and an id is a topic, so these lists hold its replies.
            usual = [route for route in usual if route[-1] not in _ANSWER_LISTS]
        found = usual if has_text or _has(value, "id") else usual or found
        if len(found) > 1:
            paths = [".".join(map(str, route)) for route in found]
            message = f"{some(paths)} may each hold the posts; say which, as in --column"
            raise InputError(f"{message} title={paths[0]}.title", self._source, line)
        if found:
            return found[0], lists[found[0]]
        is_keyed = not has_text and value.keys().isdisjoint(_ENVELOPES)
        if is_keyed and all(type(v) is dict and _has(v, *_QUESTION) for v in value.values()):
            return (), [{"id": key} | each for key, each in value.items()]
        # The last page of an API's results may be empty.
        is_empty = not has_text and any(value.get(key) == [] for key in _LISTS_OF_POSTS)
        return ((), []) if is_empty else None

    def _flat(self, value: Object, paths: Mapping[str, JsonPath]) -> FlatPost:
        if (lifted := _without_envelope(value)) is not value:
            envelopes = set(map(simplified, value.keys() - lifted.keys()))
            value, paths = lifted, {r: p[p[0] in envelopes :] for r, p in paths.items()}
        route, listed = _answer_list(value, paths.get("answer", ()))
        values = _flattened(_without(value, route))
        within: dict[str, JsonPath] = {}
        for role, path in paths.items():
            if route and role in _OF_ANSWERS and (rest := _rest_after(route, path)) is not None:
                within[role] = rest
            elif (found := _value_at(value, path)) is not None:
                title = self._titles[role]
                values = _without(values, (simplified(title),)) | {title: _plain(found)}
        return FlatPost(values, list(_answers(listed, within)) if route else None, tuple(within))


def _answer_list(value: Object, path: JsonPath) -> tuple[JsonPath, list[Any]]:
    """The path to a post's list of answers, and that list. `path` is the user's, if any."""
    for end in range(1, len(path) + 1):
        if type(_value_at(value, path[:end])) is list and not any(
            type(s) is int for s in path[end:]
        ):
            # In {"text": [...], "score": [...]}, each list holds one field of every answer.
            holder = _value_at(value, path[: end - 1])
            if end == len(path) > 1 and type(holder) is dict and not _has(holder, "id", "title"):
                columns = {key: each for key, each in holder.items() if type(each) is list}
                if not any(type(item) is dict for item in _value_at(value, path)):
                    return path[:-1], _as_list(columns)
            return path[:end], _value_at(value, path[:end])
    for key in ("answers",) if path else _ANSWER_LISTS:
        found = _value_at(value, (key,))
        if type(found) is dict and _has(found, *TEXTS):
            return (key,), _as_list(found)
        # Under any other key, a list of plain values may be one of ids.
        items = found if type(found) is list else []
        has_texts = any(
            type(each) is dict and _has(_without_envelope(each), *TEXTS) for each in items
        )
        if has_texts or (key == "answers" and type(found) is list):
            return (key,), found
    return (), []


def _as_list(value: Object) -> list[Object]:
    """Read an object as one answer or, if all its values are lists, as columns of answers."""
    if not all(type(each) is list for each in value.values()):
        return [value]
    return [dict(zip(value, row, strict=True)) for row in zip_longest(*value.values())]


def _answers(listed: list[Any], paths: Mapping[str, JsonPath]) -> Iterator[Object]:
    for item in listed:
        if type(item) is not dict:
            yield {"answer": item}
            continue
        values = _flattened(_without_envelope(item))
        for role, path in paths.items():
            if path:
                key = role.replace("answer_author", "author")
                values = _without(values, (simplified(key),)) | {key: _plain(_value_at(item, path))}
        yield values


def _parse_path(title: str) -> JsonPath:
    """Parse a path such as `posts[0].text` into keys and indexes.

    The marks `[]`, `[*]` and `$` are ignored.
    """
    steps = (int(place) if place else simplified(key) for key, place in _STEP.findall(title))
    return tuple(step for step in steps if step != "")


def _rest_after(route: JsonPath, path: JsonPath) -> JsonPath | None:
    """What follows `route` in `path`, or None if the path does not start with it."""
    return path[len(route) :] if path[: len(route)] == route else None


def _is_key_within(route: JsonPath, path: JsonPath) -> bool:
    """Whether the path names a key of every item in the list at `route`, and not one item."""
    return bool((rest := _rest_after(route, path)) and type(rest[0]) is str)


def _value_at(value: Any, path: JsonPath) -> Any:
    """The value at the path, or None.

    A key that is applied to a list gives that key of each item.
    """
    for place, step in enumerate(path):
        if type(value) is list and isinstance(step, int):
            value = value[step] if step < len(value) else None
        elif type(value) is list:
            return [_value_at(each, path[place:]) for each in value]
        elif type(value) is dict:
            value = next((v for key, v in value.items() if simplified(key) == step), None)
        else:
            return None
    return value


def _without(value: Object, route: JsonPath) -> Object:
    """A copy of the object without the value at this path."""
    if not route:
        return value
    inner = {k: v for k, v in value.items() if simplified(k) == route[0]}
    kept = {k: _without(v, route[1:]) for k, v in inner.items() if route[1:] and type(v) is dict}
    return {k: v for k, v in value.items() if k not in inner} | kept


def _lists_in(value: Object, route: JsonPath = ()) -> Iterator[tuple[JsonPath, list[Object]]]:
    """Every list of objects inside the value, with the path to it."""
    for key, each in value.items():
        if type(each) is list and each and all(type(item) is dict for item in each):
            yield (*route, simplified(key)), each
        elif type(each) is dict and len(route) < _DEEPEST:
            yield from _lists_in(each, (*route, simplified(key)))


def _has(value: Object, *roles: str) -> bool:
    return any(is_titled_as(key, *roles) for key in value)


def _has_any(value: Object, paths: list[JsonPath]) -> bool:
    return any(_value_at(value, path) is not None for path in paths)


def _without_envelope(value: Object) -> Object:
    """Remove a wrapper such as {"kind": …, "data": {…}}, in which some APIs put each post."""
    for key in _ENVELOPES:
        if type(inner := value.get(key)) is dict and not _has(value, *TEXTS):
            return _without(value, (simplified(key),)) | inner
    return value


def _flattened(value: Object, prefix: str = "", depth: int = 0) -> Object:
    """Flatten nested objects. {"user": {"name": …}} gives both the keys user.name and user."""
    flat: Object = {}
    for key, each in value.items():
        if type(each) is not dict:
            flat[prefix + key] = _plain(each)
        elif depth < _DEEPEST:
            inner = _flattened(each, f"{prefix}{key}.", depth + 1)
            has_roles = any(is_titled_as(name, *TEXTS, "author") for name in inner)
            flat |= inner if has_roles else inner | {prefix + key: _plain(each)}
    return flat


def _plain(value: Any, depth: int = 0) -> Any:
    """Reduce a nested value to a scalar, or to a flat list of scalars."""
    if type(value) not in (dict, list):
        return value
    if depth > _DEEPEST:
        return None
    if type(value) is dict:
        return _plain(next((value[key] for key in _MAIN_KEYS if key in value), None), depth + 1)
    items = (_plain(each, depth + 1) for each in value)
    lists = (each if type(each) is list else [each] for each in items)
    return [one for each in lists for one in each if one is not None]
