"""Finding names in many texts at once, whatever clitics and endings their words carry."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Ints, look_up, offsets_of, spans
from cqarank.terminology.affixes import (
    CONJUNCTION,
    DEFINITE,
    leading_trigrams,
    readings,
    without_article,
)
from cqarank.text.normalise import WORD, clean, fold_all
from cqarank.text.tokens import Tokens

_SMALL_VOCABULARY, _REMEMBERED_WORDS = 3_000, 30_000


class FoundNames(NamedTuple):
    starts: Ints
    """Places in `Tokens.ids`."""
    lengths: Ints
    names: Ints
    affixes: Ints
    """The affix flags of all the name's words. A lower number means a more literal match."""


class NameFinder:
    """A trie of names, searched with every reading of each word. Of equal names, the first wins."""

    def __init__(self, names: Sequence[str]) -> None:
        cleaned = clean("\0".join(names)).split("\0") if names else []
        self.words = words = Tokens.of_lists(map(WORD.findall, cleaned))
        bare = list(map(without_article, words.vocabulary))
        listed = words.rename(fold_all(bare))
        self._symbols = {word: symbol for symbol, word in enumerate(listed.vocabulary)}
        self._trigrams = leading_trigrams(self._symbols)
        self._known: dict[str, tuple[tuple[int, int], ...]] = {}
        # A short name that is listed with the article matches only definite words, because without
        # the article it is too often another word.
        short = [len(b) < len(w) <= 5 for w, b in zip(words.vocabulary, bare, strict=True)]
        lone = np.flatnonzero(words.sizes == 1)
        self._definite = np.zeros(len(names), dtype=bool)
        self._definite[lone] = np.array(short, dtype=bool)[words.ids[words.offsets[lone]]]
        self._levels: list[tuple[Ints, Ints]] = []
        """For each depth of the trie, its sorted edges and the names that end at them: one row for
        indefinite words and one for definite words.
        """
        alive = np.arange(len(names))
        nodes: Ints = np.zeros(len(names), dtype=np.int64)
        for depth in range(listed.sizes.max(initial=0)):
            longer = listed.sizes[alive] > depth
            alive = alive[longer]
            keys = nodes[longer] << 32 | listed.ids[listed.offsets[alive] + depth]
            edges, nodes = np.unique(keys, return_inverse=True)
            ends = np.full((2, len(edges)), len(names))
            whole = listed.sizes[alive] == depth + 1
            for definite, fits in enumerate((whole & ~self._definite[alive], whole)):
                np.minimum.at(ends[definite], nodes[fits], alive[fits])
            self._levels.append((edges, ends))

    def has_word(self, word: str) -> bool:
        """Whether it is a word of some name, with any clitics and ending."""
        return any(readings([word], self._symbols, self._trigrams))

    def find(self, tokens: Tokens) -> FoundNames:
        """Find every occurrence of a name, including overlapping ones."""
        counts, symbols, affixes_of = self._read(tokens)
        first_reading = offsets_of(counts)
        starts: Ints = np.flatnonzero((counts > 0)[tokens.ids])
        nodes: Ints = np.zeros(len(starts), dtype=np.int64)
        affixes = nodes
        levels = [(starts[:0],) * 4]
        for depth, (edges, ends) in enumerate(self._levels):
            if not len(starts):
                break
            words = tokens.ids[starts + depth]
            parent = np.repeat(np.arange(len(words)), counts[words])
            reading = spans(first_reading[words], counts[words])
            if depth:
                joined = affixes_of[reading] & CONJUNCTION == 0
                parent, reading = parent[joined], reading[joined]
            alive, nodes = look_up(edges, nodes[parent] << 32 | symbols[reading])
            starts = starts[parent[alive]]
            affixes = affixes[parent[alive]] | affixes_of[reading[alive]]
            names = ends[np.sign(affixes & DEFINITE), nodes]
            whole = names < len(self._definite)
            lengths = np.full(len(starts), depth + 1)
            levels.append((starts[whole], lengths[whole], names[whole], affixes[whole]))
            room = starts + lengths < tokens.offsets[tokens.rows[starts] + 1]
            starts, nodes, affixes = starts[room], nodes[room], affixes[room]
        return FoundNames(*map(np.concatenate, zip(*levels, strict=True)))

    def _read(self, tokens: Tokens) -> tuple[Ints, Ints, Ints]:
        """The number of readings of each word of the vocabulary, and their symbols and affixes."""
        used = np.flatnonzero(np.bincount(tokens.ids))
        words = [tokens.vocabulary[number] for number in used.tolist()]
        found = np.fromiter(chain.from_iterable(self._readings(words)), np.int64)
        places, symbols, affixes = found.reshape(-1, 3).T
        return np.bincount(used[places], minlength=len(tokens.vocabulary)), symbols, affixes

    def _readings(self, words: list[str]) -> Iterable[tuple[int, int, int]]:
        """The words' readings.

        Small inputs are cached, since a server sees the same words often.
        """
        if len(words) > _SMALL_VOCABULARY:
            return readings(words, self._symbols, self._trigrams)
        known = self._known = self._known if len(self._known) < _REMEMBERED_WORDS else {}
        new: dict[str, tuple[tuple[int, int], ...]] = {w: () for w in words if w not in known}
        unread = list(new)
        for place, symbol, affixes in readings(unread, self._symbols, self._trigrams):
            new[unread[place]] += ((symbol, affixes),)
        known.update(new)
        return [(place, *each) for place, word in enumerate(words) for each in known[word]]
