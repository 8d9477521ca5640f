"""Which type a phrasing asks, as the classifier sees its clauses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cqarank.qtypes.classifier import Classifier
from cqarank.qtypes.clause_types import NO_TYPE
from cqarank.rules.phrasings import Phrasing

LIKELY = 0.3
"""The mean probability that a type needs. Where no clause's type reaches it, none fits."""
AGREEING = 0.8
"""The share of the clauses whose likeliest type it must be."""
WITHOUT_CUE = 0.8
"""Without the cue, its probability must fall below this share of itself."""

_USES_JUDGED = 30


class TypedPhrasing(NamedTuple):
    phrasing: Phrasing
    type: str
    """`NO_TYPE` where it fits none."""
    confidence: float


def typed_phrasings(phrasings: Sequence[Phrasing], classifier: Classifier) -> list[TypedPhrasing]:
    """A phrasing has the type of its own words, if most of its clauses owe that type to them.

    One whose clauses have various types is left out. So is a topic such as "headache", which
    adds nothing to its clauses' type.
    """
    views = [
        (
            [use.bare for use in each.uses[:_USES_JUDGED]],
            [use.clause.text for use in each.uses[:_USES_JUDGED]],
            [use.without_cue for use in each.uses[:_USES_JUDGED]],
            [use.clause.text for use in each.furthest[:_USES_JUDGED]],
        )
        for each in phrasings
    ]
    texts = sorted({text for own in views for view in own for text in view})
    rows = {text: row for row, text in enumerate(texts)}
    chances = classifier.probabilities(texts) * np.not_equal(classifier.classes, NO_TYPE)
    typed = []
    for phrasing, own in zip(phrasings, views, strict=True):
        bare, whole, cueless, furthest = (chances[[rows[text] for text in view]] for view in own)
        best = int(bare.mean(axis=0).argmax())
        chance = float(whole[:, best].mean())
        agreeing = min(float(np.mean(each.argmax(axis=1) == best)) for each in (whole, furthest))
        needs_cue = not phrasing.cue or cueless[:, best].mean() < WITHOUT_CUE * chance
        if chance >= LIKELY and agreeing >= AGREEING and needs_cue:
            typed.append(TypedPhrasing(phrasing, classifier.classes[best], chance))
        elif whole.max(axis=1).mean() < LIKELY:
            typed.append(TypedPhrasing(phrasing, NO_TYPE, 0.0))
    return typed
