"""Finding the values of a table of opposites in texts."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cqarank.terminology.lexicon import Lexicon, Opposites
from cqarank.terminology.names import NameFinder
from cqarank.terminology.opposites import IGNORE, SAME, WILDCARD, range_of
from cqarank.terminology.tagger import without_overlaps
from cqarank.text.normalise import normalise
from cqarank.text.tokens import Tokens

_SHORTEST_STEM = 4


class Value(NamedTuple):
    """A range on the scale of a role. Two values conflict if their ranges do not overlap.

    A value that is not numeric, such as "high", gets a range that no other value shares.
    """

    role: str
    low: float
    high: float

    def overlaps(self, other: "Value") -> bool:
        return self.low < other.high and other.low < self.high

    def is_wider(self, other: "Value") -> bool:
        """Whether it says the same less exactly, as "child" does of "3 years old"."""
        return self.overlaps(other) and self.high - self.low > other.high - other.low


class ValueMention(NamedTuple):
    """A place where a text states a value."""

    start: int
    """In tokens, from the start of its text."""
    end: int
    value: Value
    bound: str = ""
    """For a name with a wildcard, what stood in its place: "tension" after "hyper"."""


class ValueFinder:
    """Finds the names of a table of opposites in texts."""

    def __init__(self, opposites: Opposites) -> None:
        meanings: dict[str, list[tuple[Value, bool]]] = defaultdict(list)
        self._prefixes: dict[str, list[Value]] = defaultdict(list)
        rows = zip(opposites.roles, opposites.values, opposites.names, strict=True)
        for number, (role, written, names) in enumerate(rows):
            value = Value(role, *(range_of(written) or (-number - 1, -number)))
            for name in names.lower().split("|"):
                stem = name.removesuffix(WILDCARD)
                if stem == name or stem[-1].isspace():
                    meanings[stem.strip()].append((value, stem != name))
                else:
                    self._prefixes[normalise(stem)].append(value)
        self._any_prefix = tuple(self._prefixes)
        self.finder = NameFinder(list(meanings))
        self._named, self._meanings = dict(meanings), list(meanings.values())
        self._hides = np.array(
            [any(value.role != SAME for value, _ in each) for each in self._meanings], dtype=bool
        )

    def values_of(self, name: str) -> list[Value]:
        return [value for value, _ in self._named.get(name, [])]

    def find(self, words: Tokens) -> list[list[ValueMention]]:
        """The values that each text states.

        Of overlapping names the longest wins, but synonym rows (role `SAME`) always count and hide
        nothing.
        """
        stated: list[list[ValueMention]] = [[] for _ in range(len(words))]
        found = self.finder.find(words)
        winning = np.zeros(len(found.names), dtype=bool)
        winning[without_overlaps(found, self._hides[found.names])] = True
        rows = words.rows[found.starts]
        starts, afterwards = found.starts - words.offsets[rows], found.starts + found.lengths
        following = np.append(words.ids, -1)[afterwards]
        following[afterwards == words.offsets[rows + 1]] = -1
        columns = (rows, starts, starts + found.lengths, found.names, winning, following)
        for row, start, end, name, wins, after in zip(*(c.tolist() for c in columns), strict=True):
            for value, is_bound in self._meanings[name]:
                if value.role == IGNORE or not (wins or value.role == SAME):
                    continue
                if not is_bound:
                    stated[row].append(ValueMention(start, end, value))
                elif after >= 0:
                    stated[row].append(ValueMention(start, end + 1, value, words.folded[after]))
        self._add_prefixes(words, stated)
        return stated

    def _add_prefixes(self, words: Tokens, stated: list[list[ValueMention]]) -> None:
        prefixed = np.array([word.startswith(self._any_prefix) for word in words.folded], bool)
        for place in np.flatnonzero(prefixed[words.ids]).tolist():
            word, row = words.folded[words.ids[place]], int(words.rows[place])
            start = place - int(words.offsets[row])
            for prefix, values in self._prefixes.items():
                if word.startswith(prefix) and len(rest := word[len(prefix) :]) >= _SHORTEST_STEM:
                    stated[row] += [ValueMention(start, start + 1, value, rest) for value in values]


@lru_cache(maxsize=4)
def value_finder_for(lexicon: Lexicon) -> ValueFinder:
    return ValueFinder(lexicon.opposites)
