"""Finding many phrases in many texts at once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Ints, look_up
from cqarank.text.tokens import Tokens


class Occurrences(NamedTuple):
    starts: Ints
    """Places in `Tokens.ids`."""
    lengths: Ints
    phrases: Ints


class PhraseFinder:
    """A trie of phrases. A search advances from every token at once, by one word in each step."""

    def __init__(self, phrases: Iterable[Sequence[str]]) -> None:
        self._symbols: dict[str, int] = {}
        edges: dict[int, int] = {}
        ends: dict[int, int] = {}
        for number, phrase in enumerate(phrases):
            node = 0
            for word in phrase:
                symbol = self._symbols.setdefault(word, len(self._symbols) + 1)
                node = edges.setdefault(node << 32 | symbol, len(edges) + 1)
            ends.setdefault(node, number)
        self._edges = np.array(sorted(edges), dtype=np.int64)
        self._targets = np.array([edges[edge] for edge in sorted(edges)], dtype=np.int64)
        self._phrase_at = np.full(len(edges) + 1, -1)
        self._phrase_at[list(ends)] = list(ends.values())

    def find(self, tokens: Tokens, spellings: Sequence[str]) -> Occurrences:
        """Find every occurrence, including overlapping ones.

        `spellings` gives the form in which each word of `tokens.vocabulary` is looked up.
        """
        symbols = np.array([self._symbols.get(word, 0) for word in spellings], dtype=np.int64)
        # An edge from the root, which is node 0, is its bare symbol.
        starts = np.flatnonzero(look_up(self._edges, symbols)[0][tokens.ids])
        limits = tokens.offsets[np.searchsorted(tokens.offsets, starts, side="right")]
        nodes: Ints = np.zeros(len(starts), dtype=np.int64)
        levels = [(starts[:0], starts[:0], starts[:0])]
        while len(starts):
            length = len(levels)
            edges = nodes << 32 | symbols[tokens.ids[starts + length - 1]]
            alive, places = look_up(self._edges, edges)
            starts, limits, nodes = starts[alive], limits[alive], self._targets[places]
            phrases = self._phrase_at[nodes]
            whole = phrases >= 0
            levels.append((starts[whole], np.full(whole.sum(), length), phrases[whole]))
            room = starts + length < limits
            starts, limits, nodes = starts[room], limits[room], nodes[room]
        return Occurrences(*map(np.concatenate, zip(*levels, strict=True)))
