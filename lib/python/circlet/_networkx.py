"""The backend behind `louvain_communities(G, backend="circlet")` and its three relatives."""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from circlet._call import prepare
from circlet._ids import Codes
from circlet._running import interruptibly

Partition = list[set[Hashable]]


def convert_from_nx(graph: Any, *args: Any, **kwargs: Any) -> Any:
    """The graph is read by the call that needs it, and so is never out of date."""
    return graph


def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    return result


def _levels(
    graph: Any, algorithm: str, weight: Hashable, resolution: float, threshold: float, seed: Any
) -> Iterator[Codes]:
    """The labels at each level of the hierarchy, finest first."""
    # Or networkx would warn, on the next call, that its copy of the graph may be stale.
    (getattr(graph, "__networkx_cache__", None) or {}).get("backends", {}).pop("circlet", None)
    has_weights = any(weight in attributes for *_, attributes in graph.edges(data=True))
    keywords = {
        "algorithm": algorithm,
        "weight": weight if has_weights else None,
        "resolution": resolution,
        # networkx has made a generator of whatever it was given.
        "seed": seed.randrange(2**31),
        "directed": graph.is_directed() or None,
        "levels": True,
    }
    found, summary = interruptibly(lambda stop: prepare("cluster", graph, keywords).run(stop))
    columns = found.member_table().columns()
    previous = found.modularity_of(np.arange(len(graph), dtype=np.uint32))
    for name in (name for name in columns if name.startswith("level_")):
        labels = columns[name].astype(np.uint32)
        yield labels
        reached = found.modularity_of(labels)
        # Leiden's levels may gain nothing for a while, so those still to come count too.
        if max(reached - previous, summary["modularity"] - reached) <= threshold:
            return
        previous = reached


def _as_sets(graph: Any, labels: Codes) -> Partition:
    sets: dict[int, set[Hashable]] = {}
    for vertex, label in zip(graph, labels.tolist(), strict=True):
        sets.setdefault(label, set()).add(vertex)
    return list(sets.values())


def _last(graph: Any, levels: Iterator[Codes], max_level: int | None) -> Partition:
    if max_level is not None and max_level <= 0:
        raise ValueError("max_level argument must be a positive integer or None")
    *_, labels = islice(levels, max_level)
    return _as_sets(graph, labels)


def louvain_partitions(
    G: Any,
    weight: Hashable = "weight",
    resolution: float = 1,
    threshold: float = 1e-7,
    seed: Any = None,
) -> Iterator[Partition]:
    for labels in _levels(G, "louvain", weight, resolution, threshold, seed):
        yield _as_sets(G, labels)


def louvain_communities(
    G: Any,
    weight: Hashable = "weight",
    resolution: float = 1,
    threshold: float = 1e-7,
    max_level: int | None = None,
    seed: Any = None,
) -> Partition:
    return _last(G, _levels(G, "louvain", weight, resolution, threshold, seed), max_level)


def leiden_partitions(
    G: Any, weight: Hashable = "weight", resolution: float = 1, seed: Any = None
) -> Iterator[Partition]:
    for labels in _levels(G, "leiden", weight, resolution, 0, seed):
        yield _as_sets(G, labels)


def leiden_communities(
    G: Any,
    weight: Hashable = "weight",
    resolution: float = 1,
    max_level: int | None = None,
    seed: Any = None,
) -> Partition:
    return _last(G, _levels(G, "leiden", weight, resolution, 0, seed), max_level)
