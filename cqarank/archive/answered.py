"""Whether an archive holds an answer at all.

One post may be near an off-topic question by chance, but many seldom are. So the measure is the
mean nearness of the nearest posts, unless one alone is far nearer and has the question's words too.
"""

import numpy as np

from cqarank.archive.retrieval import Evidence

_FEWEST, _MOST = 5, 20
_CONCEPTS_SHARE = 0.1
_ALONE = 1.5
"""How many times nearer one post must be."""
_SAME_QUESTION = 0.8


def support(evidence: Evidence, posts: int) -> float:
    """The measure, over sqrt(log posts), which is how the best of so many chance matches grows."""
    cosines, concepts = evidence.of("qa2vec"), evidence.of("concepts")
    alone = np.minimum(cosines, evidence.of("coverage")).max(initial=0)
    if alone >= _SAME_QUESTION:
        return 1.0
    count = int(np.clip(np.sqrt(posts) / 4, _FEWEST, _MOST))
    nearest = np.sort(cosines + _CONCEPTS_SHARE * (concepts - cosines))[-count:]
    return float(max(nearest.sum() / count, alone / _ALONE) / np.sqrt(np.log(max(posts, 10))))
