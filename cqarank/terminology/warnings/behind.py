"""How far a warning reaches back: to its subject, or to what "it" stands for."""

from cqarank.terminology.warnings.parts import (
    CLAUSE_ENDS,
    CONTENT,
    JOINING,
    LIGHT,
    LONGEST,
    NEGATIONS,
    REACH,
    SENTENCE_ENDS,
    TAKING,
    Parts,
    clause_of,
    is_advised,
    is_conditional,
    skip,
)
from cqarank.terminology.warnings.roles import CUES, Role

_SHORT_REACH = {Role.NOT: 2, Role.REACTION: 0}


def subject(parts: Parts, cue: int) -> range:
    """Back from a cue to the start of its clause, with the whole of a list that starts it."""
    verb = skip(parts, cue, {Role.GAP}, -1)
    if parts[verb] == Role.VERB:
        # With no other verb before it, all is the subject: "drugs such as a, b and c, can harm".
        opening = skip(parts, verb, {*CONTENT, *JOINING, Role.GAP, Role.LINK, Role.REMEDY}, -1)
        if parts[opening] in CLAUSE_ENDS and {Role.AND, Role.OR} & {*parts[opening:verb]}:
            return range(opening + 1, cue)
    start, spare = cue, _SHORT_REACH.get(parts[cue], REACH)
    clause = clause_of(parts, cue)
    while start > clause.start and spare >= 0 and parts[start - 1] not in {Role.END, *CUES}:
        start -= 1
        spare -= parts[start] in CONTENT
    return range(_list_start(parts, skip(parts, start - 1, {Role.GAP}), cue), cue)


def antecedent(parts: Parts, cue: int) -> range:
    """For a cue with no remedy of its own: from the earlier ones that it is about, if any."""
    earlier = _last_named(parts, cue)
    about = earlier and _refers_back(parts, cue, earlier[-1])
    return range(earlier.start, cue) if about else range(0)


def _last_named(parts: Parts, cue: int) -> range:
    """The last remedies of this sentence or the one before."""
    ends, spare = 0, REACH
    for place in range(cue - 1, max(cue - LONGEST, 0), -1):
        if parts[place] == Role.REMEDY:
            return range(_list_start(parts, place, cue), place + 1)
        ends += parts[place] in SENTENCE_ENDS
        spare -= parts[place] in CONTENT
        if ends > 1 or spare < 0:
            break
    return range(0)


def _refers_back(parts: Parts, cue: int, remedy: int) -> bool:
    """Only a bare "don't" undoes advice; "do not take it with milk" qualifies it."""
    own, clause = parts[cue], clause_of(parts, cue)
    before = set(parts[max(clause.start, remedy + 1) : cue])
    after = set(parts[cue + 1 : clause.stop])
    if is_conditional(parts, cue) or own in (Role.INSTEAD, Role.EXCEPT) or Role.END in after:
        return False
    empty = {*LIGHT, *TAKING, Role.PRAISE, *NEGATIONS, Role.VERDICT}
    if is_advised(parts, remedy):
        outright = own not in (Role.HARM, Role.REACTION, Role.BLAME)
        return outright and before | after <= empty and Role.IF not in parts[remedy:cue]
    if own == Role.BLAME:
        return Role.PRONOUN in after and after <= empty
    itself = after <= empty or parts[skip(parts, cue, empty - {Role.PRONOUN})] == Role.PRONOUN
    has_subject = Role.PRONOUN in before or SENTENCE_ENDS.isdisjoint(parts[remedy:cue])
    if own == Role.HARM:
        return before <= empty and has_subject
    predicate = has_subject if own == Role.VERDICT else own == Role.NOT and Role.PRONOUN in before
    return before <= empty and (itself or predicate)


def _list_start(parts: Parts, last: int, limit: int) -> int:
    """Back over "a, b and" from the remedy after them. A comma alone makes no list."""
    start, joints = last, {Role.AND, Role.OR}
    while parts[start] == Role.REMEDY and limit - start < LONGEST:
        earlier = skip(parts, start, {Role.GAP, *JOINING}, -1)
        if parts[earlier] != Role.REMEDY or not joints.intersection(parts[earlier:start]):
            break
        start, joints = earlier, JOINING
    return min(start, limit)
