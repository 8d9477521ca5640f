"""Vectors in two small forms: their signs, to scan them all, and bytes, to score the nearest."""

import numpy as np

from cqarank.arrays import Floats, Ints

# Only this share of a question's dimensions is compared: the largest, whose signs are surest.
_COMPARED_SHARE = 0.55


def quantise(vectors: Floats) -> Ints:
    """Quantise vectors to int8. Each row is scaled to fill the range, which keeps its direction."""
    peaks = np.abs(vectors).max(axis=1, keepdims=True)
    return np.asarray(np.rint(vectors * (127 / np.where(peaks > 0, peaks, 1))), dtype=np.int8)


def unit_vectors(rows: Ints) -> Floats:
    vectors = rows.astype(np.float32)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors).clip(1))[:, None]
    return vectors


def signs_of(vectors: Floats) -> Ints:
    """Pack the vectors' signs into 64-bit integers, with a column for each vector."""
    return _packed(vectors > 0)


def matching_signs(blocks: list[Ints], vector: Floats) -> Ints:
    """Count the signs that each column shares with the vector, in its largest dimensions."""
    sizes = np.abs(vector)
    compared = sizes >= np.sort(sizes)[int(len(sizes) * (1 - _COMPARED_SHARE))]
    most = np.count_nonzero(compared)
    opposite, counted = _packed(vector[None] <= 0), _packed(compared[None])
    counts = np.zeros(sum(signs.shape[1] for signs in blocks), np.min_scalar_type(most))
    start = 0
    for signs in blocks:
        own, shared = counts[start : start + signs.shape[1]], np.empty(signs.shape[1], np.uint64)
        start += len(own)
        # A row at a time, so that the work stays in the processor's cache.
        for row, flipped, kept in zip(signs, opposite, counted, strict=True):
            np.bitwise_xor(row, flipped, out=shared)
            shared &= kept
            own += np.bitwise_count(shared)
    return counts


def _packed(bits: np.ndarray) -> Ints:
    padded = np.zeros((len(bits), -(-bits.shape[1] // 64) * 64), dtype=bool)
    padded[:, : bits.shape[1]] = bits
    return np.ascontiguousarray(np.packbits(padded, axis=1).view("<u8").T)
