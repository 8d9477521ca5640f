"""What `topical`, `coverage` and `feedback` share: texts as vectors of their topical words."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cqarank.arrays import Floats
from cqarank.memo import per_input
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.text import ABOUT_FIELD, TextRanker
from cqarank.rankers.options import option
from cqarank.text.analysers import analysed
from cqarank.text.sparse import sparse_rows, unit_values, with_values
from cqarank.text.tokens import Tokens
from cqarank.text.word_weights import WordWeights
from cqarank.threads import Field, Part, Threads

ABOUT_LEAD = "The position at which a candidate's word counts half; 0 weighs all positions alike"
ABOUT_FOCUS = "The position at which a query's word counts half; 0 weighs all positions alike"


@dataclass(eq=False, kw_only=True)
class TopicalRanker(TextRanker):
    """A post says what it is about first, and tells its story later, so early words count most."""

    field: Field = option("both", ABOUT_FIELD)
    lead: float = option(6.0, ABOUT_LEAD, 0)
    focus: float = option(0.0, ABOUT_FOCUS, 0)

    weights_: WordWeights = fitted()

    def share_analysis(self, threads: Threads) -> None:
        super().share_analysis(threads)
        vocabulary_weights(threads, WordWeights.learn(threads, self.analyser))

    def _fit(self, threads: Threads) -> None:
        self.weights_ = WordWeights.learn(threads, self.analyser)

    def _vectors(self, threads: Threads) -> tuple[Any, Any]:
        """Sparse rows of unit length, for the queries and for the candidates."""
        return (
            topical_vectors(threads, self.weights_, "query", self.focus),
            topical_vectors(threads, self.weights_, self.field, self.lead),
        )


@per_input
def topical_vectors(threads: Threads, weights: WordWeights, part: Part, lead: float) -> Any:
    tokens = analysed(threads, weights.analyser).part(part)
    weights_of = _query_weights if part == "query" else vocabulary_weights
    return weigh(tokens, weights_of(threads, weights), lead)


@per_input
def _query_weights(threads: Threads, weights: WordWeights) -> Floats:
    """Weigh only the queries' words, and give the others 0. Some rankers need no more."""
    tokens = analysed(threads, weights.analyser).queries
    used, own = sorted(set(tokens.ids.tolist())), np.zeros(len(tokens.vocabulary))
    own[used] = weights.of([tokens.vocabulary[word] for word in used])
    return own


@per_input
def vocabulary_weights(threads: Threads, weights: WordWeights) -> Floats:
    return weights.of(analysed(threads, weights.analyser).vocabulary)


def weigh(tokens: Tokens, weights: Floats, lead: float) -> Any:
    """Make a unit vector of each text's weighted words. Repeats add less and less."""
    counts = mentions(tokens, lead)
    counts.sum_duplicates()
    damped = counts.data ** (0.85 if lead else 0.5)
    return with_values(counts, unit_values(counts, damped * weights.take(counts.indices)))


def mentions(tokens: Tokens, lead: float) -> Any:
    """Make a texts x words matrix with an entry for each token, so a word may have several.

    A token's value falls with its position, and the one at position `lead` counts half.
    """
    return sparse_rows(
        prominences(tokens, lead), tokens.ids, tokens.offsets, len(tokens.vocabulary)
    )


def prominences(tokens: Tokens, lead: float) -> Floats:
    places = np.arange(len(tokens.ids)) - tokens.offsets[:-1].repeat(tokens.sizes)
    return lead / (lead + places) if lead else np.ones(len(places))
