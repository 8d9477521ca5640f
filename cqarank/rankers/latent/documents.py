"""The documents that topic and embedding models train on, ordered by their content alone."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import chain, islice, pairwise, repeat
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np

from cqarank.arrays import offsets_of
from cqarank.errors import warn
from cqarank.formats.corpora import read_paragraphs
from cqarank.memo import per_input
from cqarank.progress import track
from cqarank.storage.encodings import Encodings
from cqarank.text.analysers import Analyser, analyse, analysed
from cqarank.text.tokens import Tokens
from cqarank.threads import Language, Threads

T = TypeVar("T")

_BATCH = 10_000


@per_input
def training_documents(
    threads: Threads, corpus: tuple[Path, ...], analyser: Analyser, limit: int, encoding: Encodings
) -> Tokens:
    text, background = (
        analysed(threads, analyser),
        analyse_corpus(corpus, analyser, limit, encoding, threads.language),
    )
    return shuffled_documents([text.queries, text.candidates("both"), *background])


def analyse_corpus(
    paths: Sequence[Path],
    analyser: Analyser,
    limit: int,
    encoding: Encodings = None,
    language: Language | None = None,
) -> list[Tokens]:
    """Analyse the corpus's distinct paragraphs in batches, or a sample of `limit` of them."""
    texts, more = sample(track(read_paragraphs(paths, encoding), "Reading the corpus"), limit)
    if more:
        warn(f"training on a sample of {limit:,} paragraphs; raise `paragraphs` to use more")
    starts = track(range(0, len(texts), _BATCH), "Analysing the corpus")
    return [analyse(texts[start : start + _BATCH], analyser, language) for start in starts]


def shuffled_documents(parts: Sequence[Tokens]) -> Tokens:
    """The distinct, non-empty texts of each part, all in the order of their hashes.

    Training sees no trace of ids or file order, and no runs of texts on one subject.
    """
    firsts = offsets_of([len(part.vocabulary) for part in parts])
    names = [word for part in parts for word in part.vocabulary]
    ids = [part.ids + np.int32(first) for part, first in zip(parts, firsts, strict=False)]
    sizes = np.concatenate([part.sizes for part in parts])
    joined = Tokens(names, np.concatenate(ids), offsets_of(sizes)).rename(names)
    part_of = np.repeat(np.arange(len(parts)), list(map(len, parts))).tolist()
    rows = {
        (_hash(joined.ids[start:end].tobytes()), part_of[row]): row
        for row, (start, end) in enumerate(pairwise(joined.offsets.tolist()))
        if end > start
    }
    return joined.take(np.array([rows[key] for key in sorted(rows)], dtype=np.int64))


class Passes(Generic[T]):
    """Documents for gensim to go over several times, under one progress line."""

    def __init__(self, documents: Sequence[T], passes: int, description: str) -> None:
        self._size = len(documents)
        steps = chain.from_iterable(repeat(documents, passes))
        self._steps = track(steps, description, self._size * passes)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[T]:
        return islice(self._steps, self._size)


def sample(texts: Iterable[str], limit: int) -> tuple[list[str], bool]:
    """Sample the distinct texts with the lowest hashes, and say whether there were more.

    Sampling by hash bounds the memory, and makes the result independent of the texts' order.
    """
    kept: dict[bytes, str] = {}
    for text in texts:
        kept[_hash(text.encode(errors="replace"))] = text
        if len(kept) > 1.5 * (limit + 1):
            kept = dict(sorted(kept.items())[: limit + 1])
    return [kept[key] for key in sorted(kept)[:limit]], len(kept) > limit


def _hash(content: bytes) -> bytes:
    return blake2b(content, digest_size=16).digest()
