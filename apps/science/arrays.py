"""Small tools for NumPy and SciPy arrays."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Matrix: TypeAlias = sparse.csr_array
Arrays = dict[str, NDArray[Any]]


def incidence(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> Matrix:
    """A matrix with 1 at each (row, column), however often the pair is given."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    matrix = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)
    matrix.data[:] = 1
    return matrix


def scale_rows(matrix: Matrix, factors: ArrayLike) -> Matrix:
    """The matrix with each row multiplied by its factor; rows multiplied by 0 become empty."""
    data = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    scaled = sparse.csr_array((data, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)
    scaled.eliminate_zeros()
    return scaled


def reciprocal(values: ArrayLike) -> Floats:
    """1 / values, and 0 where a value is 0."""
    values = np.asarray(values, float)
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)


def rows_to_one(matrix: Matrix) -> Matrix:
    return scale_rows(matrix, reciprocal(matrix.sum(axis=1)))


def without_diagonal(matrix: Matrix) -> Matrix:
    cells = matrix.tocoo()
    apart = cells.row != cells.col
    return sparse.csr_array((cells.data[apart], (cells.row[apart], cells.col[apart])), matrix.shape)


def number_by_first_appearance(values: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The distinct values in order of first appearance, and each value's place among them."""
    distinct, first, inverse = np.unique(values, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return distinct[order], np.argsort(order)[inverse].astype(np.int32)


def places_of(wanted: ArrayLike, ids: Ints) -> Ints:
    """Where each wanted id stands among distinct `ids`, which must hold it."""
    by_id = np.argsort(ids)
    return by_id[np.searchsorted(ids, np.asarray(wanted, ids.dtype), sorter=by_id)]


def row_labels(matrix: Matrix, labels: NDArray[Any]) -> list[list[Any]]:
    """For each row, the sorted labels of the columns where it is not zero."""
    flat, bounds = labels[matrix.indices].tolist(), matrix.indptr.tolist()
    return [sorted(flat[bounds[row] : bounds[row + 1]]) for row in range(matrix.shape[0])]


def labelled(
    lists: Sequence[Sequence[Any]], labels: list[Any] | None = None
) -> tuple[list[Any], Matrix]:
    """A matrix with a row per list and a column per label."""
    if labels is None:
        labels = list(dict.fromkeys(chain.from_iterable(lists)))
    column_of = {label: column for column, label in enumerate(labels)}
    columns = np.fromiter(map(column_of.__getitem__, chain.from_iterable(lists)), np.int32)
    rows = np.repeat(np.arange(len(lists)), np.fromiter(map(len, lists), np.int64))
    return labels, incidence(rows, columns, (len(lists), len(labels)))
