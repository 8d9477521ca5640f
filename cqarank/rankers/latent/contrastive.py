"""Pull each question towards its own answer, and away from the other answers of its batch.

The loss is the cross-entropy of softmax(cosine / temperature), from questions to answers and back.
Each piece's vector takes Adagrad's steps.
"""

from typing import Any

import numpy as np

from cqarank.arrays import Floats
from cqarank.progress import track
from cqarank.rankers.latent.embedding import lengths_of
from cqarank.text.sparse import used_columns

TEMPERATURE = 0.15

_BATCH = 512
_DROPPED_WORDS = 0.25
_RATE = 0.45
_ROWS_IN_CACHE = 1_024


def train(vectors: Floats, shares: Any, sides: tuple[Any, Any], epochs: int, seed: int) -> None:
    """Move the pieces' `vectors`. `shares` is words x pieces, and each side pairs x words."""
    from scipy.sparse import vstack
    from threadpoolctl import threadpool_limits

    random, pairs = np.random.default_rng(seed), sides[0].shape[0]
    texts, squares = vstack(sides, "csr"), np.full(len(vectors), 1e-12, np.float32)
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
            pieces, spelled = used_columns(spelled)
            words_of_piece = spelled.T.tocsr()
            for start in range(0, len(pieces), _ROWS_IN_CACHE):
                block = slice(start, start + _ROWS_IN_CACHE)
                rows, steps = pieces[block], words_of_piece[block] @ by_word
                squares[rows] += np.einsum("ij,ij->i", steps, steps) / steps.shape[1]
                steps *= (_RATE / np.sqrt(squares[rows]))[:, None]
                vectors[rows] -= steps


def gradient(sums: Floats) -> Floats:
    """Of temperature x loss, for the questions' vectors followed by their answers'."""
    lengths = lengths_of(sums)
    units = sums / lengths
    questions, answers = np.split(units, 2)
    odds = np.exp(questions @ answers.T / TEMPERATURE)
    errors = odds / odds.sum(axis=1, keepdims=True) + odds / odds.sum(axis=0)
    errors[np.diag_indices_from(errors)] -= 2
    slopes = np.vstack([errors @ answers, errors.T @ questions])
    slopes -= units * np.einsum("ij,ij->i", slopes, units)[:, None]
    return np.asarray(slopes / lengths)
