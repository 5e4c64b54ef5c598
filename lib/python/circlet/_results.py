"""The result of `detect` and `cluster`."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from circlet._call import Call
from circlet._ids import Column, Ids, code_column, restore
from circlet._native import Detection, Names, Stop
from circlet._reading import Input, memberships
from circlet._running import interruptibly
from circlet._series import Array, take, to_array, to_frame
from circlet._tables import Table, html_table, shown


class Communities:
    """The community of each member, as `detect` and `cluster` return it.

    A pickle holds the input too, or its path. `explain` and `report` need more than the labels, so
    the first of them to be called on an unpickled result runs the job again.

    Attributes:
        labels: The community of each of `members`. 0 is the largest, unless `initial` or `fixed`
            gave the numbers.
        modularity: A float, which is an `Estimate` where it is not exact.
        columns: `labels` as "community", and the arrays that keywords such as `levels`,
            `confidence` and `overlap` asked for.
        summary: The settings, figures, warnings and times, as in the command's `--summary`.
    """

    def __init__(self, call: Call, stop: Stop) -> None:
        found, summary = call.run(stop)
        columns = found.member_table().columns()
        self._call = call.anchored()
        self._found: Detection | None = found
        # A column with no rows has no type.
        names = columns.pop("member")
        self._names: Names = names if len(names) else Names([])
        self._ids, self._indices = restore(self._names, call.member_ids())
        if call.job == "cluster" and call.inputs[""].setter == "set_edges":
            by_vertex = np.argsort(self._indices, kind="stable")
            self._ids, self._indices = take(self._ids, by_vertex), self._indices[by_vertex]
        self.columns: dict[str, Array] = {
            name: take(values, self._indices) for name, values in columns.items()
        }
        self.labels: NDArray[np.int64] = self.columns["community"]
        self.modularity: float = summary["modularity"]
        self.summary: dict[str, Any] = summary

    @cached_property
    def members(self) -> Array:
        """The ids, in the type that they came in; from a file, as `str`.

        They are in the order of a matrix's rows or a graph's vertices, or else in that in which a
        frame first names them.
        """
        return to_array(self._ids)

    def to_frame(self) -> Any:
        """A frame of "member" and `columns`: of Polars if the data was one, or else of pandas."""
        return to_frame({"member": self._ids} | self.columns, self._call.polars)

    def explain(self) -> Table:
        """A row for each community: its name, what sets it apart, and its central members."""
        rows = interruptibly(lambda stop: self._detection(stop).explain(stop))
        return Table(rows.columns(), {}, self._call.polars)

    def report(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        show_owners: bool = False,
        anonymous: bool = False,
    ) -> str | None:
        """Writes one HTML page that shows and explains the communities, or returns it.

        Args:
            path: Where to write it. A name that ends in ".svg" gets only the map.
            show_owners: Name the owners of circles, which are left out by default.
            anonymous: Name no member at all.
        """
        as_map = path is not None and Path(path).suffix.lower() == ".svg"
        inputs = next(iter(self._call.inputs.values())).paths
        if path is not None and Path(path).exists():
            for given in self._call.inputs.values():
                if any(Path(each).exists() and Path(path).samefile(each) for each in given.paths):
                    raise ValueError(f"{path} is an input; write the report to another file")
        page = interruptibly(
            lambda stop: self._detection(stop).report(
                stop, inputs, as_map, bool(show_owners), bool(anonymous)
            )
        )
        if path is None:
            return page
        Path(path).write_text(page, encoding="utf-8")
        return None

    def _detection(self, stop: Stop) -> Detection:
        if self._found is None:
            again = Communities(self._call, stop)
            if again.modularity != self.modularity or not again._names.equals(self._names):
                raise ValueError("the data has changed since these communities were found")
            self._found = again._found
        assert self._found is not None
        return self._found

    def _as_partition(self) -> Input:
        members = Column(Ids(self._names, self._names), self._indices.astype(np.uint32))
        return memberships(members, code_column(self.labels, "the labels"), ordered=True)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_found": None}

    def _headline(self) -> str:
        count = self.summary["communities"]
        return (
            f"{count:,} communit{'y' if count == 1 else 'ies'} of {len(self.labels):,} members, "
            f"modularity {shown(self.modularity)}"
        )

    def __repr__(self) -> str:
        return f"<circlet.Communities: {self._headline()}>"

    def _repr_html_(self) -> str:
        labels, sizes = np.unique(self.labels, return_counts=True)
        largest = np.argsort(-sizes, kind="stable")[:10]
        examples = [
            ", ".join(map(str, to_array(take(self._ids, np.flatnonzero(self.labels == label)[:5]))))
            for label in labels[largest]
        ]
        columns = {"community": labels[largest], "size": sizes[largest], "such as": examples}
        warnings = "".join(f" Warning: {each}." for each in self.summary.get("warnings", []))
        return html_table(columns, f"{self._headline()}.{warnings}")
