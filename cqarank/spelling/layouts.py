"""Text that was typed while the keyboard was set to the other language."""

import re
from functools import cache

from cqarank.spelling.prior import WordPrior, in_arabic_script
from cqarank.spelling.tables import typing_tables
from cqarank.text.normalise import normal_words

# The cost of assuming the wrong layout, when retyping gives the forum's script and when it does
# not.
_INTO_SCRIPT, _OUT_OF_SCRIPT = 1.5, 4.0
# This many words are enough to tell that a text was typed in the right layout.
_SAMPLE_LENGTH = 8


def fix_keyboard_layout(text: str, words: list[str], prior: WordPrior) -> str:
    """The text, or what its keys type in the other layout if that is far likelier.

    `words` are the text's own, folded.
    """
    words = [word for word in words if not word[0].isdecimal()]
    if prior.code or len({*map(in_arabic_script, words)}) != 1:
        return text
    in_other_script, vocabulary = prior.is_in_other_script(words[0]), prior.forum.vocabulary
    if not in_other_script and 2 * sum(
        map(bool, map(prior.probability, words[:_SAMPLE_LENGTH]))
    ) > len(words[:_SAMPLE_LENGTH]):
        return text
    other = _as_english(text) if in_arabic_script(words[0]) else _as_arabic(text)
    retyped = [word for word in normal_words(other) if not word[0].isdecimal()]
    if 2 * sum(word in vocabulary or prior.is_listed(word) for word in retyped) < len(retyped):
        return text
    odds = prior.log_probability(retyped) - prior.log_probability(words)
    return (
        other if retyped and odds > (_INTO_SCRIPT if in_other_script else _OUT_OF_SCRIPT) else text
    )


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
