"""Weighing each word's options by how often the forum has them together with the other words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Floats, Ints

# An option that never occurs with the other words still keeps this share of its probability.
_CONTEXT_FREE_SHARE = 0.15
# For smoothing, each option is treated as if it were also in this many random posts.
_UNSEEN_POSTS = 3.0


class Options(NamedTuple):
    """What one word of a question may be. A word that is not suspect has one option."""

    probabilities: Floats
    posts: Sequence[Ints]
    """For each option, the rows of the posts that have it."""


def in_context(words: Sequence[Options], forum_size: int) -> list[Floats]:
    """Multiply each option's probability by how much likelier the other words make it.

    Each word spreads one unit of weight over the posts that have its options. An option's lift is
    the mean weight that the other words give its posts, over the weight of an average post.
    """
    spread = [_spread(word) for word in words]
    weights = np.zeros(forum_size, np.float32)
    for rows, shares in spread:
        np.add.at(weights, rows, shares)
    placed = [float(shares.sum()) for _, shares in spread]
    weighed = []
    for word, (rows, shares), own in zip(words, spread, placed, strict=True):
        if len(word.probabilities) == 1 or (others := sum(placed) - own) < 1e-6:
            weighed.append(word.probabilities)
            continue
        np.subtract.at(weights, rows, shares)
        met = np.array([weights[posts].sum() for posts in word.posts]).clip(0) * forum_size / others
        np.add.at(weights, rows, shares)
        lift = (met + _UNSEEN_POSTS) / (np.array(list(map(len, word.posts))) + _UNSEEN_POSTS)
        weighed.append(
            word.probabilities * (_CONTEXT_FREE_SHARE + (1 - _CONTEXT_FREE_SHARE) * lift)
        )
    return weighed


def _spread(word: Options) -> tuple[Ints, Floats]:
    sizes = np.array(list(map(len, word.posts)))
    shares = word.probabilities / word.probabilities.sum() / sizes.clip(1)
    return np.concatenate(word.posts), np.repeat(shares.astype(np.float32), sizes)
