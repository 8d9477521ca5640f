from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.errors import InputError, suggest, warn
from cqarank.formats.facts import PREFIX, may_leak
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import option
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class Fact(Ranker):
    """One of the candidates' facts: votes, accepted, by_asker, or a numeric column of your own."""

    kind = "fact"
    absolute = False

    name: str = option("votes", "The name of the fact")
    descending: bool = option(True, "Whether a higher value is better")

    def _fit(self, threads: Threads) -> None:
        if self.name in threads.fact_names or not len(threads.pairs):
            return
        lack = f"no candidate has the fact {self.name!r}"
        if may_leak(self.name):
            remedy = f"such a column may hold labels or ids, so title it {PREFIX}{self.name}"
        elif threads.fact_names:
            remedy = suggest(self.name, threads.fact_names)
        else:
            remedy = "it comes from a column or key of numbers"
        if threads.fact_names:
            raise InputError(f"{lack}; {remedy}")
        # This only warns, since a single request to a server may well have no facts.
        warn(f"{lack}, so all tie on it; {remedy}")

    def _score(self, threads: Threads) -> Floats:
        return fact_scores(threads, self.name) * (1 if self.descending else -1)


def fact_scores(threads: Threads, name: str) -> Floats:
    """Take the fact's signed logarithm, since counts have long tails.

    A pair that lacks the fact gets its thread's mean.
    """
    values, pairs = threads.fact(name), threads.pairs
    known = ~np.isnan(values)
    damped = np.nan_to_num(np.sign(values) * np.log1p(np.abs(values)))
    return np.where(known, damped, ratio(pairs.total(damped), pairs.total(known))[pairs.thread_of])
