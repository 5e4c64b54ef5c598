"""What the readers of each kind of data are told, and what they give."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np

from circlet._ids import Column, Ids
from circlet._native import Contents

NO_WEIGHTS = np.empty(0)
REQUIRED_ROLES = {
    Contents.circles: ("member", "circle"),
    Contents.partition: ("member", "community"),
    Contents.graph: ("source", "target"),
    Contents.cascades: ("cascade", "member", "time"),
}
_ACCEPTED = {
    Contents.circles: "a dict of lists, a list of lists or a sparse matrix",
    Contents.partition: "a result, a dict, a Series, an array of labels or a list of sets",
    Contents.graph: "a sparse matrix, a list of edges, or a graph of networkx or igraph",
    Contents.cascades: "or a dict of columns",
}


@dataclass(frozen=True)
class Input:
    """The arguments for one of the setters of a native request, and the ids that are in them."""

    setter: str
    arguments: tuple[Any, ...]
    members: tuple[Ids, ...] = ()
    # The members, if they have an order that an array of labels can follow.
    order: Column | None = None
    labels: Ids | None = None

    @property
    def paths(self) -> list[str]:
        return list(self.arguments[0]) if self.setter == "set_paths" else []


@dataclass
class Reading:
    """How to read one input. A reader takes out of `settings` those that it acts on itself."""

    title: str
    contents: Contents
    settings: dict[str, str]
    notes: list[str]
    # What the input's own settings start with, as `graph_` in `graph_columns`.
    prefix: str = ""
    # The heading that a keyword gave for each role. None: there is to be no such column.
    headings: dict[str, Hashable] = field(default_factory=dict)
    order: Column | None = None

    @property
    def directed(self) -> bool:
        return self.settings.get("directed") == "true"

    def keyword(self, role: str) -> str:
        return "strength" if role == "weight" and self.contents is Contents.circles else role

    def refuse_headings(self, kind: str, but: str = "") -> None:
        for role in self.headings.keys() - {but}:
            raise ValueError(f"{self.keyword(role)} names a column, but {self.title} is {kind}")

    def refuse(self, data: object) -> NoReturn:
        raise ValueError(
            f"{self.title} must be a path, a DataFrame of pandas or Polars, "
            f"{_ACCEPTED[self.contents]}, not {type(data).__name__}"
        )


def memberships(members: Column, circles: Column, ordered: bool = False) -> Input:
    arguments: tuple[Any, ...] = (members.coded, circles.coded, [], NO_WEIGHTS)
    return Input(
        "set_circles", arguments, (members.ids,), members if ordered else None, circles.ids
    )
