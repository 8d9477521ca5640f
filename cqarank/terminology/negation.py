"""How far a negation reaches: a small automaton that starts at every cue at once."""

from collections.abc import Mapping

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.terminology.clauses import Kind, TermsAndCues, clauses
from cqarank.terminology.lexicon import (
    NEGATION,
    NEGATION_AFTER,
    NEGATION_NOUN,
    NEGATION_PREFIX,
    Lexicon,
)
from cqarank.text.tokens import Tokens

Moves = Mapping[str, Mapping[Kind, str]]
"""For each state, the state that each kind of part leads to. Any other part ends the scope."""

_LONGEST_SCOPE = 100
_OPENING_CUES = (NEGATION, NEGATION_NOUN, NEGATION_PREFIX, NEGATION_AFTER)


def _to(state: str, *kinds: Kind) -> dict[Kind, str]:
    return dict.fromkeys(kinds, state)


_UNLISTED = (Kind.MODIFIER, Kind.HEAD)
_OBJECTS = (Kind.TERM, Kind.LISTED, Kind.PLACE)
_TERMS = (*_OBJECTS, Kind.SUBJECT)
_OPENING = {**_to("term", *_TERMS), Kind.GAP: "open", Kind.COLON: "comma", Kind.LIST: "line"}
_GOING_ON = {**_to("comma", Kind.COMMA, Kind.AND), Kind.OR: "open", Kind.PLACE: "site"}

_MOVES: Moves = {
    # After "not" comes a verb, and only a listed one passes the negation on.
    "not": _OPENING,
    "open": {**_OPENING, Kind.MODIFIER: "modified", Kind.HEAD: "head", Kind.OR: "open"},
    "modified": {**_OPENING, Kind.MODIFIER: "modified", Kind.OR: "open", Kind.COLON: "out"},
    "head": {Kind.OR: "open"},
    "term": {**_GOING_ON, **_to("term", Kind.TERM, Kind.LISTED), **_to("trailing", *_UNLISTED)}
    | {Kind.LINK: "link"},
    "trailing": {**_GOING_ON, **_to("trailed", *_UNLISTED), Kind.LINK: "link"},
    "trailed": _GOING_ON,
    # In "no pain in the chest or fever", the list goes on, but the chest is not denied.
    "link": {**_to("link", Kind.GAP, Kind.MODIFIER), Kind.PLACE: "site"},
    "site": {**_GOING_ON, **_to("trailed", *_UNLISTED)},
    # After a comma, a verb or a subject begins another clause.
    "comma": {**_to("term", *_OBJECTS), **_to("item", *_UNLISTED), Kind.OR: "open"}
    | {Kind.AND: "comma"},
    "item": {Kind.MODIFIER: "item", Kind.LISTED: "term", Kind.COMMA: "comma", Kind.OR: "open"},
    "line": {**_to("lined", *_OBJECTS), **_to("line", Kind.LINE, Kind.OR)},
    "lined": {**_to("line", Kind.LINE, Kind.COMMA, Kind.AND, Kind.OR), **_to("lined", *_UNLISTED)},
    # From a cue that follows its term, backwards. A comma counts once "and" or "or" shows a list.
    "after": {**_to("after", Kind.VERB, Kind.GAP, Kind.COLON), **_to("last", *_TERMS)}
    | {Kind.PLACE: "place"},
    "place": {Kind.GAP: "place", Kind.LINK: "after", **_to("last", Kind.TERM)},
    "last": _to("joined", Kind.AND, Kind.OR),
    "joined": {**_to("earlier", *_TERMS), Kind.COMMA: "joined"},
    "earlier": _to("joined", Kind.AND, Kind.OR, Kind.COMMA),
}
_STATES = ["out", *_MOVES]
_DENYING = np.isin(_STATES, ("term", "lined", "last", "earlier"))
_BACKWARDS = np.isin(_STATES, ("after", "place", "last", "joined", "earlier"))
_STARTS = [(Kind.NOT, "not"), (Kind.NO, "open"), (Kind.AFTER, "after")]
_TABLE = np.array(
    [[_STATES.index(_MOVES.get(state, {}).get(kind, "out")) for kind in Kind] for state in _STATES],
    dtype=np.int8,
)


def negated(words: Tokens, named: TermsAndCues, lexicon: Lexicon) -> Bools:
    """Which of the named terms the texts deny."""
    if not lexicon.of_category(*_OPENING_CUES)[named.concepts].any():
        return np.zeros(len(named.starts), dtype=bool)
    kinds, of_token = clauses(words, named, lexicon)
    states = _walk(kinds)[of_token[named.starts]]
    # "The test was negative" does not deny that the test was done.
    result = _BACKWARDS[states] & lexicon.of_category("test")[named.concepts]
    return np.asarray(_DENYING[states] & ~result)


def _walk(kinds: Ints) -> Ints:
    """For each part, the automaton's state after reading it, or 0 if no scope reaches it."""
    cues = [np.flatnonzero(kinds == kind) for kind, _ in _STARTS]
    places = np.concatenate(cues)
    states: Ints = np.repeat([_STATES.index(state) for _, state in _STARTS], list(map(len, cues)))
    reached = np.zeros(len(kinds), dtype=np.int8)
    for _ in range(_LONGEST_SCOPE):
        if not len(places):
            break
        places = places + np.where(_BACKWARDS[states], -1, 1)
        states = _TABLE[states, kinds[places]]
        places, states = places[states > 0], states[states > 0]
        marks = ~_DENYING[reached[places]]
        reached[places[marks]] = states[marks]
    return reached
