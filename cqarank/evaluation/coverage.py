"""What to do where runs and the gold do not hold the same pairs.

SemEval's gold lists every candidate, so any mismatch is a mistake. Qrels are pooled: a run may
hold other documents, and fewer, and only a whole query can be missing. Partial labels, as `judge`
makes, allow other pairs too, but a run must hold each judged one.
"""

from typing import Literal

import numpy as np

from cqarank.arrays import Bools
from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.alignment import (
    locate,
    locate_all,
    locate_queries,
    overlaps,
    refuse_extra_pairs,
)
from cqarank.threads import Gold, Run
from cqarank.validation import checked_argument

Missing = Literal["error", "skip", "zero"]

_REMEDY = "add them, or choose --missing skip or --missing zero"


def incomplete_queries(gold: Gold, run: Run, missing: Missing) -> Bools:
    """Which of the gold's queries the run lacks, wholly or in part.

    `missing` says whether that is an error, or whether they are skipped or scored as they are.
    """
    checked_argument("missing", Missing, missing)
    incomplete = (_absent if gold.pooled else _incomplete)(gold, run, missing)
    if incomplete.all() and missing == "skip":
        raise InputError("it has no complete query to score; try --missing zero", run.name)
    if incomplete.any():
        fate = "left out" if missing == "skip" else "scored as they are"
        warn(f"{run.name}: incomplete queries {fate}: {some(gold.pairs.queries_named(incomplete))}")
    return incomplete


def without_queries(gold: Gold, skipped: Bools) -> Gold:
    return gold.take(np.flatnonzero(~skipped)) if skipped.any() else gold


def _absent(gold: Gold, run: Run, missing: Missing) -> Bools:
    absent = locate_queries(gold.pairs, run.pairs) < 0
    if absent.all():
        raise InputError(
            f"its queries ({some(run.pairs.query_ids, 3)}) are none of those of {gold.source} "
            f"({some(gold.pairs.query_ids, 3)}); check that both come from the same data set",
            run.name,
        )
    if absent.any() and missing == "error":
        count = plural(absent.sum(), "judged query", "judged queries")
        lacking = f"{count}: {some(gold.pairs.queries_named(absent))}"
        raise InputError(f"it lacks {lacking}; {_REMEDY}", run.name)
    if not overlaps(run.pairs, gold.pairs):
        warn(
            f"{run.name}: none of its documents ({some(run.pairs.candidate_ids[:3])}) is among "
            f"those judged ({some(gold.pairs.candidate_ids[:3])}); check that both use the same ids"
        )
    return absent


def _incomplete(gold: Gold, run: Run, missing: Missing) -> Bools:
    if not gold.partial:
        refuse_extra_pairs(run.pairs, run.name, gold.pairs, gold.source)
    if missing == "error":
        rows = locate_all(gold.pairs, run.pairs, run.name, _REMEDY)
    else:
        rows = locate(gold.pairs, run.pairs)
    return gold.pairs.total(rows < 0) > 0
