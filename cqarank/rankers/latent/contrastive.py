"""Pull each question towards its own answer, and away from the other answers of its batch.

The loss is the cross-entropy of softmax(cosine / temperature), from questions to answers and back.
Each piece's vector takes Adagrad's steps.
"""

from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from cqarank.arrays import Floats, Ints, blocks
from cqarank.executors import count_jobs
from cqarank.progress import track
from cqarank.rankers.latent.embedding import lengths_of
from cqarank.text.sparse import used_columns

TEMPERATURE = 0.15

_BATCH = 512
_DROPPED_WORDS = 0.25
_RATE = 0.45
_ROWS_IN_CACHE, _THREADS = 1_024, 4


def train(vectors: Floats, shares: Any, sides: tuple[Any, Any], epochs: int, seed: int) -> None:
    """Train the pieces' `vectors` in place.

    `shares` is a words x pieces matrix. `sides` has a pairs x words matrix for the questions, and
    one for the answers.
    """
    from scipy.sparse import vstack
    from threadpoolctl import threadpool_limits

    random, pairs = np.random.default_rng(seed), sides[0].shape[0]
    texts, squares = vstack(sides, "csr"), np.full(len(vectors), 1e-12, np.float32)
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(random.permutation(pairs), -(-pairs // _BATCH))
    ]
    # BLAS's threads would change the low bits, which training magnifies. Our own threads each
    # compute whole rows, so their number changes nothing.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(min(count_jobs(0), _THREADS)) as pool:
        for batch in track(batches, "Training qa2vec"):
            bags = texts[np.concatenate([batch, batch + pairs])]
            bags.data *= random.random(bags.nnz) >= _DROPPED_WORDS
            bags.eliminate_zeros()
            words, bags = used_columns(bags)
            spelled = shares[words]
            word_vectors = _product(pool, spelled, vectors)
            by_word = _product(pool, bags.T.tocsr(), gradient(bags @ word_vectors))
            pieces, spelled = used_columns(spelled)
            step = partial(_step, vectors, squares, pieces, spelled.T.tocsr(), by_word)
            list(pool.map(step, blocks(len(pieces), _ROWS_IN_CACHE)))


def _step(
    vectors: Floats, squares: Floats, pieces: Ints, words_with: Any, by_word: Floats, block: slice
) -> None:
    """Move one block of the pieces. `squares` holds each piece's sum of squared gradients."""
    rows, steps = pieces[block], words_with[block] @ by_word
    squares[rows] += np.einsum("ij,ij->i", steps, steps) / steps.shape[1]
    steps *= (_RATE / np.sqrt(squares[rows]))[:, None]
    vectors[rows] = np.subtract(vectors.take(rows, axis=0), steps, out=steps)


def _product(pool: Executor, sparse: Any, dense: Floats) -> Floats:
    product = np.empty((sparse.shape[0], dense.shape[1]), dense.dtype)

    def fill(block: slice) -> None:
        product[block] = sparse[block] @ dense

    list(pool.map(fill, blocks(len(product), _ROWS_IN_CACHE)))
    return product


def gradient(sums: Floats) -> Floats:
    """The gradient of temperature x loss. `sums` has the questions' vectors, then the answers'."""
    lengths = lengths_of(sums)
    units = sums / lengths
    questions, answers = np.split(units, 2)
    odds = np.exp(questions @ answers.T / TEMPERATURE)
    errors = odds / odds.sum(axis=1, keepdims=True) + odds / odds.sum(axis=0)
    errors[np.diag_indices_from(errors)] -= 2
    slopes = np.vstack([errors @ answers, errors.T @ questions])
    slopes -= units * np.einsum("ij,ij->i", slopes, units)[:, None]
    return np.asarray(slopes / lengths)
