"""A question as the items that it mentions, and the values that it gives them."""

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
from cqarank.terminology.conflicts.values import Value, ValueMention
from cqarank.terminology.opposites import SAME

_NEIGHBOURS = 3
"""A value applies to this many items on each side of it, within its sentence."""


class Item(NamedTuple):
    """A term, or a content word outside any term."""

    start: int
    """In tokens, from the start of its text."""
    end: int
    meaning: Meaning
    negated: bool = False
    names_site: bool = False
    """Whether the wording names its body part, as "knee pain" does and "dandruff" does not."""


class Claim(NamedTuple):
    """A value, with the topic that it applies to."""

    start: int
    end: int
    value: Value
    topic: Keys
    is_free: bool
    """Whether it can conflict with a value that has a different topic."""
    is_preposition: bool = False
    """Whether a word such as "from" or "with" gives it. Paraphrases often change those."""


class Question:
    def __init__(
        self,
        text: str,
        words: list[str],
        sentences: list[int],
        items: list[Item],
        stated: list[ValueMention],
        meanings: Meanings,
    ) -> None:
        """`words` are folded, and `sentences` has the number of each one's sentence."""
        self.text, self.words, self.meanings = text, words, meanings
        self._sentences, self._mentioned, self._stated = sentences, items, stated
        self._claims: dict[str, list[Claim]] = {}
        # A broader concept is no separate item: "painkiller" adds nothing to "ibuprofen". Of
        # several mentions of one concept, an affirmed one is kept.
        distinct: dict[Hashable, Item] = {}
        broader: set[Hashable] = set()
        self.covers: set[Hashable] = set()
        for item in items:
            meaning = item.meaning
            if meaning.key not in distinct or distinct[meaning.key].negated:
                distinct[meaning.key] = item
            self.covers |= meaning.covers
            if meaning.hypernyms:
                broader |= meaning.hypernyms - meaning.senses
        self.items = [item for key, item in distinct.items() if key not in broader]
        self.terms = [item for item in self.items if item.meaning.category]
        self.senses = NO_KEYS.union(*[item.meaning.senses for item in self.items])

    def has(self, meaning: Meaning) -> bool:
        """Whether the question mentions this meaning, a narrower one or a broader one."""
        return not (
            meaning.senses.isdisjoint(self.covers) and meaning.hypernyms.isdisjoint(self.senses)
        )

    @cached_property
    def proper_nouns(self) -> set[str]:
        """The proper nouns.

        Other languages than English get none, as German capitalises all nouns.
        """
        return set() if self.meanings.language else proper_nouns(self.text)

    @cached_property
    def roles(self) -> set[str]:
        implied = {value.role for item in self._mentioned for value in item.meaning.values}
        return implied.union([each.value.role for each in self._stated]) - {SAME}

    def claims(self, role: str) -> list[Claim]:
        """The claims for a role.

        Of two that overlap, as "child" and "10 months old" do, only the narrower is kept.
        """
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
        """Whether a number touches an item, as in "250 mg".

        A lone one, as in "it is 11", does not.
        """
        return any(item.end == start or item.start == end for item in self._mentioned)

    def _is_denied(self, start: int, end: int) -> bool:
        return any(t.negated and t.start <= start and end <= t.end for t in self._mentioned)

    def _topic(self, start: int, end: int) -> Keys:
        near = [t for t in self._mentioned if self._sentences[t.start] == self._sentences[start]]
        before = [item for item in near if item.end <= start][-_NEIGHBOURS:]
        after = [item for item in near if item.start >= end][:_NEIGHBOURS]
        within = [item for item in near if item.start < end and start < item.end]
        return NO_KEYS.union(*[item.meaning.topic for item in before + within + after])
