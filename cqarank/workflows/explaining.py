"""Why each pair has its score: what the members contributed, and the terms, rules and conflicts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cqarank.rankers.base import Contribution, Ranker
from cqarank.rankers.medical.conflict import differences
from cqarank.rules.findings import Matches, find
from cqarank.rules.folders import open_rules
from cqarank.rules.model import RuleSet
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike
from cqarank.terminology.files import load_lexicon
from cqarank.text.analysers import in_language
from cqarank.threads import Language, Run, Threads

JsonObject = dict[str, Any]

_THREADS_AT_ONCE = 100


@dataclass(frozen=True, eq=False)
class Explanation:
    threads: Threads
    run: Run
    contributions: dict[str, Contribution]
    rule_set: RuleSet
    language: Language | None = None
    """The one in which the system reads the text."""

    def records(self) -> Iterator[JsonObject]:
        """One a thread, ready for JSON. Spans count code points of the field that they name."""
        numbers = range(len(self.threads))
        for start in numbers[::_THREADS_AT_ONCE]:
            # As a list, so that the findings behind the records are freed before those are written.
            yield from list(self._records(numbers[start : start + _THREADS_AT_ONCE]))

    def record(self, thread: int) -> JsonObject:
        return next(self._records([thread]))

    def _records(self, numbers: Sequence[int]) -> Iterator[JsonObject]:
        part = self.threads.take(numbers)
        queries = find(part.queries, self.rule_set)
        questions = find(part.texts("question"), self.rule_set)
        answers = find(part.texts("answer"), self.rule_set, "answer")
        differs = differences(in_language(part, self.language), self.rule_set.lexicon)
        best_first = part.pairs.best_first(self.run.take(np.array(numbers)).scores)
        for number, asked, rows in zip(numbers, queries, part.pairs.slices(), strict=True):
            thread, first = self.threads.items[number], self.run.pairs.offsets[number]
            wanted = {term.id for term in asked.terms}
            asking, answering = questions[rows], answers[rows]
            offered = {term.id for each in asking + answering for term in each.terms}
            order = best_first[rows] - rows.start
            yield {
                "id": thread.id,
                "query": thread.query,
                "terms": _terms(asked, "query", offered),
                "rules": _rules(asked, "query"),
                "candidates": [
                    self._candidate(first + place, rank, asking[place], answering[place], wanted)
                    | {"differs": list(map(list, differs[rows.start + place]))}
                    for rank, place in enumerate(order.tolist(), 1)
                ],
            }

    def _candidate(
        self, row: int, rank: int, question: Matches, answer: Matches, wanted: Collection[str]
    ) -> JsonObject:
        candidate = self.threads.candidates[row]
        return {
            "id": candidate.id,
            "rank": rank,
            "score": float(self.run.scores[row]),
            "relevant": bool(self.run.decisions[row]),
            "question": candidate.question,
            "answer": candidate.answer,
            "members": {
                name: {
                    "score": None if part.scores is None else float(part.scores[row]),
                    "contribution": float(part.amounts[row]),
                }
                for name, part in self.contributions.items()
            },
            "terms": _terms(question, "question", wanted) + _terms(answer, "answer", wanted),
            "rules": _rules(question, "question") + _rules(answer, "answer"),
        }


def explain(
    system: Ranker,
    threads: Threads,
    rules: PathLike | None = None,
    lexicon: Sequence[PathLike] = (),
    encoding: Encodings = None,
) -> Explanation:
    """`system` is fitted. `rules` and `lexicon` serve where it has none of its own."""
    rule_set = rule_set_of(system, rules, lexicon, encoding)
    run, parts = system.score(threads), system.explain(threads)
    return Explanation(threads, run, parts, rule_set, system.text_language_)


def rule_set_of(
    system: Ranker,
    rules: PathLike | None = None,
    lexicon: Sequence[PathLike] = (),
    encoding: Encodings = None,
) -> RuleSet:
    """The rules and terms that the system was fitted with, or else the ones given."""
    for part in system.parts():
        if part.own_rules:
            return part.own_rules
    own = (part.own_lexicon for part in system.parts() if part.own_lexicon is not None)
    terms = next(own, None) or load_lexicon(lexicon, encoding, system.text_language_)
    return open_rules(rules, terms, encoding)


def _terms(found: Matches, field: str, opposite: Collection[str]) -> list[JsonObject]:
    """A term is shared if the other side, the query or its candidates, has its concept too."""
    return [
        {
            "concept": term.id,
            "category": term.category,
            "field": field,
            "text": term.text,
            "start": term.start,
            "end": term.end,
            "negated": term.negated,
            "shared": term.id in opposite,
        }
        for term in found.terms
    ]


def _rules(found: Matches, field: str) -> list[JsonObject]:
    return [
        {
            "id": firing.rule,
            "type": firing.type,
            "kind": "answer" if field == "answer" else "question",
            "field": field,
            "start": firing.start,
            "end": firing.end,
        }
        for firing in found.rules
    ]
