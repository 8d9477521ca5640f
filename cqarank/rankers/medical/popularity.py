from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cqarank.arrays import Floats, offsets_of, ratio
from cqarank.formats.corpora import read_paragraphs
from cqarank.progress import track
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.rankers.bases.text import ABOUT_FIELD
from cqarank.rankers.options import option
from cqarank.terminology.popularity import (
    corpus_counts,
    damped,
    first_mentions,
    mention_counts,
    view_counts,
)
from cqarank.terminology.tagger import tagged
from cqarank.threads import Field, Threads


@dataclass(eq=False, kw_only=True)
class Popularity(TaggingRanker):
    """A damped mean of the popularity of the concepts that a candidate mentions.

    The mean, over its distinct concepts k = 0, 1, ... in reading order, of damping^k x popularity,
    where popularity = log(1 + count) / log(1 + the highest count).
    """

    kind = "popularity"
    absolute = False

    field: Field = option("both", ABOUT_FIELD)
    damping: float = option(0.85, "Each concept's weight, relative to the one before it", 0, 1)
    shared: bool = option(False, "Whether to count only the concepts that the query has too")
    views: Path | None = option(None, "A table of pages and views, in place of counts in text")
    corpus: tuple[Path, ...] = option((), "Text to count concepts in, beside the input; repeat")

    popularity_: Floats = fitted()

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        lexicon = self.lexicon_
        if self.views:
            counts = view_counts(self.views, lexicon, self.encodings)
        else:
            paragraphs = track(read_paragraphs(self.corpus, self.encodings), "Reading the corpus")
            own = mention_counts(tagged(threads, lexicon, self.field), lexicon)
            counts = own + corpus_counts(paragraphs, lexicon)
        self.popularity_ = damped(counts, counts.max(initial=0))

    def _score(self, threads: Threads) -> Floats:
        pairs = threads.pairs
        found = first_mentions(tagged(threads, self.lexicon_, self.field))
        sizes = np.bincount(found.rows, minlength=len(pairs))
        places = np.arange(len(found.rows)) - offsets_of(sizes)[found.rows]
        worth = self.damping**places * self.popularity_[found.concepts]
        if self.shared:
            asked = tagged(threads, self.lexicon_, "query")
            offered = pairs.thread_of[found.rows] << 32 | found.concepts
            worth *= np.isin(offered, asked.rows << 32 | asked.concepts)
        return ratio(np.bincount(found.rows, worth, len(pairs)), sizes)
