from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.rankers.bases.topical import TopicalRanker
from cqarank.text.sparse import (
    dot_with_own_thread,
    row_totals,
    unit_rows,
    values_in_own_thread,
    with_values,
)
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class Feedback(TopicalRanker):
    """Pseudo-relevance feedback: a candidate's likeness to the best others in its thread.

    Only words that the query lacks count. Relevant candidates resemble each other, and so supply
    the synonyms that the asker did not use. Each other candidate has a weight of exp(z), where z is
    the z-score, within the thread, of its cosine with the query.
    """

    kind = "feedback"
    absolute = False

    def _score(self, threads: Threads) -> Floats:
        from scipy.sparse import csr_array

        pairs = threads.pairs
        queries, candidates = self._vectors(threads)
        asked = values_in_own_thread(queries, candidates, pairs.offsets)
        beyond = unit_rows(with_values(candidates, candidates.data * (asked == 0)))
        closeness = pairs.z_scores(row_totals(candidates, candidates.data * asked))
        votes = np.exp(np.minimum(closeness, 5))
        voters = csr_array(
            (votes, np.arange(len(pairs)), pairs.offsets), (len(threads), len(pairs))
        )
        agreement = dot_with_own_thread(voters @ beyond, beyond, pairs.offsets)
        own = votes * row_totals(beyond, beyond.data**2)
        # Rounding removes what is left of a candidate's own vote.
        return np.round(ratio(agreement - own, pairs.total(votes)[pairs.thread_of] - votes), 12)
