"""Reads a sparse or a dense matrix."""

import sys
from typing import Any

import numpy as np

from circlet._ids import Column, Ids
from circlet._native import Names
from circlet._reading import NO_WEIGHTS, Input, Reading
from circlet._series import Array


def is_matrix(data: Any) -> bool:
    is_sparse = "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(data)
    return (is_sparse or isinstance(data, np.ndarray)) and data.ndim == 2


def _compressed_rows(matrix: Any) -> tuple[Array, Array, Array]:
    """The offsets, columns and values. The last two are not copied where their types will do."""
    if matrix.dtype.kind not in "biuf":
        raise ValueError(f"a matrix must hold real numbers, not {matrix.dtype}")
    if isinstance(matrix, np.ndarray):
        rows, columns = np.nonzero(matrix)
        offsets: Any = np.searchsorted(rows, np.arange(len(matrix) + 1))
        values = np.asarray(matrix)[rows, columns]
    else:
        matrix = matrix.tocsr()
        offsets, columns, values = matrix.indptr, matrix.indices, matrix.data
    count = offsets[-1]
    columns = np.ascontiguousarray(columns[:count], np.int32).view(np.uint32)
    width = np.float32 if values.dtype == np.float32 else np.float64
    return offsets.astype(np.uint64), columns, np.ascontiguousarray(values[:count], width)


def read_incidence(matrix: Any) -> Input:
    offsets, columns, values = _compressed_rows(matrix)
    members = Column.each_once(Ids.numbers(matrix.shape[0]))
    rows: Array = np.repeat(members.codes, np.diff(offsets).astype(np.int64))
    if not 0 <= values.min(initial=0) <= values.max(initial=0) < np.inf:
        entry = np.argmax(~np.isfinite(values) | (values < 0))
        raise ValueError(
            f"the matrix has {values[entry]} at ({rows[entry]}, {columns[entry]}); "
            "strengths must be finite, and zero or more"
        )
    is_plain = np.all(values == 1) and getattr(matrix, "has_canonical_format", True)
    strengths = NO_WEIGHTS if is_plain else values.astype(np.float64, copy=False)
    arguments: tuple[Any, ...] = (
        (members.ids.names, rows),
        (Names.numbers(matrix.shape[1]), columns),
        [],
        strengths,
    )
    return Input("set_circles", arguments, (members.ids,), members)


def read_adjacency(matrix: Any, how: Reading) -> Input:
    if how.headings.get("weight") is not None:
        how.refuse_headings("a matrix")
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError(
            f"the matrix is {matrix.shape[0]} by {matrix.shape[1]}, but a graph's is square; "
            "if its columns are circles, call detect"
        )
    offsets, columns, values = _compressed_rows(matrix)
    if "weight" in how.headings:
        values = (values != 0).astype(np.float32)
    ids = Ids.numbers(matrix.shape[0])
    arguments = (ids.names, offsets, columns, values, how.directed)
    return Input("set_matrix", arguments, (ids,), Column.each_once(ids))
