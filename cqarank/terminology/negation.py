"""How far a negation reaches: a small automaton that starts at every cue at once."""

from collections.abc import Mapping

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.terminology.affixes import CONJUNCTION
from cqarank.terminology.clauses import Kind, Named, clauses
from cqarank.terminology.lexicon import NEGATION, NEGATION_CHAIN, NEGATION_GAP, Lexicon
from cqarank.text.tokens import Tokens

Moves = Mapping[str, Mapping[Kind, str]]
"""For each state, the state that each kind of part leads to. Any other part ends the scope."""

_LONGEST_SCOPE = 100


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
_LOOSENED = _to("loose", *_UNLISTED, Kind.LINK)
_PAUSED = {Kind.COMMA: "aside opens", Kind.PHRASE: "whom"}
_IN_ASIDE = [kind for kind in Kind if kind not in (Kind.STOP, Kind.LINE, Kind.LIST)]
_PREPOSITIONS = (Kind.LINK, Kind.PHRASE)
_SUBJECT = {
    **_to("subject", *_UNLISTED, *_PREPOSITIONS, Kind.GAP, Kind.VERB, Kind.PLACE),
    **_to("last", Kind.TERM, Kind.LISTED, Kind.SUBJECT),
    Kind.BRACKET: "bracketed",
}
_WIDER: Moves = {
    **_MOVES,
    "not": {**_MOVES["not"], **_LOOSENED, **_PAUSED, Kind.AND: "loose"},
    "no": {**_MOVES["open"], **_LOOSENED},
    "open": {**_MOVES["open"], **_LOOSENED, **_PAUSED},
    "loose": {**_OPENING, **_to("loose", *_UNLISTED, Kind.LINK, Kind.GAP, Kind.OR)}
    | {Kind.COMMA: "comma", Kind.AND: "comma", Kind.SUBJECT: "out", Kind.BRACKET: "term"},
    "whom": {**_LOOSENED, **_to("loose", *_TERMS), Kind.GAP: "open", Kind.PHRASE: "whom"},
    "term": {**_MOVES["term"], Kind.LINK: "loose", Kind.BRACKET: "term"},
    "item": {**_MOVES["item"], Kind.BRACKET: "term"},
    "trailing": {**_MOVES["trailing"], Kind.BRACKET: "term"},
    # "Do not, whatever happens, take": a cue that has met no object yet waits out an aside.
    "aside opens": _to("aside", Kind.END, Kind.NOT, *_UNLISTED, *_PREPOSITIONS)
    | {**_to("term", *_OBJECTS), Kind.GAP: "aside or advice"},
    "aside or advice": _to("aside", *_UNLISTED),
    "aside": {**_to("aside", *_IN_ASIDE), **_to("resumed", Kind.COMMA, Kind.BRACKET)},
    "resumed": {**_to("term", *_OBJECTS), Kind.GAP: "loose"},
    # A cue that follows its term may also come first: "unsafe for you to take".
    "ahead": {**_to("ahead", *_UNLISTED, Kind.LINK), **_to("term", *_OBJECTS)}
    | {Kind.GAP: "loose", Kind.PHRASE: "whom"},
    # Backwards, over the whole subject: "aspirin for a headache, however, is dangerous".
    "after": {**_SUBJECT, **_to("after", Kind.GAP, Kind.COLON), **_to("out", *_PREPOSITIONS)}
    | {Kind.VERB: "verb"},
    "verb": {**_SUBJECT, Kind.VERB: "verb", Kind.COMMA: "aside before"},
    "subject": _SUBJECT,
    "aside before": {**_to("aside before", *_IN_ASIDE), Kind.COMMA: "subject"},
    "bracketed": {**_to("bracketed", *_IN_ASIDE), Kind.COMMA: "subject"},
    "last": {**_MOVES["last"], **_to("subject", *_PREPOSITIONS), Kind.GAP: "governed"},
    "governed": _to("subject", *_PREPOSITIONS),
}
_STATES = ["out", *_WIDER]
_DENYING = np.isin(_STATES, ("term", "lined", "last", "earlier"))
_BACKWARDS = np.isin(
    _STATES,
    (
        *("after", "place", "last", "joined", "earlier"),
        *("verb", "subject", "aside before", "bracketed", "governed"),
    ),
)
_ASIDE = np.isin(_STATES, ("aside", "aside before"))

