"""What every question scans, and so is kept in memory."""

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

# A post with so many has a popularity of 1. They are fixed, so that no post's depends on another.
_MANY_VOTES, MANY_DUPLICATES = 1_000, 100


@dataclass(frozen=True, eq=False)
class Snapshot:
    blocks: dict[tuple[int, int], tuple[Any, Ints]]
    """`Store.block`, by its number and version."""
    links: Links

    @staticmethod
    def of(store: Store, earlier: Snapshot | None = None) -> Snapshot:
        """Within a transaction. Only the blocks that have changed are read."""
        versions = store.database.execute("SELECT number, version FROM blocks").fetchall()
        known = earlier.blocks if earlier else {}
        if earlier and versions == list(known):
            return earlier
        links = "SELECT links.row, ids.row FROM links CROSS JOIN ids ON ids.id = links.original"
        blocks = {key: known.get(key) or store.block(key[0]) for key in versions}
        return Snapshot(blocks, Links(store.database.execute(links)))

    @cached_property
    def memo(self) -> Memo:
        """What only some questions need, and so is read when the first of them comes."""
        return Memo()

    @cached_property
    def facts(self) -> Any:
        return np.concatenate([facts for facts, _ in self.blocks.values()])

    @cached_property
    def shown_facts(self) -> Any:
        """`facts`, where a post with no answer has those of its closed duplicates."""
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
        """Rows x 2: each post's votes, and its number of duplicates, from 0 to about 1."""
        duplicates = np.bincount(self.links.originals, minlength=len(self.facts))
        votes = damped(np.fmax(self.facts["votes"], 0), _MANY_VOTES)
        return np.column_stack([votes, damped(duplicates, MANY_DUPLICATES)]).astype(np.float32)

    @cached_property
    def popularity_of_originals(self) -> Floats:
        """Both kinds together, of each row's post or, for a duplicate, of an original."""
        popularity: Floats = self.popularity.sum(axis=1)
        popularity[self.links.duplicates] = popularity[self.links.originals]
        return popularity

    @cached_property
    def has_popularity(self) -> bool:
        return bool(self.popularity.any())

    @cached_property
    def signs(self) -> list[Ints]:
        return [signs for _, signs in self.blocks.values()]
