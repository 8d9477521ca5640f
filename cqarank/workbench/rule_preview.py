"""What an edit would change in real threads, quickly enough to show while it is typed."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from cqarank.combination.learned import Learned
from cqarank.evaluation.metrics import mean_average_precision
from cqarank.evaluation.significance import paired_p_value
from cqarank.rankers.medical.conflict import differences
from cqarank.rules.evidence import SIDES, fired_in
from cqarank.rules.findings import find
from cqarank.rules.model import RuleSet
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import tagged
from cqarank.threads import Part, Threads
from cqarank.workbench.browsing import RankedFile
from cqarank.workbench.places import Place, places_of, sample
from cqarank.workbench.refitting import refitted
from cqarank.workbench.rematching import supply_matches
from cqarank.workbench.staging import Staged
from cqarank.workflows.explaining import JsonObject

_CHANGES_SHOWN, _SAMPLES_SHOWN = 20, 60

Direction = Literal["gained", "lost"]


class Label(NamedTuple):
    """What a text can be found to have: a question type, an answer type or a concept."""

    kind: Literal["question", "answer", "term"]
    name: str


@dataclass(frozen=True)
class MatchChange:
    kind: str
    name: str
    direction: Direction
    count: int
    """The number of distinct texts that gain or lose it."""
    samples: list[JsonObject]
    """The shortest of those texts, each with the span of the match and its `Place`."""


@dataclass(frozen=True)
class Effect:
    """What a draft changes. MAP is that of the served system, and is None without labels."""

    affects_system: bool
    """Whether any part of that system reads what was edited."""
    label_model: str
    """The model that gave the labels. It is empty if people gave them."""
    map_before: float | None
    map_after: float | None
    p: float | None
    better: int
    """The number of queries whose AP rises."""
    worse: int
    match_counts: dict[str, int]
    """The number of distinct texts that each rule fires on."""
    typed_before: int
    """The number of distinct questions that have a type."""
    typed_after: int
    changes: list[MatchChange]
    """The largest first. A match counts only if no other rule gives its text that type."""


class Baseline:
    """The served system and the saved rules on a dataset, with which drafts are compared."""

    def __init__(self, ranked: RankedFile) -> None:
        self.ranked, self.rule_set, self.threads = ranked, ranked.rule_set, ranked.dataset.threads
        self.found = _texts_by_label(self.threads, self.rule_set)

    def effect_of(self, staged: Staged) -> Effect:
        threads, draft, ranked = self.threads, staged.rule_set, self.ranked
        supply_matches(threads, self.rule_set, draft)
        # The learned combiner's members read a copy of the threads, with the queries corrected.
        if isinstance(ranked.system, Learned):
            corrected = ranked.system.corrected_text(threads)
            if corrected is not threads:
                supply_matches(corrected, self.rule_set, draft)
        system = refitted(ranked.system, threads, ranked.workspace, staged.options)
        before, after = ranked.precisions, ranked.precisions_of(system.score(threads).scores)
        known, found = ~np.isnan(before), _texts_by_label(threads, draft)
        return Effect(
            system is not ranked.system,
            ranked.dataset.label_model,
            mean_average_precision(before),
            mean_average_precision(after),
            paired_p_value(after[known], before[known]) if known.any() else None,
            int((after > before).sum()),
            int((after < before).sum()),
            {rule: len(texts) for rule, texts in matched_texts(threads, draft).items()},
            _count_typed(self.found),
            _count_typed(found),
            _changes(found, self.found, threads, draft, "gained")
            + _changes(self.found, found, threads, self.rule_set, "lost"),
        )

    def conflict_changes(self, draft: Lexicon) -> list[MatchChange]:
        """The candidates that gain or lose a conflict with their query, grouped by its words."""
        threads = self.threads
        pairs = ((thread.id, each) for thread in threads for each in thread.candidates)
        found = (differences(threads, lexicon) for lexicon in (self.rule_set.lexicon, draft))
        shown = defaultdict[tuple[Direction, str], list[JsonObject]](list)
        for (thread, candidate), before, after in zip(pairs, *found, strict=True):
            if bool(before) != bool(after):
                places = {candidate.question: Place(thread, candidate.id)}
                name = " ≠ ".join((after or before)[0])
                shown["gained" if after else "lost", name].append(
                    sample(candidate.question, (0, 0), places)
                )
        for own in shown.values():
            own.sort(key=lambda each: len(each["text"]))
        largest = sorted(shown.items(), key=lambda item: -len(item[1]))
        return [
            MatchChange("conflict", name, direction, len(own), own[:_SAMPLES_SHOWN])
            for (direction, name), own in largest
        ]


def _texts(threads: Threads, part: Part) -> list[str]:
    return threads.queries if part == "query" else threads.texts(part)


def matched_texts(threads: Threads, rule_set: RuleSet) -> dict[str, set[str]]:
    """The texts that each rule fires on, by its id."""
    matched = defaultdict[str, set[str]](set)
    for part, side in SIDES.items():
        texts = np.array(_texts(threads, part), dtype=object)
        for rule, rows in zip(rule_set.rules, fired_in(threads, rule_set, part), strict=True):
            if rule.side == side:
                matched[rule.id].update(texts[rows])
    return matched


def _texts_by_label(threads: Threads, rule_set: RuleSet) -> dict[Label, set[str]]:
    """The texts that have each type, and the questions that mention each concept."""
    found, matched = defaultdict[Label, set[str]](set), matched_texts(threads, rule_set)
    for rule in rule_set.rules:
        found[Label(rule.side, rule.type)] |= matched[rule.id]
    concepts = [Label("term", concept) for concept in rule_set.lexicon.ids]
    for part in ("query", "question"):
        texts, mentions = _texts(threads, part), tagged(threads, rule_set.lexicon, part)
        for row, concept in zip(mentions.rows.tolist(), mentions.concepts.tolist(), strict=True):
            found[concepts[concept]].add(texts[row])
    return found


def _count_typed(found: dict[Label, set[str]]) -> int:
    return len({text for each, texts in found.items() if each.kind == "question" for text in texts})


def _changes(
    found: dict[Label, set[str]],
    other: dict[Label, set[str]],
    threads: Threads,
    rule_set: RuleSet,
    direction: Direction,
) -> list[MatchChange]:
    """The texts that have a label in `found` and not in `other`. `rule_set` gave `found`."""
    only_here = [(each, texts - other.get(each, set())) for each, texts in found.items()]
    only_here = sorted((pair for pair in only_here if pair[1]), key=lambda pair: -len(pair[1]))
    share = _SAMPLES_SHOWN // max(2, min(len(only_here), _CHANGES_SHOWN))
    changes = [MatchChange(*each, direction, len(texts), []) for each, texts in only_here]
    wanted = [
        (change, text)
        for change, (_, texts) in zip(changes[:_CHANGES_SHOWN], only_here, strict=False)
        for text in sorted(texts, key=lambda text: (len(text), text))[:share]
    ]
    for side in dict.fromkeys(SIDES.values()):
        own = [pair for pair in wanted if (pair[0].kind == "answer") == (side == "answer")]
        findings = find([text for _, text in own], rule_set, side)
        for (change, text), matches in zip(own, findings, strict=True):
            if change.kind == "term":
                spans = [(term.start, term.end) for term in matches.terms if term.id == change.name]
            else:
                spans = [
                    (each.start, each.end) for each in matches.rules if each.type == change.name
                ]
            change.samples.append(sample(text, spans[0], places_of(threads, side)))
    return changes
