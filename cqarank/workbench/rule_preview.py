"""What an edit would change in real threads, quickly enough to show while it is typed."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from cqarank.arrays import Bools, Floats
from cqarank.evaluation.metrics import labelled_precisions, mean_of
from cqarank.evaluation.significance import paired_p_value
from cqarank.rules.evidence import (
    SIDES,
    Fired,
    all_fired,
    concept_statistics,
    gather_evidence,
    matcher_for,
)
from cqarank.rules.findings import find
from cqarank.rules.matching import Matcher
from cqarank.rules.model import Rule, RuleSet
from cqarank.terminology.tagger import tagged
from cqarank.threads import Dataset, Part, Threads

_CHANGES_SHOWN, _SAMPLES_SHOWN = 20, 60


class Finder(NamedTuple):
    """A question rule, an answer rule or a concept."""

    kind: Literal["question", "answer", "term"]
    name: str


@dataclass(frozen=True)
class Change:
    kind: str
    name: str
    direction: Literal["gained", "lost"]
    count: int
    """Of distinct texts."""
    samples: list[dict[str, str | int]]
    """The shortest of them: `text`, and the `start` and `end` of the match."""


@dataclass(frozen=True)
class Effect:
    """MAP is that of the `rules` ranker, and None without labels."""

    map_before: float | None
    map_after: float | None
    p: float | None
    better: int
    """Queries whose AP rises."""
    worse: int
    reach: dict[str, int]
    """The distinct texts that each rule fires on."""
    changes: list[Change]
    """The largest first."""


class Baseline:
    """The saved rules on a dataset, with which drafts are compared."""

    def __init__(self, dataset: Dataset, rule_set: RuleSet) -> None:
        self.rule_set, self.labels = rule_set, dataset.labels
        self.threads = dataset.threads
        self.fired = all_fired(self.threads, rule_set)
        self.precisions = self._precisions(self.threads, rule_set, self.fired)
        self.found = _found(self.threads, rule_set, self.fired)

    def effect_of(self, draft: RuleSet) -> Effect:
        """The draft's lexicon is the saved one, or that with names and concepts added."""
        threads = self.threads
        fired = {part: self._fired(threads, draft, part) for part in SIDES}
        before, after = self.precisions, self._precisions(threads, draft, fired)
        known = ~np.isnan(before)
        found = _found(threads, draft, fired)
        return Effect(
            mean_of(before),
            mean_of(after),
            paired_p_value(after[known], before[known]) if known.any() else None,
            int((after > before).sum()),
            int((after < before).sum()),
            {each.name: len(texts) for each, texts in found.items() if each.kind != "term"},
            _changes(found, self.found, draft, "gained")
            + _changes(self.found, found, self.rule_set, "lost"),
        )

    def _precisions(self, threads: Threads, rule_set: RuleSet, fired: Fired) -> Floats:
        statistics = concept_statistics(threads, rule_set.lexicon)
        scores = gather_evidence(threads, rule_set, statistics, fired).scores()
        return labelled_precisions(threads.pairs, self.labels, scores)

    def _fired(self, threads: Threads, draft: RuleSet, part: Part) -> Bools:
        """Only the edited rules, and the texts with an edited term, are matched again."""
        side, saved = SIDES[part], self.fired[part]
        numbers = {_behaviour(rule): number for number, rule in enumerate(self.rule_set.rules)}
        sources = np.array([numbers.get(_behaviour(rule), -1) for rule in draft.rules])
        fired = saved[sources] & (sources >= 0)[:, None]
        if edited := [n for n in np.flatnonzero(sources < 0) if draft.rules[n].side == side]:
            few = replace(draft, rules=[draft.rules[number] for number in edited])
            fired[edited] = matcher_for(threads, few, part).fired(side)
        old = dict(enumerate(self.rule_set.lexicon.names))
        altered = np.array([old.get(n) != names for n, names in enumerate(draft.lexicon.names)])
        mentions, texts = tagged(threads, draft.lexicon, part), _texts(threads, part)
        if len(rows := np.unique(mentions.rows[altered[mentions.concepts]])):
            fired[:, rows] = Matcher.of_texts(draft, [texts[row] for row in rows]).fired(side)
        return np.asarray(fired)


def _behaviour(rule: Rule) -> tuple[object, ...]:
    return rule.language, rule.side, rule.steps, rule.noise


def _texts(threads: Threads, part: Part) -> list[str]:
    return threads.queries if part == "query" else threads.texts(part)


def _found(threads: Threads, rule_set: RuleSet, fired: Fired) -> dict[Finder, set[str]]:
    """The texts that each rule fires on, and the questions that mention each concept."""
    found = defaultdict[Finder, set[str]](set)
    for part, side in SIDES.items():
        texts = np.array(_texts(threads, part), dtype=object)
        for rule, rows in zip(rule_set.rules, fired[part], strict=True):
            if rule.side == side:
                found[Finder(side, rule.id)].update(texts[rows])
        if side == "question":
            concepts = [Finder("term", concept) for concept in rule_set.lexicon.ids]
            mentions = tagged(threads, rule_set.lexicon, part)
            for text, concept in zip(texts[mentions.rows], mentions.concepts.tolist(), strict=True):
                found[concepts[concept]].add(text)
    return found


def _changes(
    having: dict[Finder, set[str]],
    lacking: dict[Finder, set[str]],
    rule_set: RuleSet,
    direction: Literal["gained", "lost"],
) -> list[Change]:
    """What `rule_set`, which gave `having`, finds and the other does not."""
    alone = [(each, texts - lacking.get(each, set())) for each, texts in having.items()]
    alone = sorted((pair for pair in alone if pair[1]), key=lambda pair: -len(pair[1]))
    share = _SAMPLES_SHOWN // max(2, min(len(alone), _CHANGES_SHOWN))
    changes = [Change(*each, direction, len(texts), []) for each, texts in alone]
    wanted = [
        (change, text)
        for change, (_, texts) in zip(changes[:_CHANGES_SHOWN], alone, strict=False)
        for text in sorted(texts, key=lambda text: (len(text), text))[:share]
    ]
    for side in dict.fromkeys(SIDES.values()):
        own = [pair for pair in wanted if (pair[0].kind == "answer") == (side == "answer")]
        findings = find([text for _, text in own], rule_set, side)
        for (change, text), found in zip(own, findings, strict=True):
            places = [(term.id, term.start, term.end) for term in found.terms]
            places += [(firing.rule, firing.start, firing.end) for firing in found.rules]
            _, start, end = next(place for place in places if place[0] == change.name)
            change.samples.append({"text": text, "start": start, "end": end})
    return changes
