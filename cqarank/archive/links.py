"""Which originals the closed duplicates lead to."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from cqarank.arrays import Ints, distinct, spans


class Links:
    """The links from closed duplicates to their originals.

    A chain of links is followed to its end. A link that would close a cycle is ignored.
    """

    def __init__(self, links: Iterable[tuple[int, int]]) -> None:
        """Each link is a pair of rows: (duplicate, original)."""
        parents: dict[int, list[int]] = defaultdict(list)
        self._children: dict[int, list[int]] = defaultdict(list)
        for duplicate, original in links:
            parents[duplicate].append(original)
            self._children[original].append(duplicate)
        ends = _ends(parents)
        pairs = sorted((row, end) for row in parents for end in ends[row] if end != row)
        self.duplicates, self.originals = np.array(pairs, dtype=np.int64).reshape(-1, 2).T.copy()
        order = np.argsort(self.originals, kind="stable")
        self._by_original = self.originals[order], self.duplicates[order]

    def originals_of(self, rows: Ints) -> Ints:
        """Replace each duplicate among the rows by its originals, and drop repeats."""
        places, originals = _matching(self.duplicates, self.originals, rows)
        return distinct(np.delete(rows, places), originals)

    def with_originals(self, rows: Ints) -> tuple[Ints, Ints]:
        """Pair each duplicate among the rows with its originals, and each original with itself.

        The result is two aligned arrays, of wordings and of originals.
        """
        places, originals = _matching(self.duplicates, self.originals, rows)
        posts = self.originals_of(rows)
        return np.append(posts, rows[places]), np.append(posts, originals)

    def duplicates_of(self, rows: Ints) -> tuple[Ints, Ints]:
        """For each duplicate of these rows: its original's place among them, and its own row."""
        return _matching(*self._by_original, rows)

    def with_descendants(self, rows: Iterable[int]) -> list[int]:
        """Return these rows, and every duplicate whose chain of links passes through one."""
        found = list(dict.fromkeys(rows))
        seen = set(found)
        for row in found:
            new = set(self._children.get(row, ())) - seen
            seen |= new
            found += new
        return found


def _matching(keys: Ints, values: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """Look up each wanted key in the sorted `keys`: every match's place in `wanted`, and value."""
    starts = np.searchsorted(keys, wanted)
    sizes = np.searchsorted(keys, wanted, side="right") - starts
    return np.repeat(np.arange(len(wanted)), sizes), values[spans(starts, sizes)]


def _ends(parents: dict[int, list[int]]) -> dict[int, set[int]]:
    """Find the rows at which each row's chains of links end."""
    ends: dict[int, set[int]] = {}
    for start in sorted(parents, reverse=True):
        stack = [start]
        while stack:
            row = stack[-1]
            above = parents.get(row, ())
            if row not in ends:
                # While it is empty, a link back to this row leads nowhere.
                ends[row] = set()
                stack += [each for each in above if each not in ends]
            else:
                ends[row] = ends[row] or set().union(*(ends[each] for each in above)) or {row}
                stack.pop()
    return ends
