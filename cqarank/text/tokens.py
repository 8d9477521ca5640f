"""Many texts at once, as integer ids into one vocabulary."""

from __future__ import annotations

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, AnyStr, NamedTuple

import numpy as np

from cqarank.arrays import Bools, Ints, blocks, offsets_of, spans, sums_of_rows
from cqarank.text.normalise import WORD, clean, fold_all
from cqarank.text.pauses import LINE_BREAK, PAUSE, PAUSES, STOP
from cqarank.text.sparse import sparse_rows

_WORD_OR_BREAK = re.compile(f" ?+(\0|{WORD.pattern}|{PAUSE})")
_TOKENS_AT_ONCE = 1 << 16


class Bags(NamedTuple):
    """An entry for each distinct word of each text, sorted by text and then by word."""

    rows: Ints
    words: Ints
    counts: Ints


@dataclass(frozen=True, eq=False)
class Tokens:
    """Tokenised texts.

    Text i is `ids[offsets[i] : offsets[i + 1]]`, as indices into `vocabulary`.
    """

    vocabulary: list[str]
    ids: Ints
    """The tokens of all the texts, concatenated."""
    offsets: Ints
    pauses: Ints | None = None
    """Flags for the punctuation before each token, and after the last one.

    Only `tokenise` and `take` set them.
    """

    @staticmethod
    def of_lists(texts: Iterable[Sequence[str]]) -> Tokens:
        return Tokens(*_number(texts))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def folded(self) -> list[str]:
        """The vocabulary with Arabic letter variants merged, as the word lists have them."""
        return fold_all(self.vocabulary)

    @cached_property
    def sizes(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def rows(self) -> Ints:
        """For each token, the index of its text."""
        return np.arange(len(self)).repeat(self.sizes)

    @property
    def pauses_before(self) -> Ints:
        if self.pauses is None:
            raise ValueError("only `tokenise` and `take` keep the punctuation")
        return self.pauses

    @cached_property
    def bags(self) -> Bags:
        keys = self.rows << 32 | self.ids
        keys.sort()
        is_edge = np.ones(len(keys) + 1, dtype=bool)
        is_edge[1:-1] = keys[1:] != keys[:-1]
        edges = is_edge.nonzero()[0]
        keys = keys[edges[:-1]]
        return Bags(keys >> 32, keys & 0xFFFFFFFF, edges[1:] - edges[:-1])

    def matrix(self, values: Any = None) -> Any:
        """A sparse texts x vocabulary matrix of counts, or of a value for each entry of `bags`."""
        rows, words, counts = self.bags
        starts = rows.searchsorted(np.arange(len(self) + 1))
        data = counts.astype(float) if values is None else values
        return sparse_rows(data, words, starts, len(self.vocabulary))

    def lists(self) -> list[list[str]]:
        words = np.array(self.vocabulary, dtype=object)[self.ids].tolist()
        return [
            words[start:end] for start, end in zip(self.offsets, self.offsets[1:], strict=False)
        ]

    def take(self, *rows: Ints) -> Tokens:
        """Select texts by index.

        With several arrays, new text i is the concatenation of texts `rows[0][i]`, `rows[1][i]` and
        so on. That is how a question is joined to its answer.
        """
        chosen = np.array(rows).T
        sizes = self.sizes[chosen]
        places = spans(self.offsets[chosen.ravel()], sizes.ravel())
        pauses = None if self.pauses is None else np.append(self.pauses[places], self.pauses[-1])
        return Tokens(self.vocabulary, self.ids[places], offsets_of(sizes.sum(axis=1)), pauses)

    def keep(self, kept: Bools) -> Tokens:
        """Drop the tokens for which `kept` is false. Every text stays, even if it becomes empty."""
        places = kept.nonzero()[0]
        return Tokens(self.vocabulary, self.ids[places], places.searchsorted(self.offsets))

    def rename(self, names: Sequence[str]) -> Tokens:
        """Replace word i of the vocabulary with `names[i]`, and drop its tokens if that is empty.

        The new vocabulary is sorted, so that sums over words do not depend on the texts' order.
        """
        vocabulary = sorted(set(names) - {""})
        numbers = {"": -1} | dict(zip(vocabulary, count()))
        ids = np.fromiter(map(numbers.__getitem__, names), np.int32, len(names))[self.ids]
        return Tokens(vocabulary, ids, self.offsets).keep(ids >= 0)

    def expand(self, parts: Tokens) -> Tokens:
        """Replace word i of the vocabulary with text i of `parts`."""
        # In blocks, since `spans` needs many times the memory of the result.
        stretches = (self.ids[block] for block in blocks(len(self.ids) + 1, _TOKENS_AT_ONCE))
        ids = [parts.ids[spans(parts.offsets[each], parts.sizes[each])] for each in stretches]
        sizes = sums_of_rows(parts.sizes.astype(np.int32)[self.ids], self.offsets)
        offsets = offsets_of(sizes.astype(np.int64))
        return Tokens(parts.vocabulary, np.concatenate(ids), offsets)


class Chunks:
    """Texts as their chunks, which are whatever stands between spaces.

    Splitting bytes at spaces is fast and cleaning is slow, so each distinct chunk is cleaned once.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        spaced = (text.replace("\0", " ").replace("\n", f" {LINE_BREAK} ") for text in texts)
        self.written, ids, offsets = _number(t.encode(errors="replace").split() for t in spaced)
        """The distinct chunks, in UTF-8."""
        self.texts = Tokens([], ids, offsets)
        """Each text's chunks, as places in `written`."""
        cleaned = clean(b" \0".join([b"", *self.written, b""]).decode())
        # Listing them first gives the NUL between chunks the id 0, and punctuation the next ids.
        flat = Tokens.of_lists([["\0", *PAUSES], _WORD_OR_BREAK.findall(cleaned)])
        found = flat.ids[flat.offsets[1] :]
        breaks = np.flatnonzero(found == 0)
        starts = breaks - np.arange(len(breaks))
        self._parts = Tokens(flat.vocabulary[1:], found[found != 0] - 1, starts)

    def followed_by(self, other: Chunks, rows: Ints) -> Chunks:
        """Append the texts of `other`, and select `rows` of the result.

        Nothing is cleaned again.
        """
        both = copy(self)
        both.written = self.written + other.written
        ids = np.append(self.texts.ids, other.texts.ids + len(self.written))
        sizes = np.append(self.texts.sizes, other.texts.sizes)
        both.texts = Tokens([], ids, offsets_of(sizes)).take(rows)
        # Punctuation has the same first ids in both.
        known = dict(zip(self._parts.vocabulary, count()))
        numbers = np.array([known.setdefault(w, len(known)) for w in other._parts.vocabulary], "i4")
        ids = np.append(self._parts.ids, numbers[other._parts.ids])
        sizes = np.append(self._parts.sizes, other._parts.sizes)
        both._parts = Tokens(list(known), ids, offsets_of(sizes))
        return both

    def words(self) -> Tokens:
        """The cleaned words of each text, with the punctuation between them."""
        return _marks_as_pauses(self.texts.expand(self._parts))

    def words_of_each(self) -> Tokens:
        """The cleaned words of each distinct chunk."""
        words = self._parts.keep(self._parts.ids >= len(PAUSES))
        return Tokens(words.vocabulary[len(PAUSES) :], words.ids - len(PAUSES), words.offsets)


def tokenise(texts: Iterable[str]) -> Tokens:
    """The cleaned words of each text."""
    return Chunks(texts).words()


def _marks_as_pauses(mixed: Tokens) -> Tokens:
    """Turn punctuation tokens into flags on the next word. They come first in the vocabulary."""
    is_mark = mixed.ids < len(PAUSES)
    marks, ids = np.flatnonzero(is_mark), mixed.ids[~is_mark] - len(PAUSES)
    offsets = mixed.offsets - np.searchsorted(marks, mixed.offsets)
    pauses, flags = np.zeros(len(ids) + 1, np.int8), np.array([*PAUSES.values()], np.int8)
    np.bitwise_or.at(pauses, marks - np.arange(len(marks)), flags[mixed.ids[marks]])
    pauses[offsets] = STOP
    return Tokens(mixed.vocabulary[len(PAUSES) :], ids, offsets, pauses)


def _number(texts: Iterable[Sequence[AnyStr]]) -> tuple[list[AnyStr], Ints, Ints]:
    """The distinct words in order of appearance, each token's word, and each text's offset."""
    numbers: dict[AnyStr, int] = defaultdict(count().__next__)
    ids, offsets = array("I"), [0]
    for words in texts:
        ids.extend(map(numbers.__getitem__, words))
        offsets.append(len(ids))
    return list(numbers), np.frombuffer(ids, np.int32), np.array(offsets, dtype=np.int64)
