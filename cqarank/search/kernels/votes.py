"""How many pairs each subset answers true. A word holds one member's votes on 64 pairs.

A subset's *margin* on a pair is its true votes less its false ones. Margins are bit-sliced: plane k
is a word that holds bit k of all 64 margins. A subset is the union of a head and a tail, and it has
a majority where their two margins add up to more than 0. Each margin is stored with an offset,
which is chosen so that the sum carries out of the last plane exactly then.
"""

import numpy as np

from cqarank.arrays import Ints
from cqarank.search.kernels.compiling import inlined, kernel
from cqarank.search.kernels.lanes import (
    LANES,
    Lanes,
    as_lanes,
    count_ones,
    empty_rows,
    in_any_lane,
    load,
    store,
    where,
)

# A tally has a row for the pairs on which any member votes true, one for those on which all do,
# and then the planes of the margins.
_ANY, _ALL, _FIRST_PLANE = range(3)
# The tallies of this many words fit in the processor's first cache.
_WORDS_AT_ONCE = 12


def empty_tallies(heads: Ints, tails: Ints) -> tuple[Ints, Ints]:
    """The kernel's working memory: for one group of heads, and for each group of tails."""
    widest_margin = int(np.bitwise_count(np.append(heads, tails)).max())
    shape = (_WORDS_AT_ONCE, _FIRST_PLANE + widest_margin.bit_length() + 1)
    return empty_rows(*shape, dtype=np.int64), empty_rows(
        len(tails) // LANES, *shape, dtype=np.int64
    )


@kernel
def count_votes(
    words: Ints, strata: Ints, heads: Ints, tails: Ints, tallies: tuple[Ints, Ints], counts: Ints
) -> None:
    """Add the pairs that are answered true to counts[rule, stratum, tail, head].

    The three rules are that any member votes true, that most do, and that all do. `words` and
    `strata` are one threshold's, from a `Packed`. `heads` and `tails` fill whole groups of LANES.
    """
    head_tallies, tail_tallies = tallies
    groups, start = len(heads) // LANES, 0
    while start < len(words):
        stratum, end = strata[start], start + 1
        while end < min(len(words), start + _WORDS_AT_ONCE) and strata[end] == stratum:
            end += 1
        for group in range(len(tail_tallies)):
            _tally(words[start:end], load(tails, group), -1, tail_tallies[group])
        for group in range(groups):
            _tally(words[start:end], load(heads, group), 0, head_tallies)
            for tail in range(counts.shape[2]):
                of_tail = tail_tallies[tail // LANES, : end - start, :, tail % LANES]
                totals = _count_true(head_tallies, of_tail)
                for rule in range(3):
                    row = ((rule * counts.shape[1] + stratum) * counts.shape[2] + tail) * groups
                    store(counts, row + group, load(counts, row + group) + totals[rule])
        start = end


@inlined
def _tally(words: Ints, subsets: Lanes, shift: int, tallies: Ints) -> None:
    """Fill a tally for each row of `words`. `shift` is added to the margins' offset."""
    rows = tallies.shape[1]
    offset = (1 << (rows - _FIRST_PLANE - 1)) + shift
    if_all_false = as_lanes(offset, np.int64) - count_ones(subsets)
    for word in range(len(words)):
        tally, by_any, by_all = tallies[word], as_lanes(0, np.int64), as_lanes(-1, np.int64)
        for row in range(_FIRST_PLANE, rows):
            store(tally, row, where(if_all_false & (1 << (row - _FIRST_PLANE)) != 0, -1, 0))
        for member in range(words.shape[1]):
            held = subsets & (1 << member) != 0
            if not in_any_lane(held):
                continue
            carry = where(held, words[word, member], 0)
            by_any, by_all = by_any | carry, by_all & where(held, words[word, member], -1)
            # A true vote in place of a false one adds 2, so the lowest plane never changes.
            for row in range(_FIRST_PLANE + 1, rows):
                before = load(tally, row)
                store(tally, row, before ^ carry)
                carry = carry & before
        store(tally, _ANY, by_any)
        store(tally, _ALL, by_all)


@inlined
def _count_true(head_tallies: Ints, tail_tallies: Ints) -> tuple[Lanes, Lanes, Lanes]:
    """The pairs that any, most and all members vote true on, for each head joined to one tail."""
    by_any = by_most = by_all = as_lanes(0, np.int64)
    for word in range(len(tail_tallies)):
        head, tail, carry = head_tallies[word], tail_tallies[word], as_lanes(0, np.int64)
        for row in range(_FIRST_PLANE, len(tail)):
            bits = load(head, row)
            carry = (bits & tail[row]) | (carry & (bits | tail[row]))
        by_any += count_ones(load(head, _ANY) | tail[_ANY])
        by_most += count_ones(carry)
        by_all += count_ones(load(head, _ALL) & tail[_ALL])
    return by_any, by_most, by_all
