"""The parts of an index that every question scans, which are therefore kept in memory."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cqarank.archive.links import Links
from cqarank.archive.store import Store
from cqarank.arrays import Bools, Floats, Ints
from cqarank.memo import Memo
from cqarank.terminology.popularity import damped

# A post with this many has a popularity of 1. The numbers are fixed, so that no post's popularity
# depends on other posts.
_MANY_VOTES, MANY_DUPLICATES = 1_000, 100


@dataclass(frozen=True, eq=False)
class Snapshot:
    blocks: dict[tuple[int, int], tuple[Any, Ints]]
    """What `Store.block` returned for each block, by the block's number and version."""
    links: Links

    @staticmethod
    def of(store: Store, earlier: Snapshot | None = None) -> Snapshot:
        """Take a snapshot within a transaction, reusing the unchanged blocks of `earlier`."""
        versions = store.database.execute("SELECT number, version FROM blocks").fetchall()
        known = earlier.blocks if earlier else {}
        if earlier and versions == list(known):
            return earlier
        links = "SELECT links.row, ids.row FROM links CROSS JOIN ids ON ids.id = links.original"
        blocks = {key: known.get(key) or store.block(key[0]) for key in versions}
        return Snapshot(blocks, Links(store.database.execute(links)))

    @cached_property
    def memo(self) -> Memo:
        """A cache for what only some questions need, such as the spelling vocabulary."""
        return Memo()

    @cached_property
    def facts(self) -> Any:
        return np.concatenate([facts for facts, _ in self.blocks.values()])

    @cached_property
    def shown_facts(self) -> Any:
        """Like `facts`, but a post with no answer counts the answers of its closed duplicates."""
        facts, links = self.facts.copy(), self.links
        borrowing = self.facts["answers"][links.originals] == 0
        originals, closed = links.originals[borrowing], self.facts[links.duplicates[borrowing]]
        np.add.at(facts["answers"], originals, closed["answers"])
        np.logical_or.at(facts["accepted"], originals, closed["accepted"])
        return facts

    @cached_property
    def live(self) -> Bools:
        return np.ascontiguousarray(self.facts["live"])

    @cached_property
    def size(self) -> int:
        return int(np.count_nonzero(self.live))

    @cached_property
    def has_answers(self) -> bool:
        return bool(self.facts["answers"].any())

    @cached_property
    def popularity(self) -> Floats:
        """Two columns: each post's votes and its number of duplicates, scaled from 0 to about 1."""
        duplicates = np.bincount(self.links.originals, minlength=len(self.facts))
        votes = damped(np.fmax(self.facts["votes"], 0), _MANY_VOTES)
        return np.column_stack([votes, damped(duplicates, MANY_DUPLICATES)]).astype(np.float32)

    @cached_property
    def popularity_of_originals(self) -> Floats:
        """The sum of both kinds of popularity for each row. A duplicate has its original's."""
        popularity: Floats = self.popularity.sum(axis=1)
        popularity[self.links.duplicates] = popularity[self.links.originals]
        return popularity

    @cached_property
    def has_popularity(self) -> bool:
        return bool(self.popularity.any())

    @cached_property
    def signs(self) -> list[Ints]:
        return [signs for _, signs in self.blocks.values()]
