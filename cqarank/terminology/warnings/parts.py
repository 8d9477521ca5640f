"""Finding the way through one answer's roles, which begin and end with a STOP."""

from cqarank.terminology.warnings.roles import Role

Parts = list[Role]

SENTENCE_ENDS = {Role.STOP, Role.QUESTION, Role.ITEM}
BREAKS = {Role.COMMA, Role.AND, Role.COLON, Role.ITEM}
CLAUSE_ENDS = {*SENTENCE_ENDS, *BREAKS, Role.TURN, Role.IF}
LIGHT = {Role.GAP, Role.LINK, Role.VERB, Role.PERSON, Role.PRONOUN}
TAKING = {Role.ADVICE, Role.USE}
NEGATIONS = {Role.NOT, Role.NO}
IN_CLAUSE = set(Role) - CLAUSE_ENDS
JOINING = {Role.COMMA, Role.AND, Role.OR}
CONTENT = {Role.WORD, Role.COMPLAINT}

REACH = 5
"""How many unlisted words and complaints a scope crosses, since forums run sentences together."""
LONGEST = 200
"""How many parts any search crosses, which keeps the work linear."""
_REACH_OF_ADVICE = 3


def skip(parts: Parts, place: int, roles: set[Role], step: int = 1) -> int:
    """The nearest place beyond this one that has none of these roles."""
    for _ in range(LONGEST):
        place += step
        if parts[place] not in roles:
            break
    return place


def clause_of(parts: Parts, place: int) -> range:
    return range(skip(parts, place, IN_CLAUSE, -1) + 1, skip(parts, place, IN_CLAUSE))


def is_conditional(parts: Parts, place: int) -> bool:
    return parts[clause_of(parts, place).start - 1] == Role.IF


def is_advised(parts: Parts, remedy: int) -> bool:
    """As in "take aspirin or some ibuprofen", unless that is a question."""
    listed = {*JOINING, *LIGHT, Role.COLON, Role.USE, Role.REMEDY, Role.WORD}
    verb = skip(parts, remedy, listed, -1)
    near = parts[verb:remedy].count(Role.WORD) <= _REACH_OF_ADVICE
    asked = parts[clause_of(parts, remedy).stop] == Role.QUESTION
    return parts[verb] == Role.ADVICE and near and not asked
