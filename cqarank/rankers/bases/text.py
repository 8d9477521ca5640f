"""The options shared by rankers that compare analysed text."""

from dataclasses import dataclass

from cqarank.rankers.base import Ranker
from cqarank.rankers.options import option
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser, analysed
from cqarank.text.tokens import Tokens
from cqarank.threads import Field, Threads

ABOUT_FIELD = "Which part of a candidate to read"
ABOUT_ANALYSER = "How words are stemmed or lemmatised"


@dataclass(eq=False, kw_only=True)
class TextRanker(Ranker):
    field: Field = option("question", ABOUT_FIELD)
    analyser: Analyser = option(DEFAULT_ANALYSER, ABOUT_ANALYSER)

    @property
    def analysers(self) -> list[Analyser]:
        return [self.analyser]

    def share_analysis(self, threads: Threads) -> None:
        super().share_analysis(threads)
        for tokens in self._tokens(threads):
            tokens.bags  # noqa: B018

    def _tokens(self, threads: Threads) -> tuple[Tokens, Tokens]:
        """Return the tokens of each thread's query, and those of each pair's candidate."""
        text = analysed(threads, self.analyser)
        return text.queries, text.candidates(self.field)
