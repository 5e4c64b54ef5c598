"""Recognises each kind of data, and reads paths, collections and graph objects."""

import os
from collections.abc import Collection, Hashable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from circlet._frames import is_table, note_if_like_table, read_table
from circlet._ids import Column, Ids, code_column
from circlet._matrices import is_matrix, read_adjacency, read_incidence
from circlet._native import Contents, Names
from circlet._reading import Input, Reading, memberships
from circlet._series import Array, array_of, is_a, to_reals


def read(data: Any, how: Reading) -> Input:
    if is_a(data, "pandas", "Series") and len(data) and _holds_groups([data.iloc[0]]):
        data = data.to_dict()
    if paths := _paths_in(data, how):
        return _read_paths(paths, how)
    if is_table(data, how):
        return read_table(data, how)
    if how.contents is Contents.graph:
        return _read_graph(data, how)
    how.refuse_headings("not a table")
    if how.contents is Contents.partition:
        return _read_partition(data, how)
    if how.contents is Contents.cascades or not (is_matrix(data) or _holds_groups(data)):
        how.refuse(data)
    return read_incidence(data) if is_matrix(data) else _read_groups(data, how)


def _paths_in(data: Any, how: Reading) -> list[str]:
    if isinstance(data, str | os.PathLike):
        return [os.fsdecode(data)]
    # In a partition, a list of strings is one of labels.
    kinds = os.PathLike if how.contents is Contents.partition else (str, os.PathLike)
    if isinstance(data, list | tuple) and all(isinstance(each, kinds) for each in data):
        return [os.fsdecode(each) for each in data]
    return []


def _read_paths(paths: list[str], how: Reading) -> Input:
    for path in map(Path, paths):
        # These raise the OSError that says just what is wrong.
        if path.is_file():
            path.open("rb").close()
        elif str(path) != "-":
            path.stat()
    if None in how.headings.values():
        raise ValueError(
            f'to read a file without its weights, give {how.prefix}columns="source,target"'
        )
    if how.headings:
        items = (f"{role}={heading}" for role, heading in how.headings.items())
        how.settings[how.prefix + "columns"] = ",".join(items)
    return Input("set_paths", (paths,))


def _holds_groups(data: Any) -> bool:
    if not isinstance(data, Mapping | list | tuple):
        return False
    kinds = set(map(type, data.values() if isinstance(data, Mapping) else data))
    return all(
        issubclass(kind, Collection) and not issubclass(kind, str | bytes | Mapping)
        for kind in kinds
    )


def _read_groups(data: Any, how: Reading) -> Input:
    if isinstance(data, Mapping):
        note_if_like_table(data, how)
        groups, ids = list(data.values()), code_column(data, f"the keys of {how.title}").ids
    elif how.contents is Contents.partition:
        groups, ids = data, Ids.numbers(len(data))
    else:
        groups, ids = data, Ids(Names([""] * len(data)), None)
    sizes = np.fromiter(map(len, groups), np.int64, len(groups))
    circles = Column(ids, np.repeat(np.arange(len(groups), dtype=np.uint32), sizes))
    members = code_column(chain.from_iterable(groups), f"the members of {how.title}")
    return memberships(members, circles)


def is_labels(data: Any) -> bool:
    """Whether `data` is a partition that names no members."""
    if isinstance(data, list | tuple):
        return not _holds_groups(data) and not isinstance(data[0], os.PathLike)
    is_array = isinstance(data, np.ndarray | range) or is_a(data, "pandas", "Categorical")
    return is_array or is_a(data, "polars", "Series")


def _read_partition(data: Any, how: Reading) -> Input:
    if is_a(data, "circlet", "Communities"):
        result: Input = data._as_partition()
        return result
    if _holds_groups(data):
        return _read_groups(data, how)
    if isinstance(data, Mapping):
        members, labels = code_column(data, f"the keys of {how.title}"), data.values()
    elif is_a(data, "pandas", "Series"):
        members, labels = code_column(data.index, f"the index of {how.title}"), data
    elif not is_labels(data):
        how.refuse(data)
    elif how.order is None:
        raise ValueError(
            f"{how.title} names no members, and only a matrix, a graph or a result gives them an "
            "order; give a dict or a Series from member to label"
        )
    elif len(data) != len(how.order.codes):
        raise ValueError(f"{how.title} has {len(data)} labels for {len(how.order.codes)} members")
    else:
        members, labels = how.order, data
    return memberships(members, code_column(labels, f"the labels of {how.title}"), ordered=True)


def _read_graph(data: Any, how: Reading) -> Input:
    if isinstance(data, list | tuple) and _holds_groups(data):
        how.refuse_headings("a list")
        if set(map(len, data)) not in (set(), {2}, {3}):
            raise ValueError("edges must all be (source, target), or all (source, target, weight)")
        columns = list(zip(*data, strict=True)) or [(), ()]
        return read_table(dict(zip(("source", "target", "weight"), columns, strict=False)), how)
    how.refuse_headings("not a table", but="weight")
    if is_matrix(data):
        return read_adjacency(data, how)
    weight = how.headings.get("weight", "weight")
    if is_a(data, "networkx", "Graph"):
        vertices, ends, weights = _networkx_edges(data, weight)
    elif is_a(data, "igraph", "Graph"):
        vertices, ends, weights = _igraph_edges(data, weight)
    else:
        how.refuse(data)
    if not weights and len(ends) and how.headings.get("weight") is not None:
        raise ValueError(f"no edge of {how.title} has the attribute that weight={weight!r} names")
    ids = Ids(Names(vertices), array_of(vertices))
    reals = to_reals(array_of(weights), f"the attribute {weight!r}")
    for edge in np.flatnonzero(~np.isfinite(reals) | (reals < 0))[:1]:
        raise ValueError(
            f"the edge {vertices[ends[2 * edge]]!r}-{vertices[ends[2 * edge + 1]]!r} has weight "
            f"{weights[edge]}; weights must be finite, and zero or more"
        )
    arguments = (ids.names, ends, reals, data.is_directed(), data.is_directed() and how.directed)
    return Input("set_graph", arguments, (ids,), Column.each_once(ids))


def _networkx_edges(graph: Any, weight: Hashable) -> tuple[list[Any], Array, list[Any]]:
    """The vertices, the two ends of each edge in turn, and the weights if there are any."""
    index = {vertex: number for number, vertex in enumerate(graph)}
    ends: list[int] = []
    weights, is_weighted = [], False
    for source, target, attributes in graph.edges(data=True):
        ends += (index[source], index[target])
        weights.append(attributes.get(weight, 1))
        is_weighted = is_weighted or weight in attributes
    return list(index), np.array(ends, np.uint32), weights if is_weighted else []


def _igraph_edges(graph: Any, weight: Hashable) -> tuple[list[Any], Array, list[Any]]:
    """As `_networkx_edges`."""
    vertices = graph.vs["name"] if "name" in graph.vs.attributes() else list(range(graph.vcount()))
    ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.uint32, 2 * graph.ecount())
    return vertices, ends, graph.es[weight] if weight in graph.es.attributes() else []
