"""Which rules help: their coverage, their precision, and their effect on MAP."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Bools, Floats
from cqarank.evaluation.metrics import labelled_precisions, mean_average_precision
from cqarank.evaluation.significance import paired_p_value
from cqarank.rules.evidence import all_fired, by_pair, concept_statistics, gather_evidence
from cqarank.rules.matching import Matcher
from cqarank.rules.model import RuleSet
from cqarank.rules.reviews import Mark
from cqarank.threads import Dataset
from cqarank.workflows.rules.gaps import (
    Difference,
    Gap,
    differences,
    typed_rows,
    uncovered_phrasings,
    uncovered_words,
)
from cqarank.workflows.rules.marks import Tally, marked_precisions

# A language with no more than this share of the texts is not counted as the input's. For example,
# an Arabic forum has a few posts that are only a laboratory's report in English.
_MINOR_LANGUAGE_SHARE = 0.05


@dataclass(frozen=True)
class RuleTotals:
    """The figures of a whole rule set. Those that need labels are None if there are no labels."""

    questions: int
    """How many distinct questions the queries and the candidates have."""
    typed: float
    with_terms: float
    pairs: int
    """How many pairs have the same type and compatible slots."""
    precision: float | None
    base_rate: float | None
    map: float | None
    map_of_slots: float | None


@dataclass(frozen=True)
class RuleFigures:
    rule: str
    side: str
    texts: int
    """The distinct questions, or the pairs' answers, that it fires on."""
    pairs: int
    """The pairs of its type, with compatible slots, in which it fires."""
    precision: float | None
    map_effect: float | None
    """MAP with the rule, less MAP without it."""
    marked: int
    """The questions to which it gives a type that is marked right or wrong."""
    marked_precision: float | None
    """The share of those that are marked right."""


@dataclass(frozen=True)
class RuleComparison:
    other: RuleTotals
    p: float | None
    """The p-value of the difference in MAP, by a paired randomisation test."""
    types: list[Difference]
    rules: list[str]
    """The ids of the rules that the edit adds or changes."""


@dataclass(frozen=True)
class RuleStatistics:
    summary: RuleTotals
    rules: list[RuleFigures]
    phrasings: list[Gap]
    words: list[Gap]
    edit: RuleComparison | None
    disagreements: list[Difference] | None


def rule_statistics(
    dataset: Dataset,
    rule_set: RuleSet,
    against: RuleSet | None = None,
    seed: int = 0,
    marks: Sequence[Mark] = (),
) -> RuleStatistics:
    """`against` is the rule set before an edit. Marked questions need not be in the data."""
    trial = _RulesOnDataset(dataset, rule_set)
    texts, edit, disagreements = trial.texts, None, None
    if against:
        other = _RulesOnDataset(dataset, against)
        now, before = (each.precisions(each.evidence.scores()) for each in (trial, other))
        known = ~np.isnan(now)
        p = paired_p_value(now[known], before[known], seed) if known.any() else None
        changes = differences(typed_rows(rule_set, texts), typed_rows(against, texts), texts)
        old = {(rule.id, rule.steps, rule.noise) for rule in against.rules}
        edited = [r.id for r in rule_set.rules if (r.id, r.steps, r.noise) not in old]
        edit = RuleComparison(other.summary(), p, changes, edited)
    if (translation := dataset.threads.translation) is not None:
        both = dict(zip(dataset.threads.all_questions(), translation.all_questions(), strict=True))
        sides = typed_rows(rule_set, list(both)), typed_rows(rule_set, list(both.values()))
        disagreements = differences(*sides, [" = ".join(pair) for pair in both.items()])
    return RuleStatistics(
        trial.summary(),
        trial.rule_figures(marked_precisions(rule_set, marks)),
        uncovered_phrasings(trial.matcher, texts, np.asarray(trial.fired.any(axis=0))),
        uncovered_words(trial.matcher, texts),
        edit,
        disagreements,
    )


class _RulesOnDataset:
    """One rule set on one dataset. Pairs without a label count for coverage only."""

    def __init__(self, dataset: Dataset, rule_set: RuleSet) -> None:
        self.threads, self.labels, self.rule_set = dataset.threads, dataset.labels, rule_set
        self.texts = list(dict.fromkeys(self.threads.all_questions()))
        self.matcher = Matcher.of_texts(rule_set, self.texts)
        self.fired = self.matcher.fired("question")
        statistics = concept_statistics(self.threads, rule_set.lexicon)
        self.evidence = gather_evidence(self.threads, rule_set, statistics)

    def precisions(self, scores: Floats) -> Floats:
        return labelled_precisions(self.threads.pairs, self.labels, scores)

    def summary(self) -> RuleTotals:
        return RuleTotals(
            questions=len(self.texts),
            typed=float(self.fired.any(axis=0).mean()),
            with_terms=len(np.unique(self.matcher.mentions.rows)) / len(self.texts),
            pairs=int(self.evidence.agreed.sum()),
            precision=self._precision(self.evidence.agreed),
            base_rate=self._precision(self.labels.known),
            map=self._map(self.evidence.scores()),
            map_of_slots=self._map(self.evidence.overlap),
        )

    def rule_figures(self, tallies: Mapping[str, Tally]) -> list[RuleFigures]:
        """The figures of each rule that is in one of the input's languages, or that has marks."""
        fired = by_pair(self.threads, all_fired(self.threads, self.rule_set))
        whole, counts = self._map(self.evidence.scores()), Counter(self.matcher.languages)
        languages = {
            each for each in counts if counts[each] > _MINOR_LANGUAGE_SHARE * len(self.texts)
        }
        figures = []
        for number, rule in enumerate(self.rule_set.rules):
            if rule.language not in languages and rule.id not in tallies:
                continue
            kind = self.rule_set.type_names.index(rule.type)
            involved = np.any([part[number] for part in fired], axis=0)
            effect = None if whole is None else 0.0
            if whole is not None and involved.any():
                others = self.rule_set.membership[kind].copy()
                others[number] = False
                rest = self.evidence.with_type(kind, *(part[others].any(axis=0) for part in fired))
                effect = whole - (self._map(rest.scores()) or 0)
            pairs = involved & self.evidence.agreeing[kind]
            texts = self.fired[number] if rule.side == "question" else involved
            sizes = int(texts.sum()), int(pairs.sum())
            tally = tallies.get(rule.id)
            marked = (tally.right + tally.wrong, tally.precision) if tally else (0, None)
            labelled = self._precision(pairs), effect
            figures.append(RuleFigures(rule.id, rule.side, *sizes, *labelled, *marked))
        return figures

    def _precision(self, pairs: Bools) -> float | None:
        relevant = self.labels.relevant[pairs & self.labels.known]
        return float(relevant.mean()) if len(relevant) else None

    def _map(self, scores: Floats) -> float | None:
        return mean_average_precision(self.precisions(scores))
