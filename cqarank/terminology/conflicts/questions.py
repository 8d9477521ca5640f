"""A question as the things that it speaks of, and the values that it gives them."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import NamedTuple

from cqarank.terminology.conflicts.meanings import (
    NO_KEYS,
    Keys,
    Meaning,
    Meanings,
)
from cqarank.terminology.conflicts.numbers import NUMERAL
from cqarank.terminology.conflicts.rare_words import proper_nouns
from cqarank.terminology.conflicts.values import Stated, Value
from cqarank.terminology.opposites import SAME

_NEIGHBOURS = 3
"""A value speaks of this many things on each side of it, within its sentence."""


class Thing(NamedTuple):
    """A term, or a content word outside any term."""

    start: int
    """In tokens, from the start of its text."""
    end: int
    meaning: Meaning
    negated: bool = False
    names_site: bool = False
    """Whether one of its words is its body part's, as in "knee pain" but not in "dandruff"."""


class Claim(NamedTuple):
    """A value, and what has it."""

    start: int
    end: int
    value: Value
    topic: Keys
    is_free: bool
    """Whether it counts even where the other text's value has another topic."""
    is_preposition: bool = False
    """As "from" and "with" are, which paraphrases change freely."""


class Question:
    def __init__(
        self,
        text: str,
        words: list[str],
        sentences: list[int],
        things: list[Thing],
        stated: list[Stated],
        meanings: Meanings,
    ) -> None:
        """`words` are folded, and `sentences` has the number of each one's sentence."""
        self.text, self.words, self.meanings = text, words, meanings
        self._sentences, self._mentioned, self._stated = sentences, things, stated
        self._claims: dict[str, list[Claim]] = {}
        # Beside "ibuprofen", "painkiller" is no second thing. An affirmed mention stands for all.
        distinct: dict[Hashable, Thing] = {}
        broader: set[Hashable] = set()
        self.covers: set[Hashable] = set()
        for thing in things:
            meaning = thing.meaning
            if meaning.key not in distinct or distinct[meaning.key].negated:
                distinct[meaning.key] = thing
            self.covers |= meaning.covers
            if meaning.kin:
                broader |= meaning.kin - meaning.senses
        self.things = [thing for key, thing in distinct.items() if key not in broader]
        self.terms = [thing for thing in self.things if thing.meaning.category]
        self.senses = NO_KEYS.union(*[thing.meaning.senses for thing in self.things])

    def has(self, meaning: Meaning) -> bool:
        """Whether it speaks of that, of a kind of it, or of what it is a kind of."""
        return not (meaning.senses.isdisjoint(self.covers) and meaning.kin.isdisjoint(self.senses))

    @cached_property
    def proper_nouns(self) -> set[str]:
        """Only in English, since German gives every noun a capital."""
        return set() if self.meanings.language else proper_nouns(self.text)

    @cached_property
    def roles(self) -> set[str]:
        implied = {value.role for thing in self._mentioned for value in thing.meaning.values}
        return implied.union([each.value.role for each in self._stated]) - {SAME}

    def claims(self, role: str) -> list[Claim]:
        """Of two values such as "child" and "10 months old", only the narrower."""
        if role not in self._claims:
            found = list(self._all_claims(role))
            values = {claim.value for claim in found}
            self._claims[role] = [c for c in found if not any(map(c.value.is_wider, values))]
        return self._claims[role]

    def _all_claims(self, role: str) -> Iterator[Claim]:
        for start, end, value, bound in self._stated:
            if value.role != role or self._is_denied(start, end):
                continue
            if role == NUMERAL and not self._qualifies(start, end):
                continue
            topic = frozenset([f"*{bound}"]) if bound else self._topic(start, end)
            yield Claim(start, end, value, topic, not bound, bool(bound) and end - start > 1)
        for start, end, meaning, negated, _ in self._mentioned:
            for value in meaning.values:
                if value.role == role and not negated and not self._states(role, start, end):
                    yield Claim(start, end, value, meaning.topic, False)

    def _states(self, role: str, start: int, end: int) -> bool:
        """Whether words in that span give the role a value, which overrules what a term implies."""
        within = (each for each in self._stated if each.start < end and start < each.end)
        return any(each.value.role == role and not each.bound for each in within)

    def _qualifies(self, start: int, end: int) -> bool:
        """Whether a number is part of a name, as in "250 mg". In "it is 11", it is a reading."""
        return any(thing.end == start or thing.start == end for thing in self._mentioned)

    def _is_denied(self, start: int, end: int) -> bool:
        return any(t.negated and t.start <= start and end <= t.end for t in self._mentioned)

    def _topic(self, start: int, end: int) -> Keys:
        near = [t for t in self._mentioned if self._sentences[t.start] == self._sentences[start]]
        before = [thing for thing in near if thing.end <= start][-_NEIGHBOURS:]
        after = [thing for thing in near if thing.start >= end][:_NEIGHBOURS]
        within = [thing for thing in near if thing.start < end and start < thing.end]
        return NO_KEYS.union(*[thing.meaning.topic for thing in before + within + after])
