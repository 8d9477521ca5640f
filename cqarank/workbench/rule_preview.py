"""What an edit would change in real threads, quickly enough to show while it is typed."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from cqarank.evaluation.metrics import mean_of
from cqarank.evaluation.significance import paired_p_value
from cqarank.rules.evidence import SIDES, fired_in
from cqarank.rules.findings import find
from cqarank.rules.model import RuleSet
from cqarank.terminology.tagger import tagged
from cqarank.threads import Part, Threads
from cqarank.workbench.browsing import RankedFile
from cqarank.workbench.refitting import refitted
from cqarank.workbench.rematching import supply_matches
from cqarank.workbench.staging import Staged

_CHANGES_SHOWN, _SAMPLES_SHOWN = 20, 60


class Finder(NamedTuple):
    """A question rule, an answer rule or a concept."""

    kind: Literal["question", "answer", "term"]
    name: str


@dataclass(frozen=True)
class ReachChange:
    kind: str
    name: str
    direction: Literal["gained", "lost"]
    count: int
    """Of distinct texts."""
    samples: list[dict[str, str | int]]
    """The shortest of them: `text`, and the `start` and `end` of the match."""


@dataclass(frozen=True)
class Effect:
    """MAP is that of the served system, and None without labels."""

    heeded: bool
    """Whether any part of that system reads what was edited."""
    map_before: float | None
    map_after: float | None
    p: float | None
    better: int
    """Queries whose AP rises."""
    worse: int
    reach: dict[str, int]
    """The distinct texts that each rule fires on."""
    changes: list[ReachChange]
    """The largest first."""


class Baseline:
    """The served system and the saved rules on a dataset, with which drafts are compared."""

    def __init__(self, ranked: RankedFile) -> None:
        self.ranked, self.rule_set, self.threads = ranked, ranked.rule_set, ranked.dataset.threads
        self.found = _found(self.threads, self.rule_set)

    def effect_of(self, staged: Staged) -> Effect:
        threads, draft, ranked = self.threads, staged.rule_set, self.ranked
        supply_matches(threads, self.rule_set, draft)
        system = refitted(ranked.system, threads, ranked.workspace, staged.options)
        before, after = ranked.precisions, ranked.precisions_of(system.score(threads).scores)
        known, found = ~np.isnan(before), _found(threads, draft)
        return Effect(
            system is not ranked.system,
            mean_of(before),
            mean_of(after),
            paired_p_value(after[known], before[known]) if known.any() else None,
            int((after > before).sum()),
            int((after < before).sum()),
            {each.name: len(texts) for each, texts in found.items() if each.kind != "term"},
            _changes(found, self.found, draft, "gained")
            + _changes(self.found, found, self.rule_set, "lost"),
        )


def _texts(threads: Threads, part: Part) -> list[str]:
    return threads.queries if part == "query" else threads.texts(part)


def _found(threads: Threads, rule_set: RuleSet) -> dict[Finder, set[str]]:
    """The texts that each rule fires on, and the questions that mention each concept."""
    found = defaultdict[Finder, set[str]](set)
    for part, side in SIDES.items():
        texts = np.array(_texts(threads, part), dtype=object)
        for rule, rows in zip(rule_set.rules, fired_in(threads, rule_set, part), strict=True):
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
) -> list[ReachChange]:
    """What `rule_set`, which gave `having`, finds and the other does not."""
    alone = [(each, texts - lacking.get(each, set())) for each, texts in having.items()]
    alone = sorted((pair for pair in alone if pair[1]), key=lambda pair: -len(pair[1]))
    share = _SAMPLES_SHOWN // max(2, min(len(alone), _CHANGES_SHOWN))
    changes = [ReachChange(*each, direction, len(texts), []) for each, texts in alone]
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
