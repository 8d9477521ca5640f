"""What the rules and the lexicon do not cover yet, and where the two languages disagree."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Bools, spans
from cqarank.rules.clauses import OPENERS
from cqarank.rules.evidence import question_types
from cqarank.rules.matching import Matcher
from cqarank.rules.model import RuleSet
from cqarank.rules.patterns import phrases_of
from cqarank.text.linguistic.filler import in_formula, stop_words
from cqarank.text.normalise import fold_all

COMMONEST = 20

_OPENERS = phrases_of(" | ".join(words for own in OPENERS.values() for words in own.values()))
_PHRASING_WORDS = 3


@dataclass(frozen=True)
class Gap:
    text: str
    questions: int
    example: str


@dataclass(frozen=True)
class Difference:
    """The questions that have a type on one side only: in one language, or in one rule folder."""

    type: str
    both: int
    only_first: int
    only_second: int
    first_example: str
    second_example: str


def uncovered_phrasings(matcher: Matcher, texts: list[str], typed: Bools) -> list[Gap]:
    """The commonest phrases that begin with a question word, in the questions that have no type."""
    own = zip(phrasings(matcher), typed, strict=True)
    return _commonest([[] if has_type else list(found.values()) for found, has_type in own], texts)


def phrasings(matcher: Matcher) -> list[dict[int, str]]:
    """For each text, the short phrase that begins at each question word, keyed by its position."""
    return [
        {
            place: " ".join([_bare(own[place]), *own[place + 1 : place + _PHRASING_WORDS]])
            for place in range(len(own) - 1)
            if (own[place],) in _OPENERS
        }
        for own in matcher.words.rename(fold_all(matcher.words.vocabulary)).lists()
    ]


def _bare(opener: str) -> str:
    """The question word without the Arabic prefix for "and" or "so"."""
    return opener[1:] if opener[0] in "وف" and (opener[1:],) in _OPENERS else opener


def uncovered_words(matcher: Matcher, texts: list[str]) -> list[Gap]:
    """The commonest words that are in no term, word list, formula or list of stop words."""
    words, mentions = matcher.words, matcher.mentions
    covered = in_formula(words)
    covered[spans(words.offsets[mentions.rows] + mentions.starts, mentions.lengths)] = True
    covered[spans(matcher.phrases.starts, matcher.phrases.lengths)] = True
    names = [
        word if len(word) > 2 and word.isalpha() and word not in stop_words() else ""
        for word in fold_all(words.vocabulary)
    ]
    return _commonest(words.keep(~covered).rename(names).lists(), texts)


def _commonest(found: list[list[str]], texts: list[str]) -> list[Gap]:
    counts = Counter(item for items in found for item in dict.fromkeys(items))
    return [
        Gap(item, count, min((t for t, f in zip(texts, found, strict=True) if item in f), key=len))
        for item, count in counts.most_common(COMMONEST)
    ]


def typed_rows(rule_set: RuleSet, texts: list[str]) -> dict[str, Bools]:
    """For each type, which texts have it."""
    return dict(zip(rule_set.type_names, question_types(texts, rule_set), strict=True))


def differences(
    first: dict[str, Bools], second: dict[str, Bools], texts: list[str]
) -> list[Difference]:
    """Where two results of `typed_rows` differ, with the shortest example of each kind."""
    never = np.zeros(len(texts), dtype=bool)
    found = []
    for name in sorted(first.keys() | second.keys()):
        one, other = first.get(name, never), second.get(name, never)
        alone = [
            [texts[row] for row in np.flatnonzero(a & ~b)] for a, b in ((one, other), (other, one))
        ]
        if any(alone):
            examples = [min(own, key=len, default="") for own in alone]
            counts = int((one & other).sum()), len(alone[0]), len(alone[1])
            found.append(Difference(name, *counts, *examples))
    return sorted(found, key=lambda each: -each.only_first - each.only_second)
