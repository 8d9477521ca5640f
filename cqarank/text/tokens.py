"""Many texts at once, as integer ids into one vocabulary."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, AnyStr, NamedTuple

import numpy as np

from cqarank.arrays import Bools, Ints, offsets_of, spans
from cqarank.text.normalise import WORD, clean

_WORD_OR_BREAK = re.compile(f"{WORD.pattern}|\0")


class Bags(NamedTuple):
    """An entry for each distinct word of each text, sorted by text and then by word."""

    rows: Ints
    words: Ints
    counts: Ints


@dataclass(frozen=True, eq=False)
class Tokens:
    vocabulary: list[str]
    ids: Ints
    """The texts' tokens, end to end."""
    offsets: Ints

    @staticmethod
    def of_lists(texts: Iterable[Sequence[str]]) -> Tokens:
        return Tokens(*_number(texts))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.offsets)

    @cached_property
    def rows(self) -> Ints:
        """The text of each token."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def bags(self) -> Bags:
        keys, counts = np.unique(self.rows << 32 | self.ids, return_counts=True)
        return Bags(keys >> 32, keys & 0xFFFFFFFF, counts)

    def matrix(self, values: Any = None) -> Any:
        """A sparse texts x vocabulary matrix of counts, or of a value for each entry of `bags`."""
        from scipy.sparse import csr_array

        rows, words, counts = self.bags
        starts = np.searchsorted(rows, np.arange(len(self) + 1)).astype(np.int32)
        data = counts.astype(float) if values is None else values
        return csr_array((data, words.astype(np.int32), starts), (len(self), len(self.vocabulary)))

    def lists(self) -> list[list[str]]:
        words = np.array(self.vocabulary, dtype=object)[self.ids].tolist()
        return [
            words[start:end] for start, end in zip(self.offsets, self.offsets[1:], strict=False)
        ]

    def take(self, *rows: Ints) -> Tokens:
        """Those texts. With several arrays, each new text joins one from each."""
        chosen = np.column_stack(rows)
        sizes = self.sizes[chosen]
        ids = self.ids[spans(self.offsets[chosen.ravel()], sizes.ravel())]
        return Tokens(self.vocabulary, ids, offsets_of(sizes.sum(axis=1)))

    def keep(self, kept: Bools) -> Tokens:
        return Tokens(self.vocabulary, self.ids[kept], offsets_of(kept.view(np.int8))[self.offsets])

    def rename(self, names: Sequence[str]) -> Tokens:
        """Give each word of the vocabulary a new name. Those named "" go.

        The new vocabulary is sorted, so that sums over words do not depend on the texts' order.
        """
        vocabulary = sorted(set(names) - {""})
        numbers = {"": -1} | dict(zip(vocabulary, count()))
        ids = np.fromiter(map(numbers.__getitem__, names), np.int32, len(names))[self.ids]
        return Tokens(vocabulary, ids, self.offsets).keep(ids >= 0)

    def expand(self, parts: Tokens) -> Tokens:
        """Replace word i of the vocabulary with text i of `parts`."""
        expanded = parts.take(self.ids)
        return Tokens(parts.vocabulary, expanded.ids, expanded.offsets[self.offsets])


def tokenise(texts: Iterable[str]) -> Tokens:
    """The cleaned words of each text.

    Splitting bytes at spaces is fast and cleaning is slow, so each distinct chunk is cleaned once.
    """
    chunks, ids, offsets = _number(
        text.replace("\0", " ").encode(errors="replace").split() for text in texts
    )
    cleaned = clean(b" \0".join([b"", *chunks, b""]).decode())
    flat = Tokens.of_lists([_WORD_OR_BREAK.findall(cleaned)])
    # The break comes first, and so has the id 0.
    breaks = np.flatnonzero(flat.ids == 0)
    words = flat.ids[flat.ids != 0] - 1
    parts = Tokens(flat.vocabulary[1:], words, breaks - np.arange(len(breaks)))
    return Tokens([], ids, offsets).expand(parts)


def _number(texts: Iterable[Sequence[AnyStr]]) -> tuple[list[AnyStr], Ints, Ints]:
    """The distinct words in order of appearance, each token's word, and each text's offset."""
    numbers: dict[AnyStr, int] = defaultdict(count().__next__)
    ids: list[int] = []
    offsets = [0]
    for words in texts:
        ids += map(numbers.__getitem__, words)
        offsets.append(len(ids))
    return list(numbers), np.fromiter(ids, np.int32, len(ids)), np.array(offsets, dtype=np.int64)
