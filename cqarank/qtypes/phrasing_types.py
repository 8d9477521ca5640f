"""Giving a type to a mined phrasing, by classifying the clauses in which it occurs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Floats
from cqarank.qtypes.classifier import Classifier
from cqarank.qtypes.clause_types import NO_TYPE
from cqarank.rules.phrasings import FEWEST_QUESTIONS, CueOccurrence, Phrasing

MIN_PROBABILITY = 0.3
"""The mean probability that a type needs. If no type reaches it, the phrasing fits none."""
MIN_AGREEMENT = 0.8
"""The share of the clauses that must have the type as their likeliest."""
MAX_SHARE_WITHOUT_CUE = 0.8
"""Removing the cue must lower the type's probability below this share of what it was."""

_USES_JUDGED = 60


class TypedPhrasing(NamedTuple):
    phrasing: Phrasing
    type: str
    """This is `NO_TYPE` if the phrasing fits no known type."""
    confidence: float


def typed_phrasings(phrasings: Sequence[Phrasing], classifier: Classifier) -> list[TypedPhrasing]:
    """Give each phrasing the type of its own words, if they cause that type in most of its clauses.

    A phrasing whose clauses have various types is left out. So is a topic such as "headache", which
    adds nothing to its clauses' type.
    """
    judged = [each.uses[:_USES_JUDGED] + each.furthest[:_USES_JUDGED] for each in phrasings]
    uses = [use for own in judged for use in own]
    texts = sorted({text for use in uses for text in (use.bare, use.clause.text, use.without_cue)})
    known = np.not_equal(classifier.classes, NO_TYPE)
    chances = dict(zip(texts, classifier.probabilities(texts) * known, strict=True))
    typed = []
    for phrasing in phrasings:
        uses = phrasing.uses[:_USES_JUDGED]
        best = int(np.mean([chances[use.bare] for use in uses], axis=0).argmax())
        kept = _in_agreeing_spellings(phrasing, best, chances)
        if kept and (chance := _confidence(kept, best, chances)) >= MIN_PROBABILITY:
            typed.append(TypedPhrasing(kept, classifier.classes[best], chance))
        elif np.mean([chances[use.clause.text].max() for use in uses]) < MIN_PROBABILITY:
            typed.append(TypedPhrasing(phrasing, NO_TYPE, 0.0))
    return typed


def _agreement(uses: Sequence[CueOccurrence], kind: int, chances: Mapping[str, Floats]) -> float:
    likeliest = [chances[use.clause.text].argmax() for use in uses if use.clause.text in chances]
    return float(np.mean(np.equal(likeliest, kind))) if likeliest else 0.0


def _in_agreeing_spellings(
    phrasing: Phrasing, kind: int, chances: Mapping[str, Floats]
) -> Phrasing | None:
    """Drop the spellings of the cue that ask something else, as an article or an ending may.

    The result is None if too little is left.
    """
    by_spelling = defaultdict[str, list[CueOccurrence]](list)
    for use in phrasing.uses:
        by_spelling[use.spelling].append(use)
    kept = {
        s for s, uses in by_spelling.items() if _agreement(uses, kind, chances) >= MIN_AGREEMENT
    }
    uses = [use for use in phrasing.uses if use.spelling in kept]
    furthest = [use for use in phrasing.furthest if use.spelling in kept]
    if len(uses) < max(FEWEST_QUESTIONS, len(phrasing.uses) / 2):
        return None
    if _agreement(furthest, kind, chances) < MIN_AGREEMENT:
        return None
    return replace(phrasing, uses=uses, furthest=furthest)


def _confidence(phrasing: Phrasing, kind: int, chances: Mapping[str, Floats]) -> float:
    """The type's mean probability, or 0 if the clauses would have the type without the cue."""
    uses = [use for use in phrasing.uses if {use.clause.text, use.without_cue} <= chances.keys()]
    chance = float(np.mean([chances[use.clause.text][kind] for use in uses]))
    without_cue = np.mean([chances[use.without_cue][kind] for use in uses])
    return chance if not phrasing.cue or without_cue < MAX_SHARE_WITHOUT_CUE * chance else 0.0
