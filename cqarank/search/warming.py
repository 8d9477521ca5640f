"""Start-up work is done before a member is timed, so that the first one does not pay for all."""

import warnings
from contextlib import suppress

import numpy as np

from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.trained import configurable_parts
from cqarank.rankers.portable import is_reproducible
from cqarank.threads import Labels, Threads

_SAMPLE_THREADS = 2


def warm_up(member: Ranker, threads: Threads) -> None:
    """Analyse the text, and load what the member needs.

    A function or class from the caller's own program is left alone, and sees only the real input.
    """
    for part in filter(is_reproducible, configurable_parts(member)):
        if not (part.combines or part.sends_text):
            part.share_analysis(part.text_of(threads))
            _run_on_sample(part, threads)


def _run_on_sample(ranker: Ranker, threads: Threads) -> None:
    """Run a copy on a few threads, which loads its libraries, lists and models."""
    few = threads.take(np.flatnonzero(threads.pairs.sizes)[:_SAMPLE_THREADS])
    made_up = Labels(np.arange(len(few.pairs)) % 2, np.ones(len(few.pairs)))
    copy = ranker.uncached()
    if hasattr(copy, "corpus"):
        copy.corpus = ()
    # So few threads may cause an error. Any real fault will show again in the real run.
    with warnings.catch_warnings(action="ignore"), suppress(InputError):
        copy.fit(few).learn(few, made_up).score(few)
