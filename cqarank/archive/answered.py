"""Whether an archive holds an answer at all.

Either one post asks nearly the same, or the question is in the forum's own words and several posts
are near it. Nearness alone would not do: what chance gives differs from one archive to the next.
Neither holds where even the best post lacks the question's subject.
"""

import numpy as np

from cqarank.archive.retrieval import Retrieved, Wording
from cqarank.arrays import Floats

_NEARNESS = {"qa2vec": 0.7, "coverage": 0.2, "concepts": 0.1}
_MOST_NEIGHBOURS = 20
# The best of so many chance matches grows as sqrt(log posts), to a likeness that chance never has.
_ABOVE_CHANCE, _SAME_QUESTION = 0.28, 0.8
# A word is half the forum's own where it is so many times commoner there than in the language.
_OWN_WORD = 5
# One shared word says little while others are missing. Among so many posts, the best counts half.
_FEW_POSTS = 100


def support(evidence: Retrieved, wording: Wording, scores: Floats) -> float:
    """From 0 to 1. The `scores` say which post of the `evidence` is best."""
    if not (len(evidence.rows) and len(wording.found)):
        return 0.0
    if evidence.of("other_subject")[scores.argmax()]:
        return 0.0
    chance = np.log(max(wording.posts, 10))
    alone = np.minimum(evidence.of("qa2vec"), evidence.of("coverage")).max()
    if alone >= min(_ABOVE_CHANCE * np.sqrt(chance), _SAME_QUESTION):
        return 1.0
    count = int(np.clip(np.sqrt(wording.posts) / 4, 1, _MOST_NEIGHBOURS))
    nearness = np.sum([share * evidence.of(name) for name, share in _NEARNESS.items()], axis=0)
    near = max(np.sort(nearness)[-count:].sum() / count, 0)
    return float(_own_share(wording) * np.sqrt(near) / chance)


def _own_share(wording: Wording) -> float:
    own = wording.found / (wording.found + _OWN_WORD * wording.expected)
    doubt = 0 if wording.found.all() else _FEW_POSTS / (_FEW_POSTS + wording.posts)
    return float((own.sum() - doubt * own.max()) / len(own))
