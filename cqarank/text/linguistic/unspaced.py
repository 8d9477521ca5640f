"""Tokenising scripts that put no spaces between words, without a dictionary.

A Chinese character is nearly a word, and is a piece by itself. Thai and its neighbours, katakana
and Korean spell sounds, so their pieces are overlapping pairs of letters.
"""

import re

from cqarank.text.tokens import Tokens

_IDEOGRAPHS = "\u3040-\u309f\u3400-\u9fff"  # with hiragana, which mostly writes particles
_KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
_HANGUL = "\uac00-\ud7a3"
# Thai, Lao, Burmese and Khmer, without their digits and punctuation.
_SOUTH_EAST_ASIAN = "\u0e01-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3"

UNSPACED_RUN = re.compile(f"[{_IDEOGRAPHS}]|[{_KATAKANA}]+|[{_HANGUL}]+|[{_SOUTH_EAST_ASIAN}]+")

_LETTER_WITH_MARKS = re.compile(r".\W*")
_PART = re.compile(f"[{_IDEOGRAPHS}{_KATAKANA}]|[^{_IDEOGRAPHS}{_KATAKANA}]+")


def pieces_of(run: str) -> list[str]:
    """Split a match of `UNSPACED_RUN` into tokens."""
    letters = _LETTER_WITH_MARKS.findall(run)
    pairs = list(map(str.__add__, letters, letters[1:]))
    # Korean particles follow their word, which may be a single syllable.
    return [letters[0], *pairs] if run >= _HANGUL[0] or not pairs else pairs


def spaced(words: list[str]) -> list[str]:
    """Put spaces around the pieces of any unspaced text, so that each piece has its own edges."""
    if not UNSPACED_RUN.search(joined := "\n".join(words)):
        return words
    apart = UNSPACED_RUN.sub(lambda run: f" {' '.join(pieces_of(run[0]))} ", joined)
    return [" ".join(word.split()) for word in apart.split("\n")]


def split_ideographs(words: Tokens) -> Tokens:
    """Split Chinese and Japanese words into one token for each character."""
    return words.expand(Tokens.of_lists(map(_PART.findall, words.vocabulary)))
