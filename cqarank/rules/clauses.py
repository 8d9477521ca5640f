"""The clauses in which a text asks: each runs from a question word to the next one."""

from itertools import pairwise
from typing import NamedTuple

from cqarank.rules.matching import Matcher
from cqarank.rules.patterns import phrases_of

SENTENCE_START = "^^"
"""Opens a clause too, as in a title. A language without listed question words has no other."""

OPENERS = {
    "ar": {
        "what": "ما | ما هو | ما هي | ماهو | ماهي | ماذا | ما الذي | ايش | شو | وش | شنو | ايه",
        "whether": "هل | واش",
        "how": "كيف | كيفية | ازاي | شلون | كيفاش",
        "how_much": "كم | كام | قديش | شحال",
        "when": "متى | امتى | شوكت",
        "where": "أين | وين | فين",
        "why": "لماذا | ليش | علاش",
        "want": "أريد | أرجو | أرجوا | أود | الرجاء | أبغى | بدي | عايز | عايزة | محتاج | محتاجة",
    },
    "en": {
        "what": "what | what is | what are | what s | which",
        "whether": "can | could | does | do | is | are | should | will | would",
        "how": "how",
        "when": "when",
        "where": "where",
        "why": "why",
        "want": "i want | i need | i would like | looking for | please",
    },
}
"""Question words, in families whose members ask alike."""

_MOST_WORDS = 10


class Clause(NamedTuple):
    """Its places count the words of its text."""

    row: int
    opener: str
    """The name of a family, or `SENTENCE_START`."""
    start: int
    body: int
    """Where the words after the opener begin."""
    end: int


def clauses_of(matcher: Matcher, language: str) -> list[Clause]:
    """Those of the matcher's texts that are in the language."""
    families = {
        phrase: name
        for name, entry in OPENERS.get(language, {}).items()
        for phrase in phrases_of(entry)
    }
    longest, firsts = max(map(len, families), default=0), {phrase[0] for phrase in families}
    words = [matcher.words.folded[number] for number in matcher.words.ids.tolist()]
    offsets, rows = matcher.words.offsets.tolist(), matcher.words.rows.tolist()
    clauses = []
    for first, last in pairwise(matcher.edges.tolist()):
        if matcher.languages[row := rows[first]] != language:
            continue
        openings = [(SENTENCE_START, first, first)]
        for place in range(first, last):
            if words[place] in firsts and place >= openings[-1][2]:
                ends = range(min(place + longest, last), place, -1)
                if end := next((e for e in ends if tuple(words[place:e]) in families), None):
                    openings.append((families[tuple(words[place:end])], place, end))
        for (opener, start, body), (_, end, _) in pairwise([*openings, ("", last, last)]):
            if end > start:
                places = start, body, min(end, body + _MOST_WORDS)
                clauses.append(Clause(row, opener, *(each - offsets[row] for each in places)))
    return clauses
