"""Reading a request's JSON, and wording what is wrong with a request for its sender."""

import codecs
from collections.abc import Sequence

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json

from cqarank.errors import InputError

_CAUSES = {
    "missing": "is missing; add it",
    "unexpected": "is unknown; leave it out",
    "int": "must be a whole number",
    "float": "must be a number",
    "bool": "must be true or false",
    "list": "must be a list; put it in square brackets",
    **dict.fromkeys(["dict", "model", "dataclass"], "must be a JSON object; put it in braces"),
}
"""By the first word of pydantic's name for the error. For other errors its own words are clear."""


def parse_body(body: bytes) -> object:
    try:
        # The parser's cache of strings would keep a user's text after the request.
        return from_json(body.removeprefix(codecs.BOM_UTF8), cache_strings=False)
    except ValueError as error:
        cut = "hex escape" in str(error)
        remedy = "remove the half of a surrogate pair" if cut else "send JSON in UTF-8"
        raise InputError(f"the request is broken JSON ({error}); {remedy}") from None


def in_words(error: ValidationError) -> str:
    """The first mistake, as in: "id" of item 2 of "candidates" is missing; add it."""
    mistake = error.errors(include_url=False)[0]
    return f"{_place(mistake['loc'])} {_cause(mistake)}"


def _place(location: Sequence[int | str]) -> str:
    # "body" names the route's argument, and a capital starts the name of a model in a union.
    steps = [step for step in location if step != "body" and not str(step)[:1].isupper()]
    names = [f"item {step + 1}" if isinstance(step, int) else f'"{step[:50]}"' for step in steps]
    return " of ".join(reversed(names)) or "the request"


def _cause(mistake: ErrorDetails) -> str:
    if mistake["type"] == "value_error":
        return str(mistake["ctx"]["error"])
    own_words = "must " + mistake["msg"].partition(" should ")[2]
    return _CAUSES.get(mistake["type"].partition("_")[0], own_words)
