"""Turning questions into sparse feature vectors.

A feature is a 63-bit hash, so that n-grams are built and looked up by array operations.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from cqarank.arrays import Floats, Ints, look_up, offsets_of, ratio, spans
from cqarank.qtypes.heads import Word, WordClasses, head_features
from cqarank.text.linguistic.stemming import stems
from cqarank.text.normalise import fold_all
from cqarank.text.tokens import Tokens, tokenise

_MULTIPLIER = 0x5851F42D4C957F2D
_POSITIVE = 2**63 - 1
_PAIRED_WORDS = 100


class FoundFeatures(NamedTuple):
    """The hashes of some features, and the row of the question that each occurs in."""

    rows: Ints
    keys: Ints


def _hashes(names: Sequence[str]) -> Ints:
    digests = (blake2b(name.encode(errors="replace"), digest_size=8).digest() for name in names)
    return np.asarray(np.frombuffer(b"".join(digests), "<i8") & _POSITIVE)


def _join(first: Ints, second: Ints) -> Ints:
    return ((first ^ first >> 29) * _MULTIPLIER + second) & _POSITIVE


def _ngrams(items: FoundFeatures, shortest: int, longest: int) -> Iterator[FoundFeatures]:
    keys = items.keys
    for size in range(1, longest + 1):
        if size > 1:
            keys = _join(keys[:-1], items.keys[size - 1 :])
        if size >= shortest:
            rows = items.rows[: len(keys)]
            whole = rows == items.rows[size - 1 :]
            yield FoundFeatures(rows[whole], keys[whole])


def _shape(chunk: str) -> str:
    """A word's shape: x, X or XX by its capitals, or 9 or 9999 for a number."""
    if chunk.islower() or not (letters := "".join(filter(str.isalnum, chunk))):
        return "x"
    if letters[0].isdigit():
        return "9999" if len(letters) == 4 else "9"
    return "XX" if letters.isupper() and len(letters) > 1 else "X" if letters[0].isupper() else "x"


class Questions:
    """Some texts, with a method for each view of them. A view is one family of features."""

    def __init__(self, texts: Sequence[str], classes: WordClasses) -> None:
        chunks = Tokens.of_lists(text.split() for text in texts)
        parts = tokenise(chunks.vocabulary)
        shapes = np.repeat([_shape(chunk) for chunk in chunks.vocabulary], parts.sizes).tolist()
        distinct = [
            (text, stem, classes.grammar.get(text, ""), classes.meaning.get(stem, ""))
            for text, stem in zip(fold_all(parts.vocabulary), stems(parts.vocabulary), strict=True)
        ]
        self._words = [
            Word(text, stem, shape, grammar, meaning)
            for (text, stem, grammar, meaning), shape in zip(
                map(distinct.__getitem__, parts.ids.tolist()), shapes, strict=True
            )
        ]
        # A chunk is a text between spaces. Each word of each distinct chunk is one entry, and it
        # takes its shape from its chunk.
        self._tokens = chunks.expand(Tokens([], np.arange(len(self._words)), parts.offsets))

    def __len__(self) -> int:
        return len(self._tokens)

    @cached_property
    def _sentences(self) -> list[list[Word]]:
        words = list(map(self._words.__getitem__, self._tokens.ids.tolist()))
        return [words[start:end] for start, end in pairwise(self._tokens.offsets.tolist())]

    def _named(self, name: Callable[[Word], str]) -> FoundFeatures:
        names = Tokens.of_lists([list(map(name, self._words))])
        return FoundFeatures(
            self._tokens.rows, _hashes(names.vocabulary)[names.ids][self._tokens.ids]
        )

    def words(self) -> Iterator[FoundFeatures]:
        """Stems, and pairs of neighbours."""
        return _ngrams(self._named(lambda word: word.stem), 1, 2)

    def classes(self) -> Iterator[FoundFeatures]:
        """The classes of common words, and the shapes of the rest."""
        yield self._named(lambda word: f"any {word.meaning if word.shape == 'x' else word.shape}")

    def outline(self) -> Iterator[FoundFeatures]:
        """Word n-grams with names and numbers masked, and the question's opening and ending."""
        rows, keys = self._named(lambda word: f"masked {word.masked}")
        new = (np.diff(keys, prepend=-1) != 0) | (np.diff(rows, prepend=-1) != 0)
        for grams in _ngrams(FoundFeatures(rows[new], keys[new]), 1, 3):
            yield grams
            for side, edge in enumerate([{"prepend": -1}, {"append": -1}]):
                outer = np.diff(grams.rows, 1, 0, **edge) != 0
                yield FoundFeatures(grams.rows[outer], _join(grams.keys[outer], np.array(side)))

    def head(self) -> Iterator[FoundFeatures]:
        names = Tokens.of_lists(map(head_features, self._sentences))
        yield FoundFeatures(names.rows, _hashes(names.vocabulary)[names.ids])

    def _characters(self) -> FoundFeatures:
        texts = [f" {' '.join([word.text for word in words])} " for words in self._sentences]
        codes = np.frombuffer("".join(texts).encode("utf-32-le"), "<u4").astype(np.int64)
        return FoundFeatures(np.repeat(np.arange(len(self)), list(map(len, texts))), codes)

    def characters(self) -> Iterator[FoundFeatures]:
        return _ngrams(self._characters(), 4, 4)

    def substrings(self) -> Iterator[FoundFeatures]:
        """The feature space of the blended spectrum string kernel."""
        return _ngrams(self._characters(), 2, 5)

    def products(self) -> Iterator[FoundFeatures]:
        """Words and all pairs of them: the feature space of the polynomial kernel of degree 2."""
        rows, keys = self._named(lambda word: word.stem)
        places, starts = np.arange(len(rows)), self._tokens.offsets[rows]
        partners = np.minimum(places - starts + 1, _PAIRED_WORDS)
        own, other = np.repeat(keys, partners), keys[spans(places - partners + 1, partners)]
        yield FoundFeatures(rows, keys)
        yield FoundFeatures(
            np.repeat(rows, partners), _join(np.minimum(own, other), np.maximum(own, other))
        )


