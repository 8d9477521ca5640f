"""LDA's variational inference (Hoffman, Blei and Bach, 2010), for many texts at once.

Gensim loops over the texts in Python, from random starts. Here, texts of similar length share each
array operation. All start from even shares, so no text's result depends on the others.
"""

from typing import Any

import numpy as np

from cqarank.arrays import Floats

_BLOCK = 2_048
"""How many words are handled together, so that their topic weights stay in the CPU's cache."""
_TINY = 1e-30


def infer_topics(counts: Any, word_topics: Floats, prior: float, iterations: int) -> Floats:
    """How many of each text's words each topic explains.

    `counts` is a sparse texts x words matrix, and `word_topics` is exp E[log p(word | topic)].
    """
    dtype = word_topics.dtype
    explained = np.zeros((counts.shape[0], word_topics.shape[1]), dtype)
    sizes = np.diff(counts.indptr)
    step = 2 ** np.maximum(np.frexp(sizes)[1] - 3, 2)
    widths = -(-sizes // step) * step
    for width in np.unique(widths[sizes > 0]):
        alike = np.flatnonzero(widths == width)
        for rows in np.array_split(alike, min(len(alike), len(alike) * width // _BLOCK + 1)):
            real = np.arange(width) < sizes[rows, None]
            entries = (counts.indptr[rows, None] + np.arange(width)) * real
            weights = (counts.data[entries] * real).astype(dtype)
            block = word_topics[counts.indices[entries]]
            explained[rows] = _iterate(weights, block, prior, iterations)
    return explained


def word_statistics(counts: Any, word_topics: Floats, prior: float, iterations: int) -> Floats:
    """How many of each word's occurrences each topic explains: what a training step needs."""
    shares = _exp_digamma(infer_topics(counts, word_topics, prior, iterations) + prior)
    rows = np.repeat(np.arange(len(shares)), np.diff(counts.indptr))
    scaled = counts.astype(word_topics.dtype)
    scaled.data /= np.einsum("ij,ij->i", shares[rows], word_topics[counts.indices]) + _TINY
    return np.asarray((scaled.T @ shares) * word_topics)


def _iterate(counts: Floats, word_topics: Floats, prior: float, iterations: int) -> Floats:
    """`counts` is texts x words, and `word_topics` texts x words x topics."""
    explained = np.ones_like(word_topics[:, 0])
    for _ in range(iterations):
        shares = _exp_digamma(explained + prior)
        likelihoods = (word_topics @ shares[:, :, None])[:, :, 0] + _TINY
        explained = shares * ((counts / likelihoods)[:, None, :] @ word_topics)[:, 0]
    return explained


def _exp_digamma(x: Floats) -> Floats:
    """Approximate exp(digamma(x)) within 0.02%, since SciPy's digamma takes far longer.

    It uses the recurrence and the asymptotic series. The floor avoids subnormal numbers, which are
    very slow.
    """
    shifted = x + 1.5
    recurrence = np.exp(np.maximum(-1 / x - 1 / (x + 1), -30))
    return np.asarray((shifted + 1 / (24 * shifted + 5 / shifted)) * recurrence)
