"""Checks of the server's replies."""

import pytest


def refused(reply, status, phrase):
    assert (reply.status_code, phrase in reply.json()["detail"]) == (status, True), reply.text


def check_described(server, path, body=None, headers=None):
    """Send the body, or else the route's example. Both it and the reply must fit /openapi.json."""
    jsonschema = pytest.importorskip("jsonschema")
    description = server.get("/openapi.json", headers=headers).json()
    for schema in description["components"]["schemas"].values():
        schema["additionalProperties"] = False  # A field that is not described fails too.

    def check(value, part):
        schema = part["content"]["application/json"]["schema"]
        jsonschema.Draft202012Validator(description | schema).validate(value)

    [(method, operation)] = description["paths"][path].items()
    if request := operation.get("requestBody"):
        body = body or request["content"]["application/json"]["example"]
        check(body, request)
    reply = server.request(method, path, json=body, headers=headers)
    check(reply.json(), operation["responses"]["200"])
