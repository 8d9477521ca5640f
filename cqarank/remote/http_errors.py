"""Turning a service's refusal into an error that gives the cause and the remedy."""

import json
import re
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz

import httpx

from cqarank.remote.errors import (
    BadRequestError,
    RateLimitError,
    ServiceError,
    TooLongError,
    TransientError,
)

_TRANSIENT_STATUSES = {408, 425, 500, 502, 503, 504, 529}
_EXPLANATION_CHARACTERS = 200
# Servers share no status for a long text: llama.cpp answers 500, vLLM 400, and TEI 413 or 422.
_ABOUT_LENGTH = re.compile(
    r"too (long|large|big)|longer than|\b(length|tokens|characters|context (size|window))\b", re.I
)


def error_of_reply(
    reply: httpx.Response, body: bytes, service: str, key: str, key_variable: str
) -> ServiceError:
    """The error for an unsuccessful reply. If the reply quotes `key`, the error hides it."""
    status, explanation = reply.status_code, _shown(_explanation(body), key)
    said = f"({status}: {explanation})" if explanation else f"({status})"
    if status == 429:
        cause = f"says that there are too many requests {said}; wait, or use fewer workers"
        return RateLimitError(f"{service} {cause}", _seconds_asked(reply))
    if status in (401, 403) or (status == 400 and "api key" in explanation.lower()):
        fault = "refused the key" if key else "wants a key"
        return ServiceError(f"{service} {fault} {said}; set {key_variable}")
    if status in (404, 405):
        return ServiceError(f"{service} has no such route {said}; check the address")
    if 300 <= status < 400:
        place = _shown(reply.headers.get("Location", "").partition("?")[0], key)
        cause = f"redirects to {place}, and redirects are not followed; give the final address"
        return ServiceError(f"{service} {cause}")
    message = f"{service} answered with an error {said}; check the service"
    if status == 413 or (status in (400, 422, 500) and _ABOUT_LENGTH.search(explanation)):
        return TooLongError(message)
    if status in _TRANSIENT_STATUSES:
        return TransientError(message, _seconds_asked(reply))
    return BadRequestError(message) if status in (400, 422) else ServiceError(message)


def _explanation(body: bytes) -> str:
    """The message of a JSON error, or the whole of a plain one. An HTML page gives nothing."""
    with suppress(ValueError, RecursionError, AttributeError):
        reply = json.loads(body)
        said = reply.get("error") or reply.get("message") or reply.get("detail") or ""
        return str(said.get("message", said) if isinstance(said, dict) else said)
    text = body.decode(errors="replace").strip()
    return "" if text.startswith("<") else text


def _shown(text: str, key: str) -> str:
    hidden = text.replace(key, "***") if key else text
    return " ".join(hidden[:_EXPLANATION_CHARACTERS].replace(";", ",").split())


def _seconds_asked(reply: httpx.Response) -> float:
    """`Retry-After` is a number of seconds, or a date."""
    value = reply.headers.get("Retry-After", "")
    with suppress(ValueError, OverflowError):
        return mktime_tz(date) - time.time() if (date := parsedate_tz(value)) else float(value)
    return 0
