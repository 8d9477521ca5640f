"""The values that answers name: the answer rules' matches, and those that a classifier adds."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from operator import itemgetter
from typing import Literal, NamedTuple

import numpy as np

from cqarank.arrays import Bools, Ints, look_up
from cqarank.rules.evidence import fired_in, matcher_for, types_of
from cqarank.rules.folders import open_rules
from cqarank.rules.matching import CLOSE, OPEN, START
from cqarank.rules.model import Rule, RuleSet
from cqarank.rules.value_classifier import ValueClassifier
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.lexicon import (
    COMPLAINTS,
    NEGATION,
    NEGATION_NOUN,
    NEGATION_PREFIX,
    UNCLASSIFIED,
)
from cqarank.terminology.tagger import find_terms_and_cues
from cqarank.terminology.warnings.reading import Support, read_warnings
from cqarank.text.linguistic.measures import is_quantity, whole_quantity
from cqarank.text.normalise import MARKS, fold_all, normal_words
from cqarank.text.spans import Span, covering, word_spans
from cqarank.threads import Threads

Method = Literal["rule", "classifier", "question"]

_MIN_CONFIDENCE = 0.5
_SIGN = re.compile(rf"[^\w\s{MARKS}]|[¼-¾⅐-⅞²³¹⁰⁴-⁹]")


class Slot(NamedTuple):
    type: str
    name: str


_TREATMENT = Slot("treatment", "treatment")
_ABOUT_HARM = ("cause", "side_effects", "interaction")


class Filler(NamedTuple):
    """A value that fills a slot, and its span in one pair's answer."""

    row: int
    start: int
    """The index of its first character in the pair's answer."""
    end: int
    slot: Slot
    concept: str | None
    key: str
    """The concept, or else the normalised words. Fillers with the same key say the same."""
    method: Method
    confidence: float
    """0.5 if a rule matched, plus half the classifier's confidence.

    Rules' matches thus come first.
    """


