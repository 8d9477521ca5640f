from dataclasses import dataclass
from functools import lru_cache

from cqarank.arrays import Floats
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.rankers.bases.text import ABOUT_FIELD
from cqarank.rankers.options import option
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.overlap import concept_cosine, concept_tokens
from cqarank.terminology.tagger import tagged
from cqarank.text.statistics import WordStatistics
from cqarank.text.tokens import Tokens
from cqarank.threads import Field, Threads


@dataclass(eq=False, kw_only=True)
class Terms(TaggingRanker):
    """The cosine of the medical concepts that the query and the candidate mention.

    Rare concepts weigh more. Negated concepts weigh less, and so do the parents of those named.
    """

    kind = "terms"

    field: Field = option("question", ABOUT_FIELD)

    statistics_: WordStatistics = fitted()

    @property
    def idf(self) -> Floats:
        """The IDF of each concept, once the ranker is fitted."""
        return _idf(self.statistics_, self.lexicon_)

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        self.statistics_ = WordStatistics.count(self._candidates(threads))

    def _score(self, threads: Threads) -> Floats:
        asked = tagged(threads, self.lexicon_, "query")
        queries = concept_tokens(asked, self.lexicon_, len(threads))
        thread_of = threads.pairs.thread_of
        return concept_cosine(queries, self._candidates(threads), thread_of, self.idf)

    def _candidates(self, threads: Threads) -> Tokens:
        mentions = tagged(threads, self.lexicon_, self.field)
        return concept_tokens(mentions, self.lexicon_, len(threads.pairs))


@lru_cache(maxsize=4)
def _idf(statistics: WordStatistics, lexicon: Lexicon) -> Floats:
    return statistics.idf(lexicon.ids)
