from dataclasses import dataclass

from cqarank.rankers.options import option
from cqarank.rankers.textual import ABOUT_ANALYSER
from cqarank.rankers.tfidf import TfIdf
from cqarank.text.analysers import Analyser
from cqarank.text.sparse import character_grams
from cqarank.text.tokens import Tokens
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class CharGram(TfIdf):
    """The cosine of TF-IDF character n-grams, which forgives clitics and misspellings."""

    kind = "chargram"

    analyser: Analyser = option("word", ABOUT_ANALYSER)
    shortest: int = option(3, "Letters in the shortest n-gram", 1, 8)
    longest: int = option(4, "Letters in the longest n-gram", 1, 8)

    def _tokens(self, threads: Threads) -> tuple[Tokens, Tokens]:
        words = super()._tokens(threads)
        return self._once(threads, "grams", lambda: self._grams(*words))

    def _grams(self, queries: Tokens, candidates: Tokens) -> tuple[Tokens, Tokens]:
        lengths = range(self.shortest, max(self.shortest, self.longest) + 1)
        used = {*queries.bags.words.tolist(), *candidates.bags.words.tolist()}
        words = (word if i in used else "" for i, word in enumerate(queries.vocabulary))
        grams = character_grams(words, lengths)
        return queries.expand(grams), candidates.expand(grams)
