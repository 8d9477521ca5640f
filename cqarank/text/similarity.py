"""Comparing each candidate with its own query."""

import numpy as np

from cqarank.arrays import Floats, Ints, look_up, ratio
from cqarank.text.tokens import Tokens


def shared_entries(queries: Tokens, candidates: Tokens, thread_of: Ints) -> tuple[Ints, Ints]:
    """Find the words that each candidate shares with its query.

    The two arrays give their indices in `queries.bags` and in `candidates.bags`.
    """
    query, candidate = queries.bags, candidates.bags
    asked = np.zeros(len(queries.vocabulary), dtype=bool)
    asked[query.words] = True
    entries = np.flatnonzero(asked[candidate.words])
    keys = thread_of[candidate.rows[entries]] << 32 | candidate.words[entries]
    found, places = look_up(query.rows << 32 | query.words, keys)
    return places, entries[found]


def row_sums(tokens: Tokens, values: Floats | Ints) -> Floats:
    """Sum `values`, which has one value for each entry of `tokens.bags`, within each text."""
    return np.bincount(tokens.bags.rows, values, len(tokens)).astype(float)


def tfidf_weights(tokens: Tokens, word_weights: Floats) -> Floats:
    """(1 + log tf) x the word's weight for each entry of `bags`, with each text at unit length."""
    weights = (1 + np.log(tokens.bags.counts)) * word_weights[tokens.bags.words]
    return ratio(weights, np.sqrt(row_sums(tokens, weights**2))[tokens.bags.rows])


def tfidf_cosine(queries: Tokens, candidates: Tokens, thread_of: Ints, weights: Floats) -> Floats:
    in_query, in_candidate = shared_entries(queries, candidates, thread_of)
    products = tfidf_weights(queries, weights)[in_query]
    products *= tfidf_weights(candidates, weights)[in_candidate]
    return np.bincount(candidates.bags.rows[in_candidate], products, len(candidates)).astype(float)


def cosine(first: Floats, second: Floats) -> Floats:
    """The cosine of each row of `first` with the same row of `second`."""
    lengths = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    return ratio(np.einsum("ij,ij->i", first, second, dtype=float), lengths)
