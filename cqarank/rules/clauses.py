"""Splitting questions into clauses. Each runs from one question word, its opener, to the next."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise
from typing import NamedTuple

from cqarank.rules.matching import Matcher
from cqarank.rules.patterns import phrases_of

SENTENCE_START = "^^"
"""The start of a sentence opens a clause too, as in a title.

It is the only opener in a language that has no listed question words.
"""
NO_OPENER = ""
"""Marks a phrase whose question word is joined to the next word, or comes last."""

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

VAGUE_OPENERS = ("what", "whether", "how", "want")
"""Unlike "why" or "where", these need a further word, the cue, to show a question's type."""

_OPENER_WORDS, _MOST_WORDS = 3, 10
_TRAILING = phrases_of("ايه | ايش | ازاي | امتى | فين | كام")
"""The dialects put these after the word that they ask about."""
_JOINED = re.compile("[وف]?(?:ما|م(?=ال))(...+)")
"""Arabic's "what" is often typed as one word with the next."""

_Found = tuple[str, int, int, int]
"""The opener, start, body and end of a `Clause`."""


class Clause(NamedTuple):
    """A clause of one text. `start`, `body` and `end` are indexes into `words`."""

    row: int
    opener: str
    """The name of a family, `SENTENCE_START` or `NO_OPENER`."""
    start: int
    body: int
    """Where the words after the opener begin."""
    end: int
    words: list[str]
    """The words of the whole text."""

    @property
    def text(self) -> str:
        return " ".join(self.words[self.start : self.end])


def clauses_of(matcher: Matcher, language: str) -> list[Clause]:
    """The clauses of those of the matcher's texts that are in this language."""
    families = {
        phrase: name
        for name, entry in OPENERS.get(language, {}).items()
        for phrase in phrases_of(entry)
    }
    tokens, known = matcher.words, set(matcher.words.folded)
    joined = {word for word in known if (parts := _JOINED.fullmatch(word)) and parts[1] in known}
    written, folded = tokens.lists(), tokens.rename(tokens.folded).lists()
    clauses = []
    for first, last in pairwise(matcher.edges.tolist()):
        if matcher.languages[row := int(tokens.rows[first])] == language:
            offset = int(tokens.offsets[row])
            sentence = range(first - offset, last - offset)
            found = _opened(folded[row], sentence, families), _whole(folded[row], sentence, joined)
            clauses += [Clause(row, *each, written[row]) for each in chain(*found)]
    return clauses


def _opened(
    words: list[str], sentence: range, families: Mapping[tuple[str, ...], str]
) -> Iterator[_Found]:
    """The clauses of a sentence that begin at its start or at an opener."""
    openings = [(SENTENCE_START, sentence.start, sentence.start)]
    for place in sentence:
        if place >= openings[-1][2]:
            for end in range(min(place + _OPENER_WORDS, sentence.stop), place, -1):
                if family := families.get(tuple(words[place:end])):
                    openings.append((family, place, end))
                    break
    ends = [start for _, start, _ in openings[1:]] + [sentence.stop]
    for (opener, start, body), end in zip(openings, ends, strict=True):
        if end > start:
            yield opener, start, body, min(end, body + _MOST_WORDS)


def _whole(words: list[str], sentence: range, joined: set[str]) -> Iterator[_Found]:
    """The phrases of a sentence that have their question word inside them."""
    for place in sentence:
        if words[place] in joined:
            yield NO_OPENER, place, place, place + 1
        elif place > sentence.start and (words[place],) in _TRAILING:
            yield NO_OPENER, place - 1, place - 1, place + 1
