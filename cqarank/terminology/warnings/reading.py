"""What answers warn against: what they forbid, refuse, call harmful or useless, or blame.

Wider than negation, since to miss a drug is better than to offer one that an answer forbids.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.terminology.files import with_shipped_warnings
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import names_in
from cqarank.terminology.warnings.ahead import scope_ahead
from cqarank.terminology.warnings.behind import antecedent, subject
from cqarank.terminology.warnings.parts import (
    LIGHT,
    NEGATIONS,
    SENTENCE_ENDS,
    TAKING,
    Parts,
    clause_of,
    is_advised,
    is_conditional,
    skip,
)
from cqarank.terminology.warnings.roles import CUES, Role, roles
from cqarank.terminology.warnings.support import support
from cqarank.text.tokens import Tokens

_ROLES: Parts = [Role.GAP if role == Role.HINT else role for role in Role]
_APPROVAL = {Role.PRAISE, Role.ADVICE, Role.END}


class Warnings(NamedTuple):
    """An entry a token."""

    denied: Bools
    """Where a negation may reach."""
    against: Bools
    """Where any warning may."""
    support: Ints
    """The `Support` for a remedy that no warning reaches."""


def read_warnings(words: Tokens, lexicon: Lexicon) -> Warnings:
    lexicon = with_shipped_warnings(lexicon)
    named = names_in(words, lexicon)
    kinds, of_token = roles(words, named, lexicon)
    concepts = np.zeros(len(kinds), dtype=np.int64)
    concepts[of_token[named.starts]] = named.concepts
    found = [np.zeros(len(kinds), dtype) for dtype in (bool, bool, np.int8)]
    edges = np.append(of_token, len(kinds))[words.offsets].tolist()
    seen: dict[bytes, slice] = {}  # One answer is often a candidate for many queries.
    for start, end in pairwise(edges):
        # Each text is read alone, between the full stops that surround it.
        own = slice(start - 1, end)
        first = seen.setdefault(kinds[own].tobytes() + concepts[own].tobytes(), own)
        if first is own:
            marks = Warnings(*(each[own] for each in found))
            _read(kinds[own], concepts[own], lexicon, marks)
        else:
            for each in found:
                each[own] = each[first]
    return Warnings(*(each[of_token] for each in found))


def _read(kinds: Ints, concepts: Ints, lexicon: Lexicon, marks: Warnings) -> None:
    parts = [*map(_ROLES.__getitem__, kinds.tolist()), Role.STOP]
    _mark(parts, concepts, lexicon, marks)
    for place in np.flatnonzero(kinds == Role.HINT).tolist():
        parts[place] = Role.HINT
    for place in np.flatnonzero((kinds == Role.REMEDY) & ~marks.against).tolist():
        marks.support[place] = support(parts, marks.against, place)


def _mark(parts: Parts, concepts: Ints, lexicon: Lexicon, marks: Warnings) -> None:
    forbidden: set[int] = set()
    for cue in _live_cues(parts):
        for scope in _reach(parts, cue):
            marks.against[scope.start : scope.stop] = True
            if parts[cue] in NEGATIONS and scope.start > cue:
                marks.denied[scope.start : scope.stop] = True
            if _forbids(parts, cue):
                forbidden.update(concepts[_remedies(parts, scope)].tolist())
    for place in _remedies(parts, range(len(parts))):
        # What is forbidden once, itself or as a class, is offered elsewhere only by plain advice.
        suspect = forbidden & {concepts[place], lexicon.broader[concepts[place]]}
        if suspect or _lacks_approval(parts, place):
            marks.against[place] |= not is_advised(parts, place)


def _forbids(parts: Parts, cue: int) -> bool:
    """Whether a cue is sure enough to count for the whole answer."""
    of_taking = parts[cue] == Role.NOT and parts[skip(parts, cue, LIGHT)] in TAKING
    firm = of_taking or parts[cue] in (Role.AVOID, Role.VERDICT, Role.REACTION)
    return firm and not is_conditional(parts, cue)


def _lacks_approval(parts: Parts, remedy: int) -> bool:
    """Whether it is asked about, or said to be something, with no good word to follow.

    No list holds every way to refuse: "Steroids? Are you joking?", "ibuprofen is out".
    """
    clause = clause_of(parts, remedy)
    if parts[clause.stop] == Role.QUESTION:
        reply = set(parts[clause.stop : clause_of(parts, clause.stop).stop])
        return reply.isdisjoint(_APPROVAL) or not reply.isdisjoint({Role.REMEDY, *CUES})
    is_subject = parts[remedy + 1] == Role.VERB and LIGHT.issuperset(parts[clause.start : remedy])
    said = set(parts[remedy : clause.stop])
    return is_subject and Role.WORD in said and said.isdisjoint(_APPROVAL)


def _live_cues(parts: Parts) -> list[int]:
    """The cues that warn. The others, as in "do not stop", get the roles that they really have."""
    live: list[int] = []
    for cue in [place for place, part in enumerate(parts) if part in CUES]:
        own, following = parts[cue], skip(parts, cue, {Role.GAP, Role.LINK, Role.PERSON})
        if own in NEGATIONS and _cancels(parts, cue, following):
            parts[cue], parts[following] = Role.END, Role.PRAISE  # "not harmful"
        elif own == Role.NOT and parts[praise := skip(parts, cue, LIGHT)] == Role.PRAISE:
            parts[cue], parts[praise] = Role.VERDICT, Role.GAP
        elif own == Role.VERDICT and parts[cue + 1] == Role.COMPLAINT:
            parts[cue] = Role.WORD  # "a dangerous fever"
        elif own == Role.HARM and Role.PRAISE in parts[following : following + 2]:
            parts[cue] = Role.WORD  # "leads to better sleep"
        elif own == Role.EXCEPT and live and SENTENCE_ENDS.isdisjoint(parts[live[-1] : cue]):
            parts[cue] = Role.END  # "Anything except" forbids, and "no drug except" advises.
        if parts[cue] in CUES:
            live.append(cue)
    return live


def _cancels(parts: Parts, negation: int, following: int) -> bool:
    if parts[following] == Role.AVOID:
        # "No, stop" may lack its comma, and "if you do not stop" warns.
        return parts[negation] == Role.NOT and not is_conditional(parts, negation)
    return parts[following] in {Role.END, *CUES} - NEGATIONS


def _reach(parts: Parts, cue: int) -> list[range]:
    own = parts[cue]
    ahead, behind = scope_ahead(parts, cue), range(0)
    if own in (Role.VERDICT, Role.HARM, Role.REACTION, Role.NOT):
        behind = subject(parts, cue)
        # Advice outweighs a side effect, and a "not" that may belong to anything.
        relative = own == Role.HARM and Role.PRONOUN in parts[behind.start : cue]
        firm = own in (Role.VERDICT, Role.HARM) and not (relative or _remedies(parts, ahead))
        if not firm and any(is_advised(parts, each) for each in _remedies(parts, behind)):
            return [ahead]
    if _remedies(parts, ahead) or _remedies(parts, behind):
        return [ahead, behind]
    return [ahead, antecedent(parts, cue) or behind]


def _remedies(parts: Parts, scope: range) -> list[int]:
    return [place for place in scope if parts[place] == Role.REMEDY]
