"""Fitting long, chatty posts into a neural model's few tokens."""

from collections.abc import Sequence
from typing import Any

# No tokeniser makes one token of this many characters, so the rest need not be read.
_CHARACTERS_PER_TOKEN = 24


def clip(tokeniser: Any, texts: Sequence[str], tokens: int, *, keep_end: bool) -> list[str]:
    """Each text, cut to about so many tokens.

    A question opens with its topic and closes with what is asked, so `keep_end` cuts the story
    out of its middle.
    """
    reach = _CHARACTERS_PER_TOKEN * (tokens + 20)
    plain = [t if len(t) <= 2 * reach else f"{t[:reach]} {t[-reach:]}" for t in texts]
    encoded = tokeniser(plain, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    tail = tokens // 2 if keep_end else 0
    clipped = []
    for text, places in zip(plain, encoded["offset_mapping"], strict=True):
        if len(places) > tokens:
            ending = f" {text[places[-tail][0] :]}" if tail else ""
            text = text[: places[tokens - tail - 1][1]] + ending
        clipped.append(text)
    return clipped
