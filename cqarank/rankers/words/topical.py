from dataclasses import dataclass
from typing import Any

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.rankers.bases.topical import WeightedRanker
from cqarank.rankers.options import option
from cqarank.text.analysers import analysed
from cqarank.text.sparse import character_grams, dot_with_own_thread, row_totals, unit_rows
from cqarank.threads import Threads

# Spelled out in n-grams, texts are ten times larger, so they are taken in blocks.
_ROWS_AT_ONCE = 256


@dataclass(eq=False, kw_only=True)
class Topical(WeightedRanker):
    """The soft cosine of topical words, with a candidate's first words counting most.

    Two words align as far as they share character 3- and 4-grams, which forgives the clitics,
    inflections and misspellings that stemming leaves.
    """

    kind = "topical"

    soft: bool = option(True, "Whether words that look alike match in part")

    def _score(self, threads: Threads) -> Floats:
        queries, candidates = self._vectors(threads)
        offsets = threads.pairs.offsets
        if not self.soft:
            return dot_with_own_thread(queries, candidates, offsets)
        vocabulary = analysed(threads, self.analyser).vocabulary
        spelling = threads.remember(
            ("spelling", self.analyser),
            lambda: unit_rows(character_grams(vocabulary, (3, 4)).matrix()),
        )
        key = (self.weights_.key, self.field, self.lead, "spelled lengths")
        lengths = threads.remember(key, lambda: _spelled_lengths(candidates, spelling))
        asked, words_with = unit_rows(queries @ spelling), spelling.T.tocsr()
        shared = []
        for first in range(0, len(threads), _ROWS_AT_ONCE):
            bounds = offsets[first : first + _ROWS_AT_ONCE + 1]
            likeness = asked[first : first + _ROWS_AT_ONCE] @ words_with
            offered = candidates[bounds[0] : bounds[-1]]
            shared.append(dot_with_own_thread(likeness, offered, bounds - bounds[0]))
        return ratio(np.concatenate(shared), lengths)


def _spelled_lengths(texts: Any, spelling: Any) -> Floats:
    starts = range(0, texts.shape[0], _ROWS_AT_ONCE)
    blocks = (texts[start : start + _ROWS_AT_ONCE] @ spelling for start in starts)
    squares: Floats = np.concatenate([row_totals(block, block.data**2) for block in blocks])
    return np.sqrt(squares)
