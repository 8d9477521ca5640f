"""A question as the things that it speaks of, and the values that it gives them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cqarank.arrays import spans
from cqarank.terminology.conflicts.meanings import (
    NO_KEYS,
    Keys,
    Meaning,
    Meanings,
    compacted,
    meanings_of,
    stems_of,
)
from cqarank.terminology.conflicts.values import Stated, Value, may_count, numbers_in
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.opposites import SAME
from cqarank.terminology.tagger import Mentions
from cqarank.text import pauses
from cqarank.text.linguistic.filler import in_formula
from cqarank.text.tokens import Tokens
from cqarank.threads import Language

_NEIGHBOURS = 3
"""A value speaks of this many things on each side of it, within its sentence."""


class Thing(NamedTuple):
    """A term, or a content word outside any term."""

    start: int
    """In tokens, from the start of its text."""
    end: int
    meaning: Meaning
    negated: bool = False


class Claim(NamedTuple):
    """A value, and what has it."""

    start: int
    end: int
    value: Value
    topic: Keys
    is_free: bool
    """Whether it counts even where the other text's value has another topic."""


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
        self.senses = NO_KEYS.union(*[thing.meaning.senses for thing in self.things])

    def has(self, meaning: Meaning) -> bool:
        """Whether it speaks of that, of a kind of it, or of what it is a kind of."""
        return not (meaning.senses.isdisjoint(self.covers) and meaning.kin.isdisjoint(self.senses))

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

    @cached_property
    def _claims(self) -> dict[str, list[Claim]]:
        return {}

    def _all_claims(self, role: str) -> Iterator[Claim]:
        for start, end, value, bound in self._stated:
            if value.role != role or self._is_denied(start, end):
                continue
            topic = frozenset([f"*{bound}"]) if bound else self._topic(start, end)
            yield Claim(start, end, value, topic, not bound)
        for start, end, meaning, negated in self._mentioned:
            for value in meaning.values:
                written = (s.value for s in self._stated if s.start < end and start < s.end)
                if value.role == role and not negated and value not in written:
                    yield Claim(start, end, value, meaning.topic, False)

    def _is_denied(self, start: int, end: int) -> bool:
        return any(t.negated and t.start <= start and end <= t.end for t in self._mentioned)

    def _topic(self, start: int, end: int) -> Keys:
        near = [t for t in self._mentioned if self._sentences[t.start] == self._sentences[start]]
        before = [thing for thing in near if thing.end <= start][-_NEIGHBOURS:]
        after = [thing for thing in near if thing.start >= end][:_NEIGHBOURS]
        within = [thing for thing in near if thing.start < end and start < thing.end]
        return NO_KEYS.union(*[thing.meaning.topic for thing in before + within + after])


def read_questions(
    texts: list[str], words: Tokens, mentions: Mentions, lexicon: Lexicon, language: Language | None
) -> list[Question]:
    """`words` and `mentions` are the texts', as `tokenise` and `tag` give them."""
    words, meanings = compacted(words), meanings_of(lexicon)
    meanings.meet(mentions.concepts.tolist())
    terms: dict[int, list[Thing]] = defaultdict(list)
    plain = ~in_formula(words)
    for row, start, length, concept, negated in zip(*(c.tolist() for c in mentions), strict=True):
        terms[row].append(Thing(start, start + length, meanings[concept], negated))
    plain[spans(words.offsets[mentions.rows] + mentions.starts, mentions.lengths)] = False
    of_word = [_word(stem) if stem else None for stem in stems_of(words.vocabulary, language)]
    counting = np.array(list(map(may_count, words.folded)), dtype=bool)[words.ids]
    has_number = np.bincount(words.rows, counting, len(words)).tolist()
    ids, is_plain, bounds = words.ids.tolist(), plain.tolist(), words.offsets.tolist()
    sentences = np.cumsum(words.pauses_before & pauses.SENTENCE > 0).tolist()
    questions = []
    for row, stated in enumerate(meanings.value_finder.find(words)):
        own = slice(bounds[row], bounds[row + 1])
        folded = [words.folded[word] for word in ids[own]]
        if has_number[row]:
            stated.extend(list(numbers_in(folded, stated)))
        loose = [of_word[w] if p else None for w, p in zip(ids[own], is_plain[own], strict=True)]
        for start, end, value, bound in stated:
            for place in range(start, start + 1 if bound else end):
                if meaning := loose[place]:
                    loose[place] = _word(meaning.key, *meaning.senses, value)
        things = [Thing(n, n + 1, meaning) for n, meaning in enumerate(loose) if meaning]
        things = sorted(things + terms[row]) if row in terms else things
        questions.append(Question(texts[row], folded, sentences[own], things, stated, meanings))
    return questions


def _word(stem: int | str, *others: Hashable) -> Meaning:
    """`others` are the values that it names, by which "raised" is the same as "high"."""
    senses = frozenset([stem, *others])
    return Meaning(stem, senses, senses, senses)
