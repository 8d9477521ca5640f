"""Words as their character n-grams, which forgives clitics, inflections and misspellings."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cqarank.arrays import offsets_of
from cqarank.memo import per_input
from cqarank.text.analysers import Analyser, analysed
from cqarank.text.tokens import Tokens
from cqarank.threads import Threads

_HASH_FACTOR = 0x9E3779B97F4A7C15


@per_input
def spelled_vocabulary(threads: Threads, analyser: Analyser, lengths: tuple[int, ...]) -> Tokens:
    return character_grams(analysed(threads, analyser).vocabulary, lengths)


def character_grams(words: Iterable[str], lengths: Sequence[int]) -> Tokens:
    """A text for each word: its n-grams, with its edges marked."""
    marked, longest = [f" {word} " if word else "" for word in words], max(lengths)
    sizes = np.fromiter(map(len, marked), np.int64, len(marked))
    offsets = offsets_of(sizes)
    letters = np.frombuffer(("".join(marked) + "\0" * longest).encode("utf-32-le"), "<u4")
    room = np.repeat(offsets[1:], sizes) - np.arange(offsets[-1])
    starts, kinds = np.nonzero(room[:, None] >= np.array(lengths))
    within = np.arange(longest) < np.array(lengths)[:, None]
    grams = sliding_window_view(letters, longest)[starts] * within[kinds]
    # Integers sort far faster than strings, so n-grams are told apart by a 64-bit hash.
    hashes = grams @ np.cumprod(np.full(longest, _HASH_FACTOR, np.uint64))
    distinct, ids = np.unique(hashes, return_inverse=True)
    examples = np.empty(len(distinct), np.int64)
    examples[ids] = np.arange(len(ids))
    vocabulary = grams[examples].view(f"U{longest}").ravel().tolist()
    return Tokens(vocabulary, ids.astype(np.int32), np.searchsorted(starts, offsets))
