"""How much a figure moves with the seed."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple


class Spread(NamedTuple):
    mean: float
    deviation: float
    """The standard deviation among the seeds."""
    lowest: float
    highest: float

    @staticmethod
    def of(by_seed: Sequence[float]) -> "Spread":
        deviation = stdev(by_seed) if len(by_seed) > 1 else 0.0
        return Spread(fmean(by_seed), deviation, min(by_seed), max(by_seed))
