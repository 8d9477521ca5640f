"""How far a neural model can be relied on for an archive, judged without labels.

A model that reads the posts well mostly agrees with their words on which of them are alike. One
that knows little of their language or subject, or sees only their opening formula, does not.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from cqarank.arrays import Floats
from cqarank.combination.weights import Weights

SAMPLE = 200
"""How many posts are compared."""
RELIABLE = 0.5

_NEAREST = 10
# Reliability rises from the least to the full value as the agreement goes between these shares.
_AGREEMENTS, _RELIABILITIES = (0.4, 0.55), (0.05, 1.0)


def reliability(words: Any, embeddings: Floats) -> float:
    """Judge a model by how often a post's nearest by words is among its ten nearest by embedding.

    Both arguments have a row of unit length for each of some distinct texts.
    """
    by_words, by_embedding = (words @ words.T).toarray(), embeddings @ embeddings.T
    for cosines in (by_words, by_embedding):
        np.fill_diagonal(cosines, -1)
    related = np.flatnonzero(by_words.max(axis=1) > 0)
    of_nearest = by_embedding[related, by_words[related].argmax(axis=1)]
    agreeing = (by_embedding[related] > of_nearest[:, None]).sum(axis=1) < _NEAREST
    return float(np.interp(agreeing.mean() if len(related) else 1, _AGREEMENTS, _RELIABILITIES))


def weights_at(reliability: float, fast: Weights, best: Weights, place: int) -> Weights:
    """Choose the weights for an embedding of this reliability.

    An unreliable embedding counts little, so the weights and calibrator of `fast` suit the other
    features better. `place` is the embedding's position among the signals of `best`.
    """
    if reliability >= RELIABLE:
        return best
    embedding = replace(best.signals[place], share=0.0)
    return replace(fast, signals=[*fast.signals[:place], embedding, *fast.signals[place:]])