VIEWS = {
    view.__name__: view
    for view in (
        Questions.words,
        Questions.classes,
        Questions.outline,
        Questions.head,
        Questions.characters,
        Questions.substrings,
        Questions.products,
    )
}


@dataclass(frozen=True, eq=False)
class ViewFeatures:
    """The features of one view that training saw, weighted by their rarity."""

    view: str
    length: float
    """The Euclidean length to which each question's vector is scaled."""
    keys: Ints
    idf: Floats

    @staticmethod
    def fit(view: str, length: float, questions: Questions, most: int) -> ViewFeatures:
        """Learn a view's features. If there are more than `most`, the rarest are dropped."""
        rows, keys = _found(view, questions)
        distinct, columns = np.unique(keys, return_inverse=True)
        counts = np.bincount(_cells(rows, columns)[1], minlength=len(distinct))
        kept = counts > (np.sort(counts)[-most - 1] if len(counts) > most else 0)
        idf = 1 + np.log((1 + len(questions)) / (1 + counts[kept]))
        return ViewFeatures(view, length, distinct[kept], idf.astype(np.float32))

    def matrix(self, questions: Questions) -> Any:
        from scipy.sparse import csr_array

        rows, keys = _found(self.view, questions)
        # Keys are found much faster in order.
        order = np.argsort(keys)
        known, columns = look_up(self.keys, keys[order])
        rows, columns = _cells(rows[order[known]], columns)
        values = self.idf[columns]
        scales = ratio(self.length, np.sqrt(np.bincount(rows, values**2)))
        starts = offsets_of(np.bincount(rows, minlength=len(questions))).astype(np.int32)
        return csr_array(
            ((values * scales[rows]).astype(np.float32), columns.astype(np.int32), starts),
            (len(questions), len(self.keys)),
        )


def feature_matrix(blocks: list[ViewFeatures], questions: Questions) -> Any:
    from scipy.sparse import hstack

    return hstack([block.matrix(questions) for block in blocks], format="csr")


def _found(view: str, questions: Questions) -> FoundFeatures:
    return FoundFeatures(*map(np.concatenate, zip(*VIEWS[view](questions), strict=True)))


def _cells(rows: Ints, columns: Ints) -> tuple[Ints, Ints]:
    """The distinct (row, column) cells, in order."""
    cells = np.sort(rows << 32 | columns)
    cells = cells[np.diff(cells, prepend=-1) != 0]
    return cells >> 32, cells & 0xFFFFFFFF