class SlotFilling:
    def __init__(self, threads: Threads, rule_set: RuleSet) -> None:
        self._rule_set, self._matcher = rule_set, matcher_for(threads, rule_set, "answer")
        self._answers = threads.texts("answer")
        self._word_spans = cache(word_spans)
        self._words, self._terms = self._matcher.words, self._matcher.mentions
        self._starts = self._words.offsets[self._terms.rows] + self._terms.starts
        self._asked = types_of(fired_in(threads, rule_set, "question"), rule_set)
        self._warnings = read_warnings(self._words, rule_set.lexicon)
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
            tables = [matches[number] for number in numbers if number in matches]
            table = np.vstack([np.zeros((0, 6), int), *tables])
            starts, ends = np.unique(table[:, [OPEN, CLOSE]], axis=0).T
            own = self._starts << 32 | self._terms.lengths
            is_term, places = look_up(own, starts << 32 | ends - starts)
            categories = {each for number in numbers for each in _value_categories(rules[number])}
            matched = np.isin(np.arange(len(own)), places)
            yield from self._term_fillers(slot, matched, self._supported(slot, table), categories)
            wordings = ~is_term & (ends > starts)
            yield from _outermost(self._wordings(slot, starts[wordings], ends[wordings]))

    def _supported(self, slot: Slot, matches: Ints) -> Bools:
        """Which terms are recommended strongly enough to count as treatments.

        Naming one is enough if the question asks for a treatment, and a question about harm needs
        explicit advice.
        """
        if slot != _TREATMENT or self._rule_set.lexicon.language:
            return np.ones(len(self._starts), dtype=bool)
        types, asked = self._rule_set.type_names, self._asked[:, self._terms.rows]
        of_harm = asked[np.isin(types, _ABOUT_HARM)].any(axis=0)
        least = np.where(of_harm, Support.ADVISED, Support.USED)
        least[asked[types.index(slot.type)]] = Support.NAMED
        # A match that begins with a user's own wording counts too, since the shipped cues for
        # advice do not know that wording.
        shipped, words = _shipped_openings(), self._words
        openings = fold_all([words.vocabulary[word] for word in words.ids[matches[:, START]]])
        own = matches[np.array([word not in shipped for word in openings], dtype=bool), OPEN]
        enough = self._warnings.support[self._starts] >= least
        return np.asarray(enough | np.isin(self._starts, own))

    def _term_fillers(
        self, slot: Slot, matched: Bools, supported: Bools, categories: set[str]
    ) -> Iterator[Filler]:
        terms, lexicon = self._terms, self._rule_set.lexicon
        takes = lexicon.of_category(*sorted(categories))[terms.concepts]
        # A slot that takes complaints gives no advice, so it may hold what the answer warns
        # against. A drug that is blamed belongs among the causes.
        barred = self._warnings.denied if categories & {*COMPLAINTS} else self._warnings.against
        fitting = (takes | matched) & ~(terms.negated | barred[self._starts])
        confidences = self._classifier.confidences(fitting, matched)
        other: Method = "classifier"
        if confidences is None:
            # With too little to learn from, a drug in a reply to "what treats it?" is a treatment.
            asked = self._asked[self._rule_set.type_names.index(slot.type), terms.rows]
            confidences, other = _MIN_CONFIDENCE * asked, "question"
        taken = fitting & supported & (matched | (confidences >= _MIN_CONFIDENCE))
        for place in np.flatnonzero(taken).tolist():
            row, first, length, number = (int(column[place]) for column in terms[:4])
            start, end = covering(self._word_spans(self._answers[row]), first, length)
            concept = lexicon.ids[number]
            confidence = float(matched[place] + confidences[place]) / 2
            method = "rule" if matched[place] else other
            yield Filler(row, start, end, slot, concept, concept, method, confidence)

    def _wordings(self, slot: Slot, starts: Ints, ends: Ints) -> Iterator[Filler]:
        """The values that are not terms, such as doses and yes-or-no answers.

        A quantity is dropped if it cannot be read whole, or if the answer warns against it. Any
        other value takes in a negation that touches it, even if its pattern does not.
        """
        for first, last in zip(starts.tolist(), ends.tolist(), strict=True):
            row = int(self._words.rows[first])
            answer, (start, end) = self._answers[row], self._characters(row, first, last)
            if not is_quantity(answer[start:end]):
                start, end = self._characters(row, *self._with_negation(first, last))
                key = " ".join(normal_words(answer[start:end]))
            elif (whole := whole_quantity(answer, start, end)) and not self._forbidden(row, whole):
                start, end = whole
                # Without their signs, ".5 mg" and "5 mg" would count as one value.
                key = " ".join(normal_words(answer[start:end]) + _SIGN.findall(answer, start, end))
            else:
                continue
            yield Filler(row, start, end, slot, None, key, "rule", 0.5)

    def _forbidden(self, row: int, quantity: Span) -> bool:
        spans = self._word_spans(self._answers[row])
        place = bisect_right(spans, quantity[0], key=itemgetter(1))
        return bool(self._warnings.against[self._words.offsets[row] + place])

    def _characters(self, row: int, first: int, last: int) -> Span:
        place = first - int(self._words.offsets[row])
        return covering(self._word_spans(self._answers[row]), place, last - first)

    def _with_negation(self, start: int, end: int) -> tuple[int, int]:
        """Widen a span over any negation, so that "contagious" becomes "isn't contagious"."""
        pauses, spans = self._words.pauses_before, self._negations
        if not pauses[start]:
            start = spans.get(start - 1, (start, end))[0]
        return start, spans.get(end - 1, (start, end))[1]

    @cached_property
    def _negations(self) -> dict[int, tuple[int, int]]:
        """For each token of a negating phrase, where that phrase starts and ends."""
        lexicon = self._rule_set.lexicon
        starts, lengths, concepts, _ = find_terms_and_cues(self._words, lexicon)
        cues = lexicon.of_category(NEGATION, NEGATION_NOUN, NEGATION_PREFIX)[concepts]
        bounds = zip(starts[cues].tolist(), (starts + lengths)[cues].tolist(), strict=True)
        return {place: span for span in bounds for place in range(*span)}


def _outermost(fillers: Iterable[Filler]) -> Iterator[Filler]:
    """Drop each filler that lies inside another, as when a rule finds only part of a quantity."""
    reached = (-1, 0)
    for filler in sorted(fillers, key=lambda each: (each.row, each.start, -each.end)):
        if (filler.row, filler.end) > reached:
            reached = filler.row, filler.end
            yield filler


def _shipped_openings() -> set[str]:
    """The words with which the shipped rules' matches for a treatment begin."""
    shipped = open_rules(None, load_lexicon()).rules
    rules = [rule for rule in shipped if (rule.type, rule.extracts) == _TREATMENT]
    return {phrase[0] for rule in rules for phrase in rule.steps[0].phrases}


def _value_categories(rule: Rule) -> tuple[str, ...]:
    """The categories of the rule's value, if that value is a single term."""
    opening = [step.kind for step in rule.steps].index("(")
    value = rule.steps[opening + 1]
    whole = value.categories and rule.steps[opening + 2].kind == ")"
    return (*value.categories, UNCLASSIFIED) if whole else ()
