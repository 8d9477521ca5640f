from dataclasses import dataclass

from cqarank.arrays import Floats
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.rankers.bases.text import ABOUT_FIELD
from cqarank.rankers.options import option
from cqarank.terminology.overlap import concept_cosine, concept_tokens
from cqarank.terminology.tagger import tagged
from cqarank.text.statistics import WordStatistics
from cqarank.text.tokens import Tokens
from cqarank.threads import Field, Threads


@dataclass(eq=False, kw_only=True)
class Terms(TaggingRanker):
    """The cosine of the medical concepts that the query and the candidate mention.

    Rare concepts weigh more. A negated concept, and the broader one of a concept, weigh less.
    """

    kind = "terms"

    field: Field = option("question", ABOUT_FIELD)

    statistics_: WordStatistics = fitted()

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        self.statistics_ = WordStatistics.count(self._candidates(threads))

    def _score(self, threads: Threads) -> Floats:
        asked = tagged(threads, self.lexicon_, "query")
        queries = concept_tokens(asked, self.lexicon_, len(threads))
        idf = self.statistics_.idf(self.lexicon_.ids)
        return concept_cosine(queries, self._candidates(threads), threads.pairs.thread_of, idf)

    def _candidates(self, threads: Threads) -> Tokens:
        mentions = tagged(threads, self.lexicon_, self.field)
        return concept_tokens(mentions, self.lexicon_, len(threads.pairs))
