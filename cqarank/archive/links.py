"""Which originals the closed duplicates lead to."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from cqarank.arrays import Ints, distinct, spans


class Links:
    """A chain leads to its end. A link to an absent post, or one that closes a circle, is void."""

    def __init__(self, links: Iterable[tuple[int, int]]) -> None:
        """From the rows of (duplicate, original)."""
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
        """The distinct posts that these rows stand for."""
        places, originals = _matching(self.duplicates, self.originals, rows)
        return distinct(np.delete(rows, places), originals)

    def with_originals(self, rows: Ints) -> tuple[Ints, Ints]:
        """These rows and their originals, each beside every post that it stands for."""
        places, originals = _matching(self.duplicates, self.originals, rows)
        posts = self.originals_of(rows)
        return np.append(posts, rows[places]), np.append(posts, originals)

    def duplicates_of(self, rows: Ints) -> tuple[Ints, Ints]:
        """For each duplicate of these rows: its original's place among them, and its own row."""
        return _matching(*self._by_original, rows)

    def behind(self, rows: Iterable[int]) -> list[int]:
        """These rows, and all that lead to an original through them."""
        found = list(dict.fromkeys(rows))
        seen = set(found)
        for row in found:
            new = set(self._children.get(row, ())) - seen
            seen |= new
            found += new
        return found


def _matching(keys: Ints, values: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    starts = np.searchsorted(keys, wanted)
    sizes = np.searchsorted(keys, wanted, side="right") - starts
    return np.repeat(np.arange(len(wanted)), sizes), values[spans(starts, sizes)]


def _ends(parents: dict[int, list[int]]) -> dict[int, set[int]]:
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
