"""The shipped tables of keyboard layouts, common typos and transliterations."""

import tomllib
from functools import cache
from typing import Any

from cqarank.storage.shipped import LEXICONS


@cache
def typing_tables() -> dict[str, Any]:
    return tomllib.loads((LEXICONS / "typing.toml").read_text("utf-8"))
