"""How far one warning reaches: ahead to its objects, or back to its subject."""

from cqarank.terminology.roles import CUES, Role

Parts = list[Role]

SENTENCE_ENDS = {Role.STOP, Role.QUESTION, Role.ITEM}
BREAKS = {Role.COMMA, Role.AND, Role.COLON, Role.ITEM}
CLAUSE_ENDS = {*SENTENCE_ENDS, *BREAKS, Role.TURN, Role.IF}
LIGHT = {Role.GAP, Role.LINK, Role.VERB, Role.PERSON, Role.PRONOUN}
TAKING = {Role.ADVICE, Role.USE}
NEGATIONS = {Role.NOT, Role.NO}

_IN_CLAUSE = set(Role) - CLAUSE_ENDS
_IN_ASIDE = set(Role) - SENTENCE_ENDS - {Role.COMMA, Role.REMEDY}
_JOINING = {Role.COMMA, Role.AND, Role.OR}
_CONTENT = {Role.WORD, Role.COMPLAINT}
_FULL_ENDS = {Role.STOP, Role.QUESTION, Role.TURN, Role.EXCEPT}
_OPENERS = {Role.ADVICE, Role.PERSON, Role.PRONOUN, Role.VERB, Role.PRAISE}
_NEAR, _REACH, _REACH_IN_LIST = 3, 5, 12
"""In words that are neither cues nor remedies. Forums run sentences together."""
_REACH_BACK = {Role.NOT: 2, Role.REACTION: 0}
_LONGEST = 200
"""In parts. It keeps the work linear."""


def skip(parts: Parts, place: int, roles: set[Role], step: int = 1) -> int:
    """The nearest place beyond this one that has none of these roles."""
    for _ in range(_LONGEST):
        place += step
        if parts[place] not in roles:
            break
    return place


def clause_of(parts: Parts, place: int) -> range:
    return range(skip(parts, place, _IN_CLAUSE, -1) + 1, skip(parts, place, _IN_CLAUSE))


def is_conditional(parts: Parts, place: int) -> bool:
    return parts[clause_of(parts, place).start - 1] == Role.IF


def is_advised(parts: Parts, remedy: int) -> bool:
    """As in "take aspirin or some ibuprofen", unless that is a question."""
    listed = {*_JOINING, *LIGHT, Role.COLON, Role.USE, Role.REMEDY, Role.WORD}
    verb = skip(parts, remedy, listed, -1)
    near = parts[verb:remedy].count(Role.WORD) <= _NEAR
    asked = parts[clause_of(parts, remedy).stop] == Role.QUESTION
    return parts[verb] == Role.ADVICE and near and not asked


def objects(parts: Parts, cue: int) -> range:
    """From a cue to the end of its clause, or of the list that it heads."""
    own, start = parts[cue], _after_aside(parts, cue)
    conditional, met = is_conditional(parts, cue), set[Role]()
    spare = _REACH_IN_LIST if parts[clause_of(parts, cue).stop] == Role.COLON else _REACH
    for place in range(start, start + _LONGEST):
        part = Role.COMMA if _parts_a_list(parts, place) else parts[place]
        spare = _REACH if part == Role.REMEDY else spare - (part in _CONTENT)
        heading = Role.REMEDY not in met or parts[place - 1] == Role.OR
        if part == Role.COLON and heading and own != Role.NO:
            return range(cue + 1, _end_of_list(parts, place, own))
        if part in BREAKS:
            listing = _takes_list(own, met, conditional) or parts[place + 1] == Role.OR
            over = part not in _JOINING or not listing or _opens_clause(parts, place, own)
        elif part in TAKING:
            over = parts[place - 1] != Role.OR and _advises(part, own, met, conditional)
        else:
            over = part in {*_FULL_ENDS, Role.IF, Role.END}
        if over or spare < 0:
            break
        met.add(part)
    return range(cue + 1, place)


