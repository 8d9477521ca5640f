"""Shallow measures of each candidate against its own query."""

from collections.abc import Sequence

import numpy as np

from cqarank.arrays import Floats, Ints, offsets_of, ratio
from cqarank.text.similarity import row_sums, shared_entries, tfidf_weights
from cqarank.text.tokens import Tokens

_ALIGNED_WORDS = 200
"""Edit measures take quadratic time, so they read only the start of a longer text."""


def overlaps(queries: Tokens, candidates: Tokens, thread_of: Ints) -> tuple[Floats, Floats]:
    """The share of the query's distinct words that the candidate has, and the other way round."""
    _, entries = shared_entries(queries, candidates, thread_of)
    shared = np.bincount(candidates.bags.rows[entries], minlength=len(candidates))
    return ratio(shared, distinct(queries)[thread_of]), ratio(shared, distinct(candidates))


def distinct(texts: Tokens) -> Ints:
    """The number of distinct words in each text."""
    return np.bincount(texts.bags.rows, minlength=len(texts))


def ngrams(queries: Tokens, candidates: Tokens, length: int) -> tuple[Tokens, Tokens]:
    """Turn each run of `length` words into one token, in both queries and candidates.

    The results share a vocabulary whose entries are empty strings, since only the ids matter.
    """
    ids = np.concatenate([queries.ids, candidates.ids]).astype(np.int64)
    grams = ids
    for step in range(1, length):
        _, grams = np.unique(grams << 32 | np.roll(ids, -step), return_inverse=True)
    nameless = [""] * (int(grams.max(initial=0)) + 1)

    def whole(texts: Tokens, own: Ints) -> Tokens:
        fits = np.arange(len(own)) + length <= texts.offsets[texts.rows + 1]
        return Tokens(nameless, own[fits], offsets_of(np.maximum(texts.sizes - length + 1, 0)))

    return whole(queries, grams[: len(queries.ids)]), whole(candidates, grams[len(queries.ids) :])


def alignments(queries: Tokens, candidates: Tokens, thread_of: Ints) -> dict[str, Floats]:
    """Edit and common-subsequence similarities from 0 to 1, over words and over letters."""
    from rapidfuzz.distance import LCSseq, Levenshtein
    from rapidfuzz.process import cpdist

    asked, offered = ([w[:_ALIGNED_WORDS] for w in t.lists()] for t in (queries, candidates))
    both_have_words = (queries.sizes[thread_of] > 0) & (candidates.sizes > 0)
    units: dict[str, tuple[Sequence[Sequence[str]], Sequence[Sequence[str]]]] = {
        "word": (asked, offered),
        "letter": ([" ".join(words) for words in asked], [" ".join(words) for words in offered]),
    }
    return {
        f"{unit} {name}": both_have_words
        * cpdist(
            [first[thread] for thread in thread_of.tolist()],
            second,
            scorer=measure.normalized_similarity,
            dtype=np.float64,
        )
        for unit, (first, second) in units.items()
        for name, measure in (("edit similarity", Levenshtein), ("common subsequence", LCSseq))
    }


def centrality(candidates: Tokens, thread_of: Ints, idf: Floats) -> Floats:
    """Each candidate's mean TF-IDF cosine with the others of its thread."""
    rows, words, _ = candidates.bags
    weights = tfidf_weights(candidates, idf)
    _, places = np.unique(thread_of[rows] << 32 | words, return_inverse=True)
    others = np.bincount(places, weights)[places] - weights
    return ratio(row_sums(candidates, weights * others), np.bincount(thread_of)[thread_of] - 1)
