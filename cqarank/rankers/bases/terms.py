"""The base of rankers that read term lists. A saved model keeps the terms it was fitted with."""

from dataclasses import dataclass
from pathlib import Path

from cqarank.rankers.base import Ranker, fitted
from cqarank.rankers.options import option
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import tagged
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class TaggingRanker(Ranker):
    lexicon: tuple[Path, ...] = option((), "Term lists, or their folders, beside the shipped ones")

    lexicon_: Lexicon = fitted()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.given_lexicon: Lexicon | None = None
        """A lexicon that is loaded already. If it is set, `fit` uses it and reads no files."""

    @property
    def own_lexicon(self) -> Lexicon:
        return self.lexicon_

    def share_analysis(self, threads: Threads) -> None:
        super().share_analysis(threads)
        lexicon = load_lexicon(self.lexicon, self.encodings, threads.language)
        tagged(threads, lexicon, "query")
        tagged(threads, lexicon, "question")

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        if self.given_lexicon is None:
            self.lexicon_ = load_lexicon(self.lexicon, self.encodings, threads.language)
        else:
            self.lexicon_ = self.given_lexicon
