from dataclasses import dataclass

from cqarank.arrays import Floats
from cqarank.rankers.bases.topical import TopicalRanker, topical_vectors
from cqarank.text.sparse import row_totals, values_in_own_thread
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class Coverage(TopicalRanker):
    """The share of the query's topical weight whose words the candidate holds anywhere."""

    kind = "coverage"

    def _score(self, threads: Threads) -> Floats:
        queries = topical_vectors(threads, self.weights_, "query", self.focus)
        candidates = self._tokens(threads)[1].matrix()
        asked = values_in_own_thread(queries, candidates, threads.pairs.offsets)
        return row_totals(candidates, asked**2)
