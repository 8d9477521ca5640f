"""Turning posts into the records of an index. It needs no store, so any process can do it."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from cqarank.archive.analyses import analyses_of
from cqarank.archive.filters import condition_terms
from cqarank.archive.model import EncodedTexts, ForumModel, HashedTexts, as_one_thread
from cqarank.archive.signs import quantise, signs_of
from cqarank.archive.store import BLOCK, ENTRY, FACTS, FULL_WEIGHT
from cqarank.archive.written_words import counted_words
from cqarank.arrays import Floats, Ints, offsets_of
from cqarank.executors import count_jobs, open_mapper
from cqarank.formats.forums.posts import Post
from cqarank.progress import track
from cqarank.text.hashing import hash_words
from cqarank.text.tokens import Tokens

_CHARACTERS_AT_ONCE = 10_000_000
# One process writes all the batches, and could not keep up with more workers.
_MOST_JOBS = 4


class Batch(NamedTuple):
    """The records of some posts that follow each other within one block."""

    first_row: int
    ids: list[str]
    contents: list[bytes]
    vectors: Ints
    analyses: list[bytes]
    links: list[tuple[int, str]]
    words: Counter[str]
    postings: dict[int, bytes]
    facts: Any
    signs: Ints


def batches_of(
    posts: Sequence[Post],
    model: ForumModel,
    first_row: int = 0,
    embedded: Mapping[str, Floats] = {},
    jobs: int = 1,
) -> Iterator[Batch]:
    """Turn posts into batches of records. `embedded` has any known neural vectors, by text."""
    chunks = list(_chunks(posts, first_row))
    # A neural model uses every core by itself.
    jobs = 1 if model.dense else min(count_jobs(jobs), _MOST_JOBS, len(chunks) // 2 or 1)
    with open_mapper(jobs) as mapper:
        batches = mapper(partial(_batch, model, embedded), chunks)
        yield from track(batches, "Indexing batches of posts", len(chunks))


def _chunks(posts: Sequence[Post], first_row: int) -> Iterator[tuple[int, Sequence[Post]]]:
    """Split the posts into runs that fit in memory and in one block, each with its first row."""
    sizes = [len(p.title) + len(p.body) + sum(len(each.text) for each in p.answers) for p in posts]
    bounds = [0, *range(BLOCK - first_row % BLOCK, len(posts), BLOCK), len(posts)]
    for first, last in pairwise(bounds if posts else []):
        # Runs of equal size keep all the workers busy until the end.
        before = offsets_of(sizes[first:last])
        marks = np.linspace(0, before[-1], 2 + before[-1] // _CHARACTERS_AT_ONCE)[1:-1]
        cuts = first + before.searchsorted(marks)
        for start, end in pairwise(sorted({first, last, *cuts.tolist()})):
            yield first_row + start, posts[start:end]


def _batch(
    model: ForumModel, embedded: Mapping[str, Floats], chunk: tuple[int, Sequence[Post]]
) -> Batch:
    first_row, posts = chunk
    threads = as_one_thread(posts, model.language)
    described, encode = (
        model.encode_posts(threads, embedded),
        json.JSONEncoder(ensure_ascii=False).encode,
    )
    return Batch(
        first_row,
        [post.id for post in posts],
        [encode(post).encode() for post in posts],
        np.hstack([quantise(each) for each in described.vectors]),
        analyses_of(threads, "question", model.choices.analyser, model.lexicon),
        [(row, name) for row, post in enumerate(posts, first_row) for name in post.duplicate_of],
        counted_words(threads),
        dict(sorted(_postings(described, posts, first_row))),
        np.array(list(map(_facts, posts)), FACTS),
        np.vstack([signs_of(each) for each in described.vectors]),
    )


def _postings(
    described: EncodedTexts, posts: Sequence[Post], first_row: int
) -> Iterator[tuple[int, bytes]]:
    labels = Tokens.of_lists(map(condition_terms, posts))
    labelled = HashedTexts(labels.matrix(), hash_words(labels.vocabulary))
    for weights, hashes in (described.words, described.concepts, labelled):
        columns = weights.tocsc()
        entries = np.empty(columns.nnz, ENTRY)
        entries["place"] = columns.indices + first_row % BLOCK
        entries["weight"] = np.rint(columns.data * FULL_WEIGHT).clip(1, FULL_WEIGHT)
        content, bounds = entries.tobytes(), (columns.indptr * ENTRY.itemsize).tolist()
        terms = hashes.tolist()
        for column in np.flatnonzero(np.diff(columns.indptr)).tolist():
            yield terms[column], content[bounds[column] : bounds[column + 1]]


def _facts(post: Post) -> tuple[Any, ...]:
    votes = np.nan if post.effective_votes is None else post.effective_votes
    answers = min(len(post.answers), 2**16 - 1)
    accepted = any(answer.accepted for answer in post.answers)
    return post.created or "NaT", votes, answers, accepted, True
