"""The values that answers name: the answer rules' matches, and those that a classifier adds."""

from collections.abc import Iterator
from functools import cached_property
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from cqarank.arrays import Bools, Ints, look_up
from cqarank.rules.evidence import fired_in, matcher_for, types_of
from cqarank.rules.matching import CLOSE, OPEN
from cqarank.rules.model import Rule, RuleSet
from cqarank.rules.value_classifier import ValueClassifier
from cqarank.terminology.lexicon import NEGATION, UNCLASSIFIED
from cqarank.terminology.names import NameFinder
from cqarank.text.normalise import fold
from cqarank.threads import Threads

Method = Literal["rule", "classifier", "question"]

_CONVINCED = 0.5
# Wider than the tagger's scope: to miss a drug is better than to list one that is warned against.
_NEGATION_REACH = 3


class Slot(NamedTuple):
    type: str
    name: str


class Filler(NamedTuple):
    row: int
    start: int
    """In tokens, from the start of the pair's answer."""
    length: int
    slot: Slot
    concept: str | None
    key: str
    """Equal for fillers that say the same: the concept, or else the normalised words."""
    method: Method
    confidence: float
    """Half for a rule's match, plus half the classifier's. So, as in BIT, rules come first."""


class SlotFilling:
    def __init__(self, threads: Threads, rule_set: RuleSet) -> None:
        self._rule_set, self._matcher = rule_set, matcher_for(threads, rule_set, "answer")
        self._words, self._terms = self._matcher.words, self._matcher.mentions
        self._starts = self._words.offsets[self._terms.rows] + self._terms.starts
        self._asked = types_of(fired_in(threads, rule_set, "question"), rule_set)
        self._classifier = ValueClassifier(self._matcher, self._asked)

    def fillers(self) -> Iterator[Filler]:
        """Every value of every answer, slot by slot."""
        rules = self._rule_set.rules
        matches = dict(self._matcher.all_matches("answer"))
        slots: dict[Slot, list[int]] = {}
        for number, rule in enumerate(rules):
            if rule.extracts:
                slots.setdefault(Slot(rule.type, rule.extracts), []).append(number)
        for slot, numbers in slots.items():
            tables = [matches[number][:, [OPEN, CLOSE]] for number in numbers if number in matches]
            starts, ends = np.unique(np.vstack([np.zeros((0, 2), int), *tables]), axis=0).T
            own = self._starts << 32 | self._terms.lengths
            is_term, places = look_up(own, starts << 32 | ends - starts)
            categories = {each for number in numbers for each in _value_categories(rules[number])}
            yield from self._term_fillers(slot, np.isin(np.arange(len(own)), places), categories)
            wordings = ~is_term & (ends > starts)
            yield from self._wordings(slot, starts[wordings], ends[wordings])

    def _term_fillers(self, slot: Slot, matched: Bools, categories: set[str]) -> Iterator[Filler]:
        terms, lexicon = self._terms, self._rule_set.lexicon
        takes = lexicon.of_category(*sorted(categories))[terms.concepts]
        fitting = (takes | matched) & ~self._denied
        confidences = self._classifier.confidences(fitting, matched)
        other: Method = "classifier"
        if confidences is None:
            # With too little to learn from, a drug in a reply to "what treats it?" is a treatment.
            asked = self._asked[self._rule_set.type_names.index(slot.type), terms.rows]
            confidences, other = _CONVINCED * asked, "question"
        for place in np.flatnonzero(fitting & (matched | (confidences >= _CONVINCED))).tolist():
            row, start, length, number = (int(column[place]) for column in terms[:4])
            concept = lexicon.ids[number]
            confidence = float(matched[place] + confidences[place]) / 2
            method = "rule" if matched[place] else other
            yield Filler(row, start, length, slot, concept, concept, method, confidence)

    def _wordings(self, slot: Slot, starts: Ints, ends: Ints) -> Iterator[Filler]:
        """Values that are no term, such as doses and verdicts.

        A negation before one is part of it, also where its pattern has no place for that word.
        """
        words = self._words
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            row = int(words.rows[start])
            first = self._negations.get((row, start), start)
            key = fold(" ".join(words.vocabulary[word] for word in words.ids[first:end].tolist()))
            place = first - int(words.offsets[row])
            yield Filler(row, place, end - first, slot, None, key, "rule", 0.5)

    @cached_property
    def _negations(self) -> dict[tuple[int, int], int]:
        """The start of each negating phrase, by its row and its end."""
        lexicon = self._rule_set.lexicon
        names = "|".join(compress(lexicon.names, lexicon.of_category(NEGATION))).split("|")
        starts, lengths, *_ = NameFinder(names).find(self._words)
        ends = zip(self._words.rows[starts].tolist(), (starts + lengths).tolist(), strict=True)
        return dict(zip(ends, starts.tolist(), strict=True))

    @cached_property
    def _denied(self) -> Bools:
        near = [
            any((row, start - gap) in self._negations for gap in range(_NEGATION_REACH))
            for row, start in zip(self._terms.rows.tolist(), self._starts.tolist(), strict=True)
        ]
        return np.logical_or(self._terms.negated, near)


def _value_categories(rule: Rule) -> tuple[str, ...]:
    """Those of the rule's value, where that is one term and nothing more."""
    opening = [step.kind for step in rule.steps].index("(")
    value = rule.steps[opening + 1]
    whole = value.categories and rule.steps[opening + 2].kind == ")"
    return (*value.categories, UNCLASSIFIED) if whole else ()
