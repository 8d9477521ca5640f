"""A classifier that finds more slot values in answers, trained on the rules' own matches."""

from functools import cached_property
from typing import Any

import numpy as np

from cqarank.arrays import Bools, Floats, offsets_of, sigmoid, spans
from cqarank.rules.matching import Matcher
from cqarank.text.linguistic.stemming import stems
from cqarank.text.tokens import Tokens

_FEWEST_EXAMPLES = 30
_BEFORE, _AFTER = 8, 3
_PENALTY = 10


class ValueClassifier:
    """Logistic regression on a term, the stems around it, and the types of the answer's question.

    It ignores word order and looks further than the rules do, so it finds what they nearly match.
    """

    def __init__(self, matcher: Matcher, asked: Bools) -> None:
        """`asked` holds the types of each answer's question, as types x the matcher's texts."""
        self._matcher, self._asked = matcher, asked

    def confidences(self, fitting: Bools, matched: Bools) -> Floats | None:
        """A confidence from 0 to 1 for each `fitting` mention, learned from the `matched` ones.

        The result is None if there are too few matched or unmatched mentions to learn from.
        """
        rows = np.flatnonzero(fitting)
        if np.bincount(matched[rows], minlength=2).min() < _FEWEST_EXAMPLES:
            return None
        chances = _fitted_probabilities(self._features[rows], matched[rows])
        confidences = np.zeros(len(matched))
        # An unmatched term is unlabelled, and not wrong. So probabilities are divided by their mean
        # over the matches, as Elkan and Noto propose.
        confidences[rows] = np.minimum(chances / chances[matched[rows]].mean(), 1)
        return confidences

    @cached_property
    def _features(self) -> Any:
        from scipy.sparse import csr_array, hstack

        words, found = self._matcher.words, self._matcher.mentions
        lexicon = self._matcher.rule_set.lexicon
        categories = np.unique(lexicon.categories, return_inverse=True)[1][found.concepts]
        reduced = words.rename([stem or "-" for stem in stems(words.vocabulary)])
        starts = words.offsets[found.rows] + found.starts
        ends = starts + found.lengths
        before = np.minimum(found.starts, _BEFORE)
        after = np.minimum(words.offsets[found.rows + 1] - ends, _AFTER)
        windows = [
            Tokens(reduced.vocabulary, reduced.ids[spans(first, size)], offsets_of(size))
            for first, size in ((starts - before, before), (ends, after))
        ]
        own = [
            Tokens(lexicon.ids, values, np.arange(len(starts) + 1))
            for values in (found.concepts, categories)
        ]
        blocks = [each.matrix().sign() for each in (*windows, *own)]
        bias = csr_array(np.ones((len(starts), 1)))
        return hstack([*blocks, csr_array(self._asked.T)[found.rows], bias], format="csr")


def _fitted_probabilities(features: Any, matched: Bools) -> Floats:
    """Logistic regression with an L2 penalty.

    It is written out here because importing scikit-learn takes longer than all the fits.
    """
    from scipy.optimize import minimize

    features = features[:, np.unique(features.indices)]

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = features @ weights
        value = np.logaddexp(0, odds).sum() - odds @ matched + _PENALTY / 2 * weights @ weights
        return value, (sigmoid(odds) - matched) @ features + _PENALTY * weights

    weights = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    return sigmoid(features @ weights)