_STARTS = [(Kind.NOT, "not"), (Kind.NO, "open"), (Kind.AFTER, "after")]
_WIDER_STARTS = [
    *[(Kind.NOT, "not"), (Kind.NO, "no"), (Kind.WARNING, "open")],
    *[(Kind.AFTER, "after"), (Kind.AFTER, "ahead")],
]


def _table(moves: Moves) -> Ints:
    rows = [[moves.get(state, {}).get(kind, "out") for kind in Kind] for state in _STATES]
    return np.array([[_STATES.index(state) for state in row] for row in rows], dtype=np.int8)


_TABLE, _WIDER_TABLE = _table(_MOVES), _table(_WIDER)


def negated(words: Tokens, named: Named, lexicon: Lexicon) -> Bools:
    """Which of the named terms the texts deny."""
    if not lexicon.reads_punctuation:
        return _negated_in_format_1(words, named, lexicon)
    kinds, of_token = clauses(words, named, lexicon, warnings=False)
    states = _walk(kinds, _TABLE, _STARTS)[of_token[named.starts]]
    # A test that is negative was still done.
    result = _BACKWARDS[states] & lexicon.of_category("test")[named.concepts]
    return np.asarray(_DENYING[states] & ~result)


def warned_against(words: Tokens, named: Named, lexicon: Lexicon) -> Bools:
    """Which tokens a negation or a warning may reach.

    Wider than `negated`: to miss a drug is better than to offer one that an answer forbids.
    """
    kinds, of_token = clauses(words, named, lexicon, warnings=True)
    return np.asarray(_walk(kinds, _WIDER_TABLE, _WIDER_STARTS)[of_token] > 0)


def _walk(kinds: Ints, table: Ints, starts: list[tuple[Kind, str]]) -> Ints:
    """The state in which a scope leaves each part, or 0 where none reaches it."""
    cues = [np.flatnonzero(kinds == kind) for kind, _ in starts]
    places = np.concatenate(cues)
    states: Ints = np.repeat([_STATES.index(state) for _, state in starts], list(map(len, cues)))
    reached = np.zeros(len(kinds), dtype=np.int8)
    for _ in range(_LONGEST_SCOPE):
        if not len(places):
            break
        places = places + np.where(_BACKWARDS[states], -1, 1)
        states = table[states, kinds[places]]
        places, states = places[states > 0], states[states > 0]
        marks = ~_ASIDE[states] & ~_DENYING[reached[places]]
        reached[places[marks]] = states[marks]
    return reached


def _negated_in_format_1(words: Tokens, named: Named, lexicon: Lexicon) -> Bools:
    """For saved models: over gap words to one term, and on through "or" to further ones."""
    starts, lengths, concepts, affixes = named
    cue, gap, chain = (
        lexicon.of_category(category)[concepts]
        for category in (NEGATION, NEGATION_GAP, NEGATION_CHAIN)
    )
    rows = words.rows[starts]
    adjacent = np.zeros(len(starts), dtype=bool)
    adjacent[1:] = (starts[1:] == (starts + lengths)[:-1]) & (rows[1:] == rows[:-1])
    after_term = np.roll(~(cue | gap | chain), 1)
    stops = ~adjacent | (affixes & CONJUNCTION > 0) | (after_term & ~chain)
    places = np.arange(len(concepts))
    last_cue = np.maximum.accumulate(np.where(cue, places, -1))
    return np.asarray(last_cue >= np.maximum.accumulate(np.where(stops, places, 0)))
