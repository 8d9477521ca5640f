"""Testing the rules on marks, which say that a question's type is right or wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Bools
from cqarank.errors import suggest
from cqarank.rules.matching import Matcher
from cqarank.rules.model import RuleSet
from cqarank.rules.reviews import MARKS_FILE, Mark
from cqarank.workflows.rules.folders import Failure


@dataclass(frozen=True)
class Tally:
    """Of the marked questions to which a rule gives its type, how many are right and wrong."""

    right: int
    wrong: int

    @property
    def precision(self) -> float:
        return self.right / (self.right + self.wrong)


def marked_precisions(rule_set: RuleSet, marks: Sequence[Mark]) -> dict[str, Tally]:
    """A tally for each rule that matches a question that is marked for its type, by rule id."""
    right = np.array([mark.right for mark in marks], dtype=bool)
    return {
        rule.id: Tally(int((own & right).sum()), int((own & ~right).sum()))
        for rule, own in zip(rule_set.rules, _giving(rule_set, marks), strict=True)
        if own.any()
    }


def failing_marks(rule_set: RuleSet, marks: Sequence[Mark]) -> list[Failure]:
    """A failure for each rule that gives a type marked wrong, and for each right type not given.

    A mark of an unknown type fails too. Where no rule is at fault, the type stands for its id.
    """
    failures = []
    for mark, own in zip(marks, _giving(rule_set, marks).T, strict=True):
        place = MARKS_FILE, mark.line, mark.question
        if mark.type not in rule_set.type_names:
            reason = f"is marked, but is no type; {suggest(mark.type, rule_set.type_names)}"
            failures.append(Failure(mark.type, *place, reason))
        elif not mark.right:
            reason = f"gives the type {mark.type}, which is marked wrong"
            failures += [Failure(rule_set.rules[n].id, *place, reason) for n in np.flatnonzero(own)]
        elif not own.any():
            failures.append(Failure(mark.type, *place, "is marked right, but no rule gives it"))
    return failures


def _giving(rule_set: RuleSet, marks: Sequence[Mark]) -> Bools:
    """A matrix of rules by marks, true where the rule gives the mark's type to its question."""
    fired = Matcher.of_texts(rule_set, [mark.question for mark in marks]).fired("question")
    own = np.array([rule.type for rule in rule_set.rules], dtype=str)
    return np.asarray(fired & (own[:, None] == np.array([mark.type for mark in marks], dtype=str)))
