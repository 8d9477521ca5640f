"""The OpenAPI description, generated from the routes and their models."""

import inspect
import re
from functools import cache
from typing import Any

from pydantic import ConfigDict, create_model

from cqarank.web.api_routes import API
from cqarank.web.reply_types import Refusal
from cqarank.workflows.explaining import JsonObject

_ABOUT = (
    "Rerank community question answering. Bodies are JSON in UTF-8, and spans count Unicode code "
    "points. A field that is not described here is refused, except in the requests of other rerank "
    "services. If the server has a token, every route but `/health` needs it as a bearer token. "
    "A refusal has the status 400 (malformed), 401 (no token), 403 (a foreign Host or Origin), "
    "404 (not served), 413 (too large) or 429 (too many). Its `detail` gives the cause and remedy."
)
_METRICS = {
    "operationId": "metrics",
    "summary": "Give the counts and times of requests, for Prometheus",
    "responses": {"200": {"description": "OK", "content": {"text/plain": {}}}},
}
_ATTRIBUTE = re.compile(r"^    (\w+): (.*(?:\n        .*)*)", re.MULTILINE)


@cache
def description() -> JsonObject:
    # With every type as a field of one model, pydantic describes a type that they share only once.
    fields: dict[str, Any] = {"refusal": Refusal}
    for (_, path), route in API.items():
        fields[f"reply{path}"] = route.reply
        if body := route.answer.__annotations__.get("body"):
            fields[f"body{path}"] = body
    model = create_model("All", __config__=ConfigDict(use_attribute_docstrings=True), **fields)
    schemas = model.model_json_schema(ref_template="#/components/schemas/{model}")
    for schema in schemas["$defs"].values():
        _describe_attributes(schema)
    paths = {path: {m.lower(): _operation(m, path, schemas["properties"])} for m, path in API}
    return {
        "openapi": "3.1.0",
        "info": {"title": "cqarank", "version": "1", "description": _ABOUT},
        "security": [{}, {"token": []}],
        "paths": paths | {"/metrics": {"get": _METRICS}},
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": schemas["$defs"],
        },
    }


def _operation(method: str, path: str, schemas: JsonObject) -> JsonObject:
    def content(field: str, **more: object) -> JsonObject:
        schema = {key: value for key, value in schemas[field].items() if key != "title"}
        return {"content": {"application/json": {"schema": schema, **more}}}

    route = API[method, path]
    summary, _, details = (inspect.getdoc(route.answer) or "").partition("\n\n")
    operation: JsonObject = {
        "operationId": "_".join(reversed(path[1:].split("/"))),
        "summary": summary,
        "description": details,
        "responses": {
            "200": {"description": "OK", **content(f"reply{path}")},
            "4XX": {"description": "The request was refused", **content("refusal")},
        },
    }
    if method == "POST":
        body = content(f"body{path}", example=route.example)
        operation["requestBody"] = {"required": True, **body}
    if route.needs_token:
        operation["security"] = [{"token": []}]
    return operation


def _describe_attributes(schema: JsonObject) -> None:
    """The Python API's types explain their fields under "Attributes:", where `help` shows them."""
    schema["description"], _, attributes = schema.get("description", "").partition("Attributes:")
    for name, about in _ATTRIBUTE.findall(attributes):
        schema["properties"][name]["description"] = " ".join(about.split())
