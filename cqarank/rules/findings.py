"""What the rules find in each text, with character spans, for showing to people."""

from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Ints
from cqarank.rules.matching import CLOSE, END, OPEN, ROW, START, Matcher
from cqarank.rules.model import RuleSet, Side
from cqarank.terminology.tagger import Term, leftmost_longest, terms_at
from cqarank.text.linguistic.measures import whole_quantity
from cqarank.text.spans import Span, covering, word_spans


@dataclass(frozen=True)
class Value:
    """What an answer rule extracted. A quantity is whole, and so may reach beyond the match."""

    slot: str
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Firing:
    """One match of one rule, with its span in the text."""

    rule: str
    type: str
    text: str
    start: int
    end: int
    value: Value | None


@dataclass(frozen=True)
class Matches:
    """All that the rules and the term tagger found in one text."""

    language: str
    types: list[str]
    """The text's types, in the order in which they occur."""
    terms: list[Term]
    slots: dict[str, dict[str, list[Term]]]
    """A question's terms by type and slot, the nearest to the rule's match first."""
    rules: list[Firing]


def find(texts: list[str], rule_set: RuleSet, side: Side = "question") -> list[Matches]:
    """Find each question's types and slots, or each answer's types and extracted values."""
    matcher = Matcher.of_texts(rule_set, texts)
    places = [word_spans(text) for text in texts]
    terms = terms_at(matcher.mentions, texts, places, rule_set.lexicon)
    findings = []
    for row, firings in enumerate(_firings(matcher, side, texts, places)):
        slots: dict[str, dict[str, list[Term]]] = {}
        for firing in firings:
            if side == "question" and firing.type not in slots:
                kind = rule_set.types[matcher.languages[row], firing.type]
                filled = slots.setdefault(firing.type, {})
                for term in sorted(terms[row], key=lambda term: _distance(term, firing)):
                    if not term.negated and (slot := kind.slot_for(term.category)):
                        filled.setdefault(slot, []).append(term)
        types = list(dict.fromkeys(firing.type for firing in firings))
        findings.append(Matches(matcher.languages[row], types, terms[row], slots, firings))
    return findings


def _distance(term: Term, firing: Firing) -> int:
    return max(term.start - firing.end, firing.start - term.end)


def _firings(
    matcher: Matcher, side: Side, texts: list[str], places: list[list[Span]]
) -> list[list[Firing]]:
    def excerpt(row: int, first: int, last: int) -> tuple[str, int, int]:
        start, end = covering(places[row], first - matcher.words.offsets[row], last - first)
        return texts[row][start:end], start, end

    firings: list[list[Firing]] = [[] for _ in texts]
    for number, *match in firing_table(matcher, side).tolist():
        rule, row, value = matcher.rule_set.rules[number], match[ROW], None
        if rule.extracts:
            _, start, end = excerpt(row, match[OPEN], match[CLOSE])
            if span := whole_quantity(texts[row], start, end):
                value = Value(rule.extracts, texts[row][slice(*span)], *span)
        whole = excerpt(row, match[START], match[END])
        firings[row].append(Firing(rule.id, rule.type, *whole, value))
    return firings


def firing_table(matcher: Matcher, side: Side) -> Ints:
    """A row for each firing, in reading order: its rule's number, and then its match's columns."""
    tables = [np.zeros((0, 7), dtype=np.int64)]
    for number, found in matcher.all_matches(side):
        # A rule's matches may overlap, so only the leftmost and longest are kept.
        table = found[np.lexsort((-found[:, END], found[:, START]))]
        table = table[leftmost_longest(table[:, START], table[:, END] - table[:, START])]
        tables.append(np.insert(table, 0, number, axis=1))
    table = np.concatenate(tables)
    return np.asarray(table[np.argsort(table[:, 1 + START], kind="stable")])
