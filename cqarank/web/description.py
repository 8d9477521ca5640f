"""openapi.yaml, which says what the routes are, and which fields their requests may have."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from cqarank.errors import InputError, suggest


@cache
def description() -> Any:
    return yaml.safe_load(Path(__file__).with_name("openapi.yaml").read_bytes())


def posted_paths() -> list[str]:
    return [path for path, methods in description()["paths"].items() if "post" in methods]


def needs_token(path: str) -> bool:
    """Whether the route is closed on a server that has no token."""
    return {} not in description()["paths"][path]["post"].get("security", description()["security"])


def refuse_unknown_fields(path: str, body: object) -> None:
    """A misspelt field would otherwise have no effect, and no one would know."""
    request = _resolved(description()["paths"][path]["post"]["requestBody"])
    _check(body, request["content"]["application/json"]["schema"], "the request")


def _check(value: object, schema: Any, place: str) -> None:
    """Of several forms the first is ours. The types of values are left to their readers."""
    schema = _resolved(schema.get("oneOf", [schema])[0])
    if isinstance(value, list) and "items" in schema:
        for number, item in enumerate(value, 1):
            _check(item, schema["items"], f"item {number} of {place}")
    elif isinstance(value, dict) and (fields := schema.get("properties")):
        for key, item in value.items():
            if (name := key.strip().lower()) not in fields:
                remedy = suggest(name[:50], fields)
                raise InputError(f"{place} has the unknown field {key[:50]!r}; {remedy}")
            if isinstance(item, list | dict):
                _check(item, fields[name], f'"{name}"')


def _resolved(node: Any) -> Any:
    if "$ref" not in node:
        return node
    section, name = node["$ref"].split("/")[2:]
    return description()["components"][section][name]
