"""Which subsets to search. A subset is a mask: bit m says whether member m is in."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Bools, Ints

MAX_MEMBERS = 62

# A chunk is the number of subsets in one task. Deep runs get small chunks, to keep every core busy.
_CHUNK, _DEEP_CHUNK = 8192, 512
# The heads draw on this many members. A small chunk has fewer heads, which leaves it enough tails
# to share each head's work.
_HEAD_MEMBERS, _DEEP_HEAD_MEMBERS = 7, 5
# Subsets that are listed one by one share no sums, and so each costs about this many times more.
_COST_OF_LISTING = 4


class Block(NamedTuple):
    """Some subsets, as every union of a head and a tail.

    A head is a subset of the first members, and a tail is a subset of the later ones. The kernels
    do each head's share of the work once, and reuse it for every tail.
    """

    heads: Ints
    tails: Ints

    @staticmethod
    def listing(masks: Ints) -> "Block":
        """Exactly these subsets."""
        return Block(masks, np.zeros(1, dtype=np.int64))

    def masks(self) -> Ints:
        return (self.tails[:, None] | self.heads).ravel()


@dataclass(frozen=True)
class Space:
    """The non-empty subsets that hold the `forced` mask and have at most `max_size` members."""

    members: int
    max_size: int
    forced: int = 0
    deep: bool = False
    """Whether the runs have so many pairs that chunks must be small."""

    @property
    def count(self) -> int:
        return sum(self._counts) - (not self.forced)

    @property
    def whole(self) -> bool:
        """Whether it has every non-empty subset of the members."""
        return self.count == (1 << self.members) - 1

    @property
    def free(self) -> Ints:
        """A mask of one bit for each member that is not forced."""
        bits: Ints = 1 << np.arange(self.members, dtype=np.int64)
        return np.extract(bits & self.forced == 0, bits)

    @property
    def chunk_count(self) -> int:
        return -(-self._length // self._chunk)

    def chunks(self, first: int = 0) -> Iterator[range]:
        """The subsets are numbered, and each range of those numbers is one task."""
        for start in range(first * self._chunk, self._length, self._chunk):
            yield range(start, min(start + self._chunk, self._length))

    def block(self, chunk: range) -> Block:
        """The chunk's subsets, perhaps with some that the space does not contain."""
        if self._listed:
            return Block.listing(self._by_size(np.arange(chunk.start, chunk.stop)) | self.forced)
        early, late = np.split(self.free, [_DEEP_HEAD_MEMBERS if self.deep else _HEAD_MEMBERS])
        width = 1 << len(early)
        heads = membership(np.arange(width), len(early)) @ early
        tails = membership(np.arange(chunk.start // width, chunk.stop // width), len(late)) @ late
        forced_early = self.forced & (int(late[0]) - 1) if len(late) else self.forced
        return Block(heads | forced_early, tails | (self.forced - forced_early))

    def contains(self, masks: Ints) -> Bools:
        return np.asarray((masks != 0) & (np.bitwise_count(masks) <= self.max_size))

    @property
    def _chunk(self) -> int:
        return _DEEP_CHUNK if self.deep else _CHUNK

    @property
    def _counts(self) -> list[int]:
        """How many subsets have 0, 1, 2... free members."""
        forced = self.forced.bit_count()
        return [comb(self.members - forced, size) for size in range(self.max_size - forced + 1)]

    @property
    def _listed(self) -> bool:
        """Whether `max_size` leaves so few subsets that it is quicker to list only those."""
        return sum(self._counts) * _COST_OF_LISTING < 1 << len(self.free)

    @property
    def _length(self) -> int:
        return sum(self._counts) if self._listed else 1 << len(self.free)

    def _by_size(self, numbers: Ints) -> Ints:
        """The subsets with these numbers: by size, and then in the combinatorial number system."""
        starts, free = np.cumsum([0, *self._counts]), self.free
        sizes = np.searchsorted(starts, numbers, "right") - 1
        rest, masks = numbers - starts[sizes], np.zeros_like(numbers)
        for place in range(sizes.max(), 0, -1):
            skipped = np.array([comb(member, place) for member in range(len(free))])
            rows = sizes >= place
            chosen = np.searchsorted(skipped, rest[rows], "right") - 1
            masks[rows] |= free[chosen]
            rest[rows] -= skipped[chosen]
        return masks


def membership(masks: Ints, members: int) -> Bools:
    """Subsets x members: whether the subset holds the member."""
    return np.asarray(masks[:, None] >> np.arange(members) & 1, dtype=bool)


def members_of(mask: int) -> list[int]:
    return [member for member in range(int(mask).bit_length()) if mask >> member & 1]
