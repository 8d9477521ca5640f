from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.errors import InputError, suggest
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import option
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class Fact(Ranker):
    """One of the candidates' facts: votes, accepted, by_asker, or a numeric column of your own."""

    kind = "fact"
    absolute = False

    name: str = option("votes", "Which fact")
    descending: bool = option(True, "Whether a higher value is better")

    def _fit(self, threads: Threads) -> None:
        if threads.fact_names and self.name not in threads.fact_names:
            remedy = suggest(self.name, threads.fact_names)
            raise InputError(f"no candidate has the fact {self.name!r}; {remedy}")

    def _score(self, threads: Threads) -> Floats:
        return fact_scores(threads, self.name) * (1 if self.descending else -1)


def fact_scores(threads: Threads, name: str) -> Floats:
    """Damped, since counts have long tails. A pair that lacks it gets its thread's mean."""
    values, pairs = threads.fact(name), threads.pairs
    known = ~np.isnan(values)
    damped = np.nan_to_num(np.sign(values) * np.log1p(np.abs(values)))
    return np.where(known, damped, ratio(pairs.total(damped), pairs.total(known))[pairs.thread_of])
