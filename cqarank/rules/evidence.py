"""What the rules say about each pair, and the score that follows from it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cqarank.arrays import Bools, Floats
from cqarank.memo import per_input
from cqarank.rules.matching import Matcher
from cqarank.rules.model import RuleSet, Side
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.overlap import concept_cosine, concept_tokens
from cqarank.terminology.tagger import tagged, words_in
from cqarank.text.statistics import WordStatistics
from cqarank.threads import Part, Threads

MIN_SLOT_COSINE = 0.35
"""The cosine from which two texts' slots count as compatible."""
SAME_TYPE_WEIGHT = 0.25
ANSWERED_WEIGHT = 0.1

SIDES: dict[Part, Side] = {"query": "question", "question": "question", "answer": "answer"}
"""Which rules read each part of a thread."""

Fired = dict[Part, Bools]
"""What `fired_in` gives for each of those parts."""


def matcher_for(threads: Threads, rule_set: RuleSet, part: Part) -> Matcher:
    return Matcher(rule_set, words_in(threads, part), tagged(threads, rule_set.lexicon, part))


@per_input
def fired_in(threads: Threads, rule_set: RuleSet, part: Part) -> Bools:
    """Which rules fire. The array is rules x threads for "query", and rules x pairs otherwise."""
    return matcher_for(threads, rule_set, part).fired(SIDES[part])


def all_fired(threads: Threads, rule_set: RuleSet) -> Fired:
    return {part: fired_in(threads, rule_set, part) for part in SIDES}


def by_pair(threads: Threads, fired: Fired) -> tuple[Bools, Bools, Bools]:
    """Three arrays of rules x pairs, for each pair's query, question and answer."""
    return fired["query"][:, threads.pairs.thread_of], fired["question"], fired["answer"]


def types_of(fired: Bools, rule_set: RuleSet) -> Bools:
    """Reduce an array of rules x texts to types x texts. A type holds if any of its rules fires."""
    types = [fired[own].any(axis=0) for own in rule_set.membership]
    return np.array(types, dtype=bool).reshape(len(types), fired.shape[1])


def question_types(texts: list[str], rule_set: RuleSet) -> Bools:
    """Which types each question has, as an array of types x texts."""
    return types_of(Matcher.of_texts(rule_set, texts).fired("question"), rule_set)


@dataclass(frozen=True)
class Evidence:
    """What the rules find in each pair.

    `overlap` has a value for each pair, and the other arrays are types x pairs.
    """

    asked: Bools
    """The types of the pair's query."""
    offered: Bools
    """The types of the candidate's question."""
    answered: Bools
    """The types whose answer rules fire on the candidate's answer."""
    slots: Floats
    """The cosine of the concepts that fill the type's slots in the query and in the question."""
    overlap: Floats
    """The cosine of all the concepts in the query and in the question."""

    @cached_property
    def agreeing(self) -> Bools:
        """Where the query and the question have the type, with compatible slots."""
        return self.asked & self.offered & (self.slots >= MIN_SLOT_COSINE)

    @property
    def agreed(self) -> Bools:
        """The pairs that agree in some type."""
        return np.asarray(self.agreeing.any(axis=0))

    def scores(self) -> Floats:
        gain = (
            self.asked
            * self.slots
            * (SAME_TYPE_WEIGHT * self.offered + ANSWERED_WEIGHT * self.answered)
        )
        return np.asarray(self.overlap + gain.max(axis=0, initial=0))

    def with_type(self, number: int, asked: Bools, offered: Bools, answered: Bools) -> "Evidence":
        """The evidence if that type held for these pairs instead."""
        changed = self.asked.copy(), self.offered.copy(), self.answered.copy()
        for table, row in zip(changed, (asked, offered, answered), strict=True):
            table[number] = row
        return replace(self, asked=changed[0], offered=changed[1], answered=changed[2])


def concept_statistics(threads: Threads, lexicon: Lexicon) -> WordStatistics:
    mentions = tagged(threads, lexicon, "question")
    return WordStatistics.count(concept_tokens(mentions, lexicon, len(threads.pairs)))


def gather_evidence(
    threads: Threads, rule_set: RuleSet, statistics: WordStatistics, fired: Fired | None = None
) -> Evidence:
    """Gather the evidence for every pair. Pass `fired` if it is known, to skip the matching."""
    fired = fired or all_fired(threads, rule_set)
    lexicon, thread_of = rule_set.lexicon, threads.pairs.thread_of
    idf = statistics.idf(lexicon.ids)
    in_queries, in_questions = (tagged(threads, lexicon, p) for p in ("query", "question"))
    asked, offered, answered = (types_of(f, rule_set) for f in by_pair(threads, fired))
    queries = concept_tokens(in_queries, lexicon, len(threads))
    slots = np.zeros(asked.shape)
    for number, name in enumerate(rule_set.type_names):
        if asked[number].any():
            own = in_questions.keep(asked[number, in_questions.rows])
            questions = concept_tokens(own, lexicon, len(thread_of))
            weights = idf * rule_set.slot_concepts(name)
            slots[number] = concept_cosine(queries, questions, thread_of, weights)
    questions = concept_tokens(in_questions, lexicon, len(thread_of))
    overlap = concept_cosine(queries, questions, thread_of, idf)
    return Evidence(asked, offered, answered, slots, overlap)
