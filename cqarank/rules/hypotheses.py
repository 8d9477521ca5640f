"""What a good answer to a question would say, by the templates of the rule files."""

import re
from collections.abc import Iterator
from itertools import islice, product

from cqarank.rules.findings import Matches, find
from cqarank.rules.model import RuleSet
from cqarank.terminology.tagger import Term
from cqarank.text.linguistic.filler import without_formulas

_SLOT = re.compile("{([^{}]+)}")
_FILLERS = 2
_MOST_HYPOTHESES = 12
_FOCUS_TERMS, _FOCUS_WORDS = 6, 20


def hypotheses(questions: list[str], rule_set: RuleSet) -> list[list[str]]:
    """Each question's templates, with their slots filled.

    If none can be filled, the question's main terms serve as its only hypothesis.
    """
    return [
        list(islice(dict.fromkeys(_filled(found, rule_set)), _MOST_HYPOTHESES))
        or [_focus(question, found)]
        for question, found in zip(questions, find(questions, rule_set), strict=True)
    ]


def _filled(found: Matches, rule_set: RuleSet) -> Iterator[str]:
    for name, slots in found.slots.items():
        for template in rule_set.types[found.language, name].hypotheses:
            # The split parts alternate between the template's own words and the names of slots.
            choices = [
                _wordings(slots.get(part, []))[:_FILLERS] if place % 2 else [part]
                for place, part in enumerate(_SLOT.split(template))
            ]
            yield from map("".join, islice(product(*choices), _MOST_HYPOTHESES))


def _focus(question: str, found: Matches) -> str:
    """The question's first terms or, if it has none, its first words."""
    if terms := _wordings(found.terms)[:_FOCUS_TERMS]:
        return " ".join(terms)
    return " ".join(without_formulas([question])[0].split()[:_FOCUS_WORDS])


def _wordings(terms: list[Term]) -> list[str]:
    """One wording for each concept that is not negated."""
    return list({term.id: term.text for term in terms if not term.negated}.values())
