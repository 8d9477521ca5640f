"""The values that answers name: the answer rules' matches, and those that a classifier adds."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Ints, look_up
from cqarank.rules.matching import CLOSE, OPEN, ROW, Matcher
from cqarank.rules.value_classifier import ValueClassifier
from cqarank.text.normalise import fold

_CONVINCED = 0.5


class Slot(NamedTuple):
    type: str
    name: str


class Filler(NamedTuple):
    row: int
    start: int
    """In tokens, from the start of the row's text."""
    length: int
    slot: Slot
    concept: str | None
    key: str
    """Equal for fillers that say the same: the concept, or else the normalised words."""
    by_rule: bool
    confidence: float
    """Half for a rule's match, plus half the classifier's. So, as in BIT, rules come first."""


def slot_fillers(matcher: Matcher) -> Iterator[Filler]:
    """Every value in the matcher's texts, slot by slot."""
    words, mentions, ids = matcher.words, matcher.mentions, matcher.rule_set.lexicon.ids
    classifier = ValueClassifier(matcher)
    terms = np.column_stack([mentions.rows, mentions.starts, mentions.lengths])
    term_keys = (words.offsets[mentions.rows] + mentions.starts) << 32 | mentions.lengths
    for slot, values in _extracted(matcher).items():
        rows, starts, lengths = values.T
        is_term, places = look_up(term_keys, (words.offsets[rows] + starts) << 32 | lengths)
        matched = np.isin(np.arange(len(terms)), places)
        confidences = classifier.confidences(matched)
        for place in np.flatnonzero(matched | (confidences >= _CONVINCED)).tolist():
            concept, by_rule = ids[mentions.concepts[place]], bool(matched[place])
            row, start, length = terms[place].tolist()
            confidence = (by_rule + float(confidences[place])) / 2
            yield Filler(row, start, length, slot, concept, concept, by_rule, confidence)
        for row, start, length in values[~is_term].tolist():
            own = words.ids[words.offsets[row] + start :][:length].tolist()
            key = fold(" ".join(words.vocabulary[word] for word in own))
            yield Filler(row, start, length, slot, None, key, True, 0.5)


def _extracted(matcher: Matcher) -> dict[Slot, Ints]:
    """For each slot, the row, start and length of each distinct value."""
    found: dict[Slot, list[Ints]] = {}
    for number, table in matcher.all_matches("answer"):
        if (rule := matcher.rule_set.rules[number]).extracts:
            starts = table[:, OPEN] - matcher.words.offsets[table[:, ROW]]
            values = np.column_stack([table[:, ROW], starts, table[:, CLOSE] - table[:, OPEN]])
            found.setdefault(Slot(rule.type, rule.extracts), []).append(values[values[:, 2] > 0])
    return {slot: np.unique(np.vstack(tables), axis=0) for slot, tables in found.items()}
