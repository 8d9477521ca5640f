"""Texts as rows of SciPy sparse matrices."""

from itertools import pairwise
from typing import Any

import numpy as np

from cqarank.arrays import Floats, Ints, ratio


def unit_rows(matrix: Any) -> Any:
    lengths = np.sqrt(row_totals(matrix, matrix.data**2))
    return with_values(matrix, matrix.data * np.repeat(ratio(1, lengths), np.diff(matrix.indptr)))


def with_values(matrix: Any, values: Floats) -> Any:
    return type(matrix)((values, matrix.indices, matrix.indptr), matrix.shape)


def row_totals(matrix: Any, values: Floats) -> Floats:
    """Each row's sum of a value for each stored entry."""
    totals: Floats = with_values(matrix, values) @ np.ones(matrix.shape[1])
    return totals


def values_in_own_thread(by_thread: Any, by_pair: Any, offsets: Ints) -> Floats:
    """For each entry of `by_pair`, what its thread's row of `by_thread` has in that column."""
    values, row = np.empty(by_pair.nnz), np.zeros(by_thread.shape[1])
    bounds = by_pair.indptr[offsets].tolist()
    for thread, (start, end) in enumerate(pairwise(bounds)):
        entries = slice(*by_thread.indptr[thread : thread + 2])
        row[by_thread.indices[entries]] = by_thread.data[entries]
        values[start:end] = row[by_pair.indices[start:end]]
        row[by_thread.indices[entries]] = 0
    return values


def dot_with_own_thread(by_thread: Any, by_pair: Any, offsets: Ints) -> Floats:
    return row_totals(by_pair, by_pair.data * values_in_own_thread(by_thread, by_pair, offsets))


def used_columns(matrix: Any) -> tuple[Ints, Any]:
    """Which columns hold an entry, and the matrix of those alone."""
    used = np.zeros(matrix.shape[1], dtype=bool)
    used[matrix.indices] = True
    columns, numbers = np.flatnonzero(used), np.cumsum(used, dtype=np.int32) - 1
    entries = matrix.data, numbers[matrix.indices], matrix.indptr
    return columns, type(matrix)(entries, (matrix.shape[0], len(columns)))
