"""Ids on their way into the library, which knows them by their text, and back to their own type."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from circlet import _native
from circlet._native import Names
from circlet._series import Array, Series, as_series, concatenate, is_a, take, to_array

Codes: TypeAlias = NDArray[np.uint32]
# The distinct ids, the code of each row, and the first row of each id.
Coding: TypeAlias = tuple[Names, Codes, Array]
NOT_FOUND = 2**32 - 1


@dataclass(frozen=True)
class Ids:
    """Distinct ids, both as text and as they were given."""

    names: Names
    values: Series

    @staticmethod
    def numbers(count: int) -> "Ids":
        return Ids(Names.numbers(count), np.arange(count))


@dataclass(frozen=True)
class Column:
    ids: Ids
    codes: Codes

    @staticmethod
    def each_once(ids: Ids) -> "Column":
        return Column(ids, np.arange(len(ids.names), dtype=np.uint32))

    @property
    def coded(self) -> tuple[Names, Codes]:
        return self.ids.names, self.codes


def code_column(values: Any, what: str) -> Column:
    """Numbers the ids as they first appear. An error calls them `what`."""
    series = as_series(values)
    try:
        names, codes, first_rows = _code(series)
        return Column(Ids(names.checked(), take(series, first_rows)), codes)
    except ValueError as failure:
        raise ValueError(f"{what}: {failure}") from None


def _refuse_missing(row: int) -> NoReturn:
    raise ValueError(f"row {row} has a missing value; drop such rows, or fill them in")


def _check_present(missing: Any) -> None:
    if missing.any():
        _refuse_missing(int(to_array(missing).argmax()))


def _code(series: Series) -> Coding:
    if is_a(series, "pandas", "Series") and not isinstance(series.dtype, np.dtype):
        return _code_pandas(series)
    if is_a(series, "polars", "Series"):
        return _code_polars(series)
    return _code_array(to_array(series))


def _code_pandas(series: Series) -> Coding:
    if is_a(series.dtype, "pandas", "CategoricalDtype"):
        _check_present(series.array.codes < 0)
        _, codes, first_rows = _code_array(series.array.codes)
        used = series.dtype.categories.take(series.array.codes[first_rows])
        return _code(as_series(used))[0], codes, first_rows
    storage = getattr(series.dtype, "storage", "")
    if storage != "python":
        _check_present(series.array.isna())
    chunks = series.array.__arrow_array__() if storage.startswith("pyarrow") else None
    return _code_arrow(chunks) or _code_array(to_array(series))


def _code_polars(series: Series) -> Coding:
    polars = sys.modules["polars"]
    if series.null_count():
        _check_present(series.is_null())
    if series.dtype in (polars.Categorical, polars.Enum):
        _, codes, first_rows = _code_array(series.to_physical().to_numpy())
        return _code(series.gather(first_rows).cast(polars.String))[0], codes, first_rows
    return (series.dtype == polars.String and _code_arrow(series)) or _code_array(to_array(series))


def _code_arrow(column: Any) -> Coding | None:
    if not hasattr(column, "__arrow_c_stream__"):
        return None
    return _native.code_arrow(column.__arrow_c_stream__(), len(column))


def _code_array(array: Array) -> Coding:
    kind = array.dtype.kind
    if kind in "iu" and (np.can_cast(array.dtype, np.int64) or array.max(initial=0) < 2**63):
        width = np.int32 if np.can_cast(array.dtype, np.int32) else np.int64
        return _native.code_numbers(np.ascontiguousarray(array, width))
    if kind in "fMm":
        _check_present(np.isnan(array))
    # pandas turns a column of integers into floats once it has held a missing value.
    if kind == "f" and np.all((np.abs(array) < 2.0**63) & (array == np.floor(array))):
        return _code_array(array.astype(np.int64))
    if kind in "fuMm" and array.itemsize == 8:
        _, codes, first_rows = _native.code_numbers(np.ascontiguousarray(array).view(np.int64))
        return Names(array[first_rows].astype(str).tolist()), codes, first_rows
    objects = np.ascontiguousarray(array, object)
    return _native.code_strings(objects) or _code_objects(objects.tolist())


def _code_objects(items: list[Any]) -> Coding:
    try:
        distinct = list(dict.fromkeys(items))
    except TypeError:
        raise ValueError("a cell holds a list; give each id a row, as explode() does") from None
    code_of = dict(zip(distinct, range(len(distinct)), strict=True))
    codes = np.fromiter(map(code_of.__getitem__, items), np.uint32, len(items))
    first_rows = _native.code_numbers(codes.astype(np.int64))[2]
    for code, each in enumerate(distinct):
        if _is_missing(each):
            _refuse_missing(first_rows[code])
    return Names(distinct), codes, first_rows


def _is_missing(value: Any) -> bool:
    return (
        value is None or value is getattr(sys.modules.get("pandas"), "NA", None) or value != value
    )


def restore(names: Names, given: Iterable[Ids]) -> tuple[Series, Array]:
    """The library's `names` as they were `given`, in that order, and the index of each in `names`.

    Two ids that the library takes for one both come back. Names from elsewhere come last, as text.
    """
    parts: list[Series] = []
    indices: list[Array] = []
    left: Array = np.ones(len(names), bool)
    for ids in given:
        if not parts and ids.names.equals(names):
            return ids.values, np.arange(len(names))
        if parts and not left.any():
            break
        places = ids.names.places_in(names)
        rows = np.flatnonzero(places != NOT_FOUND)
        rows = rows[left[places[rows]]]
        left[places[rows]] = False
        parts.append(ids.values if len(rows) == len(places) else take(ids.values, rows))
        indices.append(places[rows])
    if not parts:
        return names, np.arange(len(names))
    if left.any():
        indices.append(np.flatnonzero(left))
        parts.append(take(names, indices[-1]))
    return concatenate(parts), np.concatenate(indices, dtype=np.int64)
