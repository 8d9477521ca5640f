"""Chinese and Japanese, which are written without spaces, as a token a character."""

import re

from cqarank.text.tokens import Tokens

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_PART = re.compile(f"[{_IDEOGRAPHS}]|[^{_IDEOGRAPHS}]+")


def split_ideographs(words: Tokens) -> Tokens:
    return words.expand(Tokens.of_lists(map(_PART.findall, words.vocabulary)))
