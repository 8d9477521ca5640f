"""Texts as rows of SciPy sparse matrices."""

from copy import copy
from itertools import pairwise
from typing import Any

import numpy as np

from cqarank.arrays import Floats, Ints, ratio, renumbered, sums_of_rows


def sparse_rows(values: Floats, columns: Ints, offsets: Ints, width: int) -> Any:
    """A CSR matrix that owns its columns and offsets, so that SciPy may sort them in place."""
    from scipy.sparse import csr_array

    entries = values, columns.astype(np.int32), offsets.astype(np.int32)
    return csr_array(entries, (len(offsets) - 1, width))


def row_sizes(matrix: Any) -> Ints:
    sizes: Ints = matrix.indptr[1:] - matrix.indptr[:-1]
    return sizes


def with_values(matrix: Any, values: Floats) -> Any:
    """The same sparsity pattern with new values. A shallow copy skips SciPy's slow checks."""
    changed = copy(matrix)
    changed.data = values
    return changed


def unit_values(matrix: Any, values: Floats) -> Floats:
    """Scale `values`, one for each stored entry, so that each row has unit length."""
    return values * ratio(1, np.sqrt(row_totals(matrix, values**2))).repeat(row_sizes(matrix))


def unit_rows(matrix: Any) -> Any:
    return with_values(matrix, unit_values(matrix, matrix.data))


def row_totals(matrix: Any, values: Floats) -> Floats:
    """Sum `values`, one for each stored entry, within each row."""
    return sums_of_rows(values, matrix.indptr)


def row_range(matrix: Any, start: int, end: int) -> Any:
    return matrix if start == 0 and end >= matrix.shape[0] else matrix[start:end]


def values_in_own_thread(by_thread: Any, by_pair: Any, offsets: Ints) -> Floats:
    """For each entry of `by_pair`, what its thread's row of `by_thread` has in that column."""
    values, row = np.empty(by_pair.nnz), np.zeros(by_thread.shape[1])
    bounds = by_pair.indptr[offsets].tolist()
    for thread, (start, end) in enumerate(pairwise(bounds)):
        entries = slice(*by_thread.indptr[thread : thread + 2])
        row[by_thread.indices[entries]] = by_thread.data[entries]
        values[start:end] = row.take(by_pair.indices[start:end])
        row[by_thread.indices[entries]] = 0
    return values


def dot_with_own_thread(by_thread: Any, by_pair: Any, offsets: Ints) -> Floats:
    return row_totals(by_pair, by_pair.data * values_in_own_thread(by_thread, by_pair, offsets))


def used_columns(matrix: Any) -> tuple[Ints, Any]:
    """Which columns hold an entry, and the matrix of those alone."""
    columns, numbers = renumbered(matrix.indices, matrix.shape[1])
    return columns, sparse_rows(matrix.data, numbers, matrix.indptr, len(columns))
