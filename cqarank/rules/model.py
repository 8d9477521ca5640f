"""A loaded rule set."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from cqarank.arrays import Bools
from cqarank.storage.cache import ContentKeyed, content_key
from cqarank.terminology.lexicon import UNCLASSIFIED, Lexicon
from cqarank.text.phrases import PhraseFinder

LANGUAGES = ("ar", "en")
NUMBER = "number"
"""A pattern may use this like a category. It matches a token of digits."""

Phrases = frozenset[tuple[str, ...]]
Side = Literal["question", "answer"]


class Step(NamedTuple):
    """One part of a pattern."""

    kind: Literal["words", "gap", "^", "$", "^^", "$$", "(", ")"]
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
    """The name of the value that an answer rule extracts."""
    examples: tuple[Example, ...]
    file: str
    line: int

    def may_fire(self, present: set[tuple[str, ...]]) -> bool:
        """A quick test: the rule cannot fire if a required word list has no phrase in `present`."""
        listed = (step for step in self.steps if step.required and not step.categories)
        return not any(step.phrases.isdisjoint(present) for step in listed)


@dataclass(frozen=True)
class QuestionType:
    name: str
    language: str
    about: str
    slots: dict[str, tuple[str, ...]]
    """Each slot's categories. The first slot also takes terms that have none."""
    hypotheses: tuple[str, ...]
    """Templates for how a good answer begins, with slots in braces."""

    def slot_for(self, category: str) -> str | None:
        fitting = (name for name, held in self.slots.items() if category in (*held, UNCLASSIFIED))
        return next(fitting, None)


@dataclass(frozen=True, eq=False)
class RuleSet(ContentKeyed):
    types: dict[tuple[str, str], QuestionType]
    """The types, by language and name."""
    rules: list[Rule]
    lexicon: Lexicon
    files: dict[str, str]
    """The text of each file that it was loaded from."""

    @cached_property
    def key(self) -> str:
        """A hash of the files and the lexicon."""
        return content_key(self.lexicon.key, *chain(*self.files.items()))

    @cached_property
    def type_names(self) -> list[str]:
        return sorted({name for _, name in self.types})

    @cached_property
    def membership(self) -> Bools:
        """Which type each rule belongs to, as an array of types x rules."""
        own = np.array([rule.type for rule in self.rules], dtype=str)
        return np.asarray(np.array(self.type_names, dtype=str)[:, None] == own)

    def slot_concepts(self, type_name: str) -> Bools:
        """Which concepts can fill a slot of the type, in either language."""
        kinds = [kind for kind in self.types.values() if kind.name == type_name]
        held = {category for kind in kinds for slot in kind.slots.values() for category in slot}
        return self.lexicon.of_category(UNCLASSIFIED, *sorted(held))

    @cached_property
    def phrases(self) -> list[tuple[str, ...]]:
        """The distinct phrases of all the rules."""
        return list(frozenset().union(*self._phrase_sets))

    @cached_property
    def finder(self) -> PhraseFinder:
        return PhraseFinder(self.phrases)

    @cached_property
    def masks(self) -> dict[Phrases, Bools]:
        """For each set of phrases in a rule, which of `phrases` it holds."""
        numbers = {phrase: number for number, phrase in enumerate(self.phrases)}
        masks = {phrases: np.zeros(len(numbers), bool) for phrases in self._phrase_sets}
        for phrases, mask in masks.items():
            mask[[numbers[phrase] for phrase in phrases]] = True
        return masks

    @cached_property
    def _phrase_sets(self) -> set[Phrases]:
        in_steps = {step.phrases for rule in self.rules for step in rule.steps}
        return in_steps | {rule.noise for rule in self.rules}