def _end_of_list(parts: Parts, colon: int, own: Role) -> int:
    """An item may say anything. The list ends with its sentence, or where advice begins."""
    spare = _REACH_IN_LIST
    for place in range(colon, colon + _LONGEST):
        part = parts[place]
        spare = _REACH_IN_LIST if part in BREAKS else spare - (part in _CONTENT)
        heading = part == Role.ADVICE and Role.COLON in parts[place : place + 3]
        advice = heading or (part in BREAKS and _opens_clause(parts, place, own))
        if advice or part in _FULL_ENDS or spare < 0:
            break
    return place


def _parts_a_list(parts: Parts, place: int) -> bool:
    """As the semicolon of "aspirin; ibuprofen" does, which elsewhere ends a sentence."""
    between = parts[place - 1 : place + 2] == [Role.REMEDY, Role.STOP, Role.REMEDY]
    return between and parts[place + 2] not in _IN_CLAUSE - {Role.OR}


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
        return bool(met & {*_CONTENT, Role.REMEDY, Role.PRONOUN}) or (own, verb) == (
            Role.VERDICT,
            Role.ADVICE,
        )
    if own in NEGATIONS or verb == Role.USE:
        return False
    governed = own in (Role.AVOID, Role.BLAME) or met & {Role.LINK, Role.PERSON, Role.VERB}
    return Role.COMPLAINT in met or not governed


def first_objects(parts: Parts, cue: int) -> range:
    """Only one list: in "replace aspirin with paracetamol", the second is advised."""
    scope = objects(parts, cue)
    last = next((place for place in scope if parts[place] == Role.REMEDY), scope.stop)
    while parts[joint := min(last + 1, scope.stop)] in _JOINING and joint < scope.stop:
        last = skip(parts, joint, {Role.GAP, *_JOINING})
    return range(scope.start, min(last + 1, scope.stop))


def subject(parts: Parts, cue: int) -> range:
    """Back from a cue to the start of its clause, with the whole of a list that starts it."""
    verb = skip(parts, cue, {Role.GAP}, -1)
    if parts[verb] == Role.VERB:
        # With no other verb before it, all is the subject: "drugs such as a, b and c, can harm".
        opening = skip(parts, verb, {*_CONTENT, *_JOINING, Role.GAP, Role.LINK, Role.REMEDY}, -1)
        if parts[opening] in CLAUSE_ENDS and {Role.AND, Role.OR} & {*parts[opening:verb]}:
            return range(opening + 1, cue)
    start, spare = cue, _REACH_BACK.get(parts[cue], _REACH)
    clause = clause_of(parts, cue)
    while start > clause.start and spare >= 0 and parts[start - 1] not in {Role.END, *CUES}:
        start -= 1
        spare -= parts[start] in _CONTENT
    return range(list_start(parts, skip(parts, start - 1, {Role.GAP}), cue), cue)


def list_start(parts: Parts, last: int, limit: int) -> int:
    """Back over "a, b and" from the remedy after them. A comma alone makes no list."""
    start, joints = last, {Role.AND, Role.OR}
    while parts[start] == Role.REMEDY and limit - start < _LONGEST:
        earlier = skip(parts, start, {Role.GAP, *_JOINING}, -1)
        if parts[earlier] != Role.REMEDY or not joints.intersection(parts[earlier:start]):
            break
        start, joints = earlier, _JOINING
    return min(start, limit)


def last_named(parts: Parts, cue: int) -> range:
    """The remedies that "it" would stand for: the last ones, of this sentence or the one before."""
    ends, spare = 0, _REACH
    for place in range(cue - 1, max(cue - _LONGEST, 0), -1):
        if parts[place] == Role.REMEDY:
            return range(list_start(parts, place, cue), place + 1)
        ends += parts[place] in SENTENCE_ENDS
        spare -= parts[place] in _CONTENT
        if ends > 1 or spare < 0:
            break
    return range(0)
