"""Row-wise work on sparse matrices. A row's result never depends on the rows beside it."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

from apps.science.arrays import Floats, Ints, Mask, Matrix, reciprocal, rows_to_one, scale_rows

PAIRS_AT_ONCE = 20_000
ROWS_AT_ONCE = 5000


def slices(count: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def compact(matrix: Matrix) -> Matrix:
    """The matrix as float32 rows with sorted columns, which SciPy multiplies fastest."""
    matrix = sparse.csr_array(matrix, dtype=np.float32, copy=True)
    matrix.sum_duplicates()
    return matrix


def row_of_cells(matrix: Matrix) -> Ints:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def keep_cells(matrix: Matrix, keep: Mask) -> Matrix:
    bounds = np.concatenate([[0], np.cumsum(keep)])[matrix.indptr].astype(matrix.indptr.dtype)
    return sparse.csr_array((matrix.data[keep], matrix.indices[keep], bounds), matrix.shape)


def strongest(matrix: Matrix, count: int) -> Matrix:
    """The `count` largest cells of each row of a positive matrix. Later columns win ties."""
    # Positive floats sort as their bits do, so one integer holds the value and the tie-break.
    keys = matrix.data.astype(np.float32).view(np.int32).astype(np.int64) << 32 | matrix.indices
    lengths, bounds = np.diff(matrix.indptr), matrix.indptr.tolist()
    least = np.zeros(len(lengths), np.int64)
    for row in np.flatnonzero(lengths > count).tolist():
        least[row] = np.partition(keys[bounds[row] : bounds[row + 1]], -count)[-count]
    return compact(keep_cells(matrix, keys >= np.repeat(least, lengths)))


def strongest_product(left: Matrix, right: Matrix, count: int) -> Matrix:
    """`strongest(left @ right, count)` without ever holding the whole product."""
    return by_parts(lambda rows: strongest(left[rows] @ right, count), left.shape[0])


def by_parts(make: Callable[[slice], Matrix], count: int) -> Matrix:
    """A matrix of `count` rows made a few at a time, so that the steps between stay small."""
    return sparse.vstack([make(rows) for rows in slices(max(count, 1), ROWS_AT_ONCE)], format="csr")


def shares(matrix: Matrix) -> Matrix:
    """Rows scaled to sum to 1."""
    return compact(rows_to_one(matrix))


def unit_length(matrix: Matrix) -> Matrix:
    """Rows scaled so that their dot products are cosines."""
    return compact(scale_rows(matrix, reciprocal(np.sqrt(matrix.power(2).sum(axis=1)))))


def scale_columns(matrix: Matrix, factors: Floats | Mask) -> Matrix:
    scaled = compact(matrix)
    scaled.data *= factors[scaled.indices]
    scaled.eliminate_zeros()
    return scaled


def column_counts(matrix: Matrix) -> Ints:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def rarities(matrix: Matrix, fewest_users: int = 2) -> Floats:
    """Each column's inverse document frequency, and 0 for one that too few rows use."""
    users = column_counts(matrix)
    return np.log1p(matrix.shape[0] * reciprocal(users)) * (users >= fewest_users)


def telling(counts: Matrix, length: int, fewest_users: int = 2) -> Matrix:
    """TF-IDF rows of unit length and at most `length` cells."""
    rarity = rarities(counts, fewest_users)
    return by_parts(
        lambda rows: unit_length(strongest(scale_columns(counts[rows].sqrt(), rarity), length)),
        counts.shape[0],
    )


def pair_dots(
    left: Matrix, right: Matrix, a: Ints, b: Ints, weights: Floats | None = None
) -> Floats:
    """The cells (a, b) of `left @ diag(weights) @ right.T`, at a cost set by their number."""
    dots = np.zeros(len(a), np.float32)
    for part in slices(len(a), PAIRS_AT_ONCE):
        both = left[a[part]].multiply(right[b[part]])
        dots[part] = both.sum(axis=1) if weights is None else both @ weights
    return dots


def first_of_each(groups: Ints, count: int) -> Mask:
    """Marks the first `count` entries of each group."""
    order = np.argsort(groups, kind="stable")
    in_order = groups[order]
    first = np.empty(len(groups), bool)
    first[order] = np.arange(len(groups)) - np.searchsorted(in_order, in_order) < count
    return first
