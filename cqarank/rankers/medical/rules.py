from dataclasses import dataclass

from cqarank.arrays import Bools, Floats
from cqarank.rankers.base import fitted, per_fit
from cqarank.rankers.bases.rules import RuledRanker
from cqarank.rules.evidence import Evidence, concept_statistics, gather_evidence
from cqarank.text.statistics import WordStatistics
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class Rules(RuledRanker):
    """Question types, their slots, and answer rules.

    The score starts as the cosine of the query's and the question's concepts. The query's best type
    adds the cosine of its slots x (0.25 if the question has the type + 0.1 if the answer meets it).
    A pair is called relevant where the two share a type and its slots are compatible.
    """

    kind = "rules"

    statistics_: WordStatistics = fitted()

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        self.statistics_ = concept_statistics(threads, self.lexicon_)

    def _score(self, threads: Threads) -> Floats:
        return self._evidence(threads).scores()

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return self._evidence(threads).agreed

    @per_fit
    def _evidence(self, threads: Threads) -> Evidence:
        return gather_evidence(threads, self.own_rules, self.statistics_)
