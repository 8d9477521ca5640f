"""Keeping a correction from hiding a conflict, such as that between high and low."""

from cqarank.spelling.typed import Change, apply_changes
from cqarank.terminology.conflicts.values import value_finder_for
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.opposites import SAME
from cqarank.text.tokens import tokenise


def keeps_opposites(text: str, change: Change, lexicon: Lexicon) -> bool:
    """Whether the changed text still states every value, such as "low", that the text states."""
    stated = value_finder_for(lexicon).find(tokenise([text, apply_changes(text, [change])]))
    before, after = ({each.value for each in own if each.value.role != SAME} for own in stated)
    return before <= after
