from dataclasses import dataclass

from cqarank.arrays import Floats, ratio
from cqarank.rankers.base import Ranker
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class Order(Ranker):
    """The search engine's own order: 1 / position."""

    kind = "order"

    def _score(self, threads: Threads) -> Floats:
        pairs, positions = threads.pairs, threads.positions.astype(float)
        # Some engines count from 0.
        return ratio(1, positions + (pairs.lowest(positions) == 0))
