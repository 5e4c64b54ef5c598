"""One interface to a column, be it a NumPy array or a Series of pandas or Polars."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from circlet._native import Names

Array: TypeAlias = NDArray[Any]
# An array, a Series, or `Names` whose Python strings have not been needed yet.
Series: TypeAlias = Any


def is_a(value: object, module: str, name: str) -> bool:
    """`isinstance`, without importing a library that the caller does not use."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name, ()))


def is_series(value: object) -> bool:
    return is_a(value, "pandas", "Series") or is_a(value, "polars", "Series")


def array_of(items: Iterable[Any]) -> Array:
    """Integers if all are, and otherwise the objects themselves, tuples included."""
    listed = list(items)
    if listed and type(listed[0]) is int and set(map(type, listed)) == {int}:
        with suppress(OverflowError):
            return np.array(listed, np.int64)
    return np.fromiter(listed, object, len(listed))


def as_series(values: Any) -> Series:
    if is_a(values, "pandas", "Index") or is_a(values, "pandas", "Categorical"):
        return sys.modules["pandas"].Series(values)
    if (isinstance(values, np.ndarray) and values.ndim == 1) or is_series(values):
        return values
    if isinstance(values, str | np.ndarray) or not isinstance(values, Iterable):
        raise ValueError(f"a column must be a list, a flat array or a Series, not {values!r:.40}")
    return array_of(values)


def to_array(values: Series) -> Array:
    if isinstance(values, Names):
        return array_of(values.tolist())
    return np.asarray(values.to_numpy() if is_a(values, "polars", "Series") else values)


def take(values: Series, rows: Array) -> Series:
    if is_a(values, "pandas", "Series"):
        return values.take(rows).reset_index(drop=True)
    return values.gather(rows) if is_a(values, "polars", "Series") else to_array(values)[rows]


def concatenate(parts: Sequence[Series]) -> Series:
    """Keeps the type that the parts share. No value is converted to another."""
    first = parts[0]
    if len(parts) == 1:
        return first
    if is_series(first) and all(type(p) is type(first) and p.dtype == first.dtype for p in parts):
        if is_a(first, "pandas", "Series"):
            return sys.modules["pandas"].concat(parts, ignore_index=True)
        return sys.modules["polars"].concat(parts)
    arrays = [to_array(part) for part in parts]
    alike = len({array.dtype.kind for array in arrays}) == 1
    return np.concatenate(arrays, dtype=None if alike else object)


def to_reals(values: Series, what: str) -> NDArray[np.float64]:
    """A missing value becomes NaN, which the library refuses."""
    try:
        if getattr(values.dtype, "kind", "") in ("c", "M", "m"):
            raise TypeError(f"it holds {values.dtype}")
        if is_a(values, "pandas", "Series"):
            values = values.to_numpy(np.float64, na_value=np.nan)
        return np.ascontiguousarray(to_array(values), np.float64)
    except (TypeError, ValueError) as failure:
        raise ValueError(f"{what} must hold real numbers: {failure}") from None


def to_times(values: Series, what: str) -> tuple[NDArray[np.float64], bool]:
    """Numbers as they are, or dates as seconds since 1970 began; and whether they were dates."""
    if is_a(values, "pandas", "Series") and values.dtype.kind == "M":
        values = values.to_numpy("datetime64[us]")
    times = to_array(values)
    if times.dtype.kind != "M":
        with suppress(ValueError):
            return to_reals(times, what), False
        try:
            times = times.astype("datetime64[us]")
        except (TypeError, ValueError) as failure:
            raise ValueError(f"{what} must hold numbers or ISO 8601 dates: {failure}") from None
    return (times - np.datetime64(0, "s")) / np.timedelta64(1, "s"), True


def to_frame(columns: dict[str, Series], polars: bool) -> Any:
    if not polars:
        import pandas as pd

        return pd.DataFrame(
            {
                name: values if is_a(values, "pandas", "Series") else to_array(values)
                for name, values in columns.items()
            }
        )
    import polars as pl

    def as_polars(values: Series) -> Any:
        if is_a(values, "polars", "Series"):
            return values
        array = to_array(values)
        return pl.Series(array.tolist() if array.dtype == object else array, strict=False)

    return pl.DataFrame({name: as_polars(values) for name, values in columns.items()})
