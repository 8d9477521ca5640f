"""Why each pair has its score: what the members contributed, and the terms, rules and conflicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cqarank.combination.learned import Learned
from cqarank.rankers.base import Contribution, Ranker
from cqarank.rankers.medical.conflict import differences
from cqarank.rules.evidence import SIDES, matcher_for
from cqarank.rules.findings import firing_table
from cqarank.rules.folders import open_rules
from cqarank.rules.matching import END, ROW, START
from cqarank.rules.model import RuleSet
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike
from cqarank.terminology.files import load_lexicon
from cqarank.text.analysers import in_language
from cqarank.text.spans import covering, word_spans
from cqarank.threads import Language, Part, Run, Threads

JsonObject = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Explanation:
    threads: Threads
    run: Run
    contributions: dict[str, Contribution]
    rule_set: RuleSet
    language: Language | None = None
    """The language in which the system reads the text."""
    corrector: Learned | None = None
    """The part of the system that corrects the queries. Conflicts are found in its text."""

    def records(self) -> Iterator[JsonObject]:
        """Yield a JSON object for each thread. Spans count code points of the field they name."""
        return self._records(self.threads, range(len(self.threads)))

    def record(self, thread: int) -> JsonObject:
        return next(self._records(self.threads.take([thread]), [thread]))

    def _records(self, part: Threads, numbers: Sequence[int]) -> Iterator[JsonObject]:
        """Explain `part`, which holds the threads with these numbers.

        It is passed in so that its cached words and terms are reused.
        """
        scored = self.corrector and self.corrector.corrected_text(part)
        part = in_language(part, self.language)
        queries, questions, answers = (_FieldMatches(part, self.rule_set, field) for field in SIDES)
        differs = differences(scored or part, self.rule_set.lexicon)
        best_first = part.pairs.best_first(self.run.take(np.array(numbers, dtype=int)).scores)
        for place, (number, rows) in enumerate(zip(numbers, part.pairs.slices(), strict=True)):
            wanted = queries.concepts(slice(place, place + 1))
            shift = int(self.run.pairs.offsets[number] - rows.start)
            candidates = []
            for rank, row in enumerate(best_first[rows].tolist(), 1):
                asking, answering = questions.of(row, wanted), answers.of(row, wanted)
                found = {name: asking[name] + answering[name] for name in asking}
                found["differs"] = list(map(list, differs[row]))
                candidates.append(self._candidate(row + shift, rank) | found)
            yield {
                "id": part.items[place].id,
                "query": part.items[place].query,
                **queries.of(place, questions.concepts(rows) | answers.concepts(rows)),
                "candidates": candidates,
            }

    def _candidate(self, row: int, rank: int) -> JsonObject:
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
        }


def explain(
    system: Ranker,
    threads: Threads,
    rules: PathLike | None = None,
    lexicon: Sequence[PathLike] = (),
    encoding: Encodings = None,
) -> Explanation:
    """Explain a fitted system's scores. `rules` and `lexicon` are used if it lacks its own."""
    rule_set = rule_set_of(system, rules, lexicon, encoding)
    run, parts = system.score(threads), system.explain(threads)
    corrector = next((part for part in system.parts() if isinstance(part, Learned)), None)
    return Explanation(threads, run, parts, rule_set, system.text_language_, corrector)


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


class _FieldMatches:
    """The terms and rules in one field of some threads. They stay arrays until they are shown."""

    def __init__(self, threads: Threads, rule_set: RuleSet, field: Part) -> None:
        self._rule_set, self._field = rule_set, field
        self._texts = threads.queries if field == "query" else threads.texts(field)
        matcher = matcher_for(threads, rule_set, field)
        terms, firings = matcher.mentions, firing_table(matcher, SIDES[field])
        rules, matches = firings[:, 0], firings[:, 1:]
        starts = matches[:, START] - matcher.words.offsets[matches[:, ROW]]
        self._terms = np.column_stack([terms.concepts, terms.starts, terms.lengths, terms.negated])
        self._rules = np.column_stack([rules, starts, matches[:, END] - matches[:, START]])
        rows = np.arange(len(self._texts) + 1)
        self._first_term = np.searchsorted(terms.rows, rows).tolist()
        self._first_rule = np.searchsorted(matches[:, ROW], rows).tolist()

    def concepts(self, rows: slice) -> set[int]:
        first, last = self._first_term[rows.start], self._first_term[rows.stop]
        return set(self._terms[first:last, 0].tolist())

    def of(self, row: int, opposite: set[int]) -> dict[str, list[Any]]:
        """List a row's terms and rules. A term is shared if its concept is in `opposite`.

        `opposite` has the query's concepts for a candidate, and the candidates' for the query.
        """
        text, lexicon, field = self._texts[row], self._rule_set.lexicon, self._field
        words = word_spans(text)
        terms, rules = [], []
        own = slice(*self._first_term[row : row + 2])
        for concept, first, length, negated in self._terms[own].tolist():
            start, end = covering(words, first, length)
            terms.append(
                {
                    "concept": lexicon.ids[concept],
                    "category": lexicon.categories[concept],
                    "field": field,
                    "text": text[start:end],
                    "start": start,
                    "end": end,
                    "negated": bool(negated),
                    "shared": concept in opposite,
                }
            )
        for number, first, length in self._rules[slice(*self._first_rule[row : row + 2])].tolist():
            rule, (start, end) = self._rule_set.rules[number], covering(words, first, length)
            what = {"id": rule.id, "type": rule.type, "kind": rule.side}
            rules.append(what | {"field": field, "start": start, "end": end})
        return {"terms": terms, "rules": rules}
