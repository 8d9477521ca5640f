"""Text that was typed while the keyboard was set to the other language."""

import re
from functools import cache

from cqarank.spelling.expectation import Expectation, in_arabic_script
from cqarank.spelling.tables import typing_tables
from cqarank.text.normalise import normal_words

# The cost of supposing the wrong layout, where that leads into the forum's script and out of it.
_INTO_SCRIPT, _OUT_OF_SCRIPT = 1.5, 4.0
# So many words show that a text is fine as it is.
_GLIMPSE = 8


def in_its_layout(text: str, words: list[str], expected: Expectation) -> str:
    """The text, or what its keys type in the other layout if that is far likelier.

    `words` are the text's own, folded.
    """
    words = [word for word in words if not word[0].isdecimal()]
    if expected.code or len({*map(in_arabic_script, words)}) != 1:
        return text
    stranger, vocabulary = expected.is_stranger(words[0]), expected.forum.vocabulary
    if not stranger and 2 * sum(map(bool, map(expected.of, words[:_GLIMPSE]))) > len(
        words[:_GLIMPSE]
    ):
        return text
    other = _as_english(text) if in_arabic_script(words[0]) else _as_arabic(text)
    retyped = [word for word in normal_words(other) if not word[0].isdecimal()]
    if 2 * sum(word in vocabulary or expected.is_term(word) for word in retyped) < len(retyped):
        return text
    odds = expected.log_chance(retyped) - expected.log_chance(words)
    return other if retyped and odds > (_INTO_SCRIPT if stranger else _OUT_OF_SCRIPT) else text


def _as_arabic(text: str) -> str:
    """What the same keys would have typed in the Arabic layout."""
    # Caps Lock does nothing in the Arabic layout.
    text = text.lower() if text.isupper() else text
    return "".join(_arabic_keys().get(key) or _arabic_keys().get(key.lower(), key) for key in text)


def _as_english(text: str) -> str:
    """What the same keys would have typed in the English layout."""
    keys = {arabic: key for key, arabic in _arabic_keys().items()}
    return re.sub("ل[اأإآ]|.", lambda letter: keys.get(letter[0], letter[0]), text)


@cache
def _arabic_keys() -> dict[str, str]:
    keyboard = typing_tables()["keyboard"]
    keys = zip("".join(keyboard["english"]), "".join(keyboard["arabic"]), strict=True)
    return dict(keys) | dict(keyboard["other_keys"])
