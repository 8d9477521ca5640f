"""The evidence that an answer recommends a remedy, since no list holds every way to warn."""

from enum import IntEnum, auto

from cqarank.arrays import Bools
from cqarank.terminology.warnings.parts import CONTENT, LONGEST, Parts, clause_of
from cqarank.terminology.warnings.roles import CUES, Role


class Support(IntEnum):
    NONE = 0
    NAMED = auto()  # "Perhaps aspirin."
    USED = auto()  # "taking aspirin", "aspirin helps"
    ADVISED = auto()  # "take aspirin", "aspirin is prescribed"


_GIVEN_BY = dict.fromkeys((Role.USE, Role.HINT, Role.PRAISE), Support.USED)
_GIVEN_BY[Role.ADVICE] = Support.ADVISED
_WARNINGS = CUES - {Role.INSTEAD}
_BLAMING = {Role.BLAME, Role.HARM, Role.REACTION}
_LISTING = {Role.COMMA, Role.ITEM, Role.COLON, Role.REMEDY}
_ENDS = {Role.STOP, Role.QUESTION, Role.TURN}
_ENDS_OF_PREDICATE = {Role.STOP, Role.ITEM, Role.TURN, Role.IF, *CUES}
_REACH = 8
"""How many unlisted words and complaints an item of a list, or a predicate, may hold."""
_SHORT_ANSWER = 15
"""The most parts in an answer that is little more than a name."""


def support(parts: Parts, against: Bools, remedy: int) -> Support:
    before = _said_before(parts, against, remedy)
    after = _said_after(parts, against, remedy)
    if before is None:
        # Only a verb of its own frees it: "it is due to germs, antibiotics will help".
        return after if parts[remedy + 1] in (Role.VERB, *_GIVEN_BY) else Support.NONE
    named = Support.NAMED if len(parts) <= _SHORT_ANSWER else Support.NONE
    return max(before, after, named)


def _said_before(parts: Parts, against: Bools, remedy: int) -> Support | None:
    """Back through its list to the head. None where that is a warning."""
    found, spare = Support.NONE, _REACH
    for place in range(remedy - 1, max(remedy - LONGEST, 0), -1):
        part = parts[place]
        # Only advice outweighs blame: "it is due to stress, or taking aspirin".
        outweighed = found >= (Support.ADVISED if part in _BLAMING else Support.USED)
        if part in _WARNINGS and not outweighed and Role.END not in parts[place:remedy]:
            return None
        if part == Role.IF and parts[place + 1 : place + 3] == [Role.PERSON, Role.COLON]:
            return None
        stronger = _GIVEN_BY.get(part, Support.NONE) > found
        if stronger and not against[place] and _governs(parts, place, remedy):
            found = _GIVEN_BY[part]
        spare = _REACH if part in _LISTING else spare - (part in CONTENT)
        # "They include" and "such as" carry on from what came before.
        goes_on = not found and parts[place + 1] in (Role.PRONOUN, Role.OR)
        if spare < 0 or (part in _ENDS and not goes_on):
            break
    return found


def _governs(parts: Parts, verb: int, remedy: int) -> bool:
    """Not so in "on taking aspirin", "drug use, aspirin" or "x, which treats gout, aspirin"."""
    clause = clause_of(parts, verb)
    aside = parts[clause.start - 1 : clause.start + 1] == [Role.COMMA, Role.PRONOUN]
    closed = parts[verb + 1] == Role.COMMA or (aside and clause.stop < remedy)
    return parts[verb - 1] != Role.IF and not closed


def _said_after(parts: Parts, against: Bools, remedy: int) -> Support:
    spare = _REACH
    for place in range(remedy + 1, remedy + LONGEST):
        part = parts[place]
        spare -= part in CONTENT
        if spare < 0 or part in _ENDS_OF_PREDICATE or against[place]:
            break
        if part in _GIVEN_BY:
            return _GIVEN_BY[part]
    return Support.NONE
