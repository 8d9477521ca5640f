"""Whether an archive holds an answer at all.

One post may be near an off-topic question by chance, but many seldom are. So the measure is the
mean nearness of the nearest posts, unless one alone is far nearer and has the question's words too.
"""

import numpy as np

from cqarank.archive.retrieval import Retrieved

_FEWEST, _MOST = 5, 20
# Vectors learned from a few hundred posts put any question near some, but its words are not there.
_NEARNESS = {"qa2vec": 0.7, "coverage": 0.2, "concepts": 0.1}
_SAME_QUESTION = 0.8


def support(evidence: Retrieved, posts: int) -> float:
    """The best of so many chance matches grows as sqrt(log posts), and their mean more slowly."""
    alone = np.minimum(evidence.of("qa2vec"), evidence.of("coverage")).max(initial=0)
    if alone >= _SAME_QUESTION:
        return 1.0
    count = int(np.clip(np.sqrt(posts) / 4, _FEWEST, _MOST))
    nearness = np.sum([share * evidence.of(name) for name, share in _NEARNESS.items()], axis=0)
    chance = np.sqrt(np.log(max(posts, 10)))
    return float(max(np.sort(nearness)[-count:].sum() / count / np.sqrt(chance), alone / chance))
