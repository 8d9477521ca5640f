"""The pairs that `qa2vec` trains on, in an order that only their content sets."""

from collections.abc import Iterable

import numpy as np

from cqarank.rankers.latent.documents import sample
from cqarank.rankers.latent.pieces import hash_rows
from cqarank.text.analysers import AnalysedThreads
from cqarank.text.tokens import Tokens
from cqarank.threads import Candidate, Thread, Threads

_CHARACTERS = 1_000
_WORDS = 64
_PAIRS_A_THREAD = 10


def as_threads(pairs: Iterable[tuple[str, str]], limit: int) -> Threads:
    """The openings of at most `limit` distinct pairs, as the candidates of empty queries."""
    joined = ("\0".join(text[:_CHARACTERS].replace("\0", " ") for text in pair) for pair in pairs)
    sides = (text.split("\0") for text in sample(joined, limit)[0])
    kept = [Candidate("", question, answer) for question, answer in sides]
    starts = range(0, len(kept), _PAIRS_A_THREAD)
    return Threads(tuple(Thread("", "", tuple(kept[at : at + _PAIRS_A_THREAD])) for at in starts))


def training_pairs(text: AnalysedThreads, limit: int) -> tuple[Tokens, Tokens]:
    """The first words of each side of the distinct pairs."""
    tokens = text.tokens
    tokens = tokens.keep(np.arange(len(tokens.ids)) - tokens.offsets[tokens.rows] < _WORDS)
    rows = np.column_stack([text.rows.questions, text.rows.answers])
    rows = rows[(tokens.sizes[rows] > 0).all(axis=1)]
    hashes = hash_rows(tokens.ids, tokens.offsets)[rows]
    _, distinct = np.unique(hash_rows(hashes.ravel(), np.arange(len(rows) + 1) * 2), True)
    questions, answers = rows[distinct[:limit]].T
    return tokens.take(questions), tokens.take(answers)
