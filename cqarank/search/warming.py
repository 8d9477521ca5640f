"""The start-up that members share, done before a clock runs so that the first is not charged."""

import warnings
from contextlib import suppress

import numpy as np

from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.trained import open_parts
from cqarank.rankers.portable import is_described
from cqarank.threads import Labels, Threads

_REHEARSED_THREADS = 2


def warm_up(member: Ranker, threads: Threads) -> None:
    """This program's own functions and classes get the real input only."""
    for part in filter(is_described, open_parts(member)):
        if not (part.combines or part.sends_text):
            part.share_analysis(part.text_of(threads))
            _rehearse(part, threads)


def _rehearse(ranker: Ranker, threads: Threads) -> None:
    """A run on a few threads loads whatever libraries, lists and models it needs."""
    few = threads.take(np.flatnonzero(threads.pairs.sizes)[:_REHEARSED_THREADS])
    made_up = Labels(np.arange(len(few.pairs)) % 2, np.ones(len(few.pairs)))
    understudy = ranker.uncached()
    if hasattr(understudy, "corpus"):
        understudy.corpus = ()
    # A fault that is not just the sample's will show in the real run.
    with warnings.catch_warnings(action="ignore"), suppress(InputError):
        understudy.fit(few).learn(few, made_up).score(few)
