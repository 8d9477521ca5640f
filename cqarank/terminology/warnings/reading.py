"""What answers warn against: what they forbid, refuse, call harmful or useless, or blame.

This is wider than negation, since it is better to miss a drug than to offer one that an answer
forbids. No list holds every way to warn, so a remedy also needs some sign that it is advised.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.terminology.files import with_shipped_warnings
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import find_terms_and_cues
from cqarank.terminology.warnings import patterns
from cqarank.terminology.warnings.roles import roles
from cqarank.text.tokens import Tokens


class Support(IntEnum):
    """How strongly an answer recommends a remedy."""

    NONE = 0
    NAMED = 1  # "Perhaps aspirin."
    USED = 2  # "taking aspirin", "aspirin helps"
    ADVISED = 3  # "take aspirin", "aspirin is prescribed"


class Warnings(NamedTuple):
    """What answers say of each token, as parallel arrays."""

    denied: Bools
    """Whether the token may be in the scope of a negation."""
    against: Bools
    """Whether the token may be in the scope of any warning, negations included."""
    support: Ints
    """The `Support` for a remedy that no warning reaches."""


def read_warnings(words: Tokens, lexicon: Lexicon) -> Warnings:
    """Where the texts of `words` deny, warn against or advise the terms of `lexicon`."""
    lexicon = with_shipped_warnings(lexicon)
    named = find_terms_and_cues(words, lexicon)
    kinds, of_token = roles(words, named, lexicon)
    parts = bytearray(kinds.tobytes())
    for pattern, letters in patterns.CONTEXT_RULES:
        for match in _matches(pattern, parts):
            for group, letter in enumerate(letters, 2):
                parts[slice(*match.span(group))] = letter.encode() * len(match[group])
    denied, forbidden = _marked(parts, *patterns.DENIED), _marked(parts, *patterns.FORBIDDEN)
    doubted = _marked(parts, *patterns.DOUBTED)
    # If an answer forbids a remedy or its class once, every other mention of it is in doubt too.
    places, texts = of_token[named.starts], words.rows[named.starts] << 32
    firm = (forbidden & (kinds == ord("R")) & ~_marked(parts, patterns.CONDITION))[places]
    for concepts in (named.concepts, lexicon.broader[named.concepts]):
        doubted[places] |= np.isin(texts | concepts, (texts | named.concepts)[firm])
    against = denied | forbidden | _marked(parts, *patterns.WARNED)
    against |= doubted & ~_marked(parts, patterns.PLAIN_ADVICE)
    return Warnings(denied[of_token], against[of_token], _support(parts, against)[of_token])


def _support(parts: bytearray, against: Bools) -> Ints:
    letters = np.frombuffer(parts, np.uint8)
    letters[against & np.isin(letters, [*b"aTuhs"])] = ord("g")  # "Do not take" advises nothing.
    support = np.zeros(len(parts), dtype=np.int8)
    for level, signs in enumerate((patterns.NAMED, patterns.USED, patterns.ADVISED), Support.NAMED):
        support[_marked(parts, *signs)] = level
    support[_marked(parts, *patterns.AFTER_WARNING) & ~_marked(parts, patterns.OWN_VERB)] = 0
    support[letters != ord("R")] = 0
    return support


def _matches(pattern: str, parts: bytearray) -> Iterator[re.Match[bytes]]:
    """Find a match at every position, including overlapping ones. Group 1 is the whole match."""
    return re.finditer(f"(?=({pattern}))".encode(), bytes(parts))


def _marked(parts: bytearray, *shapes: str) -> Bools:
    marks = np.zeros(len(parts), dtype=bool)
    for pattern in shapes:
        for match in _matches(pattern, parts):
            marks[slice(*match.span(match.re.groups))] = True
    return marks
