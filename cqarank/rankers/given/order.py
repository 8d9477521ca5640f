from dataclasses import dataclass
from typing import Literal

from cqarank.arrays import Floats, ratio
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import option
from cqarank.threads import Threads

OrderUse = Literal["auto", "use", "ignore"]
ABOUT_ORDER = "Whether stated positions count (auto), the order of rows too (use), or neither"


@dataclass(eq=False, kw_only=True)
class Order(Ranker):
    """The search engine's own order: 1 / position, and 0 where the input states none."""

    kind = "order"
    absolute = False

    order: OrderUse = option("auto", ABOUT_ORDER)

    def _score(self, threads: Threads) -> Floats:
        pairs, positions = threads.pairs, threads.positions.astype(float)
        counts = threads.has_positions if self.order == "auto" else self.order == "use"
        # Some engines count from 0.
        return ratio(1, positions + (pairs.lowest(positions) == 0)) * counts


def uses_row_order(system: Ranker) -> bool:
    """Whether any part takes the order of rows for the engine's."""
    return any(vars(part).get("order") == "use" for part in system.parts())
