"""Pull each question towards its own answer, and away from the other answers of its batch.

The loss is the cross-entropy of softmax(cosine / temperature), from questions to answers and back.
Each piece's vector takes Adagrad's steps.
"""

from typing import Any

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.progress import track

_BATCH = 512
_TEMPERATURE = 0.15
_DROPPED_WORDS = 0.3
_RATE = 0.3
_TINY = 1e-12


def train(
    vectors: Floats, learned: int, shares: Any, sides: tuple[Any, Any], epochs: int, seed: int
) -> None:
    """Move the first `learned` of the pieces' `vectors`.

    `shares` is words x pieces, and each side is pairs x words.
    """
    from scipy.sparse import vstack
    from threadpoolctl import threadpool_limits

    random, pairs = np.random.default_rng(seed), sides[0].shape[0]
    texts, squares = vstack(sides, "csr"), np.full(learned, _TINY, np.float32)
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(random.permutation(pairs), -(-pairs // _BATCH))
    ]
    # Threads would change the low bits, which training magnifies.
    with threadpool_limits(1, "blas"):
        for batch in track(batches, "Training qa2vec"):
            bags = texts[np.concatenate([batch, batch + pairs])]
            bags.data *= random.random(bags.nnz) >= _DROPPED_WORDS
            bags.eliminate_zeros()
            words, bags = used_columns(bags)
            spelled = shares[words]
            by_word = bags.T.tocsr() @ gradient(bags @ (spelled @ vectors))
            pieces, spelled = used_columns(spelled[:, :learned])
            steps = spelled.T.tocsr() @ by_word
            squares[pieces] += np.einsum("ij,ij->i", steps, steps) / steps.shape[1]
            steps *= (_RATE / np.sqrt(squares[pieces]))[:, None]
            vectors[pieces] -= steps


def gradient(sums: Floats) -> Floats:
    """Of temperature x loss, for the questions' vectors followed by their answers'."""
    lengths = np.sqrt(np.einsum("ij,ij->i", sums, sums) + _TINY)[:, None]
    units = sums / lengths
    questions, answers = np.split(units, 2)
    odds = np.exp(questions @ answers.T / _TEMPERATURE)
    errors = odds / odds.sum(axis=1, keepdims=True) + odds / odds.sum(axis=0)
    errors[np.diag_indices_from(errors)] -= 2
    slopes = np.vstack([errors @ answers, errors.T @ questions])
    slopes -= units * np.einsum("ij,ij->i", slopes, units)[:, None]
    return np.asarray(slopes / lengths)


def used_columns(matrix: Any) -> tuple[Ints, Any]:
    """Which columns of a sparse matrix hold an entry, and the matrix of those alone."""
    used = np.zeros(matrix.shape[1], dtype=bool)
    used[matrix.indices] = True
    columns, numbers = np.flatnonzero(used), np.cumsum(used, dtype=np.int32) - 1
    entries = matrix.data, numbers[matrix.indices], matrix.indptr
    return columns, type(matrix)(entries, (matrix.shape[0], len(columns)))
