"""The compiled half of the package. All that takes long releases the GIL."""

import enum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

__version__: str

Codes: TypeAlias = NDArray[np.uint32]
Reals: TypeAlias = NDArray[np.float64]
# The distinct ids, the code of each row, and the first row of each id.
_Coding: TypeAlias = tuple[Names, Codes, NDArray[np.int64]]
_Column: TypeAlias = tuple[Names, Codes]

class Names:
    """The text of some ids, as the library holds it."""

    def __init__(self, ids: list[Any], /) -> None: ...
    @staticmethod
    def numbers(count: int, /) -> Names: ...
    def __len__(self) -> int: ...
    def tolist(self) -> list[str]: ...
    def checked(self) -> Names:
        """In Unicode form NFC. Raises `ValueError` for an id that is empty or too long."""
    def equals(self, other: Names, /) -> bool: ...
    def places_in(self, table: Names, /) -> Codes:
        """The index of each in `table`, or 2**32 - 1."""

def code_numbers(column: NDArray[np.int32] | NDArray[np.int64]) -> _Coding: ...
def code_strings(column: NDArray[np.object_], /) -> _Coding | None:
    """None unless every item is a `str`."""

def code_arrow(stream: object, row_count: int, /) -> _Coding | None:
    """From an Arrow C stream with no nulls. None unless it holds strings."""

class Contents(enum.Enum):
    circles = 0
    partition = 1
    graph = 2
    cascades = 3

def choose_columns(
    contents: Contents, headings: list[str], columns: str, /
) -> list[tuple[str, int]]:
    """The role and the place of each column that the command would read."""

class Stop:
    def request(self) -> None: ...

class Request:
    """Settings and inputs, for one run. The main input is named ""; an empty array is none."""

    def __init__(self, settings: dict[str, str], stop: Stop, /) -> None: ...
    def set_paths(self, name: str, paths: list[str], /) -> None: ...
    def set_circles(
        self,
        name: str,
        members: _Column,
        circles: _Column,
        owners: list[_Column],
        strengths: Reals,
        /,
    ) -> None: ...
    def set_cascades(
        self, name: str, cascades: _Column, members: _Column, times: Reals, dated: bool, /
    ) -> None: ...
    def set_edges(
        self,
        name: str,
        sources: _Column,
        targets: _Column,
        weights: Reals,
        directed: bool,
        sum_repeats: bool,
        /,
    ) -> None: ...
    def set_graph(
        self,
        name: str,
        vertices: Names,
        ends: Codes,
        weights: Reals,
        declared_directed: bool,
        directed: bool,
        /,
    ) -> None: ...
    def set_matrix(
        self,
        name: str,
        vertices: Names,
        offsets: NDArray[np.uint64],
        columns: Codes,
        values: Reals | NDArray[np.float32],
        directed: bool,
        /,
    ) -> None: ...

class Log:
    def summary(self) -> str: ...

class Rows:
    def columns(self) -> dict[str, Any]:
        """Each is `Names` or an array of numbers."""

class Detection:
    def member_table(self) -> Rows: ...
    def explain(self, stop: Stop, /) -> Rows: ...
    def report(
        self, stop: Stop, inputs: list[str], as_map: bool, show_owners: bool, anonymous: bool, /
    ) -> str: ...
    def modularity_of(self, labels: Codes, /) -> float: ...

class Induction:
    def members(self) -> Names: ...
    def histogram(self) -> Rows: ...
    def matrix(
        self, rows: Codes, limits: Request, /
    ) -> tuple[NDArray[np.int64], NDArray[np.int32], Reals]:
        """The offsets, columns and values, given the row of each member."""

def detect(request: Request, log: Log, /) -> Detection: ...
def cluster(request: Request, log: Log, /) -> Detection: ...
def induce(request: Request, log: Log, /) -> Induction: ...
def evaluate(request: Request, log: Log, /) -> Rows: ...
def compare(request: Request, log: Log, /) -> Rows: ...
def sweep(request: Request, log: Log, /) -> Rows: ...
