"""Texts as weighted sums of their words' vectors."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cqarank.arrays import Floats
from cqarank.rankers.bases.topical import weigh
from cqarank.text.sparse import with_values
from cqarank.text.tokens import Tokens

ANSWER_SHARE = 0.6

# Early words count most. A word at this position in its text counts half.
_QUERY_LEAD, _QUESTION_LEAD, _ANSWER_LEAD = 40, 10, 20


@dataclass(frozen=True, eq=False)
class TextEmbedder:
    """The weights and vectors of one vocabulary. A text's vector depends on that text alone."""

    weights: Floats
    vectors: Floats

    def texts(self, texts: Tokens, lead: float = _QUERY_LEAD) -> Floats:
        """Embed each text as a float32 row of unit length. A text with no words gets zeros."""
        return unit(bags(texts, self.weights, lead) @ self.vectors)

    def pairs(self, questions: Tokens, answers: Tokens) -> Floats:
        asked, answered = self.texts(questions, _QUESTION_LEAD), self.texts(answers, _ANSWER_LEAD)
        return unit(asked + ANSWER_SHARE * answered)


def bags(texts: Tokens, weights: Floats, lead: float) -> Any:
    weighted = weigh(texts, weights, lead)
    return with_values(weighted, weighted.data.astype(np.float32))


def lengths_of(vectors: Floats) -> Floats:
    """Return the rows' lengths as a column. None is 0, so it is safe to divide by them."""
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + 1e-20)[:, None])


def unit(vectors: Floats) -> Floats:
    """Scale each row to unit length, in place."""
    vectors /= lengths_of(vectors)
    return vectors
