"""The ways to go through a space of subsets: exhaustively, or by a beam search."""

import json
import time
from collections.abc import Iterable
from functools import reduce

import numpy as np

from cqarank.arrays import Ints
from cqarank.executors import Mapper
from cqarank.progress import track
from cqarank.search.subsets import Block
from cqarank.search.sweep import COMBINATION, Sweep, SweepSummary
from cqarank.storage.cache import Cache, code_key, content_key

_SECONDS_BETWEEN_SAVES = 5
_LISTED_AT_ONCE = 512


def exhaustive(sweep: Sweep, mapper: Mapper, cache: Cache) -> SweepSummary:
    """Try every subset. A long sweep saves its place, so that it resumes after an interrupt."""
    settings = repr((sweep.space, sweep.fold_sets.tolist(), sweep.objective, sweep.keep))
    key = content_key(code_key(), sweep.packed.key(), settings)
    saved = cache.get([key]).get(key)
    done, summary = _decode(saved) if saved else (0, None)
    parts = mapper(sweep, sweep.space.chunks(done))
    started = last_save = time.monotonic()
    for part in track(parts, "Searching", sweep.space.chunk_count - done):
        done, summary = done + 1, sweep.merge(summary, part) if summary else part
        # The end is saved only if the whole sweep was slow enough to be worth keeping.
        since = started if done == sweep.space.chunk_count else last_save
        if time.monotonic() - since >= _SECONDS_BETWEEN_SAVES:
            cache.put({key: _encode(done, summary)})
            last_save = time.monotonic()
    assert summary is not None
    return summary


def beam(sweep: Sweep, width: int, mapper: Mapper) -> SweepSummary:
    """Grow the `width` best subsets by one member at a time. A width of 1 is a greedy search."""

    def summarise(masks: Ints) -> SweepSummary:
        parts = np.split(masks, range(_LISTED_AT_ONCE, len(masks), _LISTED_AT_ONCE))
        summaries: Iterable[SweepSummary] = mapper(sweep.summarise, map(Block.listing, parts))
        return reduce(sweep.merge, summaries)

    space = sweep.space
    summary = step = summarise(np.array([space.forced]) if space.forced else space.free)
    for _ in track(range(max(space.forced.bit_count(), 1), space.max_size), "Growing subsets"):
        parents = step.leaders[0]["mask"][:width, None]
        step = summarise(np.unique((parents | space.free)[parents & space.free == 0]))
        summary = sweep.merge(summary, step)
    return summary


def _encode(done: int, summary: SweepSummary) -> bytes:
    arrays = (summary.value_sums, summary.by_size, summary.sample, *summary.leaders)
    return json.dumps([done, summary.subsets, *(array.tolist() for array in arrays)]).encode()


def _decode(saved: bytes) -> tuple[int, SweepSummary]:
    done, subsets, value_sums, *tables = json.loads(saved)
    by_size, sample, *leaders = (np.array(list(map(tuple, rows)), COMBINATION) for rows in tables)
    return done, SweepSummary(subsets, leaders, by_size, sample, np.array(value_sums))
