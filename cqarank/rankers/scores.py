"""Checking what a ranker returns, since it may be anyone's code."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import InputError, plural
from cqarank.formats.alignment import name_pairs
from cqarank.threads import Pairs


def as_scores(given: Any, pairs: Pairs, ranker: object) -> Floats:
    """Convert any sequence or column of numbers to an array with one score for each pair."""
    remedy = f"return one number a pair, for the {plural(len(pairs), 'pair')}"
    try:
        scores = np.asarray(list(given) if isinstance(given, Iterator) else given, np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{ranker} gave non-numeric scores ({error}); {remedy}") from error
    if scores.shape not in ((len(pairs),), (len(pairs), 1)):
        shape = f"{' x '.join(map(str, scores.shape))} scores" if scores.ndim else repr(given)
        found = plural(len(scores), "score") if scores.ndim == 1 else shape
        raise InputError(f"{ranker} gave {found}; {remedy}")
    return scores.reshape(-1)


def check_finite(scores: Floats, pairs: Pairs, ranker: object) -> None:
    if len(rows := np.flatnonzero(~np.isfinite(scores))):
        raise InputError(
            f"{ranker} gave NaN or infinity for {name_pairs(pairs, rows)}; give those a number"
        )
