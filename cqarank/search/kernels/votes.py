"""How many pairs each union of a head and a tail answers true, with 64 pairs' votes in a word.

A subset's *margin* on a pair is its true votes less its false ones. Margins are bit-sliced: plane k
holds bit k of all 64. A majority is a head's margin plus a tail's above 0, and with the offsets
below that is the carry out of their sum.
"""

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.search.kernels.compiling import count_ones, inlined, kernel

_PLANES = 7
_OFFSET = 1 << (_PLANES - 1)
_ANY, _ALL = _PLANES, _PLANES + 1


@kernel
def count_votes(words: Ints, groups: Ints, heads: Bools, tails: Bools, counts: Ints) -> None:
    """Add to counts[group, tail, rule, head], for the rules any, most and all.

    `words` is words x members, and `groups` gives each word's group. `heads` is members x heads,
    and `tails` is members x tails.
    """
    head = np.empty((_PLANES + 2, heads.shape[1]), np.int64)
    tail = np.empty((_PLANES + 2, tails.shape[1]), np.int64)
    head_start, tail_start = _margins_if_all_false(heads, 0), _margins_if_all_false(tails, -1)
    for word in range(len(words)):
        _tally(words[word], heads, head_start, head)
        _tally(words[word], tails, tail_start, tail)
        for column in range(tail.shape[1]):
            total = counts[groups[word], column]
            for lane in range(head.shape[1]):
                carry = 0
                for plane in range(_PLANES):
                    a, b = head[plane, lane], tail[plane, column]
                    carry = (a & b) | (carry & (a | b))
                total[1, lane] += count_ones(carry)
            for lane in range(head.shape[1]):
                total[0, lane] += count_ones(head[_ANY, lane] | tail[_ANY, column])
            for lane in range(head.shape[1]):
                total[2, lane] += count_ones(head[_ALL, lane] & tail[_ALL, column])


@inlined
def _margins_if_all_false(subsets: Bools, shift: int) -> Ints:
    margins = np.empty(subsets.shape[1], np.int64)
    for lane in range(len(margins)):
        margins[lane] = _OFFSET + shift
        for member in range(len(subsets)):
            margins[lane] -= subsets[member, lane]
    return margins


@inlined
def _tally(votes: Ints, subsets: Bools, start: Ints, planes: Ints) -> None:
    for plane in range(_PLANES):
        for lane in range(len(start)):
            planes[plane, lane] = -((start[lane] >> plane) & 1)
    for lane in range(len(start)):
        planes[_ANY, lane], planes[_ALL, lane] = 0, -1
    for member in range(len(subsets)):
        for lane in range(len(start)):
            present = -np.int64(subsets[member, lane])
            carry = votes[member] & present
            planes[_ANY, lane] |= carry
            planes[_ALL, lane] &= carry | ~present
            # A true vote in place of a false one adds 2.
            for plane in range(1, _PLANES):
                before = planes[plane, lane]
                planes[plane, lane] = before ^ carry
                carry &= before
