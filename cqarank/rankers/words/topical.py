from dataclasses import dataclass
from typing import Any

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.memo import per_input
from cqarank.rankers.bases.topical import TopicalRanker, topical_vectors
from cqarank.rankers.options import option
from cqarank.text.analysers import Analyser
from cqarank.text.grams import vocabulary_grams
from cqarank.text.sparse import dot_with_own_thread, row_range, row_totals, unit_rows
from cqarank.text.word_weights import WordWeights
from cqarank.threads import Field, Threads

# Texts are ten times larger as n-grams, so they are processed in blocks.
_ROWS_AT_ONCE = 256


@dataclass(eq=False, kw_only=True)
class Topical(TopicalRanker):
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
        spelling = _word_ngrams(threads, self.analyser)
        lengths = _ngram_norms(threads, self.weights_, self.field, self.lead)
        asked, words_with = unit_rows(queries @ spelling), spelling.T.tocsr()
        shared = []
        for first in range(0, len(threads), _ROWS_AT_ONCE):
            bounds = offsets[first : first + _ROWS_AT_ONCE + 1]
            likeness = row_range(asked, first, first + _ROWS_AT_ONCE) @ words_with
            offered = row_range(candidates, bounds[0], bounds[-1])
            shared.append(dot_with_own_thread(likeness, offered, bounds - bounds[0]))
        return ratio(np.concatenate(shared), lengths)


@per_input
def _word_ngrams(threads: Threads, analyser: Analyser) -> Any:
    return unit_rows(vocabulary_grams(threads, analyser).counted[1])


@per_input
def _ngram_norms(threads: Threads, weights: WordWeights, part: Field, lead: float) -> Floats:
    texts = topical_vectors(threads, weights, part, lead)
    spelling = _word_ngrams(threads, weights.analyser)
    starts = range(0, texts.shape[0], _ROWS_AT_ONCE)
    blocks = (row_range(texts, start, start + _ROWS_AT_ONCE) @ spelling for start in starts)
    squares: Floats = np.concatenate([row_totals(block, block.data**2) for block in blocks])
    return np.sqrt(squares)
