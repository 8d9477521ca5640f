from dataclasses import dataclass
from pathlib import Path

from cqarank.arrays import Floats
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.rankers.options import option
from cqarank.rankers.words.bm25 import Bm25
from cqarank.terminology.synonyms import synonyms
from cqarank.terminology.tagger import tagged
from cqarank.terminology.wordnet import WordNet
from cqarank.threads import Threads

ABOUT_WORDNET = "A WN-LMF file, for synonyms beside the lexicon's; repeat"


@dataclass(eq=False, kw_only=True)
class Expansion(TaggingRanker, Bm25):
    """BM25 with the query widened by its terms' aliases, abbreviations and translations.

    The score is BM25 of the query + weight x BM25 of the added words. A negated term adds no words.
    """

    kind = "expansion"

    weight: float = option(0.3, "The weight of an added word; the query's own have 1", 0, 10)
    wordnet: tuple[Path, ...] = option((), ABOUT_WORDNET)

    wordnet_: WordNet | None = fitted()

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        self.wordnet_ = (
            WordNet.read(self.wordnet, self.analyser, threads.language) if self.wordnet else None
        )

    def _score(self, threads: Threads) -> Floats:
        queries, candidates = self._tokens(threads)
        mentions = tagged(threads, self.lexicon_, "query")
        added = synonyms(
            queries, mentions, self.lexicon_, self.wordnet_, self.analyser, threads.language
        )
        gain = self._match(added, candidates, threads.pairs.thread_of)
        return super()._score(threads) + self.weight * gain
