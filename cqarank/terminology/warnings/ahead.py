"""How far a warning reaches ahead, to its objects."""

from cqarank.terminology.warnings.parts import (
    BREAKS,
    CONTENT,
    IN_CLAUSE,
    JOINING,
    LIGHT,
    LONGEST,
    NEGATIONS,
    REACH,
    SENTENCE_ENDS,
    TAKING,
    Parts,
    clause_of,
    is_conditional,
    skip,
)
from cqarank.terminology.warnings.roles import Role

_IN_ASIDE = set(Role) - SENTENCE_ENDS - {Role.COMMA, Role.REMEDY}
_FULL_ENDS = {Role.STOP, Role.QUESTION, Role.TURN, Role.EXCEPT}
_OPENERS = {Role.ADVICE, Role.PERSON, Role.PRONOUN, Role.VERB, Role.PRAISE}
_REACH_IN_LIST = 12


def scope_ahead(parts: Parts, cue: int) -> range:
    own = parts[cue]
    if own in (Role.INSTEAD, Role.EXCEPT):
        return _first_objects(parts, cue)
    # An allergy is "to" a drug, and is otherwise the complaint that a drug treats.
    source = parts[skip(parts, cue, {Role.GAP})]
    if own == Role.REACTION and source not in (Role.LINK, Role.REMEDY, Role.COLON):
        return range(0)
    return _objects(parts, cue)


def _objects(parts: Parts, cue: int) -> range:
    """From a cue to the end of its clause, or of the list that it heads."""
    own, start = parts[cue], _after_aside(parts, cue)
    conditional, met = is_conditional(parts, cue), set[Role]()
    spare = _REACH_IN_LIST if parts[clause_of(parts, cue).stop] == Role.COLON else REACH
    for place in range(start, start + LONGEST):
        part = Role.COMMA if _parts_a_list(parts, place) else parts[place]
        spare = REACH if part == Role.REMEDY else spare - (part in CONTENT)
        heading = Role.REMEDY not in met or parts[place - 1] == Role.OR
        if part == Role.COLON and heading and own != Role.NO:
            return range(cue + 1, _end_of_list(parts, place, own))
        if part in BREAKS:
            listing = _takes_list(own, met, conditional) or parts[place + 1] == Role.OR
            over = part not in JOINING or not listing or _opens_clause(parts, place, own)
        elif part in TAKING:
            over = parts[place - 1] != Role.OR and _advises(part, own, met, conditional)
        else:
            over = part in {*_FULL_ENDS, Role.IF, Role.END}
        if over or spare < 0:
            break
        met.add(part)
    return range(cue + 1, place)


def _first_objects(parts: Parts, cue: int) -> range:
    """Only one list: in "replace aspirin with paracetamol", the second is advised."""
    scope = _objects(parts, cue)
    last = next((place for place in scope if parts[place] == Role.REMEDY), scope.stop)
    while parts[joint := min(last + 1, scope.stop)] in JOINING and joint < scope.stop:
        last = skip(parts, joint, {Role.GAP, *JOINING})
    return range(scope.start, min(last + 1, scope.stop))


def _end_of_list(parts: Parts, colon: int, own: Role) -> int:
    """An item may say anything. The list ends with its sentence, or where advice begins."""
    spare = _REACH_IN_LIST
    for place in range(colon, colon + LONGEST):
        part = parts[place]
        spare = _REACH_IN_LIST if part in BREAKS else spare - (part in CONTENT)
        heading = part == Role.ADVICE and Role.COLON in parts[place : place + 3]
        advice = heading or (part in BREAKS and _opens_clause(parts, place, own))
        if advice or part in _FULL_ENDS or spare < 0:
            break
    return place


def _parts_a_list(parts: Parts, place: int) -> bool:
    """As the semicolon of "aspirin; ibuprofen" does, which elsewhere ends a sentence."""
    between = parts[place - 1 : place + 2] == [Role.REMEDY, Role.STOP, Role.REMEDY]
    return between and parts[place + 2] not in IN_CLAUSE - {Role.OR}


def _after_aside(parts: Parts, cue: int) -> int:
    """In "do not, whatever happens, take", the scope begins at "take"."""
    opening = skip(parts, cue, LIGHT | TAKING)
    if parts[cue] not in (Role.NOT, Role.AVOID) or parts[opening] != Role.COMMA:
        return cue + 1
    closing = skip(parts, opening, _IN_ASIDE)
    aside = parts[closing] == Role.COMMA and parts[opening + 1] not in TAKING
    return closing + 1 if aside and not is_conditional(parts, cue) else cue + 1


def _takes_list(own: Role, met: set[Role], conditional: bool) -> bool:
    """Whether the cue reaches over a comma or "and", given what it has met."""
    if Role.REMEDY in met or conditional:
        return Role.REMEDY in met
    return own in (Role.AVOID, Role.BLAME) or bool(met & TAKING)


def _opens_clause(parts: Parts, pause: int, own: Role) -> bool:
    """Whether a verb follows the pause, or a subject and its verb."""
    first = skip(parts, pause, {Role.GAP, *BREAKS})
    if parts[first] == Role.USE:
        return own not in (Role.BLAME, Role.HARM) and parts[pause] != Role.COLON
    if parts[first] != Role.REMEDY:
        return parts[first] in _OPENERS
    paired = parts[pause] == Role.AND and parts[pause - 1] == Role.REMEDY
    verb = skip(parts, first, {Role.REMEDY, Role.OR})
    return parts[verb] in (Role.VERB, Role.PRAISE) and not paired


def _advises(verb: Role, own: Role, met: set[Role], conditional: bool) -> bool:
    """Whether a verb of taking, with no pause before it, is outside the scope."""
    if Role.REMEDY in met and verb == Role.ADVICE:
        return True
    if conditional:
        complete = met & {*CONTENT, Role.REMEDY, Role.PRONOUN}
        return bool(complete) or (own == Role.VERDICT and verb == Role.ADVICE)
    if own in NEGATIONS or verb == Role.USE:
        return False
    governed = own in (Role.AVOID, Role.BLAME) or met & {Role.LINK, Role.PERSON, Role.VERB}
    return Role.COMPLAINT in met or not governed
