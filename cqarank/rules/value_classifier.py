"""Which terms of some answers fill a slot, judged by a classifier of the rules' own matches."""

from functools import cached_property
from typing import Any

import numpy as np

from cqarank.arrays import Bools, Floats, offsets_of, spans
from cqarank.rules.matching import Matcher
from cqarank.text.stemming import stems
from cqarank.text.tokens import Tokens

FEWEST_EXAMPLES = 10

_BEFORE, _AFTER = 8, 3


class ValueClassifier:
    """Logistic regression on a term's concept, its category, and the stems around it.

    It heeds no word order and sees further than the rules do, so it finds what they nearly match.
    """

    def __init__(self, matcher: Matcher) -> None:
        self._words, self._mentions = matcher.words, matcher.mentions
        self._lexicon = matcher.rule_set.lexicon
        categories = np.unique(self._lexicon.categories, return_inverse=True)[1]
        self._categories = categories[self._mentions.concepts]

    def confidences(self, matched: Bools) -> Floats:
        """From 0 to 1 for each mention, given those that the rules extracted.

        All are 0 with under FEWEST_EXAMPLES of either kind, and for categories never extracted.
        """
        from sklearn.linear_model import LogisticRegression

        fitting = np.isin(self._categories, self._categories[matched]) & ~self._mentions.negated
        rows, confidences = np.flatnonzero(fitting), np.zeros(len(matched))
        if np.bincount(matched[rows], minlength=2).min() < FEWEST_EXAMPLES:
            return confidences
        features = self._features[rows]
        model = LogisticRegression(C=0.3, solver="liblinear", random_state=0)
        chances = model.fit(features, matched[rows]).predict_proba(features)[:, 1]
        # An unmatched term is unlabelled, not wrong: scale by what a match gets (Elkan and Noto).
        confidences[rows] = np.minimum(chances / chances[matched[rows]].mean(), 1)
        return confidences

    @cached_property
    def _features(self) -> Any:
        from scipy.sparse import hstack

        words, found = self._words, self._mentions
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
            Tokens(self._lexicon.ids, values, np.arange(len(starts) + 1))
            for values in (found.concepts, self._categories)
        ]
        return hstack([each.matrix().sign() for each in (*windows, *own)], format="csr")
