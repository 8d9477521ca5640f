"""A loaded rule set."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from cqarank.arrays import Bools
from cqarank.terminology.lexicon import UNCLASSIFIED, Lexicon
from cqarank.text.phrases import PhraseFinder

LANGUAGES = ("ar", "en")
NUMBER = "number"
"""Stands where a category can, and matches a token of digits."""

Phrases = frozenset[tuple[str, ...]]
Side = Literal["question", "answer"]


class Step(NamedTuple):
    """One part of a pattern."""

    kind: Literal["words", "gap", "^", "$", "(", ")"]
    written: str
    phrases: Phrases = frozenset()
    categories: tuple[str, ...] = ()
    optional: bool = False
    reach: int = 0
    """The most words that a gap passes over."""

    @property
    def required(self) -> bool:
        return self.kind == "words" and not self.optional


class Example(NamedTuple):
    text: str
    must_match: bool
    line: int


@dataclass(frozen=True)
class Rule:
    id: str
    type: str
    language: str
    side: Side
    steps: tuple[Step, ...]
    noise: Phrases
    extracts: str
    """What an answer rule calls its value."""
    examples: tuple[Example, ...]
    file: str
    line: int


@dataclass(frozen=True)
class QuestionType:
    name: str
    language: str
    about: str
    slots: dict[str, tuple[str, ...]]
    """Each slot's categories. The first slot also takes terms that have none."""
    hypotheses: tuple[str, ...]
    """Openings of an answer, with slots in braces."""

    def slot_for(self, category: str) -> str | None:
        fitting = (name for name, held in self.slots.items() if category in (*held, UNCLASSIFIED))
        return next(fitting, None)


@dataclass(frozen=True, eq=False)
class RuleSet:
    types: dict[tuple[str, str], QuestionType]
    """By language and name."""
    rules: list[Rule]
    lexicon: Lexicon
    key: str
    """Equal for equal files and lexicons."""

    @cached_property
    def type_names(self) -> list[str]:
        return sorted({name for _, name in self.types})

    @cached_property
    def membership(self) -> Bools:
        """Types x rules."""
        return np.equal.outer(self.type_names, [rule.type for rule in self.rules])

    def slot_concepts(self, type_name: str) -> Bools:
        """Which concepts can fill a slot of the type, in either language."""
        kinds = [kind for kind in self.types.values() if kind.name == type_name]
        held = {category for kind in kinds for slot in kind.slots.values() for category in slot}
        return self.lexicon.of_category(UNCLASSIFIED, *sorted(held))

    @cached_property
    def finder(self) -> PhraseFinder:
        """Finds the phrases of all the rules at once."""
        return PhraseFinder(self._numbers)

    @cached_property
    def masks(self) -> dict[Phrases, Bools]:
        """For each set of phrases in a rule, which of the finder's phrases it holds."""
        masks = {phrases: np.zeros(len(self._numbers), bool) for phrases in self._phrase_sets}
        for phrases, mask in masks.items():
            mask[[self._numbers[phrase] for phrase in phrases]] = True
        return masks

    @cached_property
    def _phrase_sets(self) -> set[Phrases]:
        in_steps = {step.phrases for rule in self.rules for step in rule.steps}
        return in_steps | {rule.noise for rule in self.rules}

    @cached_property
    def _numbers(self) -> dict[tuple[str, ...], int]:
        return {phrase: n for n, phrase in enumerate(frozenset().union(*self._phrase_sets))}
